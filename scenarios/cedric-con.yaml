# Cedric is the characteristic text's example: CON 8 and Resilience 43%. His first attempt with the teacher
# succeeds 51% of the time, against 17% alone. Replay the text's own dice with
#   whetstone explain cedric-con.yaml --case teacher --dice 33,2,1,3
title: Will Cedric raise his CON within three months?
system: characteristic
setup:
  characteristic: CON
  value: 8
  skill: 43
  maxAttempts: 6 # twelve weeks
variants:
  solo: {}
  teacher: { setup.teacher: { skill: 80, teaching: 57 } }
expect:
  - { name: The first taught attempt, metric: finished, t: 1, variant: teacher, between: [51%, 51%] }
  - { name: A teacher all but guarantees it, metric: gained, variant: teacher, atLeast: 95% }
  - { name: Alone is no sure thing, metric: gained, variant: solo, atMost: 80% }
baseline: { tolerance: 1% }

# One attempt, for every CON and Resilience. A teacher adds to both rolls, which opens up scores that 3d6
# alone cannot beat. For a table to paste into a forum:
#   whetstone run con-odds-map.yaml --metric gained --format bbcode
title: What are the odds of gaining CON in one attempt?
system: characteristic
method: exact
setup: { value: 10, skill: 50, maxAttempts: 1 }
variants:
  solo: {}
  teacher: { setup.teacher: { skill: 100, teaching: 57 } }
sweep:
  setup.value: 6..18 by 2
  setup.skill: 20..80 by 10
expect:
  - { name: A high CON is harder to raise, metric: gained, along: setup.value, trend: never-rises }
  - { name: A teacher never hurts, metric: gained, variant: teacher, minus: solo, atLeast: 0 }
baseline: { tolerance: 1% }

# This student starts 23 points behind the teacher, and each failure narrows the gap by one. So it matters
# what happens when the lead falls short of 20, as well as how critical scores are rounded.
title: Which reading of characteristic training matters?
system: characteristic
setup:
  value: 16
  skill: 51
  teacher: { skill: 74, teaching: 53 }
  maxAttempts: 13 # half a year
variants:
  as we read it: {}
  outgrown means stop: { rules.whenOutgrown: stop }
  the teacher stays on: { rules.whenOutgrown: continue }
  criticals round to nearest: { rules.criticalRounding: nearest }
  criticals are a twentieth: { rules.criticalDivisor: 20 }
expect:
  - { name: Every reading leaves a fair chance, metric: gained, atLeast: 33% }
baseline: { tolerance: 1% }

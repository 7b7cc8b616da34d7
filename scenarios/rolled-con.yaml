# Cedric's solo training, as in cedric-con.yaml, over all the characters whose CON is rolled on 3d6.
title: Will a character with rolled CON raise it within three months?
system:
  name: rolled CON
  unit: attempts
  steps: 6
  setup: { resilience: 43 }
  state: { con: 3d6, skill: resilience, gained: false }
  metrics: { con: { label: CON }, skill: { unit: "%" } }
  define:
    passes(chance): d100 <= max(5, min(95, chance))
  step: |
    if passes(skill - 20) and 3d6 > con:
      con += 1
      gained = true
    else: skill += 1
  done: gained
sweep:
  setup.resilience: 30..70 by 10
baseline: { tolerance: 1% }

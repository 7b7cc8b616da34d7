# A house rule for overtraining: a 99 or 00 on the skill test costs a point of the characteristic. Is that a real
# deterrent for Cedric, who trains alone for twelve weeks? It lowers his CON at the end from 8.715 to 8.641 on average.
title: What if a 99 or 00 on the test costs 1 CON?
ask: [ends up weaker, value]
system: characteristic
setup: { characteristic: CON, value: 8, skill: 43, maxAttempts: 6 }
variants:
  as written: {}
  overtraining:
    change:
      test: |
        roll = d100
        success = roll <= automatic or (roll <= chance and roll <= 100 - automatic)
        if roll >= 99 and value > 1: value -= 1
metrics:
  ends up weaker: { chance: value < 8 }
expect:
  - { name: Training still pays on average, metric: value, variant: overtraining, atLeast: 8.5 }
  - { name: Few are worse off for it, metric: ends up weaker, variant: overtraining, atMost: 5% }
baseline: { tolerance: 1% }

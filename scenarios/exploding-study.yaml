# Each week of study earns a die of insight. An exploding d6 averages 4.2, close to the 4.5 of a plain d8. Does the
# table feel a difference?
title: Does an exploding die make study too swingy?
ask: [{ metric: weeks, stat: sd }, { rank: weeks }]
system:
  name: study
  unit: weeks
  rules:
    die: { default: 1d6!, label: study die, meaning: Insight from a week of study }
    needed: { default: 30, min: 1, max: 200, meaning: The insight that a tome takes }
  state: { insight: 0 }
  step: insight = min(needed, insight + die)
  done: insight == needed
variants:
  plain d8: { rules.die: 1d8 }
  exploding d6: { rules.die: 1d6! }
  better of two exploding d4: { rules.die: 2d4!!kh1 }
expect:
  - { name: Nobody studies past a season, metric: weeks, stat: p99, atMost: 13 }
baseline: { tolerance: 1% }

# A pool of d10s is read for matches, as in the One-Roll Engine. A wider set teaches more, and high faces add a point.
title: How long does a pool take to find ten insights?
system:
  name: matched dice
  unit: days
  setup:
    pool: { default: 5, min: 2, max: 10, label: dice in the pool, meaning: The d10s rolled each day }
  state: { insight: 0 }
  step: |
    roll = faces((pool)d10)
    width = max(matches(roll))
    if width >= 2:
      height = max(filter(roll, copies(roll) == width))
      insight += width - 1 + (1 if height >= 8 else 0)
  done: insight >= 10
sweep:
  setup.pool: 3..7
baseline: { tolerance: 1% }

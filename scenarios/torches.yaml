# A rule of one's own, in a few lines: see rules/usage-die.ts. The Black Hack gives 30 uses for a d20.
title: How long does a bundle of torches last?
system: ./rules/usage-die.ts
setup: { die: 20 }
expect:
  - { name: The published average, metric: uses, between: [30, 30] }
baseline: { tolerance: 1% }

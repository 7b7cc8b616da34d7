# A generous game master lets a character who trains alone make up a short roll with Hero Points. At STR 18,
# where 3d6 can never roll higher, they are the only way up.
title: What do Hero Points buy?
system: characteristic
setup: { characteristic: STR, value: 12, skill: 60, maxAttempts: 6 }
variants:
  none: {}
  two Hero Points: { setup.heroPoints: 2 }
  five Hero Points: { setup.heroPoints: 5 }
sweep:
  setup.value: 12..18
expect:
  - { name: No gain at 18 without them, metric: gained, variant: none, where: { setup.value: 18 }, atMost: 0 }
  - {
      name: Two points do not make 18 routine,
      metric: gained,
      variant: two Hero Points,
      where: { setup.value: 18 },
      atMost: 10%,
    }
baseline: { tolerance: 1% }

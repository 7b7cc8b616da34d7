# A rusty master near his Potential of 90, who tries hard. Here the unclear sentences about Potential and
# about failure decide where he ends up.
title: Which reading of the Kung Fu system matters?
system: kung-fu
setup:
  seasons: 40
  skills:
    Sword: { rating: 76, peak: 80, tries: 3, teacher: 20 }
variants:
  as we read it: {}
  Potential is a hard cap: { rules.potentialCap: hard }
  a critical at Potential gains 2: { rules.gains.criticalAtPotential: 2 }
  a plain failure gains 1: { rules.gains.failure: 1 }
  failed discipline wastes KF: { rules.failedDiscipline: wasted }
  no advance after a refresh: { rules.refreshThenAdvance: false }
expect:
  - { name: A hard cap holds, metric: Sword.rating, stat: p99, variant: Potential is a hard cap, atMost: 90 }
  - { name: A soft cap only slows, metric: Sword.rating, variant: as we read it, between: [91, 105] }
baseline: { tolerance: 1% }

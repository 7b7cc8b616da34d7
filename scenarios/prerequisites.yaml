# Riposte cannot be trained before Sword has rank 3, nor Disarm before Riposte has rank 2.
title: How much do prerequisites delay a fencer?
system:
  name: prerequisites
  unit: weeks
  rules: { gated: true, mastery: 4 }
  each:
    skills: { target: 10 }
  state: { rank: 0 }
  step: |
    if gated and name == "Riposte" and Sword.rank < 3: end step
    if gated and name == "Disarm" and Riposte.rank < 2: end step
    if d20 >= target + rank: rank += 1
  done: rank >= mastery
setup:
  skills: { Sword: { target: 8 }, Riposte: { target: 11 }, Disarm: { target: 13 } }
variants:
  without: { rules.gated: false }
  with prerequisites: {}
baseline: { tolerance: 1% }

# Each week of downtime has an event and a card. A third omen ends the studies for good.
title: Will the studies outlast the omens?
system:
  name: omens
  unit: weeks
  rules: { needed: 12, calm: 9 }
  state: { progress: 0, omens: 0, deck: '[3 of "omen", calm of "calm"]' }
  metrics: { gold: { unit: gp, role: cost } }
  step: |
    table d20:
      1-2: progress = max(0, progress - 2)
      3-5: gold += 10
      6-18: progress += d3
      19+: progress += 5
    if draw(deck) == "omen": omens += 1
  done: progress >= needed
  stuck: omens == 3
sweep:
  rules.calm: 5..13 by 2
labels: { rules.calm: calm cards }
baseline: { tolerance: 1% }

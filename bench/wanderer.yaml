title: When should a wanderer trade coin for lore?
system:
  unit: weeks
  steps: 130
  state: { lore: 0, coin: 0 }
  step: |
    if coin >= 2 and choose("study", false, true):
      coin -= 2
      lore += d3
    else:
      coin += d3
play: { maximize: lore }

title: When should a wanderer trade coin for lore?
system:
  unit: weeks
  steps: 68
  state: { lore: 0, coin: 0, fame: 0 }
  step: |
    plan = choose("plan", "work", "boast", "study" if coin >= 2)
    if plan == "work": coin += d3
    else if plan == "boast": fame += d2
    else:
      coin -= 2
      lore += d2 + (fame >= 10)
play: { maximize: lore }

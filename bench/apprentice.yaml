title: How should an apprentice spend a year?
system:
  unit: weeks
  steps: 52
  state: { skill: 20, purse: 30, fatigue: 0 }
  step: |
    plan = choose("plan", "study", "work", "rest", "lesson" if purse >= 25)
    if plan == "rest":
      fatigue = max(0, fatigue - 1d4 - 1)
    else if plan == "work":
      purse = min(300, purse + 2d6 + floor(skill / 10))
      fatigue = min(10, fatigue + 1)
    else:
      if plan == "lesson": purse -= 25
      if d100 > skill + 5 * fatigue: skill = min(100, skill + (1d6 + 2 if plan == "lesson" else 1d3))
      fatigue = min(10, fatigue + 1)
play: { maximize: skill }

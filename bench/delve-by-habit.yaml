title: Forty weeks of delving, with a habit of resting
system:
  name: delve
  unit: weeks
  steps: 40
  state: { xp: 0, purse: 100, wounds: 0 }
  step: |
    level = 1 + floor(xp / 300)
    if choose("rest", false, true):
      wounds = max(0, wounds - 2d4)
      purse = max(0, purse - 3d6)
      end step
    if 2d20kh1 + level >= 16 + wounds / 2:
      xp += 4d6kh3 * 3
      purse += d100
    else:
      wounds += 1d6!
play:
  choose: { rest: wounds >= 10 }

title: Forty weeks of downtime, with a pool read for matches, an event table and a deck
system:
  name: chapter
  unit: weeks
  steps: 40
  define: { fresh: '[4 of "omen", 6 of "patron", 14 of "calm"]' }
  state: { xp: 0, purse: 100, strain: 0, deck: fresh }
  step: |
    roll = faces(6d10)
    width = max(matches(roll))
    if width >= 2: xp += 3 * width + count(roll >= 8)
    table d20:
      1-2: strain += d4
      3-6: purse = max(0, purse - 2d6)
      7-17: strain = max(0, strain - 1)
      18+: purse += d100
    card = draw(deck)
    if card == "omen": xp = max(0, xp - strain)
    else if card == "patron": purse += 10
    if size(deck) == 8: deck = fresh

# The party shares one mentor, who by custom helps whoever is furthest behind. Best play picks the pupil afresh.
title: Should the mentor go to the laggard?
system:
  name: mentor
  unit: weeks
  rules: { needed: 6, mentorDice: 2 }
  each:
    party: { talent: 1 }
  state: { xp: 0 }
  shared: { pupil: nobody }
  before: |
    laggards = filter(party.name, party.xp == min(party.xp))
    pupil = choose("pupil", laggards, filter(party.name, party.xp < needed))
  step: |
    dice = talent + (mentorDice if name == pupil else 0)
    xp = min(needed, xp + count(faces((dice)d6) >= 5))
  done: xp >= needed
setup:
  party: { Scholar: { talent: 3 }, Knight: { talent: 2 }, Squire: { talent: 1 } }
variants:
  always the laggard: {}
  the best pupil: { play: { minimize: weeks } }
baseline: { tolerance: 1% }

# Cedric trains alone for half a year, and has four Hero Points. By habit he spends them on the first roll
# that they can rescue. A patient player keeps them for a roll that is only a little short.
title: Should Cedric keep his Hero Points?
ask: gained
system: characteristic
setup: { value: 12, skill: 60, heroPoints: 4, gains: 3, maxAttempts: 13 }
rules: { lockout: false }
play: { maximize: gained }
baseline: { tolerance: 1% }

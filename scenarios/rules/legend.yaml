# Legend, for skills up to 100: roll d100 + INT over the skill to gain 1d4+1, or else gain 1.
# Give INT as setup.bonus.
system: experience-roll
rules: { roll: 1d100, needs: over, gain: 1d4+1, consolation: 1 }

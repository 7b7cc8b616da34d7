# Call of Cthulhu, 7th edition: roll d100 over the skill, or over 95, to gain 1d10.
system: experience-roll
rules: { roll: 1d100, needs: over, ceiling: 95, gain: 1d10 }

# The step-die text can be read in more than one way. Each variant changes one reading, for a trainee who
# has both a teacher and long days, so that every reading comes into play.
title: Which reading of the step-die rules matters?
system: step-die
setup: { teacher: true, hours: 8 }
variants:
  as we read it: {}
  bonuses stack: { rules.teacherOnLongDay: stack }
  bonuses on the last die too: { rules.bonusesOnLastDie: true }
  each success restarts the ladder: { rules.afterSuccess: restart }
expect:
  - {
      name: Stacking is a small matter,
      metric: days,
      variant: bonuses stack,
      ratioTo: as we read it,
      between: [0.85, 1.15],
    }
  - {
      name: Restarting is not,
      metric: days,
      variant: each success restarts the ladder,
      ratioTo: as we read it,
      atLeast: 1.5,
    }
baseline: { tolerance: 1% }

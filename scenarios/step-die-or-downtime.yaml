# The house rule beside the two official ways to learn a language in 5e, which rules/downtime.ts writes
# down. One variable gives all three the same Intelligence modifier.
title: Step-die training or the official downtime rules?
system: step-die
method: exact
vars: { intelligence: 0 }
setup: { modifier: $intelligence }
variants:
  step-die: {}
  250 days: { system: ./rules/downtime.ts }
  ten workweeks: { system: ./rules/downtime.ts, setup.intelligenceModifier: $intelligence, rules.version: workweeks }
sweep:
  vars.intelligence: 0..4
expect:
  - { name: The core rule takes 250 days, metric: days, variant: 250 days, between: [250, 250] }
  - {
      name: The house rule is near the workweeks,
      metric: days,
      variant: step-die,
      ratioTo: ten workweeks,
      between: [0.4, 1.4],
    }
baseline: { tolerance: 1% }

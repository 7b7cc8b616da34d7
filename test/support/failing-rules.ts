/** 100 days at `fee` gp each, or fewer at a higher `pace`. On one `day`, `risk` campaigns in 1,000 die. */
export const RISKY = `
system:
  unit: days
  rules: { risk: 0, day: 1, pace: 1, fee: 1 }
  state: { xp: 0, dead: false }
  metrics: { gold: { role: cost, unit: gp } }
  step: |
    gold += fee
    if t == day and d1000 <= risk: dead = true
    else: xp += pace
  done: xp >= 100
  stuck: dead
  steps: 200`;

/** A light that goes out on a 1, so that it lasts `die` turns on average, and then costs 5 gp. */
export const LANTERN = `
system:
  unit: turns
  setup: { die: 4, cap: 1000 }
  state: { out: false }
  metrics: { turns: { better: higher }, gold: { role: cost, unit: gp } }
  step: |
    if d(die) == 1:
      out = true
      gold += 5
  done: out
  steps: cap`;

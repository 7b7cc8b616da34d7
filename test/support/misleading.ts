// Scenarios for which it is easy to say something false, or to miss the point.

export const NEARLY_ALWAYS = `
system:
  steps: 1
  metrics: { gold: {} }
  step: |
    a = d100
    b = d20
    if choose("take", false, true):
      gold += 1 if a <= 50 or (a + b) mod 2 == 0 else -1
play: { maximize: gold }
method: exact`;

export const RARE_DISASTER = `
system:
  steps: 1
  metrics: { gold: {} }
  step: |
    roll = 4d6
    if choose("run", false, true):
      gold += 0
    else:
      gold += -10000 if roll == 4 else (5 if roll <= 20 else -5)
play: { maximize: gold }
method: exact`;

export const RARE_DELAY = `
system:
  unit: days
  state: { xp: 0 }
  step: xp += 0 if d10000 == 1 and d1000 == 1 else 1
  done: xp >= 3
trials: 1000`;

export const HALF_THE_LUCK = `
system: step-die
method: exact
vars: { pity: 7, need: 7 }
variants:
  as written: {}
  each failure adds one:
    change:
      state: { misses: 0 }
      check: |
        roll = (rolls)d(die)kh1
        success = roll + floor(misses / $pity) > die - faces
        misses = 0 if success else misses + 1
    rules.successes: $need`;

export const MOVING_MIDDLE = `
method: exact
system:
  steps: 1
  rules: { n: 1, k: 0 }
  state: { x: 0 }
  step: x = [[10,10,10],[2,8,9],[2,3,4],[2,2,2],[1,1,1]][k+1][n]
variants: { a: {}, b: { rules.k: 1 }, c: { rules.k: 2 }, d: { rules.k: 3 }, e: { rules.k: 4 } }
sweep: { rules.n: 1..3 }`;

export const NO_UNIT = `
method: exact
system: characteristic
vars: { con: 8 }
setup: { value: $con, skill: 43, teacher: { skill: 80, teaching: 57 }, maxAttempts: 40 }
variants:
  Improvement Rolls:
    system:
      unit: sessions
      setup: { con: 8 }
      state: { irs: 0 }
      metrics: { weeks: { role: time } }
      step: |
        irs += 3
        weeks += 2
      done: irs >= con
    setup.con: $con
  teacher: {}
  solo: { setup.teacher: false }
sweep: { vars.con: [8, 10] }
ask: { rank: weeks }`;

export const PREREQUISITES = `
method: exact
system:
  unit: weeks
  state: { sword: 0, footwork: 0, riposte: 0 }
  step: |
    what = choose("train", "sword" if sword < 3, "footwork" if footwork < 2, "riposte" if sword >= 3 and footwork >= 2)
    if what == "sword":
      if d6 + footwork >= 6: sword += 1
    else if what == "footwork":
      if d6 >= 4: footwork += 1
    else if d6 >= 6:
      riposte += 1
  done: riposte >= 2
play: { minimize: weeks }`;

export const RUNEQUEST = `
system: experience-roll
rules: { roll: 1d100, needs: over, ceiling: 100, gain: 1d6 }`;

export const SPECIES = `
system: characteristic
method: exact
vars: { above: 0 }
setup: { value: 11, skill: 40, teacher: { skill: 80, teaching: 57 }, maxAttempts: 26 }
variants:
  human CON: { setup.value: 11 + $above }
  human INT: { setup.characteristic: INT, setup.value: 13 + $above }
  human POW by Meditate: { setup.characteristic: POW, setup.using: Meditate, setup.value: 11 + $above }
  human CHA: { setup.characteristic: CHA, setup.value: 11 + $above }
  dwarf CON: { setup.dice: 2d6+12, setup.value: 19 + $above }
  halfling STR: { setup.characteristic: STR, setup.dice: 2d6, setup.value: 7 + $above }
  troll STR: { setup.characteristic: STR, setup.dice: 4d6+12, setup.value: 26 + $above }
sweep: { vars.above: [0, 6] }
ask: weeks`;

export const TALENT = `
system: kung-fu
method: exact
vars: { talent: 0 }
setup: { seasons: 40, categories: { attack: $talent }, skills: { Sword: { rating: 25 + $talent, category: attack } } }
variants:
  RQ III: { extends: runequest-3.yaml, setup: { name: Sword, rating: 25 + $talent, bonus: $talent, rolls: 40 } }
  Kung Fu: {}
sweep: { vars.talent: [-5, 0, 5, 10] }
ask: Sword.rating`;

export const TINY_GAIN = `
system:
  steps: 1
  state: { hit: false }
  step: |
    n = choose("dice", 10, 6)
    hit = (n)d6 == 6 * n
play: { maximize: hit }
method: exact`;

export const TINY_ODDS = `
method: exact
system:
  steps: 1
  rules: { n: 8 }
  state: { hit: false }
  step: hit = (n)d6 == 6 * n
variants:
  eight: {}
  twelve: { rules.n: 12 }`;

export const TROUGH = `
method: exact
system:
  steps: 1
  rules: { n: 1 }
  state: { x: 0 }
  step: x = [5, 9, -20, 3, 6][n]
sweep: { rules.n: 1..5 }`;

export const TWO_RULES = `
variants:
  old rule:
    system: { unit: days, state: { x: 0 }, metrics: { gold: { role: cost } }, step: "gold += 1\\nx += d4", done: x >= 10 }
  new rule:
    system: { unit: days, state: { x: 0 }, metrics: { gold: { role: cost } }, step: "gold += 1\\nx += d8", done: x >= 10 }
method: exact`;

export const WATCHES = `
system:
  unit: watches
  state: { x: 0 }
  step: x += d6
  steps: 1
method: exact`;

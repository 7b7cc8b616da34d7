import { expect, test } from "vitest";
import { played, refusalOf, ruleFile, solved } from "../support/rule-text.ts";
import { fromText, resultOf } from "../support/scenarios.ts";

const FORGE = `
name: forge
unit: days
setup:
  skill: { default: 5, min: 1, max: 19, meaning: Faces of the d20 that make a good day }
rules: { needed: 3 }
state: { goodDays: 0 }
metrics:
  steel: { unit: gp, role: cost }
step: |
  roll = d20
  if roll == 1:
    steel += 10
  else if roll > 20 - skill:
    goodDays += 1
done: goodDays >= needed`;

test("a system in its own file is swept, and serves a variant", async () => {
  const file =
    "system: step-die\nmethod: exact\nvariants:\n  forge: { system: forge.yaml }\nsweep: { setup.skill: [3, 6] }";
  const { cases } = await resultOf(fromText(file, { "forge.yaml": FORGE }));
  // Three good days take 3 × 20 / skill days, and each day ruins 10 gp one time in 20.
  expect(cases.map(({ metrics }) => [metrics.days.mean, metrics.steel.mean])).toEqual([
    [expect.closeTo(20), expect.closeTo(10)],
    [expect.closeTo(10), expect.closeTo(5)],
  ]);
  expect(cases[0]).toMatchObject({ system: "forge", about: { cost: "steel", units: { steel: "gp" } } });
});

test("a system replaces the one that it extends, and is never merged", () => {
  const file = `extends: base.yaml\n${ruleFile("x = 1")}`;
  expect(fromText(file, { "base.yaml": `system:${FORGE.replaceAll("\n", "\n  ")}` }).cases[0].settings.rules).toEqual(
    {},
  );
});

test("settings of every kind are read, and can be set", async () => {
  const keys = `
setup: { gain: 1d4, keen: no, rating: 7, constructor: 1 }
rules: { ladder: [20, 12], pace: { default: slow, options: [slow, fast] }, share: 0.5 }
state: { x: 0, rating: rating * 2, mood: calm }
steps: ladder[2] / 12`;
  const step =
    'if pace == "Fast" and keen and mood == "calm": x = gain + gain + ladder[1] * share + setup.rating - rating';
  const x = async (scenario: string) => (await solved(ruleFile(step, keys, scenario))).metrics.x;
  expect((await x("")).mean).toBe(0);
  const set = "setup: { keen: true }\nrules: { pace: FAST }";
  expect(await x(set)).toMatchObject({ mean: 8, min: 5, max: 11 });
  expect((await x(`${set}\nset: { setup.gain: 2.5, rules.ladder.1: 2 }`)).mean).toBe(-1);
});

test("metrics are read off the state, worked out from it, or counted", async () => {
  const keys = `
state: { x: 0, hurt: false }
define: { hit: d4 == 1 }
metrics: { gold: , twice over: { is: 2 * x }, late: { is: t > 1 } }
steps: 2`;
  const { metrics, about } = await solved(ruleFile("x += hit + hit\nhurt = hurt or hit\ngold -= t", keys));
  expect(Object.fromEntries(Object.entries(metrics).map(([name, { mean }]) => [name, mean]))).toEqual({
    x: 1,
    hurt: 7 / 16,
    "twice over": 2,
    late: 1,
    gold: -3,
  });
  expect(about.odds).toEqual(["hurt", "late"]);
});

test("a goal can be missed at a dead end, or at the cap", async () => {
  const { unfinished } = await solved(
    ruleFile("x += 2 * d2 - 3", "state: { x: 0 }\ndone: x == 1\nstuck: x == -2\nsteps: 3"),
  );
  expect(unfinished).toBeCloseTo(1 - 1 / 2 - 1 / 8);
});

const skills = (names: string) => `setup:\n  skills: { ${names} }`;
const EACH = "each: { skills: { rating: 30 } }\nstate: { rating: rating }";

test("several take their turns in the file's order, on what they share", async () => {
  const keys = `${EACH}\nshared: { left: 0 }\nbefore: left = 2\nafter: idle += left\nmetrics: { idle: , rating: { unit: '%' } }\nsteps: 2`;
  const file = ruleFile(
    "if left >= 1 and d2 == 1:\n  left -= 1\n  rating += 1",
    keys,
    skills("Sword: { rating: 50 }, Ride: {}, Lore: "),
  );
  const { metrics, about } = await solved(file);
  expect(["Sword.rating", "Ride.rating", "Lore.rating", "idle"].map((name) => metrics[name].mean)).toEqual([
    51, 31, 30.75, 1.25,
  ]);
  expect(about.units["Lore.rating"]).toBe("%");
});

test("the goal must hold for all, and one that has reached it rests", async () => {
  const file = ruleFile(
    "tries += 1\nrating += d2 - 1",
    `${EACH}\nmetrics: { tries: }\ndone: rating > 30`,
    skills("A: {}, B: {}"),
  );
  const { metrics } = await solved(file);
  expect([metrics.steps.mean, metrics.tries.mean]).toEqual([expect.closeTo(8 / 3), expect.closeTo(4)]);
  expect(played(file, [2, 1, 2]).metrics).toMatchObject({ steps: 2, tries: 3 });
});

test("forty that share nothing are solved", async () => {
  const names = Array.from({ length: 40 }, (_, index) => `S${index}: { rating: ${index} }`).join(", ");
  const { metrics } = await solved(
    ruleFile("rating += d4", `${EACH}\nmetrics: { rent: }\nbefore: rent += 1\nsteps: 6`, skills(names)),
  );
  expect([metrics["S39.rating"].mean, metrics.rent.mean]).toEqual([expect.closeTo(54), 6]);
});

test.each([
  ["{ step: x = 1, state: { x: 0 } }", "1:9", "needs `done`"],
  ["{ step: x = 1, state: { x: 0 }, steps: 1, stuck: x > 1 }", "1:58", "`stuck` needs `done`"],
  ["{ step: x = 1, state: { x: 0 }, done: d6 > x }", "1:47", "`done` cannot roll dice"],
  ["{ step: x = 1, state: { x: 0, y: x }, steps: 1 }", "1:42", "a start can read only settings"],
  ["{ step: x = t, state: { x: 0 }, done: x > 3 }", "1:21", "needs `steps`"],
  ["{ step: x = 1, state: { x: 0 }, steps: 5 / 2 }", "1:48", "it is 2.5"],
  ["{ step: x = 1, state: { x: 0, d8: 0 }, steps: 1 }", "1:39", "reads as dice"],
  ["{ step: x = 1, state: { x: 0, finished: no }, steps: 1 }", "1:39", 'a metric named "finished" already'],
  ["{ step: x = 1, state: { x: 0 }, steps: 1, stat: 1 }", "1:51", 'Did you mean "state"?'],
  ["{ step: x = a, state: { x: 0 }, steps: 1, define: { a: a + 1 } }", "1:64", "defined by itself"],
  ["{ step: x = 1, state: { x: 0 }, steps: 1, define: { a: b } }", "1:64", 'unknown name "b"'],
  ["{ step: x = 1, state: { x: 0 }, steps: 1, rules: { a: { default: 9, max: 5 } } }", "1:74", "up to 5"],
  ["{ step: x = 1, state: { x: 0 }, steps: 1, rules: { a: 2d6r1 } }", "1:63", "2d6ro1"],
  ["{ step: x = max(1, 2), state: { x: 0 }, steps: 1 }", "1:17", "YAML split"],
  ["{ step: x = 1, state: { x: min(1,2) }, steps: 1 }", "1:36", "YAML split"],
  ["\n  steps: 1\n  step:\n    if d6 > 3:\n      x = 1", "4:5", "Write `step: |`"],
  ["\n  steps: 1\n  step: if d6 > 3: x = 1", "3:3", "step: |"],
  ["\n  steps: 1\n  state: { x: 0 }\n  step:\n    x = 1\n    x += 2", "6:5", "`step: |`"],
  ['\n  steps: 1\n  state: { x: 0 }\n  step: "if x > 1:\\n  x = nope"', "4:27", "unknown name"],
  ["\n  steps: 1\n  state: { x: 0 }\n  step: >\n    x = 1 +\n    nope", "6:5", "unknown name"],
])("the system %j is refused at %s", async (system, place, words) => {
  const refusal = await refusalOf(`system: ${system}`);
  expect(refusal).toContain(`s.yaml:${place}: `);
  expect(refusal).toContain(words);
});

test("definitions that double at each level are refused", async () => {
  const define = Array.from({ length: 60 }, (_, level) => `a${level}: a${level + 1} + a${level + 1}`).join(", ");
  expect(await refusalOf(ruleFile("x = a0", `state: { x: 0 }\nsteps: 1\ndefine: { ${define}, a60: 1 }`))).toContain(
    "limit",
  );
});

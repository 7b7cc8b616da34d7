import fc from "fast-check";
import { expect, test } from "vitest";
import { type Histogram, momentsOf } from "../../src/engine/model/histogram.ts";
import type { Solution } from "../../src/engine/model/totals.ts";
import { planOf } from "../../src/engine/plan/plan.ts";
import { messageOf } from "../../src/errors.ts";
import { generatedSteps } from "../support/generated-rules.ts";
import { refusalOf, ruleFile, solved } from "../support/rule-text.ts";
import { expectExactDistributions, preparedOf, sampled, TRIALS } from "../support/sampling.ts";

const SKILLS = "each: { skills: { x: 0 } }\nstate: { x: x }";
const TWO = "setup: { skills: { A: { x: 1 }, B: {} } }";

test.each([
  [
    "pools and arithmetic",
    ruleFile("x = floor((x - 4d6kh3) / 3) + 1d4! if 2d20kl1 >= 6 + x / 2 else 2dF", "state: { x: 0 }\nsteps: 3"),
  ],
  ["fractions and far values", ruleFile("x += [0.1, 1 / 3, -9000, 1][d4] * t", "state: { x: 0.2 }\nsteps: 3")],
  [
    "computed pools and dice settings",
    ruleFile("x = (x mod 3 + 1)d4cs>=(t) + gain", "rules: { gain: 2d3-1 }\nstate: { x: 0 }\nsteps: 3"),
  ],
  [
    "loops and counts",
    ruleFile(
      "while d3 > 1:\n  gold += 0.5\n  if d4 == 1: end step\nx += 1",
      "state: { x: 0 }\nmetrics: { gold: }\nsteps: 2",
    ),
  ],
  [
    "waits on a measure, a count and a formula",
    ruleFile(
      "x += d4 - 2\nif d3 == 1: gold += 1 / 3",
      "state: { x: 0 }\nmetrics: { gold: }\nsteps: 5",
      "metrics: { worth: { is: x * gold }, a: { firstTime: x >= 2 }, b: { firstTime: gold >= 2 / 3, after: 3 }, c: { firstTime: worth > 0 and a > 1 } }",
    ),
  ],
  [
    "a wait on two independent skills",
    ruleFile("x += d3", `${SKILLS}\nsteps: 3`, `${TWO}\nmetrics: { ahead: { firstTime: B.x > A.x } }`),
  ],
  [
    "a habit for each member, with a goal and a wait",
    ruleFile(
      'roll = d4\nif choose("act", "keep", "again" if x < 3) == "again": roll = d4\nx += roll - 1',
      `${SKILLS}\ndone: x > 4\nsteps: 4`,
      `${TWO}\nplay: { choose: { A.act: again if roll < t and x < 3 else keep } }\nmetrics: { half: { firstTime: A.x + B.x > 4 } }`,
    ),
  ],
  ["independent skills", ruleFile("x += d3", `${SKILLS}\nsteps: 2`, TWO)],
  [
    "a shared goal",
    ruleFile(
      "if left > 0: x += d4 - 2\nleft -= d2 - 1",
      `${SKILLS}\nshared: { left: 0 }\nbefore: left = 1\ndone: x > 1\nstuck: x < -1\nsteps: 6`,
      TWO,
    ),
  ],
  [
    "words, lists and flags",
    ruleFile(
      'roll = d4\nif mood == "CALM" and not seen: x = [x, roll][d2] + ladder[d3][d2]\nmood = ["calm", "angry"][d2]\nseen = x > 5',
      "define: { ladder: '[[1, 2], [3, four], [5, 0.5]]' }\nrules: { four: 4 }\nstate: { x: 0, mood: Calm, seen: false }\nsteps: 3",
    ),
  ],
  ["rare totals and pools too large for a table", ruleFile("x = min(d600, 9) + floor(2d1500 / 500) - 3d2!")],
  ["many sizes of die at once", ruleFile("x = floor(d(d40 + x) / 8)", "state: { x: 0 }\nsteps: 2")],
  ["quotients too large for a short float", ruleFile("x = floor((50000000 + d7) / 3)")],
  [
    "quotients and remainders of two rolls",
    ruleFile("x = floor((d20 - 9) / (d4 - 2.5)) + 100 * (d20 mod (2 * d3 - 5))"),
  ],
  ["a denominator that keeps growing", ruleFile("if d3 > 1: x = (x + d2) / 100", "state: { x: 0 }\nsteps: 4")],
  ["numbers that outgrow 32 bits", ruleFile("if d3 > 1: x = 999 * x - d2", "state: { x: 0 }\nsteps: 5")],
  [
    "numbers on both sides of what a short float holds",
    ruleFile(
      "x = [1048575, 4194303, 16777215, 2.5][d4] + d3\ny = x * d3 / 2 + floor(x / 3) mod 5",
      "state: { x: 0, y: 0 }\nsteps: 1",
    ),
  ],
  [
    "branches that are played under masks",
    ruleFile(
      "r = d6\nif r == 1: end step\nif r > 4:\n  if x > 1: end step\n  x += 2\nelse if x < 2: x += [3, 1][x + 1]\nx -= 1 if x > 0 else 0",
      "state: { x: 0 }\nsteps: 3",
    ),
  ],
  [
    "a habit that is true or false",
    ruleFile(
      'if choose("rest", false, true): x -= d2\nelse: x += d3',
      "state: { x: 0 }\nsteps: 4",
      "play: { choose: { rest: x > 2 } }",
    ),
  ],
  [
    "the goal of more members than are written out",
    ruleFile(
      "x += d2 - 1",
      `${SKILLS}\ndone: x > 0\nstuck: t > 2 and x == 0\nsteps: 5`,
      "setup: { skills: { A: { x: 1 }, B: {}, C: { x: 1 }, D: {}, E: { x: 1 }, F: { x: 1 }, G: {} } }",
    ),
  ],
  [
    "a wait that only the end of a trial meets",
    ruleFile(
      "x += d2",
      "state: { x: 0 }\ndone: x > 3\nsteps: 3",
      "metrics: { over: { firstTime: finished and x > 4 } }",
    ),
  ],
  [
    "loops within loops",
    ruleFile("repeat d3:\n  repeat d3 - 1:\n    x += 1\n    if d3 == 1: break\n  if d4 == 1: break\n  x += 10"),
  ],
])("compiled, %s follow the exact distributions", (_, file) => expectExactDistributions(file));

test("generated statements follow the exact distributions", () => {
  const files = generatedSteps(["d2", "d3", "2d2kh1"]).map((step) =>
    ruleFile(step, "state: { x: 1 }\nmetrics: { gold: }\nsteps: 1"),
  );
  fc.assert(
    fc.property(files, (file) => expectExactDistributions(file)),
    { seed: 17, numRuns: 60, endOnFailure: true },
  );
});

test("generated arithmetic gives, to the last bit, the values that the solver finds", () => {
  const { value } = fc.letrec<{ value: string }>((tie) => {
    const inner = tie("value");
    return {
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom("a", "a", "b", "b", "3", "0.1", "(1 / 3)", "(-7)", "1.05", "0.00003", "46341", "4194303"),
        fc.tuple(inner, fc.constantFrom("+", "-", "*"), inner).map((parts) => `(${parts.join(" ")})`),
        fc
          .tuple(inner, fc.constantFrom("/", "mod"), fc.constantFrom("2", "7", "(-3)", "0.3", "b"))
          .map((parts) => `(${parts.join(" ")})`),
        fc
          .tuple(fc.constantFrom("floor", "ceil", "round", "abs", "-"), inner)
          .map(([name, part]) => `(${name}(${part}))`),
        fc.tuple(fc.constantFrom("min", "max"), inner, inner).map(([name, p, q]) => `${name}(${p}, ${q})`),
        fc
          .tuple(inner, fc.constantFrom("<", "<=", "==", "!=", ">=", ">"), inner)
          .map((parts) => `(1 * (${parts.join(" ")}))`),
      ),
    };
  });
  const property = fc.property(value, (text) => {
    const prepared = preparedOf(ruleFile(`a = d5 - 3\nb = d4 - 2.5\nx = a - a + b - b\nif a != 2: x = ${text}`));
    let exact: Solution;
    try {
      exact = planOf(prepared, { method: "exact", trials: 1 }).solution as Solution;
    } catch (error) {
      fc.pre(!/passed the limit/.test(messageOf(error)));
      throw error;
    }
    expect(sampled(prepared, ["a"], 503).metrics[0].values).toEqual((exact.metrics[0] as Histogram).values);
  });
  fc.assert(property, { seed: 17, numRuns: 250 });
});

test.each([
  ["a computed pool", "x += (d3)d6 + d10"],
  ["a name that is set in a branch", "if d6 > 2:\n  n = d6 + (9000 if d3000 == 1 else 0)\n  x += d(n)"],
  [
    "a name that each way of a decision sets",
    'n = (9000000 if d3 == 1 else 1) if d2 == 1 else choose("n", 2, 3)\nx = n + d6 + d8',
  ],
  ["more pools than are kept", "x = (d2)d(2000 + d3000)"],
])("with %s, a block's trials do not depend on the blocks played before it", (_, step) => {
  const file = ruleFile(step);
  const used = preparedOf(file);
  sampled(used, ["a"]);
  for (const key of ["b", "c"]) expect(sampled(used, [key], 900)).toEqual(sampled(preparedOf(file), [key], 900));
});

test("many plain dice have the mean and the variance of their sum", () => {
  const { mean, variance } = momentsOf(sampled(preparedOf(ruleFile("x = 301d9999")), ["a"]).metrics[0]);
  const expected = (301 * (9999 * 9999 - 1)) / 12;
  expect(Math.abs(mean - 301 * 5000)).toBeLessThan(4 * Math.sqrt(expected / TRIALS));
  expect(Math.abs(variance / expected - 1)).toBeLessThan(4 * Math.sqrt(2 / TRIALS));
});

const WIDE = "state: { x: 0, y: 0, calm: true }\nsteps: 4";
const DIGITS = "x = 100 * x + d100\ny = x mod 4";

test("a rule with too many states is still simulated, and an exact answer is refused with what grows", async () => {
  const file = ruleFile(DIGITS, WIDE);
  const { method, notes, metrics } = await solved(file, "trials: 10000");
  expect(method).toBe("simulate");
  expect(notes).toEqual([]);
  expect(Math.abs(metrics.x.mean - 50.5 * 1_010_101)).toBeLessThan((4 * 1e8) / Math.sqrt(12 * 10_000));
  expect(await refusalOf(file)).toMatch(/no exact answer.*limit of 2 GB.*values of x and 4 values of y\)/);
});

test("a rule that keeps a list which is worked out in play is compiled too", async () => {
  const { method, metrics } = await solved(ruleFile(`${DIGITS}\npair = [y, 7]\ny = pair[2]`, WIDE), "trials: 100");
  expect([method, metrics.y.mean]).toEqual(["simulate", 7]);
});

test.each([
  ["a goal", ruleFile("x += d1000\ny += d1000", "state: { x: 0, y: 0 }\ndone: x > 5000")],
  [
    "several skills",
    ruleFile("x += d1000\ny += d1000", "each: { skills: { x: 0 } }\nstate: { x: x, y: 0 }\nsteps: 9", TWO),
  ],
])("with %s, little work goes into tables and the solver before they are dropped", (_, file) => {
  const prepared = preparedOf(file);
  expect(planOf(prepared, { method: "auto", trials: 1000 }).method).toBe("compiled");
  expect(prepared.allowance.spent).toBeLessThan(3e7);
});

test("a fault in compiled play has its line and state", async () => {
  const refusal = await refusalOf(ruleFile(`${DIGITS}\nif t == 4: y = 1 / (x - x)`, WIDE), "trials: 100");
  expect(refusal).toMatch(/^s.yaml:5:16: .*divides by zero.*The state was: x \d+, y \d, calm true, t 4/);
});

test.each([
  [
    'x = d100\ny = d100\nif y > 50: mood = "angry"\nif y == 77: y = 1 / (x - 13)',
    /^s.yaml:6:17: .*divides by zero.* was: x 13, y 77, mood angry\./,
  ],
  [
    "y = d100\nx = d100\nif y == 5 and x > 96: y = [1, 2, 3][x - 96]",
    /item 4 of a list of 3 .* was: x 100, y 5, mood calm\./,
  ],
  ["x = d100\ny = floor(d6 / (x - 98))", /^s.yaml:4:5: .*divides by zero.* was: x 98, /],
  ["x = d100\nif x == 7: y = 1 / (t - 1)", /was: x 7, y 0, mood calm, t 1\./],
  ["x = d100\nif x < 3: y = (x / 2)d6", /^s.yaml:4:15: .*number of dice is 0.5.* was: x 1, /],
  ["x = d1000\nwhile x == 9:\n  y = 1 - y", /^s.yaml:4:5: .*loops passed the limit.* was: x 9, y 1, /],
])("a fault names a trial that met it: %s", (step, words) => {
  const prepared = preparedOf(ruleFile(step, "state: { x: 0, y: 0, mood: calm }\nsteps: 1"));
  expect(() => sampled(prepared, ["a"])).toThrow(words);
});

test("long loops within loops follow the exact distribution", () => {
  const step = "repeat 3:\n  repeat 300 * d3:\n    x += 1\n    if x == 2000: break";
  expectExactDistributions(ruleFile(step));
});

test("the limit on rounds holds for each trial, and not for all together", () => {
  const step = "if d2 == 1:\n  repeat 60000: x += 1\nelse:\n  repeat 60000: x -= 1";
  expect(sampled(preparedOf(ruleFile(step)), ["a"], 20).metrics[0].values).toEqual([-60_000, 60_000]);
});

test("a line with too many ways is named", async () => {
  const refusal = await refusalOf(ruleFile("x = d2\nx += d1000 * d1000"));
  expect(refusal).toMatch(/no exact answer.*`x \+= d1000 \* d1000` at s.yaml:4:5/);
});

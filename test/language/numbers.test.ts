import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scriptedDice } from "../../src/dice/scripted-dice.ts";
import { parseNotation } from "../../src/language/notation.ts";
import { Runner } from "../../src/runner/runner.ts";
import { mergeShards, runShard } from "../../src/runner/shards.ts";
import { inlineExecutor } from "../../src/runner/task.ts";
import { refusalOf, ruleFile, solved } from "../support/rule-text.ts";
import { caseOf, fromText } from "../support/scenarios.ts";

const METHODS = ["method: exact", "method: simulate\ntrials: 2000", "method: roll\ntrials: 200"];
const meanOf = async (step: string) => (await solved(ruleFile(step))).metrics.x.mean;

test("dice that are stored in their one spelling roll as they were typed", () => {
  const { term } = fc.letrec<{ term: string }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("1d6", "d4", "2d3kh1", "3", "10", "-2", "0.5", "0"),
      fc.tuple(tie("term"), fc.constantFrom(" + ", " - ", " * "), tie("term")).map((parts) => parts.join("")),
      fc.tuple(tie("term"), fc.constantFrom(" mod 4", " / 2", " mod -3")).map((parts) => parts.join("")),
      fc.tuple(fc.constantFrom("-", "+", "", "floor", "abs"), tie("term")).map(([sign, inner]) => `${sign}(${inner})`),
      tie("term").map((inner) => `(0 + (${inner} > 2))`),
    ),
  }));
  const property = fc.property(term, fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 40 }), (typed, faces) => {
    const notation = parseNotation(typed);
    fc.pre(typeof notation !== "string");
    const [first, second] = [typed, (notation as { text: string }).text].map((text) => scriptedDice(faces).sum(text));
    expect(second).toBe(first);
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

test("a dice setting with a remainder has the mean of the same dice in a step", async () => {
  const file = ruleFile("x = gain", "state: { x: 0 }\nsteps: 1\nrules: { gain: 10 - 1d6 mod 4 }");
  expect((await solved(file)).metrics.x.mean).toBe(8.5);
});

test.each([
  ["x = [500, 1,000, 2,000][d3]", "Write 1000 for one, or put a space after each comma: 1, 0"],
  ["x = min(1,000, d6 * 500)", "Write 1000 for one"],
  ["x = min(x,1,000)", "Write 1000 for one"],
  ["x = max(x, x + 12,500)", "Write 12500 for one, or put a space after each comma: 12, 500"],
  ["x = [1,250,000, 3][1]", "Write 1250000 for one"],
  ["if x == 1-3: x = 1", "For the range, write x in 1..3. For the difference, write -2"],
  ["if 4 – 5 != x: x = 1", "write x in 4..5"],
  ["if d100 = 96-00: x = 1", "write d100 in 96..100"],
  ["x += 1-6", "write d6. For the difference, write -5"],
  ["x =+ 2", "Write `x += 2` to add, or `x = 2` to set it"],
  ["x=+2", "Write `x += 2` to add"],
  ["x =- 2", "Write `x -= 2` to subtract, or `x = -2` to set it"],
])("%s is refused with both readings", async (step, advice) => {
  expect(await refusalOf(ruleFile(step))).toContain(advice);
});

test("a thousands comma in a YAML list is refused", async () => {
  const file = ruleFile("x = loot[1]", "state: { x: 0 }\nsteps: 1\nrules: { loot: [500,1,000] }");
  expect(await refusalOf(file)).toContain("thousands comma");
});

test.each([
  ["x = [100,200,300][2]", 200],
  ["x = min(1,500)", 1],
  ["x = [1,1,1, 2,2,2][4]", 2],
  ["x = max(d1,100, 2)", 100],
  ["b = 1\nx = 5 if x == b-1 else 0", 5],
  ["x = 5 if 2 == 3-1 else 0", 5],
  ["x=-2", -2],
  ["x = +2", 2],
  ["x = round(123456789012)", 123456789012],
  ["x = floor(1999999999999 / 2)", 999999999999],
  ["x = ceil(1999999999999 / 2)", 1000000000000],
  ["x = round(1000000000000000)", 1e15],
  ["x = ceil(-999999999999999)", -999999999999999],
  ["x = floor(999999999999999 / 1000)", 999999999999],
  ["x = 1 if 1234567890123.5 > 1234567890123 else 0", 1],
])("%s gives %d", async (step, value) => {
  expect(await meanOf(step)).toBe(value);
});

describe.each(METHODS)("%s", (method) => {
  test.each([
    ["gold += 100000/365 - (100000 if t == 365 else 0)", "steps: 365", "0"],
    ["gold += 1000000000/365 + 5000/73 - (1000025000 if t == 1 else 0)", "steps: 365", "0"],
    ["gold += 100000/7 if t <= 140 else -100000/3", "steps: 200", "0"],
    ["repeat 3: gold += 1000000/3\ngold -= 1000000", "steps: 10", "0"],
    ["gold += 100000/365 - (100000 if t == 365 else 0)", "steps: 365\ndone: t == 365", "0"],
    ["gold += 100000/365 - (100000 - 1/3 if t == 365 else 0)", "steps: 365", "1/3"],
    ["gold += 1/1000000000", "steps: 3", "3/1000000000"],
    ["gold += 1/3000000 + (1000000000000 if t > 3 else 0)", "steps: 3", "1/1000000"],
  ])("counts that cancel: %s, %s", async (step, keys, total) => {
    const own = `metrics: { even: { chance: gold == ${total} }, rest: { is: 3 * gold - 3 * ${total} } }`;
    const { metrics } = await solved(ruleFile(step, `metrics: { gold: {} }\n${keys}`, own), method);
    expect([metrics.even.mean, metrics.rest.mean]).toEqual([1, 0]);
  });
});

test.each([
  // Each is a geometric series.
  ["while d2 == 2: x = x * 1.9", 0.5 / (1 - 0.95), Infinity],
  ["while d20 >= 12: x = x * 2", 0.55 / (1 - 0.9), Infinity],
  ["while d5 == 5: x = x * 2", 0.8 / (1 - 0.4), Math.sqrt(0.8 / (1 - 0.8) - 16 / 9)],
  ["repeat d2! - 1: x = x * 1.3", 0.5 / (1 - 0.5 * 1.69), Infinity],
  ["pot = 1\nwhile d2 == 2: pot = pot * 1.9\ngold += pot", 1, 0],
])("the tail of `%s` is followed until its mean settles", async (step, mean, sd) => {
  const { metrics, method } = await solved(ruleFile(step, "state: { x: 1 }\nmetrics: { gold: {} }\nsteps: 1"), "");
  expect(metrics.x.exact).toBeCloseTo(mean, 9);
  if (sd === Infinity) expect([method, metrics.x.sd]).toEqual(["exact", sd]);
  else
    expect((await solved(ruleFile(step, "state: { x: 1 }\nmetrics: { gold: {} }\nsteps: 1"))).metrics.x.sd).toBeCloseTo(
      sd,
      8,
    );
  expect(metrics.gold.exact).toBeCloseTo(step.includes("gold") ? 10 : 0, 9);
});

test("a campaign's tail is followed too, and a mean that never settles is refused", async () => {
  const keys = "state: { x: 1, over: false }\nsteps: 200";
  const { metrics } = await solved(ruleFile("if not over and d10000 == 1: x = x * 900\nelse: over = true", keys));
  expect(metrics.x.mean).toBeCloseTo(0.9999 / 0.91, 10);
  expect(await refusalOf(ruleFile("while d1000 == 1: x = x * 999.999", "state: { x: 0.000001 }\nsteps: 1"))).toContain(
    "the mean of x has no bound that can be found",
  );
});

test("a name that only a decision sees is a slip, unless play.choose reads it", async () => {
  const rule = (rest: string) =>
    ruleFile('gap = 3 - x\nif choose("go", false, true): x += 1', "state: { x: 0 }\nsteps: 5", rest);
  expect(await refusalOf(rule(""))).toContain('"gap" is set but never read');
  expect(await refusalOf(rule("play: { maximize: x }"))).toContain('"gap" is set but never read');
  const variants = "variants: { fixed: { play.choose.go: gap > 0 }, habit: {} }";
  expect((await solved(rule(variants))).metrics.x.mean).toBe(3);
});

test.each([
  ["setup: { limit: 1 }\nrules: { limit: 5 }", '"go" if x < limit else "stay"', "Write setup.limit or rules.limit"],
  ["rules: { go: stay }", "go", "is both an option and a name"],
])("play.choose refuses a name with two meanings: %s", async (settings, choice, advice) => {
  const keys = `state: { x: 0 }\nsteps: 10\n${settings}`;
  const file = ruleFile(
    'if choose("act", "stay", "go") == "go": x += 1',
    keys,
    `play: { choose: { act: '${choice}' } }`,
  );
  expect(await refusalOf(file)).toContain(advice);
});

test("composed and decomposed accents are one name, wherever it stands", async () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "épée".normalize(form));
  const step = `if choose("${composed}", 0, 1) == 1 and arm == "${composed}s": ${composed} += 1`;
  const scenario = `play: { choose: { ${decomposed}: 1 - ${composed} } }
metrics: { twice: { is: 2 * ${composed} }, all: { of: "${composed}*", take: sum } }
ask: ${composed}`;
  const { metrics } = await solved(
    ruleFile(step, `state: { ${decomposed}: 0, arm: ${decomposed}s }\nsteps: 3`, scenario),
  );
  expect([metrics.twice.mean, metrics.all.mean]).toEqual([2, 1]);
});

test("shards solve a goal that is too slow to sample, as a run does", async () => {
  const scenario = fromText(ruleFile("won = d1000 == 1 and d100 == 1", "state: { won: false }\ndone: won"));
  const files = [];
  for (const index of [1, 2])
    files.push({ file: "", data: await runShard(scenario, new Runner(inlineExecutor()), [index, 2], false, [], null) });
  expect(mergeShards(files).result.cases[0].metrics.steps.mean).toBe(100_000);
});

test.each([
  [{ dice: "4d6+12" }, 40],
  [{ dice: "6+2d6" }, 21],
  [{ dice: "2d6+3" }, 17],
  [{ dice: "4d6kh3" }, 21],
  [{ dice: "3d6!" }, null],
  [{ dice: "4d6+12", maximum: 30 }, 30],
  [{ dice: "4d6", characteristic: "CHA" }, null],
  [{}, 21],
])("a species with %o has the maximum %s", async (given, maximum) => {
  const { setup } = await caseOf({
    system: "characteristic",
    method: "exact",
    setup: { value: 9, skill: 40, ...given },
  });
  expect(setup.maximum).toBe(maximum);
});

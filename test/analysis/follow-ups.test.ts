import { describe, expect, test } from "vitest";
import type { Result } from "../../src/stats/result.ts";
import { refusalOf, ruleFile, solved } from "../support/rule-text.ts";
import { expectExactDistributions } from "../support/sampling.ts";
import { fromText, resultOf } from "../support/scenarios.ts";

const STEP_DIE = "system: step-die\n";
const answered = (file: string, method = "method: exact"): Promise<Result> => resultOf(fromText(`${file}\n${method}`));
const SAMPLED = ["method: simulate\ntrials: 20000", "method: roll\ntrials: 20000"];

test("any percentile can be asked for", async () => {
  const { cases, answer } = await answered(`${STEP_DIE}ask: [{ metric: days, stat: p90 }, { metric: days, stat: P1 }]`);
  expect(cases[0].asked?.map(({ value }) => value)).toEqual([99, 21]);
  expect(answer).toContain("1st percentile");
  expect(await refusalOf(`${STEP_DIE}ask: { metric: days, stat: p100 }`)).toContain("p1 to p99");
});

describe("a metric with `given`", () => {
  const MONTH = `${STEP_DIE}metrics: { left: { is: days - 30, given: days > 30 } }`;

  test("is taken over the campaigns that meet it", async () => {
    const { mean, given, min } = (await solved(MONTH)).metrics.left;
    expect([mean, given, min]).toEqual([expect.closeTo(36.481728, 6), expect.closeTo(0.939552, 6), 1]);
  });

  test.each(SAMPLED)("has an interval that rests on those alone: %j", async (method) => {
    const file = ruleFile(
      "x = d100",
      undefined,
      "metrics: { high: { chance: x > 99, given: x > 96 }, size: { is: x, given: x > 96 } }",
    );
    const { high, size } = (await solved(file, method)).metrics;
    expect([high.given, high.exact, size.min, size.max]).toEqual([expect.closeTo(0.04, 2), 0.25, 97, 100]);
    expect(size.se).toBeCloseTo(size.sd / Math.sqrt(20_000 * Number(size.given)), 9);
  });

  test("is sampled by compiled text too", async () => {
    const { big } = (
      await solved(
        ruleFile(
          "x += d1000\ny += d1000",
          "state: { x: 0, y: 0 }\nsteps: 9",
          "metrics: { big: { is: x, given: x > 4504 } }",
        ),
        SAMPLED[0],
      )
    ).metrics;
    expect([big.given, big.min]).toEqual([expect.closeTo(0.5, 1), 4505]);
  });

  test.each([
    ["x > 6", "method: exact", "impossible"],
    ["x > 6", "trials: 100", "impossible"],
    ["x == 6 and y == 10000", "trials: 100", "unseen"],
  ])("has no figures if %s is never met, with %j", async (given, method, why) => {
    const { metrics, unmet } = await solved(
      ruleFile(
        "x = d6\ny = d10000 if x == 6 and d100 == 1 else 0",
        "state: { x: 0, y: 0 }\nsteps: 1",
        `metrics: { m: { is: x, given: ${given} } }`,
      ),
      method,
    );
    expect([Object.keys(metrics), unmet]).toEqual([["x", "y"], { m: why }]);
  });

  test.each([
    "metrics: { left: { is: days, given: finished }, more: { is: left + 1 } }",
    "metrics: { left: { is: days, given: finished }, all: { of: left, party: 3, take: max } }",
    "metrics: { left: { is: days, given: finished } }\nplay: { minimize: left }",
  ])("cannot be read by %j", async (keys) => expect(await refusalOf(STEP_DIE + keys)).toContain("has a `given`"));
});

describe("where the time goes", () => {
  const MOODS =
    'if mood == "calm" and d4 == 1: mood = "Angry"\nelse if mood == "angry" and d2 == 1: mood = "spent"\nbusy = not busy';
  const moods = (scenario: string) =>
    ruleFile(
      MOODS,
      'state: { mood: calm, busy: false }\nmetrics: { busy: { hidden: true } }\ndone: mood == "spent"',
      scenario,
    );

  test("is counted by a built-in system's own names", async () => {
    const { metrics } = await solved(
      `${STEP_DIE}metrics: { a: { stepsWhile: die == 20 }, b: { stepsWhile: die == 4 }, c: { firstTime: rung, atLeast: 3 }, marks: { is: days } }`,
    );
    expect(["a", "b", "c", "marks"].map((name) => metrics[name].mean)).toEqual(
      [20, 8, 32, 64].map((mean) => expect.closeTo(mean, 6)),
    );
    expect(Object.keys(metrics)).not.toContain("die");
  });

  test("is counted by words and bookkeeping in the state, by every method", async () => {
    const file = moods(
      'metrics: { angry: { stepsWhile: mood == "angry" }, idle: { stepsWhile: not busy and steps < 3 } }',
    ).replace("done:", "steps: 40\n  done:");
    const { angry, idle } = (await solved(file)).metrics;
    expect([angry.mean, idle.mean]).toEqual([expect.closeTo(2, 3), 1 + (1 - 1 / 8)]);
    for (const how of ["tables", "compiled", "roll"] as const) expectExactDistributions(file, how);
  });

  test("is not split by what `before` sets, as that is still the last step's", async () => {
    const keys = "each: { party: {} }\nstate: { x: 0 }\nshared: { luck: 0 }\nbefore: luck = d4\ndone: x >= 5";
    const asking = (name: string) =>
      ruleFile("x += luck", keys, `setup: { party: { Ada: {} } }\nask: { timeBy: ${name} }`);
    expect(await refusalOf(asking("luck"))).toContain('`before` sets "luck"');
    expect((await solved(asking("Ada.x"))).timeBy?.values[0]).toMatchObject({ value: 0, steps: 1 });
  });

  test("is split by each value, in the order in which they are met", async () => {
    const { timeBy } = await solved(`${STEP_DIE}ask: { timeBy: die }`);
    const rows = [
      [20, 20, 0],
      [12, 12, 20],
      [10, 10, 32],
      [8, 8, 42],
      [6, 6, 50],
      [4, 8, 56],
    ];
    expect(timeBy?.values.map(({ value, steps, firstMet }) => [value, steps, firstMet])).toEqual(
      rows.map((row) => row.map((number) => expect.closeTo(number, 6))),
    );
  });

  test.each(["method: exact", ...SAMPLED])("is split by a word, with %j", async (method) => {
    const { timeBy } = await solved(moods("ask: { timeBy: mood }"), method);
    expect(timeBy?.trials).toBe(method.includes("roll") ? 20_000 : null);
    expect(timeBy?.values).toMatchObject([
      { value: "calm", steps: expect.closeTo(4, 0.9), firstMet: 0 },
      { value: "angry", steps: expect.closeTo(2, 0.9), firstMet: expect.closeTo(4, 0.9) },
    ]);
  });

  test("names what the state has, if it lacks what is asked", async () => {
    expect(await refusalOf(`${STEP_DIE}ask: { timeBy: dice }`)).toContain('Did you mean "die"?');
  });
});

test("the odds of each result add up from both ends", async () => {
  const { odds } = await answered(ruleFile("x = 5d10cs>=8", undefined, "ask: { odds: x }"));
  const [none, one, , , , five] = odds?.[0].values ?? [];
  expect([none.atLeast, one.atLeast, one.exactly, five.atLeast, five.atMost]).toEqual(
    [1, 1 - 0.7 ** 5, 1.5 * 0.7 ** 4, 0.3 ** 5, 1].map((chance) => expect.closeTo(chance, 11)),
  );
});

describe("who ends ahead", () => {
  test("in time to a goal is who finishes first", async () => {
    const { ahead, worth } = await answered(
      `${STEP_DIE}variants: { gifted: { setup.modifier: 3 }, novice: {} }\nask: { ahead: days }`,
    );
    expect(ahead).toMatchObject([{ better: worth[0].finishesFirst, level: expect.closeTo(0.004, 3), way: "lower" }]);
    expect(ahead?.[0].better).toBeCloseTo(0.038, 3);
  });

  test("leaves two who never finish level", async () => {
    const file = ruleFile(
      "x = 1 if d4 <= luck else 2",
      "setup: { luck: 2 }\nstate: { x: 0 }\ndone: x == 1\nstuck: x == 2",
      "variants: { a: {}, b: { setup.luck: 3 } }\nask: { ahead: steps }",
    );
    expect((await answered(file)).ahead).toMatchObject([{ better: 3 / 8, level: 1 / 2, worse: 1 / 8 }]);
  });

  test("counts higher as better unless the rule says otherwise", async () => {
    const file = (metrics: string) =>
      ruleFile(
        "x = d(sides)",
        `setup: { sides: 2 }\nstate: { x: 0 }\nsteps: 1${metrics}`,
        "variants: { a: {}, b: { setup.sides: 4 } }\nask: { ahead: x }",
      );
    expect((await answered(file(""))).ahead).toMatchObject([
      { better: 5 / 8, level: 2 / 8, worse: 1 / 8, way: undefined },
    ]);
    expect((await answered(file("\nmetrics: { x: { better: lower } }"))).ahead).toMatchObject([
      { better: 1 / 8, worse: 5 / 8 },
    ]);
  });
});

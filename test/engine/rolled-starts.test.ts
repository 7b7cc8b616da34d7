import { expect, test } from "vitest";
import { firstStepOdds } from "../../src/analysis/explain/odds.ts";
import { played, ruleFile, solved } from "../support/rule-text.ts";
import { expectExactDistributions } from "../support/sampling.ts";
import { fromText } from "../support/scenarios.ts";

const SUM = "metrics: { worth: { is: 10 * x - gold } }";
const STEP = 'if choose("pay", false, true):\n  gold += 1\n  x += 1\nelse: x += d2 - 1';

/** A rule whose x starts at a d4 must be the mean of the four rules in which it starts at a number. */
test.each([
  ["a fixed length", "steps: 3", SUM],
  ["a goal that some start at", "done: x >= 4\nsteps: 5", SUM],
  ["a goal with no cap", "done: x >= 4", SUM],
  ["a cap of none", "done: x >= 4\nsteps: 0", SUM],
  ["a wait", "steps: 3", "metrics: { worth: { firstTime: x >= 3 } }"],
  ["best play with a cap", "done: x >= 4\nsteps: 3", `${SUM}\nplay: { maximize: 3 * finished - gold }`],
  ["best play with none", "done: x >= 4", `${SUM}\nplay: { minimize: steps + gold / 2 }`],
])("a rolled start mixes the fixed ones, with %s", async (_, keys, scenario) => {
  const fileOf = (start: string) => ruleFile(STEP, `state: { x: ${start} }\nmetrics: { gold: }\n${keys}`, scenario);
  const [rolled, ...fixed] = await Promise.all(["d4", "1", "2", "3", "4"].map((start) => solved(fileOf(start))));
  const mixed = (read: (one: typeof rolled) => number) => fixed.reduce((sum, one) => sum + read(one) / 4, 0);
  for (const [name, { mean, sd }] of Object.entries(rolled.metrics)) {
    expect(mean, name).toBeCloseTo(
      mixed(({ metrics }) => metrics[name].mean),
      9,
    );
    expect(sd ** 2 + mean ** 2, name).toBeCloseTo(
      mixed(({ metrics }) => metrics[name].sd ** 2 + metrics[name].mean ** 2),
      7,
    );
  }
  if (rolled.play)
    expect(rolled.play.bound).toBeCloseTo(
      mixed(({ play }) => play?.bound ?? 0),
      9,
    );
  const ways = scenario.includes("play")
    ? (["tables", "rows", "roll"] as const)
    : (["tables", "rows", "compiled", "roll"] as const);
  for (const how of ways) expectExactDistributions(fileOf("d4"), how);
});

test("a slow goal, which is solved backward, counts the spread among its starts", async () => {
  const { steps, worth } = (
    await solved(
      ruleFile(
        "if chance(1, 100000): x += 1",
        "state: { x: d2, y: d4 }\ndone: x >= 2",
        "metrics: { worth: { is: 2 * y + x } }",
      ),
    )
  ).metrics;
  // Half the campaigns wait for a geometric time, and half not at all.
  expect([steps.mean, steps.sd / 1e5, worth.mean, worth.sd ** 2]).toEqual(
    [50_000, 0.75 ** 0.5, 7, 5].map((value) => expect.closeTo(value, 4)),
  );
});

test.each(["steps: 1", "shared: { luck: d2 }\nsteps: 1"])("each member rolls its own start, with %j", async (keys) => {
  const file = ruleFile(
    "x = sum(stats)",
    `each: { party: { die: d4 } }\ndefine:\n  square(a): a * a\nstate: { x: square(d2), stats: '[2 of die]' }\n${keys}`,
    "setup: { party: { A: {}, B: { die: d2 } } }\nmetrics: { tie: { chance: A.x == B.x } }",
  );
  const { metrics } = await solved(file);
  expect([metrics["A.x"].mean, metrics["B.x"].mean, metrics.tie.mean]).toEqual([5, 3, (1 + 2 * 2 + 3) / 64]);
  for (const how of ["tables", "compiled", "roll"] as const) expectExactDistributions(file, how);
});

test("starts that can fall in too many ways are sampled by compiled text", async () => {
  const { metrics, notes } = await solved(
    ruleFile("x = sum(stats)", "state: { x: 0, stats: '[12 of 3d6]' }\nsteps: 1"),
    "trials: 20000",
  );
  expect(Math.abs(metrics.x.mean - 126)).toBeLessThan(4 * metrics.x.se);
  expect(notes).toEqual([]);
});

test("a diary and the first step's odds tell the start", () => {
  const file = ruleFile("x += 1", "state: { x: d2 }\ndone: x >= 2");
  expect(played(file, [1]).diary).toEqual(["At the start: d2 shows 1, x 1", "Step 1: x 1 → 2"]);
  expect(firstStepOdds(fromText(file).cases[0]).map(({ chance, outcome }) => [chance, outcome])).toEqual([
    [0.5, "from x 1: x 1 → 2"],
    [0.5, "from x 2: it ends at once"],
  ]);
});

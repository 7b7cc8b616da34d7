import { expect, test } from "vitest";
import { tell } from "../../src/analysis/explain/explain.ts";
import { queryOf } from "../../src/analysis/run/run.ts";
import { sensitivity } from "../../src/analysis/search/sensitivity.ts";
import { type Aim, tune } from "../../src/analysis/search/tune.ts";
import { axisOf } from "../../src/scenario/layers/sweep.ts";
import { nodeOf } from "../../src/scenario/syntax/node.ts";
import { caseOf, evaluate, fromData, resultOf } from "../support/scenarios.ts";

type Data = Parameters<typeof fromData>[0];

const taught = {
  system: "step-die",
  variants: { solo: {}, teacher: { "setup.teacher": true } },
  sweep: { "setup.modifier": "0..5" },
};

test("a teacher breaks even at 2 gp up to modifier 4, and does nothing at 5", async () => {
  const { worth, comparisons } = await resultOf(fromData({ ...taught, method: "exact" }));
  expect(worth.map(({ breakEvenFee }) => breakEvenFee)).toEqual([2, 2, 2, 2, 2, null]);
  expect(worth[0]).toMatchObject({ timeSaved: 28, extraCost: 0, price: 0 });
  expect(comparisons[0]).toMatchObject({ metric: "days", difference: -28, ratio: 0.5625 });
});

test("the chance of finishing first matches the closed form for two geometric waits", async () => {
  const variants = { slow: {}, quick: { "rules.range": 2, "rules.costPerDay": 9 }, worse: { "rules.costPerDay": 3 } };
  const { worth } = await resultOf(
    fromData({ system: "step-die", method: "exact", rules: { ladder: [4], successes: 1 }, variants }),
  );
  // p (1 − q) / (1 − (1 − p)(1 − q)), with p = 1/2 and q = 1/4.
  expect(worth[0]).toMatchObject({ finishesFirst: 0.6, finishesTogether: 0.2, price: 5, beatenBy: undefined });
  expect(worth[1].beatenBy, "a player does not pick the rules").toBeUndefined();
});

test.each<[string, Data, RegExp]>([
  ["unreachable", { system: "characteristic", setup: { value: 18, skill: 50 } }, /never be reached/],
  ["cap", { system: "step-die", setup: { maxDays: 60 } }, /cap of 60 days stops 48% of campaigns.*cut short/],
  [
    "no-effect",
    { system: "step-die", setup: { level: 2 }, rules: { teacherBonus: 3, range: 2 } },
    /^The setting "extra faces with a teacher" has no effect/,
  ],
  [
    "event",
    { system: "characteristic", setup: { value: 8, skill: 60, teacher: { skill: 80, teaching: 60 } } },
    /outgrown in 32% of campaigns/,
  ],
  ["starved", { system: "kung-fu", setup: { life: 25, skills: { A: {}, B: {} } } }, /starves B/],
  [
    "trend",
    {
      system: "step-die",
      ask: { worth: "taught" },
      variants: { alone: {}, taught: { "setup.teacher": true } },
      sweep: { "setup.level": [1, 9, 17] },
    },
    /level lifts the time: for "alone", from 64 days at 1 to 80 at 17/,
  ],
])("a finding of the kind %s", async (kind, data, text) => {
  const { findings } = await resultOf(fromData({ ...data, method: "auto", trials: 1000 }));
  expect(findings.find((finding) => finding.kind === kind)?.text).toMatch(text);
});

test("the luckiest and unluckiest of four take about 40 and 93 days", async () => {
  const party = (take: string) => ({ of: "days", party: 4, take });
  const { metrics } = await caseOf({
    system: "step-die",
    method: "exact",
    metrics: { low: party("min"), high: party("max"), gap: party("spread") },
  });
  expect([metrics.low.mean, metrics.high.mean].map(Math.round)).toEqual([40, 93]);
  expect(metrics.gap.mean).toBeCloseTo(metrics.high.mean - metrics.low.mean, 7);
});

test.each(["exact", "simulate", "roll"])(
  "%s counts a first time from `after`, capped at the horizon",
  async (method) => {
    const wait = (atLeast: number, after: number) => ({ firstTime: "Skill.rating", atLeast, after });
    const metrics = { soon: wait(10, 2), already: wait(2, 3), last: wait(20, 0), never: wait(21, 4) };
    const result = await caseOf({
      system: "experience-roll",
      setup: { rolls: 10 },
      rules: { needs: "nothing", gain: 2 },
      metrics,
      method,
      trials: 5,
    });
    expect(Object.keys(metrics).map((name) => [result.metrics[name].mean, result.metrics[name].never])).toEqual([
      [3, 0],
      [0, 0],
      [10, 0],
      [6, 1],
    ]);
  },
);

const days = { metric: "days", stat: "mean" } as const;

test("sensitivity ranks the restart reading first, and marks sampled noise", async () => {
  const scenario = fromData({ system: "step-die" });
  const { base, effects, breaking } = await sensitivity(scenario.cases[0], days, queryOf(scenario, "auto"), evaluate);
  expect(base).toBe(64);
  expect(effects.slice(0, 2)).toMatchObject([
    { path: "rules.afterSuccess", to: "restart", value: 120 },
    { path: "rules.range", to: 2, value: 32 },
  ]);
  expect(breaking).toEqual([{ path: "rules.range", to: 0 }]);
  const rough = await sensitivity(scenario.cases[0], days, { method: "simulate", seed: "s", trials: 300 }, evaluate);
  const noisy = (path: string) => rough.effects.find((effect) => effect.path === path)?.withinNoise;
  expect([noisy("rules.afterSuccess"), noisy("rules.ladder.3")]).toEqual([false, true]);
});

function tuned(data: Data, vary: Record<string, unknown>, aim: Aim = {}) {
  const scenario = fromData(data);
  const axes = Object.entries(vary).map(([key, values]) =>
    axisOf({ key, at: "--vary", value: nodeOf(values, "--vary") }),
  );
  return tune(scenario, axes, aim, queryOf(scenario, "auto"), evaluate);
}

test("a median of 30 days with 95% done within 60 needs range 2 and 2 successes", async () => {
  const targets = [
    { metric: "days", stat: "p50", between: [30, 30] },
    { metric: "days", stat: "p95", atMost: 60 },
  ];
  const { candidates } = await tuned(
    { system: "step-die", expect: targets },
    { "rules.range": "1..4", "rules.successes": "1..4" },
  );
  expect(candidates[0]).toMatchObject({ at: { "rules.range": 2, "rules.successes": 2 }, met: true });
  expect(candidates.filter(({ met }) => met)).toHaveLength(1);
});

test("an objective ranks only those that pass", async () => {
  const data = { system: "step-die", expect: [{ metric: "days", atLeast: 20 }] };
  const { candidates } = await tuned(data, { "rules.range": "1..4" }, { figure: days, sense: -1 });
  expect(candidates.map(({ at }) => at["rules.range"])).toEqual([3, 2, 1, 4]);
});

test("a sampled search varies words, drops clear losers early, and confirms the winner on fresh dice", async () => {
  const setup = { seasons: 8, life: 24, skills: { A: { rating: 85, tries: 3 }, B: { rating: 10, tries: 2 } } };
  const data = {
    system: "kung-fu",
    setup,
    seed: "race",
    trials: 100_000,
    method: "simulate",
    metrics: { all: { of: "*.rating", take: "sum" } },
  };
  const plans = { "setup.skills.A.plan": ["advance", "maintain", "neglect"] };
  const { candidates } = await tuned(data, plans, { figure: { metric: "all", stat: "mean" }, sense: 1 });
  expect(candidates.map(({ at, trials }) => [at["setup.skills.A.plan"], trials])).toEqual([
    ["neglect", 100_000],
    ["maintain", 4096],
    ["advance", 4096],
  ]);
  const meanUnder = async (seed: string) =>
    (await caseOf({ ...data, seed, set: { "setup.skills.A.plan": "neglect" } })).metrics.all.mean;
  expect(candidates[0].value).not.toBe(await meanUnder("race"));
  expect(candidates[0].value).toBe(await meanUnder("race (confirmation)"));
});

test("the unlucky player's diary takes the 95th percentile of days, with idle days folded", async () => {
  const { diary, metrics } = await tell(fromData({ system: "step-die" }).cases[0], "s", 95, evaluate);
  expect(metrics?.days).toBe(114);
  expect(diary.at(-1)).toBe("Day 114: d4 shows 4, success 2 of 2, has learned a language");
  expect(diary.length).toBeLessThan(15);
});

import { expect, test } from "vitest";
import { BLOCK } from "../../src/engine/model/totals.ts";
import { buildScenario, run } from "../../src/index.ts";
import { rangeOfShard } from "../../src/runner/shards.ts";

const crowded = {
  system: "kung-fu",
  setup: { seasons: 10, life: 22, skills: { A: { tries: 3 }, B: { tries: 2 }, C: { rating: 30 } } },
};
const swept = { system: "step-die", variants: { a: {}, b: { "setup.hours": 8 } }, sweep: { "setup.modifier": "0..2" } };

test.each([
  ["a binding budget", crowded, { trials: 900_001 }],
  ["a run for which all threads start at once", crowded, { trials: 3_400_001 }],
  ["a sweep", swept, { trials: 1_500_000 }],
  ["rolling", { system: "step-die" }, { trials: 70_000, method: "roll" as const }],
  ["a precision", { system: "step-die" }, { precision: 0.0004 }],
])("%s gives the same bytes for any number of workers", async (_, data, options) => {
  const bytes = async (workers?: number) => JSON.stringify(await run(buildScenario(data), { ...options, workers }));
  const one = await bytes(1);
  expect([await bytes(3), await bytes()]).toEqual([one, one]);
});

test("a case's numbers depend on the seed, and not on the other cases", async () => {
  const all = await run(buildScenario(swept), { trials: 20_000 });
  const alone = buildScenario({ ...swept, variants: { b: swept.variants.b }, sweep: { "setup.modifier": [2] } });
  expect((await run(alone, { trials: 20_000 })).cases[0]).toEqual(all.cases[5]);
  expect((await run(alone, { trials: 20_000, seed: 2 })).cases[0].metrics.days.mean).not.toBe(
    all.cases[5].metrics.days.mean,
  );
});

test("cases with equal chains share their rows, and each keeps its own price and cap", async () => {
  const sweep = { "rules.costPerDay": [2, 3], "setup.maxDays": [63, 50, 40, 2500, 3000] };
  const { cases } = await run(buildScenario({ system: "step-die", sweep }), { trials: 50_000 });
  for (const { at, metrics } of cases) {
    const { days, gold } = metrics;
    expect(days.max).toBeLessThanOrEqual(at["setup.maxDays"] as number);
    expect(Math.abs(days.mean - (days.exact as number))).toBeLessThan(4 * days.se);
    expect(gold.mean).toBeCloseTo(days.mean * (at["rules.costPerDay"] as number), 6);
  }
  for (const one of [cases[7], cases[9]]) {
    const only = Object.fromEntries(Object.entries(one.at).map(([path, value]) => [path, [value]]));
    const alone = await run(buildScenario({ system: "step-die", sweep: only }), { trials: 50_000, workers: 1 });
    expect(alone.cases[0]).toEqual(one);
  }
});

test("a precision stops within a block or two of the trials that it needs, or at its cap", async () => {
  const scenario = buildScenario({ system: "step-die" });
  const [{ trials, metrics }] = (await run(scenario, { precision: 0.001 })).cases;
  expect(metrics.days.ci95[1] - metrics.days.mean).toBeLessThanOrEqual(0.001 * metrics.days.mean);
  expect(Math.abs((trials ?? 0) - ((1.96 * 26.6833) / 0.064) ** 2)).toBeLessThan(2 * BLOCK);
  expect((await run(scenario, { precision: 0.001, trials: 50_000 })).cases[0]).toMatchObject({
    trials: 50_000,
    notes: [expect.stringContaining("ran out")],
  });
});

test("a run reports progress, and stops when it is aborted", async () => {
  const stop = new AbortController();
  const onProgress = ({ done, total }: { done: number; total: number }) =>
    done > 0 && stop.abort(new Error(`of ${total}`));
  await expect(
    run(buildScenario({ system: "step-die" }), { trials: 1e12, onProgress, signal: stop.signal }),
  ).rejects.toThrow("of 1000000000000");
});

test.each([
  [1, 1000],
  [1000, 1],
  [60, 7],
])("shards divide %i cases of %i blocks evenly, and play each block once", (cases, blocks) => {
  const shards = [1, 2, 3, 4].map((index) =>
    Array.from({ length: cases }, (_, place) => rangeOfShard(index, 4, place, blocks)),
  );
  expect(shards.map((ranges) => ranges.reduce((sum, [from, to]) => sum + to - from, 0))).toEqual(
    new Array(4).fill((cases * blocks) / 4),
  );
  const played = shards.flatMap((ranges) =>
    ranges.flatMap(([from, to], place) =>
      Array.from({ length: to - from }, (_, block) => place * blocks + from + block),
    ),
  );
  expect(new Set(played).size).toBe(cases * blocks);
});

test("above 100 cases, histograms and curves are left out", async () => {
  const { cases } = await run(buildScenario({ system: "step-die", sweep: { "setup.maxDays": "1..101" } }), {
    trials: 10,
  });
  expect([cases[100].curves, cases[100].metrics.days.histogram, cases[0].metrics.days.p50]).toEqual([
    undefined,
    undefined,
    1,
  ]);
});

test("a result that could not fit is refused before any work", async () => {
  const skills = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`S${index}`, {}]));
  await expect(run(buildScenario({ system: "kung-fu", setup: { seasons: 10_000, skills } }))).rejects.toThrow("256 MB");
});

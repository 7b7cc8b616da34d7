import { expect } from "vitest";
import { chiSquareZ } from "../../bench/chi-square.ts";
import { pointsOf } from "../../src/engine/model/curve.ts";
import type { Histogram } from "../../src/engine/model/histogram.ts";
import { Accumulator, type Solution } from "../../src/engine/model/totals.ts";
import { planOf } from "../../src/engine/plan/plan.ts";
import { Prepared, type Sampling } from "../../src/engine/plan/prepared.ts";
import { gameOfCase } from "../../src/scenario/case.ts";
import { fromText } from "./scenarios.ts";

/** More than a block, and not a whole number of runs. */
export const TRIALS = 20_003;

export const preparedOf = (file: string) => new Prepared(gameOfCase(fromText(file).cases[0]));

export function sampled(prepared: Prepared, keys: string[], trials = TRIALS, how: Sampling = "compiled") {
  const [sampler, totals] = [prepared.sampler(how), new Accumulator(prepared.sampler(how).game)];
  for (const key of keys) sampler.play(key, trials, totals);
  sampler.flush?.(totals);
  return totals.totals();
}

/** Every metric and every point of a curve must be sampled as it is solved. */
export function expectExactDistributions(file: string, how?: Sampling): void {
  const prepared = preparedOf(file);
  const exact = planOf(prepared, { method: "exact", trials: 1 }).solution as Solution;
  const sample = sampled(prepared, ["a"], TRIALS, how);
  expect(sample.unfinished / TRIALS).toBeCloseTo(exact.unfinished, 1);
  const [expected, seen] = [exact, sample].map(
    ({ metrics, curves }) => [...metrics, ...curves.flatMap(pointsOf)] as Histogram[],
  );
  expected.forEach(({ values, weights }, index) => {
    expect(values).toEqual(expect.arrayContaining(seen[index].values));
    const counts = values.map((value) => seen[index].weights[seen[index].values.indexOf(value)] ?? 0);
    expect(counts.reduce((sum, count) => sum + count)).toBe(TRIALS);
    if (values.length > 1)
      expect(chiSquareZ(counts.map((count, place) => [count, weights[place] * TRIALS]))).toBeLessThan(4);
  });
}

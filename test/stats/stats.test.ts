import { expect, test } from "vitest";
import { merged } from "../../src/engine/model/histogram.ts";
import { inWords, percent, plain, withMargin } from "../../src/stats/format.ts";
import { chernoff, difference, wilson } from "../../src/stats/intervals.ts";
import { disagrees } from "../../src/stats/notes.ts";
import { partyDistribution } from "../../src/stats/party.ts";
import { summarize } from "../../src/stats/summary.ts";

test("a summary matches NumPy", () => {
  // x = np.repeat([1, 2, 3, 10], [5, 5, 9, 1]); x.std(ddof=1); np.quantile(x, q, method="inverted_cdf")
  const summary = summarize({ values: [1, 2, 3, 10], weights: [5, 5, 9, 1] }, 20);
  expect(summary).toMatchObject({ mean: 2.6, min: 1, p5: 1, p25: 1, p50: 2, p75: 3, p95: 3, p99: 10, max: 10 });
  expect(summary.sd).toBeCloseTo(1.930366749991743, 10);
});

test("Wilson's interval matches SciPy, and no hits is not 0 ± 0", () => {
  // scipy.stats.binomtest(k, 100).proportion_ci(method="wilson")
  expect(wilson(0.2, 100)).toEqual([expect.closeTo(0.1333669333, 9), expect.closeTo(0.2888291656, 9)]);
  expect(summarize({ values: [0], weights: [100] }, 100).ci95).toEqual([0, expect.closeTo(0.0369934982, 9)]);
});

test("a difference of shares matches Newcombe's (1998) example, 56/70 − 48/80", () => {
  const share = (hits: number, trials: number) => ({ value: hits / trials, interval: wilson(hits / trials, trials) });
  expect(difference(share(56, 70), share(48, 80)).interval).toEqual([
    expect.closeTo(0.0524, 4),
    expect.closeTo(0.3339, 4),
  ]);
});

test("Chernoff's interval for no hits ends at 1 − risk^(1/n)", () => {
  expect(chernoff(0, 1000, 1e-6)).toEqual([0, expect.closeTo(1 - 1e-6 ** 0.001, 12)]);
});

test("counts stay right past 2^32", () => {
  const half = { values: [1, 3], weights: [2 ** 32 + 1, 2 ** 32 + 1] };
  expect(merged(half, half).weights).toEqual([2 ** 33 + 2, 2 ** 33 + 2]);
  expect(summarize(merged(half, half), 2 ** 34 + 4)).toMatchObject({ mean: 2, p50: 1, p75: 3 });
});

test.each(["min", "max", "spread"] as const)("a party's %s matches listing all parties of three", (take) => {
  const draws = [1, 1, 2, 5, 5, 5];
  const counts = new Map<number, number>();
  for (const party of draws.flatMap((a) => draws.flatMap((b) => draws.map((c) => [a, b, c])))) {
    const value = { min: Math.min(...party), max: Math.max(...party), spread: Math.max(...party) - Math.min(...party) }[
      take
    ];
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const { values, weights } = partyDistribution(
    { values: [1, 2, 5], weights: [2, 1, 3] },
    { name: "", of: "", party: 3, take },
  );
  expect(new Map(values.map((value, index) => [value, Math.round(weights[index] * 216)]))).toEqual(counts);
});

test("an estimate far from its exact mean is flagged, and a near one is not", () => {
  const withExact = (exact: number) => summarize({ values: [0, 10], weights: [5e5, 5e5] }, 1e6, { mean: exact });
  expect([5.01, 5.05].map((exact) => disagrees(withExact(exact), 1e6))).toEqual([false, true]);
});

test("only the digits that an interval supports are shown", () => {
  expect(withMargin({ value: 36.01234, interval: [35.986, 36.039] }, {})).toBe("36.01 ± 0.03");
  expect(withMargin({ value: 1234.5, interval: [1200, 1269] }, {})).toBe("1,235 ± 35");
  expect(withMargin({ value: 0.51, interval: [0.509, 0.511] }, { odds: true })).toBe("51.0% ± 0.1%");
  expect([64, 0.5625, 1200, -0.25].map(plain)).toEqual(["64", "0.5625", "1,200", "-0.25"]);
  expect([0, 1e-9, 0.99999, 1].map(percent)).toEqual(["0%", "<0.01%", ">99.99%", "100%"]);
});

test("a sentence keeps four digits of a figure, but never rounds odds up to 100%", () => {
  expect(inWords({ value: 89.99988, interval: [89.99985, 89.99991] }, { unit: "days" })).toBe("90.00 days");
  expect(inWords({ value: 0.99998, interval: [0.99997, 0.99999] }, { odds: true })).toBe("99.998%");
  expect(inWords({ value: 2e-120, interval: [1e-120, 3e-120] }, {})).toBe("0.0000000000");
});

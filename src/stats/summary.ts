import { type Histogram, isHistogram, type Moments, momentsOf, tidy, totalWeight } from "../engine/histogram.ts";
import { wilson, Z95 } from "./intervals.ts";
import { type CurvePoint, type Interval, QUANTILES, type Summary } from "./result.ts";

/** An exact histogram or curve leaves out tails of less than this. */
export const TAIL = 1e-12;

/** For each of some rising shares, the smallest value whose cumulative share reaches it. */
export function quantiles(histogram: Histogram, shares: readonly number[]): number[] {
  const { values, weights } = histogram;
  const total = totalWeight(histogram);
  let [index, reached] = [0, weights[0]];
  return shares.map((share) => {
    while (index < values.length - 1 && reached < (share - 1e-13) * total) reached += weights[++index];
    return values[index];
  });
}

function withoutTails({ values, weights }: Histogram): Histogram {
  let [first, last] = [0, values.length - 1];
  for (let tail = weights[first]; tail < TAIL / 2; ) tail += weights[++first];
  for (let tail = weights[last]; tail < TAIL / 2; ) tail += weights[--last];
  return { values: values.slice(first, last + 1), weights: weights.slice(first, last + 1) };
}

export const isZeroOrOne = (values: readonly number[]): boolean => values.every((value) => value === 0 || value === 1);

const SHARES = Object.values(QUANTILES);

/** The sample sd where there are trials, and the true one where `trials` is null. */
const sdOf = (variance: number, trials: number | null) =>
  Math.sqrt(trials !== null && trials > 1 ? (variance * trials) / (trials - 1) : variance);

/** `trials` is null for an exact distribution. */
export function summarize(known: Histogram | Moments, trials: number | null, exact?: number): Summary {
  const moments = momentsOf(known);
  const mean = tidy(moments.mean);
  const sd = tidy(sdOf(moments.variance, trials));
  const se = trials === null ? 0 : tidy(sd / Math.sqrt(trials));
  const isShare = trials !== null && isHistogram(known) && isZeroOrOne(known.values);
  const ci95 = (isShare ? wilson(mean, trials) : [mean - Z95 * se, mean + Z95 * se]).map(tidy) as Interval;
  const summary = { mean, sd, se, ci95, exact: trials === null ? mean : exact === undefined ? exact : tidy(exact) };
  if (!isHistogram(known)) return summary;

  const [p5, p25, p50, p75, p95, p99] = quantiles(known, SHARES);
  const total = totalWeight(known);
  const { values, weights } = trials === null ? withoutTails(known) : known;
  const histogram = values.map((value, index): [number, number] => [value, weights[index] / total]);
  return { ...summary, min: known.values[0], p5, p25, p50, p75, p95, p99, max: values[values.length - 1], histogram };
}

export function curvePoint(histogram: Histogram, t: number, trials: number | null): CurvePoint {
  const { mean, variance } = momentsOf(histogram);
  const [p5, p25, p50, p75, p95] = quantiles(histogram, SHARES);
  return { t, mean: tidy(mean), sd: tidy(sdOf(variance, trials)), p5, p25, p50, p75, p95 };
}

/** The share that has arrived by each step, up to the last arrival. It stays level after that. */
export function finishedCurve({ values, weights }: Histogram, total: number, exact: boolean): CurvePoint[] {
  let toCome = totalWeight({ values, weights });
  const points: CurvePoint[] = [];
  for (let t = 0, index = 0, arrived = 0; t === 0 || (index < values.length && !(exact && toCome < TAIL)); t++) {
    if (values[index] === t) {
      arrived += weights[index];
      toCome -= weights[index++];
    }
    points.push({ t, mean: Math.min(1, arrived / total) });
  }
  return points;
}

export const histogramOf = (pairs: readonly [number, number][]): Histogram => ({
  values: pairs.map(([value]) => value),
  weights: pairs.map(([, share]) => share),
});

import { type Histogram, isHistogram, type Moments, momentsOf, tidy, totalWeight } from "../engine/model/histogram.ts";
import { wilson, Z95 } from "./intervals.ts";
import { type CurvePoint, type Interval, QUANTILES, type Summary } from "./result.ts";
import { couldBeShare, type Known, missedSd, unseenChance, unseenMargins } from "./unseen.ts";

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

/** A sampled mean's standard error and 95% interval. Neither is 0 wide unless the metric is known to be constant. */
function errorOf(
  found: Histogram,
  mean: number,
  sd: number,
  trials: number,
  known: Known,
): { se: number; ci95: Interval } {
  const se = tidy((missedSd(sd, known) ?? sd) / Math.sqrt(trials));
  const around = ([below, above]: Interval) => ({ se, ci95: [mean - below, mean + above].map(tidy) as Interval });
  if (isZeroOrOne(found.values) && couldBeShare(known)) return { se, ci95: wilson(mean, trials).map(tidy) as Interval };
  if (sd > 0 || known.variance !== undefined) return around([Z95 * se, Z95 * se]);
  // With no range to go by, an exception is taken to be about as large as the value.
  const size = Math.max(1, Math.abs(mean));
  return around(unseenMargins({ mean }, known.range ?? [mean - size, mean + size], unseenChance(trials, 0.025)));
}

/** `trials` is null for an exact distribution. */
export function summarize(found: Histogram | Moments, trials: number | null, known: Known = {}): Summary {
  const moments = momentsOf(found);
  const mean = tidy(moments.mean);
  const sd = tidy(sdOf(moments.variance, trials));
  const summary: Summary =
    trials === null
      ? { mean, sd, se: 0, ci95: [mean, mean], exact: mean }
      : { mean, sd, ...errorOf(found as Histogram, mean, sd, trials, known), exact: known.mean && tidy(known.mean) };
  if (!isHistogram(found)) return summary;

  const [p5, p25, p50, p75, p95, p99] = quantiles(found, SHARES);
  const total = totalWeight(found);
  const { values, weights } = trials === null ? withoutTails(found) : found;
  const histogram = values.map((value, index): [number, number] => [value, weights[index] / total]);
  return { ...summary, min: found.values[0], p5, p25, p50, p75, p95, p99, max: values[values.length - 1], histogram };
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

import { probit } from "simple-statistics";
import { chernoff, Z95 } from "./intervals.ts";
import type { Interval, Summary } from "./result.ts";
import { histogramOf, isZeroOrOne, quantiles } from "./summary.ts";
import { couldBeShare, type Known, unseenChance, unseenMargins } from "./unseen.ts";

/** A metric's trials, and what else is known of it. `draws` is null for an exact distribution. */
export interface Sample {
  summary: Summary;
  draws: number | null;
  known: Known;
}

type Drawn = Sample & { draws: number };

/** The risk on each side of a 95% interval. */
export const USUAL_RISK = 0.025;

/** Below this many trials, a sample's own spread is no guide to the true one. */
export const FEW_TRIALS = 100;

const zFor = (risk: number) => (risk === USUAL_RISK ? Z95 : -probit(risk));

/** Whether the trials are all that there is to go on, and are too few or too alike to say how much a metric varies. */
const isBlind = ({ summary, draws, known }: Drawn) =>
  known.variance === undefined && !known.range && (summary.sd === 0 || draws < FEW_TRIALS);

/** Between two order statistics, whose ranks bound how many trials can fall below the true quantile. */
export function quantileInterval(
  { summary, draws, known }: Omit<Sample, "summary"> & { summary: Pick<Summary, "histogram"> },
  level: number,
  risk: number,
): Interval {
  if (!summary.histogram || level > 1) return [-Infinity, Infinity];
  const histogram = histogramOf(summary.histogram);
  const { values, weights } = histogram;
  const [value] = quantiles(histogram, [level]);
  if (draws === null || known.variance === 0) return [value, value];
  // A value is too low if the share at or below it is surely under the level, and too high if the share
  // below it surely reaches the level.
  const upTo = [0];
  for (const weight of weights) upTo.push(Math.min(1, upTo[upTo.length - 1] + weight));
  const bounds = (index: number) => chernoff(upTo[index], draws, risk);
  let [low, high] = [values.indexOf(value), values.indexOf(value)];
  while (low >= 0 && bounds(low)[1] >= level) low--;
  while (high < values.length && bounds(high + 1)[0] < level) high++;
  return [values[low] ?? -Infinity, values[high] ?? Infinity];
}

export function sdInterval(sample: Drawn, risk: number): Interval {
  if (isBlind(sample)) return [0, Infinity];
  const { summary, draws, known } = sample;
  const { sd, mean, histogram } = summary;
  const squared = (value: number) => (value - mean) * (value - mean);
  const fourth = histogram?.reduce((sum, [value, share]) => sum + share * squared(value) * squared(value), 0);
  const [variance, z] = [sd * sd, zFor(risk)];
  const margin =
    z * Math.sqrt(Math.max(0, (fourth ?? 9 * variance * variance) - variance * variance) / draws) +
    (z * z * variance) / draws;
  const unseen = known.range ? unseenChance(draws, risk) * Math.max(...known.range.map(squared)) : 0;
  const ends = [Math.max(0, variance - margin), variance + margin + unseen, known.variance ?? variance];
  return [Math.sqrt(Math.min(...ends)), Math.sqrt(Math.max(...ends))];
}

export function meanInterval(sample: Drawn, odds: boolean, risk: number): Interval {
  const { summary, draws, known } = sample;
  const { mean, se, min = 0, max = 0, histogram } = summary;
  if (known.variance === 0) return [mean, mean];
  if (risk === USUAL_RISK) return summary.ci95;
  const isShare = histogram && isZeroOrOne(histogram.map(([value]) => value)) && couldBeShare(known);
  if (isShare && (odds || !isBlind(sample))) return chernoff(mean, draws, risk);
  if (isBlind(sample)) return [-Infinity, Infinity];
  // Far out in the tails a skewed mean is not yet normal; the second term, as in Bernstein's bound, covers that.
  const chance = unseenChance(draws, risk);
  const margin = zFor(risk) * se + ((max - min) * chance) / 3;
  const [below, above] = known.range ? unseenMargins(summary, known.range, chance) : [0, 0];
  return [mean - margin - below, mean + margin + above];
}

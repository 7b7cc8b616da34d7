// Trials show what is common. An outcome with a chance of a few in the number of trials may be missing from them
// altogether, and can still carry most of a mean. These allow for that, from what the chain knows of the metric.
import type { Range } from "../engine/explore/ranges.ts";
import type { Interval, Summary } from "./result.ts";

/** What is known of a sampled metric apart from its trials. */
export interface Known {
  mean?: number;
  variance?: number;
  range?: Range;
}

/** A sample's sd may fall this far short of the true one before the true one is used in its place. */
const SHORTFALL = 0.95;

/**
 * The true sd, where the trials show less spread than there is. An interval built on it covers what they missed: by
 * Cauchy and Schwarz, outcomes with a chance of p in all move the mean by at most sd × √p.
 */
export const missedSd = (sd: number, { variance = 0 }: Known): number | undefined =>
  sd < SHORTFALL * Math.sqrt(variance) ? Math.sqrt(variance) : undefined;

/** The largest chance that so many trials would all miss, but for the given risk. */
export const unseenChance = (trials: number, risk: number): number => Math.min(1, -Math.log(risk) / trials);

/** How far outcomes beyond those seen, but within a range, could lower and raise the mean. */
export function unseenMargins(
  { mean, min = mean, max = mean }: Pick<Summary, "mean" | "min" | "max">,
  [least, most]: Range,
  chance: number,
): Interval {
  return [chance * Math.max(0, min - least), chance * Math.max(0, most - max)];
}

/** Whether nothing that is known rules out that a metric is always 0 or 1. */
export const couldBeShare = ({ mean = 0.5, variance = 0, range = [0, 1] }: Known): boolean =>
  variance <= mean * (1 - mean) * (1 + 1e-6) + 1e-15 && range[0] >= 0 && range[1] <= 1;

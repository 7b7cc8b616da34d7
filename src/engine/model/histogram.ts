import { LIMITS } from "../../limits.ts";

/** Rising values, each with a weight: a count of trials, or a chance. */
export interface Histogram {
  values: number[];
  weights: number[];
  /** Infinity, where the tail that is left out makes it so. */
  variance?: number;
  /** Where there were too many values to keep: how they were rounded. */
  rounding?: Rounding;
}

export interface Rounding {
  /** How many of the 52 bits of each value's fraction were dropped. */
  dropped: number;
  /** What that took from the sum of all values. */
  lost: number;
}

/** All that is known of a metric whose whole distribution would cost too much. */
export interface Moments {
  mean: number;
  variance: number;
}

export const isHistogram = (known: Histogram | Moments): known is Histogram => "values" in known;

export const totalWeight = ({ weights }: Histogram): number => weights.reduce((sum, weight) => sum + weight, 0);

/** Drops the noise in the last bits of a sum, so that 0.1 + 0.2 and 0.3 are one value. */
export const tidy = (value: number): number => (Number.isInteger(value) ? value + 0 : Number(value.toPrecision(12)));

export function momentsOf(known: Histogram | Moments): Moments {
  if (!isHistogram(known)) return known;
  const { values, weights } = known;
  if (values.length === 0) return { mean: 0, variance: 0 };
  const total = totalWeight(known);
  let above = 0;
  for (let i = 0; i < values.length; i++) above += (values[i] - values[0]) * weights[i];
  const mean = values[0] + above / total;
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - mean) * (values[i] - mean) * weights[i];
  return denoised({ mean: mean + (known.rounding?.lost ?? 0) / total, variance: known.variance ?? squares / total });
}

/** Gains and losses that cancel leave a mean of rounding errors, which is 0. */
export const denoised = ({ mean, variance }: Moments): Moments => ({
  mean: Math.abs(mean) < 1e-13 * Math.sqrt(variance) && variance < LIMITS.number * LIMITS.number ? 0 : mean,
  variance,
});

export function merged(a: Histogram, b: Histogram): Histogram {
  const sum: Histogram = { values: [], weights: [] };
  for (let i = 0, j = 0; i < a.values.length || j < b.values.length; ) {
    const value = Math.min(a.values[i] ?? Infinity, b.values[j] ?? Infinity);
    sum.values.push(value);
    sum.weights.push((a.values[i] === value ? a.weights[i++] : 0) + (b.values[j] === value ? b.weights[j++] : 0));
  }
  return sum;
}

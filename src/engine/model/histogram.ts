import { LIMITS } from "../../limits.ts";

/** Rising values, each with a weight: a count of trials, or a chance. */
export interface Histogram {
  values: number[];
  weights: number[];
  /** Infinity, where the tail that is left out makes it so. */
  variance?: number;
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
  const total = totalWeight(known);
  let above = 0;
  for (let i = 0; i < values.length; i++) above += (values[i] - values[0]) * weights[i];
  const mean = values[0] + above / total;
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - mean) * (values[i] - mean) * weights[i];
  return denoised({ mean, variance: known.variance ?? squares / total });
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

const WIDEST_WINDOW = 32_768;

/** Builds a histogram. Whole numbers that lie near each other share an array; the rest go in a map. */
export class Tally {
  private least = 0;
  private window: number[] = [];
  private scattered?: Map<number, number>;

  add(value: number, weight: number): void {
    const index = value - this.least;
    if ((value | 0) === value && index >= 0 && index < this.window.length) this.window[index] += weight;
    else this.addOutside(value, weight);
  }

  addEach(values: Float64Array): void {
    for (let index = 0; index < values.length; index++) this.add(values[index], 1);
  }

  /** Adds `values[picks[i]]` with `weights[i]`, for each i. */
  addAll(values: number[], picks: number[], weights: number[]): void {
    for (let index = 0; index < picks.length; index++) this.add(values[picks[index]], weights[index]);
  }

  private addOutside(value: number, weight: number): void {
    const old = this.window;
    if (old.length === 0 && (value | 0) === value) this.least = value;
    // The window grows by more than it must, so that it does so seldom.
    const slack = old.length;
    const least = value < this.least ? value - slack : this.least;
    const end = value >= this.least + old.length ? value + 1 + slack : this.least + old.length;
    if ((value | 0) === value && end - least <= WIDEST_WINDOW) {
      this.window = new Array<number>(end - least).fill(0);
      for (let index = 0; index < old.length; index++) this.window[this.least - least + index] = old[index];
      this.least = least;
      this.window[value - least] += weight;
    } else {
      this.scattered ??= new Map();
      this.scattered.set(value, (this.scattered.get(value) ?? 0) + weight);
    }
  }

  histogram(): Histogram {
    const near: Histogram = { values: [], weights: [] };
    for (let index = 0; index < this.window.length; index++) {
      if (this.window[index] <= 0) continue;
      near.values.push(this.least + index);
      near.weights.push(this.window[index]);
    }
    if (!this.scattered) return near;
    const far = [...this.scattered].filter(([, weight]) => weight > 0).sort(([a], [b]) => a - b);
    return merged(near, { values: far.map(([value]) => value), weights: far.map(([, weight]) => weight) });
  }
}

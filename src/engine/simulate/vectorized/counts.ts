import type { Tally } from "../../model/histogram.ts";
import type { Batch } from "./batch.ts";
import { type Column, floatsOf } from "./column.ts";

/** For all the curves of a game, and again for all its metrics. */
const MOST_CELLS = 1 << 22;

/**
 * How often a measure has had each value: at each step of a curve, or only at the end. The kernel adds to these counts.
 * Values that do not fit them go to the tallies at once.
 */
export class Counts {
  /** A step has a cell for each numerator from −`reach` to `reach`. */
  private readonly reach: number;
  private readonly cells: number;
  /** By step: the denominator of its cells, and the size of the largest numerator that may have been counted. */
  private readonly used: { denominator: number; most: number }[] = [];
  /** The tallies that they go to, by step. None if they are not wanted. */
  points: Tally[] = [];

  constructor(
    private readonly batch: Batch,
    steps: number,
    measures: number,
  ) {
    const { machine } = batch;
    this.reach = Math.min(1 << 16, Math.floor(MOST_CELLS / measures / (steps + 1) / 2));
    this.cells = machine.claim(4 * (2 * this.reach + 1) * (steps + 1));
  }

  private middle(t: number): number {
    return this.cells / 4 + (2 * this.reach + 1) * t + this.reach;
  }

  add(t: number, values: Column, trials: number): void {
    const { batch, used } = this;
    const { machine } = batch;
    if (this.points.length === 0) return;
    if (values instanceof Float64Array || values.most > this.reach) {
      this.points[t].addEach(floatsOf(batch, values, trials));
      return;
    }
    const { words, scale, offset, denominator, most } = values;
    if (used[t] && (used[t].denominator !== denominator || used[t].most < most)) this.flushStep(t);
    if (!used[t]) {
      used[t] = { denominator, most: Math.min(this.reach, 2 * Math.ceil(most)) };
      machine.words.fill(0, this.middle(t) - used[t].most, this.middle(t) + used[t].most + 1);
    }
    machine.kernels.tally(4 * trials, 4 * this.middle(t), words, scale, offset);
  }

  private flushStep(t: number): void {
    const [{ denominator, most }, { words }, middle] = [this.used[t], this.batch.machine, this.middle(t)];
    for (let numerator = -most; numerator <= most; numerator++)
      if (words[middle + numerator] > 0) this.points[t].add(numerator / denominator, words[middle + numerator]);
    delete this.used[t];
  }

  flush(): void {
    for (const [t, used] of this.used.entries()) if (used) this.flushStep(t);
  }
}

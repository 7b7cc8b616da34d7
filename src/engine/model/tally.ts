import { withRoom } from "./arrays.ts";
import type { Histogram, Rounding } from "./histogram.ts";
import { coarser, mergedWithin, rounded } from "./rounding.ts";
import { RowTable } from "./row-table.ts";

const NO_WEIGHTS = new Float64Array(0);
const cell = new Float64Array(1);
const WIDEST_WINDOW = 32_768;
const MOST_PENDING = 8192;

/** Builds a histogram. Whole numbers that lie near each other share an array; the rest go in a table. */
export class Tally {
  private least = 0;
  private window: number[] = [];
  private far?: RowTable;
  private farWeights = NO_WEIGHTS;
  /** A large table is seldom in the processor's cache, so single values wait to go in together. */
  private pending = NO_WEIGHTS;
  private waiting = 0;
  private readonly rounding: Rounding = { dropped: 0, lost: 0 };

  /** Past `most` values, it rounds them. */
  constructor(private readonly most = Infinity) {}

  /** NaN stands for a trial that has no value, and is left out. */
  add(value: number, weight: number): void {
    const index = value - this.least;
    if ((value | 0) === value && index >= 0 && index < this.window.length) this.window[index] += weight;
    else this.addOutside(value, weight);
  }

  /** Adds `values[picks[i]]` with `weights[i]`, for each i. */
  addAll(values: ArrayLike<number>, picks: ArrayLike<number>, weights: ArrayLike<number>): void {
    for (let index = 0; index < picks.length; index++) this.add(values[picks[index]], weights[index]);
  }

  addEach(values: Float64Array): void {
    for (let index = 0; index < values.length; index++) this.add(values[index], 1);
  }

  private addOutside(value: number, weight: number): void {
    if (Number.isNaN(value)) return;
    if ((value | 0) !== value) {
      if (this.rounding.dropped === 0 || weight !== 1) this.addFar(value, weight);
      else this.putOff(value);
      return;
    }
    const old = this.window;
    if (old.length === 0) this.least = value;
    // The window grows by more than it must, so that it does so seldom.
    const slack = old.length;
    const least = value < this.least ? value - slack : this.least;
    const end = value >= this.least + old.length ? value + 1 + slack : this.least + old.length;
    if (end - least <= WIDEST_WINDOW) {
      this.window = new Array<number>(end - least).fill(0);
      for (let index = 0; index < old.length; index++) this.window[this.least - least + index] = old[index];
      this.least = least;
      this.window[value - least] += weight;
    } else this.addFar(value, weight);
  }

  private putOff(value: number): void {
    if (this.pending.length === 0) this.pending = new Float64Array(MOST_PENDING);
    this.pending[this.waiting++] = value;
    if (this.waiting === MOST_PENDING) this.settle();
  }

  private settle(): void {
    for (let index = 0; index < this.waiting; index++) this.addFar(this.pending[index], 1);
    this.waiting = 0;
  }

  private addFar(value: number, weight: number): void {
    const { rounding } = this;
    cell[0] = rounding.dropped === 0 ? value : rounded(value, rounding.dropped);
    rounding.lost += (value - cell[0]) * weight;
    this.far ??= new RowTable(1);
    const { far } = this;
    const place = far.idOf(cell);
    if (place >= this.farWeights.length) this.farWeights = withRoom(this.farWeights, place + 1);
    this.farWeights[place] += weight;
    if (far.size <= this.most) return;
    const weights = this.farWeights;
    rounding.dropped = coarser(rounding.dropped);
    [this.far, this.farWeights] = [undefined, NO_WEIGHTS];
    for (let old = 0; old < far.size; old++) this.addFar(far.data[old], weights[old]);
  }

  histogram(): Histogram {
    this.settle();
    const near: Histogram = { values: [], weights: [] };
    for (let index = 0; index < this.window.length; index++) {
      if (this.window[index] <= 0) continue;
      near.values.push(this.least + index);
      near.weights.push(this.window[index]);
    }
    const { far, farWeights } = this;
    if (!far && near.values.length <= this.most) return near;
    const rest: Histogram = { values: [], weights: [], rounding: { ...this.rounding } };
    for (const value of far?.data.slice(0, far.size).sort() ?? []) {
      cell[0] = value;
      const weight = farWeights[far?.idOf(cell) as number];
      if (weight <= 0) continue;
      rest.values.push(value);
      rest.weights.push(weight);
    }
    return mergedWithin(near, rest, this.most);
  }
}

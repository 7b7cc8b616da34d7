import type { Batch, Trials } from "./batch.ts";
import { type Column, columnOf, Fractions, floatsOf } from "./column.ts";

/** A variable's value in each trial of a batch. */
export class Store {
  private column: Column;
  private floats?: Float64Array;

  constructor(
    private readonly batch: Batch,
    private readonly words: number,
  ) {
    this.column = new Fractions(words, 1);
  }

  /** No value is larger in size. */
  get most(): number {
    return this.column instanceof Fractions ? this.column.most / this.column.denominator : Infinity;
  }

  /** For all trials, this is the variable itself, and changes with it. */
  read(trials: Trials): Column {
    const { batch, column } = this;
    if (trials === batch.all) return column;
    if (column instanceof Fractions) {
      const words = batch.borrow();
      batch.machine.kernels.gather(4 * trials.count, words, column.words, trials.list);
      return new Fractions(words, column.most, column.denominator);
    }
    const floats = batch.borrowFloats(trials.count);
    for (let index = 0; index < floats.length; index++) floats[index] = column[batch.trialAt(trials, index)];
    return columnOf(batch, floats);
  }

  write(trials: Trials, value: Column): void {
    const { batch } = this;
    if (trials.count === 0) return;
    if (trials === batch.all) this.column = new Fractions(this.words, 1);
    if (this.column instanceof Fractions && value instanceof Fractions) {
      const old = this.column.alike(value);
      const given = value.alike(old);
      if (old.fits && given.fits) {
        if (old.scale !== 1 && trials !== batch.all) this.scatter(batch.all, old);
        const most = Math.max(old.most, this.scatter(trials, given));
        this.column = new Fractions(this.words, most, given.denominator);
        return;
      }
    }
    this.floats ??= new Float64Array(batch.size);
    const { floats } = this;
    if (this.column instanceof Fractions && trials !== batch.all)
      floats.set(floatsOf(batch, this.column, batch.all.count));
    const given = floatsOf(batch, value, trials.count);
    for (let index = 0; index < trials.count; index++) floats[batch.trialAt(trials, index)] = given[index];
    this.column = floats.subarray(0, batch.all.count);
  }

  private scatter(trials: Trials, { words, scale, offset }: Fractions): number {
    const list = trials === this.batch.all ? 0 : trials.list;
    return this.batch.machine.kernels.scatter(4 * trials.count, this.words, words, scale, offset, list);
  }
}

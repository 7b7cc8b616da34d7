import { COMPRESSIONS } from "../layout.ts";
import type { Machine } from "../machine.ts";

/** Some trials of a batch. `list` is the address of their places in a variable. */
export interface Trials {
  list: number;
  count: number;
}

/** The trials for which something holds, and the rest. Each keeps its order. */
export type Split = [yes: Trials, no: Trials];

export const NO_TRIALS: Trials = { list: 0, count: 0 };

/** Kernels may run so many bytes past a column's end. */
const OVERRUN = 64;

/** Trials that are played together, and the memory for their columns. */
export class Batch {
  /** Every trial, in order. A variable is already a column of these. */
  readonly all: Trials;
  private readonly scratch: number[] = [];
  private inUse = 0;
  private readonly floats: Float64Array[] = [];
  private floatsInUse = 0;
  /** The trial that was being worked on when a fault was met. */
  blamed = 0;

  constructor(
    readonly machine: Machine,
    /** The most trials that it can hold. */
    readonly size: number,
  ) {
    this.all = { list: this.claim(), count: size };
    for (let trial = 0; trial < size; trial++) machine.words[this.all.list / 4 + trial] = 4 * trial;
    for (let set = 0; set < 16; set++)
      for (const [half, isIn] of [1, 0].entries()) {
        const lanes = [0, 1, 2, 3].filter((lane) => ((set >> lane) & 1) === isIn);
        const shuffle = lanes.map((lane) => 0x03020100 + 0x04040404 * lane);
        machine.words.set(shuffle, (COMPRESSIONS + 32 * set + 16 * half) / 4);
      }
  }

  /** The address of a column that lasts. */
  claim(): number {
    return this.machine.claim(4 * this.size + OVERRUN);
  }

  /** The address of a column that lasts until the innermost `within` ends. */
  borrow(): number {
    if (this.inUse === this.scratch.length) this.scratch.push(this.claim());
    return this.scratch[this.inUse++];
  }

  /** The same for floats. Making an array of them costs more than filling it does. */
  borrowFloats(count: number): Float64Array {
    this.floats[this.floatsInUse] ??= new Float64Array(this.size);
    return this.floats[this.floatsInUse++].subarray(0, count);
  }

  within<T>(work: () => T): T {
    const { inUse, floatsInUse } = this;
    const result = work();
    this.inUse = inUse;
    this.floatsInUse = floatsInUse;
    return result;
  }

  /** An empty list to `append` to. */
  list(): Trials {
    return { list: this.borrow(), count: 0 };
  }

  append(to: Trials, { list, count }: Trials): Trials {
    this.machine.bytes.copyWithin(to.list + 4 * to.count, list, list + 4 * count);
    to.count += count;
    return to;
  }

  joined(a: Trials, b: Trials): Trials {
    return a.count === 0 ? b : b.count === 0 ? a : this.append(this.append(this.list(), a), b);
  }

  /** The number of a list's trial. */
  trialAt({ list }: Trials, index: number): number {
    return this.machine.words[(list >> 2) + index] >> 2;
  }
}

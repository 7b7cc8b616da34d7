import type { Outcome } from "../explore/chain.ts";
import { BLOCK } from "../model/totals.ts";
import { GROUP } from "./layout.ts";
import type { Machine } from "./machine.ts";

/** What a block's trials have spent and counted. What is the same in all of them is kept once, out of the kernel's way. */
export class Accounts {
  /** The addresses of each trial's own spending in this step, and of each counter's array of floats. */
  readonly spent: number;
  readonly sums: number;
  /** The pool less the common spending, and bounds on what any trial has left of it. */
  left = 0;
  least = 0;
  most = 0;
  /** Whether the arrays may hold anything from this block, and from this step. */
  vary = true;
  /** As a ledger has it, over the rows of this block. */
  readonly largest: Float64Array;
  private stepVaries = true;
  private readonly common: Float64Array;
  private trials = BLOCK;

  constructor(
    private readonly machine: Machine,
    counters: number,
  ) {
    this.spent = machine.claim(4 * (BLOCK + GROUP));
    this.sums = machine.claim(8 * BLOCK * counters);
    this.largest = new Float64Array(2 * counters);
    this.common = new Float64Array(counters);
  }

  open(trials: number): void {
    this.refill(0);
    if (this.vary) this.machine.bytes.fill(0, this.sums, this.sums + 8 * BLOCK * this.common.length);
    this.vary = false;
    this.common.fill(0);
    this.largest.fill(0);
    this.trials = trials;
  }

  refill(balance: number): void {
    if (this.stepVaries) this.machine.bytes.fill(0, this.spent, this.spent + 4 * (this.trials + GROUP));
    this.stepVaries = false;
    this.left = this.least = this.most = balance;
  }

  chargeAll({ spend, counts }: Outcome): void {
    this.left -= spend;
    this.least -= spend;
    this.most -= spend;
    for (let counter = 0; counter < counts.length; counter++) this.common[counter] += counts[counter];
  }

  /** Notes that the kernel has charged each trial on its own, with a spend within these bounds. */
  chargedEach(leastSpend: number, mostSpend: number): void {
    this.vary = this.stepVaries = true;
    this.least = Math.max(0, this.least - mostSpend);
    this.most -= leastSpend;
  }

  /** At the end of a step, counts each trial's own spending at these rates. */
  countSpending(rates: number[] = []): void {
    if (!this.stepVaries) return;
    for (const [counter, rate] of rates.entries())
      if (rate !== 0) this.machine.kernels.addSpent(this.trials, this.spent, this.sums + 8 * BLOCK * counter, rate);
  }

  /** In `COUNTER_PARTS`. */
  count(trial: number, counter: number): number {
    return this.common[counter] + this.machine.floats[this.sums / 8 + BLOCK * counter + trial];
  }
}

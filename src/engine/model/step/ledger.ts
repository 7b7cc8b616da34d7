import { RuleFault } from "../../../errors.ts";
import { simplestNear } from "../../../language/compile/arithmetic.ts";
import { tail } from "../../../tail.ts";
import { tidy } from "../histogram.ts";
import type { Turn } from "../system.ts";
import { repeatPlainly } from "./repeat.ts";

/** Counters are kept in this many parts. Money is a whole number of them, so its sums are exact in any order. */
export const COUNTER_PARTS = 10_000;

/** An amount of the pool, in whole units. */
export function inUnits(amount: number, unit: number): number {
  const units = Math.round(amount / unit);
  if (units >= 0 && units < 0x4000000 && Math.abs(units - amount / unit) < 1e-6) return units;
  throw new RuleFault(`it used ${amount} of the pool, which must be 0 or a multiple of the pool's unit, ${unit}`);
}

function fractionInParts(metric: string, amount: number): number {
  if (!Number.isFinite(amount) || Math.abs(amount) > Math.max(1e100, tail.largestNumber))
    throw new RuleFault(`it counted ${typeof amount === "string" ? `the text "${amount}"` : amount} for "${metric}"`);
  const parts = amount * COUNTER_PARTS;
  return Math.abs(parts - Math.round(parts)) <= 1e-13 * Math.abs(parts) ? Math.round(parts) : parts;
}

export const inParts = (metric: string, amount: number): number =>
  (amount | 0) === amount ? amount * COUNTER_PARTS : fractionInParts(metric, amount);

/** Notes an amount or a running total in `largest`, which holds the largest gain and the largest loss of each count. */
export function noteSize(largest: Float64Array | number[], count: number, amount: number): void {
  const place = amount < 0 ? 2 * count + 1 : 2 * count;
  largest[place] = Math.max(largest[place], Math.abs(amount));
}

/** The most that a count's gains and losses can cancel in a step. */
export const cancelling = (largest: ArrayLike<number>, count: number): number =>
  Math.min(largest[2 * count], largest[2 * count + 1]);

/**
 * A counter's value after so many steps, in each of which at most `cancelled` parts can cancel. Sums of fractions err by
 * a bounded amount, and a simple fraction or a whole number of parts within that bound is what they mean.
 */
export function fromParts(parts: number, steps: number, cancelled: number): number {
  if (Number.isSafeInteger(parts)) return parts / COUNTER_PARTS + 0;
  const slack = Math.min(COUNTER_PARTS / 1000, Number.EPSILON * (steps + 64) * (Math.abs(parts) + steps * cancelled));
  if (Math.abs(parts) > Number.MAX_SAFE_INTEGER) return Math.round(parts / COUNTER_PARTS);
  const [value, error] = [parts / COUNTER_PARTS, slack / COUNTER_PARTS];
  const simple = simplestNear(value, error, Math.min(1e6, 1 + Math.sqrt(1e-2 / error)));
  if (simple !== undefined) return simple;
  return Math.abs(parts - Math.round(parts)) <= slack && slack < 0.01
    ? Math.round(parts) / COUNTER_PARTS + 0
    : tidy(value);
}

/** The `Turn` that every method hands to a rule. It records what the step counts and spends. */
export class Ledger implements Turn<unknown> {
  phase: unknown;
  say?: (text: string) => void = undefined;
  readonly counts: Float64Array;
  /** Each counter's largest gain and loss, which bound the rounding error. */
  readonly largest: Float64Array;
  /** The pool's balance when the step began, and what has gone since, in units. */
  balance = 0;
  spent = 0;
  /** Every balance from `least` to `most`, both included, would have given the same answers so far. */
  least = 0;
  most = Infinity;
  /** Whether the pool has been found short of something. */
  denied = false;

  /** The first two counters' names, which spare most counts a search. */
  private readonly first: string;
  private readonly second: string;

  readonly pool = {
    has: (amount: number): boolean => {
      const needed = this.spent + inUnits(amount, this.unit);
      if (needed <= this.balance) this.least = Math.max(this.least, needed);
      else {
        this.most = Math.min(this.most, needed - 1);
        this.denied = true;
      }
      return needed <= this.balance;
    },
    spend: (amount: number): void => {
      if (!this.pool.has(amount)) throw new RuleFault(`it spent ${amount} that the pool lacks. Ask pool.has first`);
      this.spent += inUnits(amount, this.unit);
    },
  };

  constructor(
    private readonly counters: readonly string[],
    private readonly unit: number,
  ) {
    this.counts = new Float64Array(counters.length);
    this.largest = new Float64Array(2 * counters.length);
    [this.first = "\0", this.second = "\0"] = counters;
  }

  /** Sets every count back to zero. */
  clear(): void {
    const { counts } = this;
    for (let counter = 0; counter < counts.length; counter++) counts[counter] = 0;
  }

  choose<Option>(_name: string, options: readonly Option[]): Option {
    return options[0];
  }

  repeat = repeatPlainly;

  count(metric: string, amount: number): void {
    const index = metric === this.first ? 0 : metric === this.second ? 1 : this.indexOf(metric);
    const parts = inParts(metric, amount);
    this.counts[index] += parts;
    noteSize(this.largest, index, parts);
    noteSize(this.largest, index, this.counts[index]);
  }

  private indexOf(metric: string): number {
    const index = this.counters.indexOf(metric);
    if (index >= 0) return index;
    throw new RuleFault(`it counted "${metric}" without declaring it: add metrics: { ${metric}: { counted: true } }`);
  }
}

import { RuleFault } from "../../errors.ts";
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
  if (!Number.isFinite(amount) || Math.abs(amount) > 1e100)
    throw new RuleFault(`it counted ${typeof amount === "string" ? `the text "${amount}"` : amount} for "${metric}"`);
  const parts = amount * COUNTER_PARTS;
  return Math.abs(parts - Math.round(parts)) <= 1e-13 * Math.abs(parts) ? Math.round(parts) : parts;
}

export const inParts = (metric: string, amount: number): number =>
  (amount | 0) === amount ? amount * COUNTER_PARTS : fractionInParts(metric, amount);

/** Whether a number has at most 24 significant bits. */
const hasFewBits = (value: number) => Math.fround(value) === value;

/**
 * Whether what lies beyond a whole number of parts is rounding error. Where large terms cancel, as 3 × 2000/3 − 2000
 * does, only their last few bits are left. An amount that is truly so small has all its bits, or is a binary fraction.
 */
const isNoise = (rest: number) =>
  Math.abs(rest) < 1e-9 || (Math.abs(rest) < 1e-3 && hasFewBits(rest) && !hasFewBits(rest / COUNTER_PARTS));

/** A counter's value. Fractions of a part leave noise in a sum, which this drops. */
export function fromParts(parts: number): number {
  const whole = Math.round(parts) + 0;
  return isNoise(parts - whole) ? whole / COUNTER_PARTS : tidy(parts / COUNTER_PARTS);
}

/** The `Turn` that every method hands to a rule. It records what the step counts and spends. */
export class Ledger implements Turn<unknown> {
  phase: unknown;
  say?: (text: string) => void = undefined;
  readonly counts: Float64Array;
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
    this.counts[index] += inParts(metric, amount);
  }

  private indexOf(metric: string): number {
    const index = this.counters.indexOf(metric);
    if (index >= 0) return index;
    throw new RuleFault(`it counted "${metric}" without declaring it: add metrics: { ${metric}: { counted: true } }`);
  }
}

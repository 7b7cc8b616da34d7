import type { Dice } from "../../../dice/dice.ts";
import { RuleFault } from "../../../errors.ts";
import { simplestNear } from "../../../language/compile/arithmetic.ts";
import { tail } from "../../../tail.ts";
import type { Decider, Option, Say } from "../decision.ts";
import { tidy } from "../histogram.ts";
import type { State, Turn } from "../system.ts";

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
  const size = Math.abs(amount);
  if (size > largest[place]) largest[place] = size;
}

export function noteSizes(largest: Float64Array | number[], amounts: number[]): void {
  for (let count = 0; count < amounts.length; count++) noteSize(largest, count, amounts[count]);
}

/** The most that a count's gains and losses can cancel in a step. */
export const cancelling = (largest: ArrayLike<number>, count: number): number =>
  Math.min(largest[2 * count], largest[2 * count + 1]);

/**
 * The value that a sum of parts stands for, after so many steps in each of which at most `cancelled` parts can cancel.
 * Sums of fractions err by a bounded amount, and a simple fraction or a whole number of parts within that is what is meant.
 */
function meantBy(parts: number, steps: number, cancelled: number): number | undefined {
  const slack = Math.min(COUNTER_PARTS / 1000, Number.EPSILON * (steps + 64) * (Math.abs(parts) + steps * cancelled));
  if (Math.abs(parts) > Number.MAX_SAFE_INTEGER) return Math.round(parts / COUNTER_PARTS);
  const error = slack / COUNTER_PARTS;
  const isWhole = Math.abs(parts - Math.round(parts)) <= slack && slack < 0.01;
  return (
    simplestNear(parts / COUNTER_PARTS, error, Math.min(1e6, 1 + Math.sqrt(1e-2 / error))) ??
    (isWhole ? Math.round(parts) / COUNTER_PARTS + 0 : undefined)
  );
}

/** A counter's value. */
export const fromParts = (parts: number, steps: number, cancelled: number): number =>
  Number.isSafeInteger(parts)
    ? parts / COUNTER_PARTS + 0
    : (meantBy(parts, steps, cancelled) ?? tidy(parts / COUNTER_PARTS));

/** A sum of parts within one step, without the error that is left where some have cancelled. */
export function cleaned(parts: number, cancelled: number): number {
  const meant = cancelled === 0 || Number.isSafeInteger(parts) ? undefined : meantBy(parts, 1, cancelled);
  return meant === undefined ? parts : inParts("", meant);
}

export type Round = (dice: Dice, made: number) => boolean;

export function repeatPlainly(dice: Dice, round: Round): number {
  let made = 0;
  while (round(dice, made)) made++;
  return made;
}

/** Makes a module's decision in a fixed way. */
export type Chooser = (options: readonly Option[], sees: State, ledger: Ledger) => Option;

/** All that a step depends on besides its state and dice. */
export interface Conditions {
  /** The step's number. For `finish` it is the last step's. */
  now: number;
  phase: unknown;
  /** What is left of the pool, in its units. */
  balance: number;
  /** This is the track's `finish`, after the last step. */
  isFinish: boolean;
}

/** The `Turn` that every method hands to a rule. It records what the step counts and spends. */
export class Ledger implements Turn<unknown>, Conditions {
  now = 0;
  isFinish = false;
  phase: unknown;
  /** The fixed decisions of the module in play, by their bare names, and who makes the rest. */
  habits?: Map<string, Chooser> = undefined;
  decider?: Decider = undefined;
  say?: Say = undefined;
  /** While open decisions are explored: by bare name, the options that have been the only one on offer. */
  readonly forced = new Map<string, Set<Option>>();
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

  /** Begins a step. What it counts is added to what has been counted. */
  open({ now, phase, balance, isFinish }: Conditions): this {
    this.now = now;
    this.phase = phase;
    this.balance = balance;
    this.isFinish = isFinish;
    this.spent = 0;
    return this;
  }

  /** Sets every count back to zero. */
  clear(): void {
    const { counts, largest } = this;
    for (let counter = 0; counter < counts.length; counter++)
      counts[counter] = largest[2 * counter] = largest[2 * counter + 1] = 0;
  }

  choose<Given extends Option>(name: string, options: readonly Given[], sees?: State): Given {
    const habit = this.habits?.get(name);
    return habit ? (habit(options, sees ?? {}, this) as Given) : options[0];
  }

  noteForced(name: string, option: Option): void {
    this.forced.set(name, (this.forced.get(name) ?? new Set<Option>()).add(option));
  }

  repeat = repeatPlainly;

  count(metric: string, amount: number): void {
    this.add(metric === this.first ? 0 : metric === this.second ? 1 : this.indexOf(metric), amount);
  }

  add(counter: number, amount: number): void {
    const parts = inParts(this.counters[counter], amount);
    this.counts[counter] += parts;
    noteSize(this.largest, counter, parts);
    noteSize(this.largest, counter, this.counts[counter]);
  }

  private indexOf(metric: string): number {
    const index = this.counters.indexOf(metric);
    if (index >= 0) return index;
    throw new RuleFault(`it counted "${metric}" without declaring it: add metrics: { ${metric}: { counted: true } }`);
  }
}

import { gcd } from "../../model/gcd.ts";
import type { Batch } from "./batch.ts";

const MOST_NUMERATOR = 0x7fffffff;
/** Up to here, rule text's own arithmetic finds the same fractions from their floats, so the two always agree. */
const MOST_DENOMINATOR = 0x10000;

/**
 * Exact fractions, which the kernels can work on: (scale × word + offset) / denominator, with a word for each trial. So
 * adding, multiplying or dividing by a constant touches no word, and a constant is a column whose scale is 0.
 */
export class Fractions {
  constructor(
    /** The address of the words. */
    readonly words: number,
    /** No numerator is larger in size, and neither is the scale or the offset. */
    readonly most: number,
    readonly denominator = 1,
    readonly scale = 1,
    readonly offset = 0,
  ) {}

  get fits(): boolean {
    return this.most <= MOST_NUMERATOR && this.denominator <= MOST_DENOMINATOR;
  }

  /** The numerators times `top`, and the denominator times `bottom`. */
  times(top: number, bottom: number): Fractions {
    const { words, most, denominator, scale, offset } = this;
    return new Fractions(words, most * Math.abs(top), denominator * bottom, scale * top + 0, offset * top + 0);
  }

  /** The same values, over a denominator that will also do for `other`. */
  alike(other: Fractions): Fractions {
    const by = other.denominator / gcd(this.denominator, other.denominator);
    return by === 1 ? this : this.times(by, by);
  }

  /** In lowest terms. Undefined if they do not fit the kernels. */
  reduced(): Fractions | undefined {
    const { words, most, denominator, scale, offset } = this;
    if (most > Number.MAX_SAFE_INTEGER) return undefined;
    const by = denominator === 1 ? 1 : gcd(offset, gcd(scale, denominator));
    const lowest =
      by === 1 ? this : new Fractions(words, Math.ceil(most / by), denominator / by, scale / by, offset / by);
    return lowest.fits ? lowest : undefined;
  }
}

/** A value for each of some trials. Numbers that are not small fractions are floats, and are worked on one by one. */
export type Column = Fractions | Float64Array;

export const isConstant = (column: Column): boolean => column instanceof Fractions && column.scale === 0;

/** These serve whole numbers, four decimals, and every fraction down to twelfths. */
const DENOMINATORS = [1, 10_000, 55_440];

export function constant(value: number, count: number): Column {
  for (const denominator of DENOMINATORS) {
    const offset = Math.round(value * denominator);
    if (offset / denominator !== value) continue;
    const column = new Fractions(0, Math.abs(offset), denominator, 0, offset + 0).reduced();
    if (column) return column;
  }
  return new Float64Array(count).fill(value);
}

export function floatsOf(batch: Batch, column: Column, count: number): Float64Array {
  if (column instanceof Float64Array) return column;
  const { scale, offset, denominator } = column;
  const { words } = batch.machine;
  const floats = batch.borrowFloats(count);
  const first = column.words >> 2;
  if (scale === 0) return floats.fill(offset / denominator + 0);
  for (let index = 0; index < count; index++) floats[index] = (Math.imul(scale, words[first + index]) + offset) | 0;
  if (denominator > 1) for (let index = 0; index < count; index++) floats[index] /= denominator;
  return floats;
}

/** The same values, as fractions if they are all small whole numbers. */
export function columnOf(batch: Batch, floats: Float64Array): Column {
  const address = batch.borrow();
  const [{ words }, first] = [batch.machine, address >> 2];
  let most = 1;
  for (let index = 0; index < floats.length; index++) {
    const whole = floats[index] | 0;
    if (whole !== floats[index]) return floats;
    words[first + index] = whole;
    most = Math.max(most, Math.abs(whole));
  }
  return most <= MOST_NUMERATOR ? new Fractions(address, most) : floats;
}

import type { Combination } from "../machine.ts";
import type { Batch } from "./batch.ts";
import { Fractions } from "./column.ts";

/** Works on `count` fractions at once. Undefined where the kernels cannot give the exact result. */
export type Arithmetic = (batch: Batch, count: number, a: Fractions, b: Fractions) => Fractions | undefined;

const negated = (a: Fractions) => a.times(-1, 1);

function combined(
  kernel: Combination,
  batch: Batch,
  count: number,
  a: Fractions,
  b: Fractions,
  most: number,
  denominator = a.denominator,
) {
  const result = new Fractions(batch.borrow(), Math.max(1, most), denominator);
  if (!result.fits) return undefined;
  batch.machine.kernels[kernel](4 * count, result.words, a.words, a.scale, a.offset, b.words, b.scale, b.offset);
  return result;
}

const add: Arithmetic = (batch, count, first, second) => {
  const a = first.alike(second);
  const b = second.alike(first);
  if (a.scale !== 0 && b.scale !== 0) return combined("add", batch, count, a, b, a.most + b.most);
  const { words, scale } = a.scale === 0 ? b : a;
  return new Fractions(words, a.most + b.most, a.denominator, scale, a.offset + b.offset).reduced();
};

const subtract: Arithmetic = (batch, count, a, b) => add(batch, count, a, negated(b));

const multiply: Arithmetic = (batch, count, a, b) => {
  if (a.scale !== 0 && b.scale !== 0)
    return combined("multiply", batch, count, a, b, a.most * b.most, a.denominator * b.denominator);
  return (a.scale === 0 ? b.times(a.offset, a.denominator) : a.times(b.offset, b.denominator)).reduced();
};

const divide: Arithmetic = (_batch, _count, a, { scale, offset, denominator }) =>
  scale === 0 && offset !== 0 ? a.times(denominator * Math.sign(offset), Math.abs(offset)).reduced() : undefined;

const extreme =
  (kernel: "min" | "max"): Arithmetic =>
  (batch, count, first, second) => {
    const a = first.alike(second);
    const b = second.alike(first);
    return combined(kernel, batch, count, a, b, Math.max(a.most, b.most));
  };

/** The kernel that divides is exact below this. */
const MOST_DIVIDED = 1 << 22;

function hasZero(batch: Batch, count: number, { words, scale, offset }: Fractions): boolean {
  if (scale === 0) return offset === 0;
  const unread = batch.borrow();
  return batch.machine.kernels.split(4 * count, batch.all.list, words, scale, offset, 0, unread, unread) > 0;
}

/** Divides and rounds down. */
const quotient: Arithmetic = (batch, count, first, second) => {
  const a = first.alike(second);
  const b = second.alike(first);
  if (Math.max(a.most, b.most) >= MOST_DIVIDED || hasZero(batch, count, b)) return undefined;
  return combined("quotient", batch, count, a, b, Math.ceil(a.most / (b.scale === 0 ? Math.abs(b.offset) : 1)), 1);
};

const ONE = new Fractions(0, 1, 1, 0, 1);

const floor = (batch: Batch, count: number, a: Fractions | undefined) =>
  !a || a.denominator === 1 ? a : quotient(batch, count, a, ONE);

const HALF = new Fractions(0, 1, 2, 0, 1);

/** By the operator or function of rule text. */
export const ARITHMETIC: Record<string, Arithmetic | undefined> = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  min: extreme("min"),
  max: extreme("max"),
  negate: (_batch, _count, a) => negated(a),
  abs: (batch, count, a) => extreme("max")(batch, count, a, negated(a)),
  quotient,
  floor,
  round: (batch, count, a) => floor(batch, count, add(batch, count, a, HALF)),
  ceil(batch, count, a) {
    const below = floor(batch, count, negated(a));
    return below && negated(below);
  },
  mod(batch, count, a, b) {
    const times = quotient(batch, count, a, b);
    const taken = times && multiply(batch, count, times, b);
    return taken && subtract(batch, count, a, taken);
  },
  /** Below 0, 0 or above 0, as one compares with the other. */
  order: subtract,
};

import { RUNTIME } from "../../../language/compile/runtime.ts";
import type { Comparator } from "../../../language/syntax/tree.ts";
import { applied, type Meaning } from "./applied.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import type { Batch, Split, Trials } from "./batch.ts";
import { type Column, Fractions } from "./column.ts";

/** The operators whose meaning is not the runtime's function of the same name. */
const MEANINGS: Record<string, Meaning> = {
  "+": RUNTIME.add,
  "-": (a, b) => RUNTIME.add(a, 0 - b),
  "*": RUNTIME.multiply,
  "/": RUNTIME.divide,
  quotient: (a, b) => RUNTIME.floor(RUNTIME.divide(a, b)),
  negate: (a) => 0 - a,
  order: (a, b) => Math.sign(RUNTIME.order(a, b)),
};

/** Applies an operator or a function of rule text: by the kernels where they are exact, and else trial by trial. */
export function operated(batch: Batch, trials: Trials, operator: string, a: Column, b: Column = a): Column {
  const isForKernels = a instanceof Fractions && b instanceof Fractions && (a.scale !== 0 || b.scale !== 0);
  const result = isForKernels ? ARITHMETIC[operator]?.(batch, trials.count, a, b) : undefined;
  return result ?? applied(batch, trials, MEANINGS[operator] ?? Reflect.get(RUNTIME, operator), [a, b]);
}

/** A comparison holds if `sign` times its gap, less `least`, is from 0 to `most`, as an unsigned word. */
const TESTS: Record<Comparator, { sign: number; least: number; most: number }> = {
  ">=": { sign: 1, least: 0, most: 0x7fffffff },
  ">": { sign: 1, least: 1, most: 0x7fffffff },
  "<=": { sign: -1, least: 0, most: 0x7fffffff },
  "<": { sign: -1, least: 1, most: 0x7fffffff },
  "==": { sign: 1, least: 0, most: 0 },
  "!=": { sign: 1, least: 1, most: 0xfffffffe },
};

export function compared(batch: Batch, trials: Trials, a: Column, comparator: Comparator, b: Column): Split {
  const { sign, least, most } = TESTS[comparator];
  const { words, scale, offset } = operated(batch, trials, "order", a, b) as Fractions;
  const { list, count } = trials;
  const yes = batch.list();
  const no = batch.list();
  const { split } = batch.machine.kernels;
  yes.count = split(4 * count, list, words, sign * scale, sign * offset - least, most, yes.list, no.list) / 4;
  no.count = count - yes.count;
  return [no.count === 0 ? trials : yes, yes.count === 0 ? trials : no];
}

import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { grouped, isSameName, plural } from "../../words.ts";
import { type Pool, type PoolForm, poolOf } from "../pool.ts";
import type { Scalar, Value } from "../syntax/tree.ts";
import { add, bounded, ceil, divide, floor, mod, multiply, order, round, sqrt, written } from "./arithmetic.ts";

/** The results that can come up, each with its chance. Numbers rise. */
export interface Spread<T = number> {
  values: T[];
  chances: number[];
}

/** What rule text asks of its dice. */
export interface Roller {
  /** For compiled rule text: the total of a pool. */
  pool(pool: Pool): number;
}

/** An expression with dice. Its result depends on nothing but them and its inputs. */
export type Random = (
  dice: Roller & { result(random: Random, inputs: Value[]): Value },
  inputs: readonly Value[],
) => Value;

export const shown = (value: Value): string =>
  typeof value === "object"
    ? `[${value.map(shown).join(", ")}]`
    : typeof value === "number"
      ? written(value)
      : String(value);

/** A place in a list of this length, counted from 0. */
function place(index: number, length: number): number {
  if (Number.isInteger(index) && index >= 1 && index <= length) return index - 1;
  throw new RuleFault(
    `it asks for item ${written(index)} of a list of ${plural(length, "item")}, which are counted from 1`,
  );
}

export function times(count: number): number {
  if (Number.isInteger(count) && count >= 0) return count;
  throw new RuleFault(`it repeats ${written(count)} times, which must be a whole number, 0 or more`);
}

export function endless(): never {
  throw new RuleFault(
    `loops passed the limit of ${grouped(LIMITS.roundsPerStep)} rounds in one step. Can this one end?`,
  );
}

export function noOption(): never {
  throw new RuleFault("no option of `choose` is on offer. Give one of them no condition");
}

/** The options whose conditions hold, each once. Undefined stands for one that is not on offer. */
export function offered(options: (Scalar | undefined)[]): Scalar[] {
  const open = options.filter(
    (option, index): option is Scalar => option !== undefined && options.indexOf(option) === index,
  );
  return open.length > 0 ? open : noOption();
}

const MOST_POOLS = 4096;

const isSmall = (number: number) => (number & 255) === number;

/** Equal for equal pools of one form. */
export function poolKey(form: PoolForm, numbers: number[]): number | string {
  const modified = form.reroll || form.explode?.test || form.keep || form.count;
  return numbers.every(isSmall)
    ? numbers.reduce((all, number, index) => (index < 2 || modified ? all * 256 + number : all))
    : numbers.join();
}

/** Makes the pools of one form, each once, since what is known of a pool is kept by its identity. */
export function poolsOf(form: PoolForm): (...numbers: number[]) => Pool {
  const known = new Map<number | string, Pool>();
  return (...numbers) => {
    const key = poolKey(form, numbers);
    let pool = known.get(key);
    if (!pool) {
      if (known.size === MOST_POOLS) known.clear();
      pool = poolOf(form, numbers);
      known.set(key, pool);
    }
    return pool;
  };
}

/** All that compiled text can call, besides its dice and its turn. */
export const RUNTIME = {
  ...{ add, multiply, divide, mod, order, floor, ceil, round, sqrt, bounded },
  ...{ endless, offered, shown, place, sameWord: isSameName },
};

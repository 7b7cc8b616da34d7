import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { grouped, isSameName } from "../../words.ts";
import { type Pool, type PoolForm, poolOf } from "../pool.ts";
import type { Scalar, Value } from "../syntax/tree.ts";
import { add, bounded, ceil, divide, floor, mod, multiply, order, power, round, sqrt, written } from "./arithmetic.ts";
import type { List } from "./items.ts";
import { GATHERINGS, type Gathering, join, lengthOf, place, sameLength } from "./lists.ts";

/** The results that can come up, each with its chance. Numbers rise. */
export interface Spread<T = number> {
  values: T[];
  chances: number[];
}

/** What rule text asks of its dice. */
export interface Roller {
  /** For compiled rule text: the total of a pool. */
  pool(pool: Pool): number;
  /** The faces that count, highest first. */
  facesOf(pool: Pool): List;
  /** The place of one item of a sorted list, from 0. */
  card(deck: List): number;
  /** True so many times in `outOf`, which is above 0. Both may be fractions. */
  odds(times: number, outOf: number): boolean;
  /** One chance event. Dice that take every path fork on its result alone. */
  result(random: Random, inputs: readonly Value[]): Value;
}

/** An expression with dice. Its result depends on nothing but them and its inputs. */
export type Random = (dice: Roller, inputs: readonly Value[]) => Value;

/** Up to so many, `n of x` is built item by item. More are built by halves, which keeps the stack shallow. */
const ONE_BY_ONE = 64;

/** `n of x`, given `x`. Its inputs are those of `x`, and then `n`. */
export function repeated(item: Random, gathering: Gathering, isMerging: boolean): Random {
  const { none, with: gather } = GATHERINGS[gathering] as { none: Value; with(all: Value, more: Value): Value };
  const merged: Random = (dice, inputs) => {
    const [given, count] = [inputs.slice(0, -1), lengthOf(inputs.at(-1) as number)];
    const some = (count: number) => dice.result(merged, [...given, count]);
    if (count === 0) return none;
    if (count <= ONE_BY_ONE) return gather(some(count - 1), dice.result(item, given));
    return gather(some(count >> 1), some(count - (count >> 1)));
  };
  const plain: Random = (dice, inputs) => {
    const items: Value[] = [];
    for (let left = lengthOf(inputs.at(-1) as number); left > 0; left--) items.push(item(dice, inputs));
    return gather(none, join(...(items as List[])));
  };
  return isMerging ? merged : plain;
}

export function outOf(number: number): number {
  if (number > 0) return number;
  throw new RuleFault(`it takes a chance out of ${written(number)}, which must be above 0`);
}

/** A list of so many items is told by how many it has of each. */
const LONG_LIST = 12;

/** A value as a state's field is told. A long list is told as it would be typed, as in `[9 of calm, omen]`. */
export function told(value: Value): Scalar {
  if (typeof value !== "object") return value;
  if (value.length < LONG_LIST) return shown(value);
  const runs: [count: number, item: string][] = [];
  for (const item of value.map(shown))
    if (runs.at(-1)?.[1] === item) runs[runs.length - 1][0]++;
    else runs.push([1, item]);
  return `[${runs.map(([count, item]) => (count > 1 ? `${count} of ${item}` : item)).join(", ")}]`;
}

export const shown = (value: Value): string =>
  typeof value === "object"
    ? `[${value.map(shown).join(", ")}]`
    : typeof value === "number"
      ? written(value)
      : String(value);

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
  throw new RuleFault(
    "no option of `choose` is on offer. Give it one that has no condition, and is not in a list that can be empty",
  );
}

/** The options whose conditions hold, each once. Undefined stands for one that is not on offer. */
export function offered(options: (Scalar | List | undefined)[]): Scalar[] {
  const open = new Set<Scalar>();
  for (const option of options)
    if (typeof option === "object") for (const item of option) open.add(item);
    else if (option !== undefined) open.add(option);
  return open.size > 0 ? [...open] : noOption();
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
  ...{ add, multiply, divide, mod, order, floor, ceil, round, sqrt, power, bounded },
  ...{ endless, offered, shown, place, sameLength, outOf, repeated, sameWord: isSameName },
};

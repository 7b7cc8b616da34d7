import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { grouped, plural } from "../../words.ts";
import type { Scalar } from "../syntax/tree.ts";
import { add, floor, order, written } from "./arithmetic.ts";
import { isSame, type List, sort } from "./items.ts";

// What rule text can do with lists. None of these changes a list that it is given.

function withinLimit(size: number): number {
  if (size <= LIMITS.items) return size;
  throw new RuleFault(`a list passed the limit of ${grouped(LIMITS.items)} items`);
}

const isWhole = (number: number) => order(number, floor(number)) === 0;

/** A number of items. */
export function howMany(count: number): number {
  if (Number.isInteger(count) && count >= 0) return count;
  throw new RuleFault(`it asks for ${written(count)} items, which must be a whole number, 0 or more`);
}

/** The same, for a list that is to be made. */
export const lengthOf = (count: number): number => withinLimit(howMany(count));

/** A place in a list of this length, counted from 0. */
export function place(index: number, length: number): number {
  if (Number.isInteger(index) && index >= 1 && index <= length) return index - 1;
  throw new RuleFault(
    `it asks for item ${written(index)} of a list of ${plural(length, "item")}, which are counted from 1`,
  );
}

export function sameLength(lists: List[]): number {
  const other = lists.find(({ length }) => length !== lists[0].length);
  if (!other) return lists[0].length;
  throw new RuleFault(`it pairs a list of ${plural(lists[0].length, "item")} with one of ${grouped(other.length)}`);
}

function checkEnds(first: number, last: number): void {
  if (!isWhole(first) || !isWhole(last))
    throw new RuleFault(`the ends of ${written(first)}..${written(last)} must be whole numbers`);
}

export function range(first: number, last: number): List {
  checkEnds(first, last);
  return Array.from({ length: withinLimit(floor(last) - floor(first) + 1) }, (_, index) => floor(first) + index);
}

/** `value in first..last`, with no list made. */
export function within(value: number, first: number, last: number): boolean {
  checkEnds(first, last);
  return isWhole(value) && order(value, first) >= 0 && order(value, last) <= 0;
}

function indexIn(list: List, item: Scalar): number {
  for (let index = 0; index < list.length; index++) if (isSame(item, list[index])) return index;
  return -1;
}

export const contains = (item: Scalar, list: List): boolean => indexIn(list, item) >= 0;

export const size = (list: List): number => list.length;

export function sum(list: List): number {
  let total = 0;
  for (let index = 0; index < list.length; index++) total = add(total, +list[index]);
  return total;
}

export const any = (list: List): boolean => list.includes(true);

export const all = (list: List): boolean => !list.includes(false);

function extreme(name: "min" | "max", list: readonly number[]): number {
  if (list.length > 0) return list.reduce((a, b) => Math[name](a, b));
  throw new RuleFault(`${name} has no item to pick. To allow for that, give it one more, as in ${name}(0, list)`);
}

export const least = (list: readonly number[]): number => extreme("min", list);

export const most = (list: readonly number[]): number => extreme("max", list);

export const highest = (list: List, count: number): List => sort(list).slice(0, howMany(count));

export const lowest = (list: List, count: number): List => sort(list).slice(Math.max(0, list.length - howMany(count)));

export function filter(list: List, conditions: List): List {
  sameLength([list, conditions]);
  return list.filter((_, index) => conditions[index]);
}

export function join(...parts: (List | Scalar)[]): List {
  const items: Scalar[] = [];
  for (const part of parts) {
    if (typeof part !== "object") items.push(part);
    else for (let index = 0; index < part.length; index++) items.push(part[index]);
    withinLimit(items.length);
  }
  return items;
}

export function without(list: List, others: List | Scalar): List {
  const rest = [...list];
  for (const other of join(others)) {
    const index = indexIn(rest, other);
    if (index >= 0) rest.splice(index, 1);
  }
  return rest;
}

export const replaced = (list: List, index: number, item: Scalar): List => list.with(place(index, list.length), item);

/** The sizes of the runs of equal items in a sorted list. */
function runsIn(sorted: List): number[] {
  const sizes: number[] = [];
  for (let index = 0; index < sorted.length; index++)
    if (index > 0 && isSame(sorted[index], sorted[index - 1])) sizes[sizes.length - 1]++;
    else sizes.push(1);
  return sizes;
}

export function matches(list: List): List {
  const sizes = runsIn(sort(list));
  // For a handful, this takes a fraction of the time of `sort`.
  for (let next = 1; next < sizes.length; next++) {
    const size = sizes[next];
    let index = next;
    for (; index > 0 && sizes[index - 1] < size; index--) sizes[index] = sizes[index - 1];
    sizes[index] = size;
  }
  return sizes;
}

export function copies(list: List): List {
  const sorted = sort(list);
  const counts = new Map(
    runsIn(sorted)
      .flatMap((size) => Array<number>(size).fill(size))
      .map((size, index) => [sorted[index], size]),
  );
  return list.map((item) => counts.get(item) as number);
}

export function straight(list: List): number {
  let [longest, run, last] = [0, 0, Number.NaN];
  for (const item of sort(list) as number[]) {
    if (!isWhole(item) || floor(item) === last) continue;
    run = floor(item) === last - 1 ? run + 1 : 1;
    last = floor(item);
    longest = Math.max(longest, run);
  }
  return longest;
}

/** How the items of `n of x` are put together. Where only their sum, or no order, is wanted, far fewer results differ. */
export const GATHERINGS = {
  join: { none: [] as List, with: join },
  sort: { none: [] as List, with: (list: List, more: List | Scalar) => sort(join(list, more)) },
  sum: {
    none: 0,
    with: (total: number, more: List | Scalar) => add(total, typeof more === "object" ? sum(more) : +more),
  },
};

export type Gathering = keyof typeof GATHERINGS;

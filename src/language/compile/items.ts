import { caseless } from "../../words.ts";
import type { Scalar } from "../syntax/tree.ts";
import { order } from "./arithmetic.ts";

// How the items of lists compare.

export type List = readonly Scalar[];

const MOST_WORDS = 100_000;
const plainWords = new Map<string, string>();

function plain(word: string): string {
  let known = plainWords.get(word);
  if (known === undefined) {
    if (plainWords.size === MOST_WORDS) plainWords.clear();
    known = caseless(word);
    plainWords.set(word, known);
  }
  return known;
}

/** As `==` has it. */
export const isSame = (a: Scalar, b: Scalar): boolean =>
  a === b || (typeof a === "string" ? plain(a) === plain(b as string) : order(+a, +b) === 0);

function byCodePoints(a: string, b: string): number {
  let place = 0;
  while (place < a.length && a[place] === b[place]) place++;
  return (a.codePointAt(place) ?? -1) - (b.codePointAt(place) ?? -1);
}

/** Below 0 if `a` is sorted before `b`: numbers from the highest, words from A to Z, and true before false. */
const rank = (a: Scalar, b: Scalar): number =>
  typeof a === "string" ? byCodePoints(plain(a), plain(b as string)) || byCodePoints(a, b as string) : +b - +a;

export function sort(list: List): List {
  for (let place = 1; place < list.length; place++)
    if (list[place - 1] !== list[place] && rank(list[place - 1], list[place]) > 0) return list.toSorted(rank);
  return list;
}

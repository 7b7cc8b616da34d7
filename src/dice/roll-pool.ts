import { lengthOf } from "../language/compile/lists.ts";
import { holds, isPlain, type Pool } from "../language/pool.ts";
import type { Dice } from "./dice.ts";

function face({ die, sides }: Pool, dice: Dice): number {
  if (die === "plain") return dice.roll(sides);
  return die === "fudge" ? dice.roll(3) - 2 : 10 * dice.roll(6) + dice.roll(6);
}

function rerolled(pool: Pool, dice: Dice): number {
  const { reroll } = pool;
  let shown = face(pool, dice);
  if (reroll?.once) return holds(reroll, shown) ? face(pool, dice) : shown;
  while (holds(reroll, shown)) shown = face(pool, dice);
  return shown;
}

/** The dice that may be kept, rising. One list serves all pools, as making and sorting one takes longer than rolling. */
const sorted: number[] = [];

/** Rolls a pool's dice, each with its rerolls and explosions before the next. Gives their total, or else how many are now `sorted`. */
function rollAll(pool: Pool, dice: Dice, isSorted: boolean): number {
  const { explode, count } = pool;
  let size = 0;
  let total = 0;
  for (let left = pool.dice; left > 0; left--) {
    let shown = rerolled(pool, dice);
    let value = shown;
    if (explode?.compound)
      while (holds(explode, shown)) {
        shown = rerolled(pool, dice);
        value += shown;
      }
    else if (holds(explode, shown)) left++;
    if (isSorted) {
      let place = size++;
      for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1];
      sorted[place] = value;
    } else total += count ? +holds(count, value) : value;
  }
  return isSorted ? size : total;
}

/** Of so many sorted dice: how many are kept, and the place of the first of those. */
const keptOf = ({ keep }: Pool, size: number) =>
  !keep ? size : keep.drop ? size - keep.dice : Math.min(size, keep.dice);
const firstKept = ({ keep }: Pool, size: number, kept: number) => (keep?.highest === keep?.drop ? 0 : size - kept);

/** Rolls a pool face by face. */
export function rollPool(pool: Pool, dice: Dice): number {
  const { keep, count } = pool;
  let total = 0;
  if (isPlain(pool)) {
    for (let left = pool.dice; left > 0; left--) total += dice.roll(pool.sides);
    return total;
  }
  if (!keep) return rollAll(pool, dice, false);
  const size = rollAll(pool, dice, true);
  const kept = keptOf(pool, size);
  const first = firstKept(pool, size, kept);
  for (let place = first; place < first + kept; place++) total += count ? +holds(count, sorted[place]) : sorted[place];
  return total;
}

/** The same, for the faces that count, highest first. */
export function rollFaces(pool: Pool, dice: Dice): number[] {
  const size = rollAll(pool, dice, true);
  const kept = lengthOf(Math.max(0, keptOf(pool, size)));
  const first = firstKept(pool, size, kept);
  const faces: number[] = [];
  for (let place = first + kept - 1; place >= first; place--) faces.push(sorted[place]);
  return faces;
}

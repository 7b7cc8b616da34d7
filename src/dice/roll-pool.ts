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

/** Rolls a pool face by face. Each die's rerolls and explosions come before the next die. */
export function rollPool(pool: Pool, dice: Dice): number {
  const { explode, keep, count } = pool;
  let size = 0;
  let total = 0;
  if (isPlain(pool)) {
    for (let left = pool.dice; left > 0; left--) total += dice.roll(pool.sides);
    return total;
  }
  for (let left = pool.dice; left > 0; left--) {
    let shown = rerolled(pool, dice);
    let value = shown;
    if (explode?.compound)
      while (holds(explode, shown)) {
        shown = rerolled(pool, dice);
        value += shown;
      }
    else if (holds(explode, shown)) left++;
    if (keep) {
      let place = size++;
      for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1];
      sorted[place] = value;
    } else total += count ? +holds(count, value) : value;
  }
  if (!keep) return total;
  const kept = keep.drop ? size - keep.dice : Math.min(size, keep.dice);
  const first = keep.highest === keep.drop ? 0 : size - kept;
  for (let place = first; place < first + kept; place++) total += count ? +holds(count, sorted[place]) : sorted[place];
  return total;
}

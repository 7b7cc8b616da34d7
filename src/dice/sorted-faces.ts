import { TooLarge } from "../errors.ts";
import type { Spread } from "../language/compile/runtime.ts";
import { facesOf, type Pool } from "../language/pool.ts";
import { tail } from "../tail.ts";
import { grouped } from "../words.ts";
import { bestFirst, keptOf } from "./kept-dice.ts";
import { handfulOf } from "./spread.ts";
import { binomial, Mixer } from "./weights.ts";

/** Lists of more dice than this take so much memory that they count for several outcomes each. */
const FEW_DICE = 32;

/** How many sorted lists a pool has, if that is known without listing them, and else 0. */
function knownCount(pool: Pool): number {
  if (pool.keep || pool.reroll) return 0;
  const sides = facesOf(pool).length;
  let count = 1;
  for (let die = 1; die <= pool.dice; die++) count *= (sides - 1 + die) / die;
  return pool.explode ? 0 : Math.floor(count);
}

function enumerated(pool: Pool, most: number): Spread<number[]> & { size: number } {
  const spread = { values: [] as number[][], chances: [] as number[], size: 0 };
  const tooMany = () => new TooLarge(`the faces of some dice can fall in more than ${grouped(most)} ways`);
  if (knownCount(pool) > most) throw tooMany();
  const cut = pool.explode ? tail.dust : 0;
  const handful = handfulOf(pool, new Mixer(cut));
  const faces = bestFirst(handful);
  const isRising = handful.keep.highest === handful.keep.drop;
  const showing = faces.map((): number[][] => []);
  /** Hands that differ in their explosions may keep the same faces. */
  const places = pool.keep && handful.hands.length > 1 ? new Map<string, number>() : undefined;
  const kept: number[] = [];

  function found(count: number, chance: number): void {
    spread.size += Math.max(1, count / FEW_DICE);
    if (spread.size > most) throw tooMany();
    const list = kept.slice(0, count);
    if (isRising) list.reverse();
    const place = places?.get(list.join());
    if (place !== undefined) spread.chances[place] += chance;
    else {
      places?.set(list.join(), spread.values.length);
      spread.values.push(list);
      spread.chances.push(chance);
    }
  }

  /** Goes on from a face, with so many dice of each kind `left` and `held` of the `wanted` kept. */
  function walk(from: number, left: number[], held: number, wanted: number, reached: number): void {
    for (let index = from, chance = reached; index < faces.length && chance > cut; index++) {
      const { face, kind } = faces[index];
      const dice = left[kind];
      showing[index][dice] ??= binomial(dice, faces[index].chance);
      const counts = showing[index][dice];
      let enough = 0;
      for (let count = 1; count <= dice; count++)
        if (held + count >= wanted) enough += counts[count];
        else {
          kept[held + count - 1] = face;
          left[kind] = dice - count;
          walk(index + 1, left, held + count, wanted, chance * counts[count]);
        }
      left[kind] = dice;
      kept[wanted - 1] = face;
      if (chance * enough > cut) found(wanted, chance * enough);
      chance *= counts[0];
    }
  }

  for (const hand of handful.hands) {
    const wanted = keptOf(hand, handful.keep);
    if (wanted > 0) walk(0, [...hand.dice], 0, wanted, hand.chance);
    else found(0, hand.chance);
  }
  return spread;
}

const spreads = new WeakMap<Pool, Spread<number[]> & { size: number; cut: number }>();

/** Every list of faces that a pool can keep, highest first. Throws `TooLarge` if there are more than `most`. */
export function sortedFaces(pool: Pool, most: number): Spread<number[]> {
  let spread = spreads.get(pool);
  if (spread?.cut !== tail.cut || spread.size > most) {
    spread = { ...enumerated(pool, most), cut: tail.cut };
    spreads.set(pool, spread);
  }
  return spread;
}

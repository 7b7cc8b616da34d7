import type { Pool } from "../language/pool.ts";
import { allOf, binomial, type Mixer, massOf, type Share, single, type Weights } from "./weights.ts";

/** Finished totals are added up so many at a time, which bounds their memory. */
const MOST_HELD = 100;

/** How many dice of each kind a pool holds, and the chance of that. */
export interface Hand {
  dice: number[];
  chance: number;
}

/** The dice of each kind that show none of the faces seen so far, and how many of them are yet to be kept. */
interface Rest {
  dice: number[];
  wanted: number;
  shares: Share[];
}

/** A pool as dice of some kinds. `kinds` are the faces of each kind of die, and share no face. */
export interface Handful {
  kinds: Weights[];
  hands: Hand[];
  keep: NonNullable<Pool["keep"]>;
}

/**
 * The faces from the best to the worst. Given that a die shows none of the better ones, it shows this one with chance
 * p(face) / p(this or worse), so the number that do is binomial. (This is the method of Icepool.)
 */
export function bestFirst({ kinds, keep }: Handful): { face: number; chance: number; kind: number }[] {
  const faces = kinds
    .flatMap(({ least, chances }, kind) => {
      const rising = chances.map((chance, index) => ({ face: least + index, chance, kind }));
      return rising.filter(({ chance }) => chance > 0);
    })
    .sort((a, b) => (keep.highest === keep.drop ? b.face - a.face : a.face - b.face));
  const worse = kinds.map(() => 0);
  for (const face of faces) {
    worse[face.kind] += face.chance;
    face.chance /= worse[face.kind];
  }
  return faces.reverse();
}

/** How many of a hand's dice are kept. */
export function keptOf({ dice }: Hand, keep: Handful["keep"]): number {
  const all = dice.reduce((sum, count) => sum + count);
  return keep.drop ? all - keep.dice : Math.min(all, keep.dice);
}

/** The total of the dice that a pool keeps. */
export function keptTotal(handful: Handful, score: (face: number) => number, mixer: Mixer): Weights {
  let open = new Map<string, Rest>();
  let complete: Share[] = [];
  const reach = (dice: number[], wanted: number, share: Share) => {
    const key = `${dice} ${wanted}`;
    if (wanted <= 0) complete.push(share);
    else if (!open.get(key)?.shares.push(share)) open.set(key, { dice, wanted, shares: [share] });
  };
  for (const hand of handful.hands) reach(hand.dice, keptOf(hand, handful.keep), single(0, hand.chance));
  for (const { face, chance, kind } of bestFirst(handful)) {
    const rests = open;
    open = new Map();
    for (const { dice, wanted, shares } of rests.values()) {
      const totals = mixer.mixed(shares);
      const mass = massOf(totals);
      const showing = binomial(dice[kind], chance);
      mixer.spend(10 * showing.length + 300 * Math.min(wanted, showing.length));
      let enough = 0;
      for (let count = 0; count < showing.length; count++)
        if (count >= wanted) enough += showing[count];
        else if (mass * showing[count] > mixer.cut)
          reach(dice.with(kind, dice[kind] - count), wanted - count, {
            weights: totals,
            shift: count * score(face),
            chance: showing[count],
          });
      if (mass * enough > mixer.cut) complete.push({ weights: totals, shift: wanted * score(face), chance: enough });
    }
    if (complete.length > MOST_HELD) complete = [allOf(mixer.mixed(complete))];
  }
  return mixer.mixed(complete);
}

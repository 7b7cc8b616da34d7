import type { Spread } from "../language/compile/runtime.ts";
import { facesOf, holds, type Pool } from "../language/pool.ts";
import { tail } from "../tail.ts";
import { type Hand, type Handful, keptTotal } from "./kept-dice.ts";
import { allOf, CERTAIN_ZERO, Mixer, massOf, type Share, single, trimmed, type Weights } from "./weights.ts";

type Face = { face: number; chance: number };

/** One roll of a die, after its rerolls. */
function rerolled(pool: Pool): Face[] {
  const faces = facesOf(pool);
  const again = faces.filter((face) => holds(pool.reroll, face)).length;
  return faces.map((face) => {
    const stands = holds(pool.reroll, face) ? 0 : 1;
    return {
      face,
      chance: pool.reroll?.once ? (stands + again / faces.length) / faces.length : stands / (faces.length - again),
    };
  });
}

/** The total of a die and of all that it sets off: last + burst × last + burst × burst × last + … */
function chained(last: Weights, burst: Weights, mixer: Mixer): Weights {
  const shares: Share[] = [];
  for (let link = last; link.chances.length > 0; link = mixer.added(link, burst)) shares.push(allOf(link));
  return mixer.mixed(shares);
}

/** A pool ends with one die that did not explode for each that it began with. Those that did are negative binomial. */
function explodedHands(dice: number, explodes: number, mixer: Mixer): Hand[] {
  let weights = [1];
  for (let extra = 1, total = 1; weights[extra - 1] > total * tail.dust; extra++) {
    mixer.spend(1000);
    weights.push((weights[extra - 1] * explodes * (dice + extra - 1)) / extra);
    total += weights[extra];
    if (total > 1e200) [weights, total] = [weights.map((weight) => weight / total), 1];
  }
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight, extra) => ({ dice: [dice, extra], chance: weight / total }));
}

/** One die's weights by some value of its faces: of the faces that end it, of those that explode, and of all that it sets off. */
function dieOf(pool: Pool, mixer: Mixer) {
  const roll = rerolled(pool);
  const [last, burst] = [false, true].map((explodes) => (value: (face: number) => number) => {
    const faces = roll.filter(({ face }) => holds(pool.explode, face) === explodes);
    return mixer.mixed(faces.map(({ face, chance }) => single(value(face), chance)));
  });
  return { last, burst, whole: (value: (face: number) => number) => chained(last(value), burst(value), mixer) };
}

const plain = (face: number) => face;

export function handfulOf(pool: Pool, mixer: Mixer): Handful {
  const { dice, explode, keep = { drop: true, highest: false, dice: 0 } } = pool;
  const { last, burst, whole } = dieOf(pool, mixer);
  return explode && !explode.compound
    ? { kinds: [last(plain), burst(plain)], hands: explodedHands(dice, massOf(burst(plain)), mixer), keep }
    : { kinds: [whole(plain)], hands: [{ dice: [dice], chance: 1 }], keep };
}

function totalOf(pool: Pool, mixer: Mixer): Weights {
  const { dice, explode, keep, count } = pool;
  const score = count ? (face: number) => (holds(count, face) ? 1 : 0) : plain;
  if (keep) return keptTotal(handfulOf(pool, mixer), score, mixer);
  const { whole } = dieOf(pool, mixer);
  const scored = ({ least, chances }: Weights) =>
    mixer.mixed(chances.map((chance, index) => single(score(least + index), chance)));
  const die = explode?.compound ? scored(whole(plain)) : whole(score);
  mixer.foresee((dice * die.chances.length * (dice - 1) * die.chances.length) / (explode ? 200 : 2));
  let total = CERTAIN_ZERO;
  for (let rolled = 0; rolled < dice; rolled++) total = mixer.added(total, die);
  return total;
}

const spreads = new WeakMap<Pool, Spread & { cut: number }>();

/** Every total of a pool. Throws `TooLarge` if that would take too long. */
export function spreadOf(pool: Pool): Spread {
  let spread = spreads.get(pool);
  if (spread?.cut !== tail.cut) {
    const { least, chances } = trimmed(
      totalOf(pool, new Mixer(pool.explode ? tail.dust : 0)),
      pool.explode ? tail.cut / 4 : 0,
    );
    const places = [...chances.keys()].filter((index) => chances[index] > 0);
    spread = {
      values: places.map((index) => least + index),
      chances: places.map((index) => chances[index]),
      cut: tail.cut,
    };
    spreads.set(pool, spread);
  }
  return spread;
}

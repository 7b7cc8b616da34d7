import { RuleFault, TooLarge } from "../errors.ts";
import type { List } from "../language/compile/items.ts";
import type { Random, Roller, Spread } from "../language/compile/runtime.ts";
import type { Spreads } from "../language/compile/stages.ts";
import { notationOf } from "../language/notation.ts";
import type { Pool } from "../language/pool.ts";
import type { Value } from "../language/syntax/tree.ts";
import { grouped } from "../words.ts";
import type { Dice } from "./dice.ts";
import { badRoll, badTarget, isDie } from "./guard.ts";
import { resultsOf } from "./results.ts";
import { sortedFaces } from "./sorted-faces.ts";
import { spreadOf } from "./spread.ts";

const MOST_FORKS = 256;
const MOST_PATHS = 200_000;
const MOST_FACES = 400_000;

export const IMPURE = "the same state and dice gave different results. A rule may keep nothing outside its state";

/** Dice that follow one path through a step's forks, and then move on to the next, depth first. */
export class PathDice implements Dice, Roller {
  private readonly taken: number[] = [];
  private readonly widths: number[] = [];
  private readonly choices: unknown[][] = [];
  private depth = 0;
  pathChance = 1;

  /** `mostFaces` is the most ways in which the faces of one pool may fall. */
  constructor(private readonly mostFaces = MOST_FACES) {}

  /** How many paths there would be, if all forked as this one has. */
  ways(): number {
    return this.widths.reduce((product, width) => product * width, 1);
  }

  private fork(width: number): number {
    if (this.depth === this.taken.length) {
      if (this.depth === MOST_FORKS)
        throw new TooLarge(`one step can roll more than ${MOST_FORKS} times, as exploding dice do`);
      this.taken.push(0);
      this.widths.push(width);
    } else if (this.widths[this.depth] !== width) throw new RuleFault(IMPURE);
    return this.taken[this.depth++];
  }

  /** Forks over some options, which are worked out only on the first path that gets here. */
  choose<T extends { chance: number }>(options: () => T[]): T {
    if (this.depth === this.taken.length) this.choices[this.depth] = options();
    const known = this.choices[this.depth] as T[] | undefined;
    if (!known) throw new RuleFault(IMPURE);
    const chosen = known[this.fork(known.length)];
    this.pathChance *= chosen.chance;
    return chosen;
  }

  /** Turns to the next path, if there is one. */
  advance(): boolean {
    if (this.depth !== this.taken.length) throw new RuleFault(IMPURE);
    this.depth = 0;
    this.pathChance = 1;
    for (let last = this.taken.length - 1; last >= 0; last--) {
      if (++this.taken[last] < this.widths[last]) return true;
      this.taken.pop();
      this.widths.pop();
    }
    return false;
  }

  roll(sides: number): number {
    if (!isDie(sides)) badRoll(sides);
    this.pathChance /= sides;
    return this.fork(sides) + 1;
  }

  chance(n: number, outOf: number): boolean {
    return this.band(outOf, [n]) === 0;
  }

  band(sides: number, cuts: readonly number[]): number {
    if (!isDie(sides)) badRoll(sides);
    const bands: [index: number, faces: number][] = [];
    for (let index = 0, below = 0; below < sides; index++) {
      const top = index === cuts.length ? sides : Math.min(sides, Math.floor(cuts[index]));
      if (Number.isNaN(top)) badTarget();
      if (top <= below) continue;
      bands.push([index, top - below]);
      below = top;
    }
    const [index, faces] = bands[bands.length === 1 ? 0 : this.fork(bands.length)];
    this.pathChance *= faces / sides;
    return index;
  }

  sum(notation: string | number): number {
    return this.result(notationOf(notation).random(), []) as number;
  }

  pool(pool: Pool): number {
    return this.oneOf(spreadOf(pool));
  }

  facesOf(pool: Pool): List {
    return this.oneOf(sortedFaces(pool, this.mostFaces));
  }

  /** Equal cards are one path. */
  card(deck: List): number {
    return this.choose(() => {
      const firsts = [...deck.keys()].filter((place) => deck[place] !== deck[place - 1]);
      return firsts.map((place, kind) => ({
        place,
        chance: ((firsts[kind + 1] ?? deck.length) - place) / deck.length,
      }));
    }).place;
  }

  odds(times: number, outOf: number): boolean {
    if (times <= 0 || times >= outOf) return times > 0;
    return this.oneOf({ values: [true, false], chances: [times / outOf, (outOf - times) / outOf] });
  }

  result(random: Random, inputs: readonly Value[]): Value {
    return this.oneOf(SPREADS.ofEvent(random, inputs));
  }

  event<T>(_roll: unknown, spread: () => Spread<T>): T {
    return this.oneOf(spread());
  }

  private oneOf<T>({ values, chances }: Spread<T>): T {
    if (values.length === 1) return values[0];
    const index = this.fork(values.length);
    this.pathChance *= chances[index];
    return values[index];
  }
}

const freshDice = () => new PathDice();

export const SPREADS: Spreads = { ofPool: spreadOf, ofEvent: (random, inputs) => resultsOf(random, inputs, freshDice) };

/** Calls `play` once for every way that the dice can fall, and `keep` after each. Returns how many ways. */
export function everyOutcome<T>(play: (dice: PathDice) => T, keep: (played: T, chance: number) => void): number {
  const dice = new PathDice();
  let paths = 0;
  do {
    if (++paths > MOST_PATHS) throw new TooLarge(`one step can go more than ${grouped(MOST_PATHS)} ways`);
    const played = play(dice);
    keep(played, dice.pathChance);
  } while (dice.advance());
  return paths;
}

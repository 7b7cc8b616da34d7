import type { List } from "../language/compile/items.ts";
import type { Random, Roller } from "../language/compile/runtime.ts";
import { notationOf } from "../language/notation.ts";
import type { Pool } from "../language/pool.ts";
import type { Value } from "../language/syntax/tree.ts";
import { LIMITS } from "../limits.ts";
import type { Dice } from "./dice.ts";
import { badRoll, badTarget, isDie } from "./guard.ts";
import { rollFaces, rollPool } from "./roll-pool.ts";

const FINEST_DIE = 1e9;

const isNearlyWhole = (number: number) => Math.abs(number - Math.round(number)) <= 1e-14 * number;

/** Dice that answer every question by really rolling. A subclass says where the faces come from. */
export abstract class FaceDice implements Dice, Roller {
  readonly showFaces = true;
  private rollsLeft = 0;
  private readonly allowance: number = LIMITS.rollsPerStep;

  constructor() {
    this.startStep();
  }

  /** Renews the allowance of rolls. */
  startStep(): void {
    this.rollsLeft = this.allowance;
  }

  protected abstract face(sides: number): number;

  roll(sides: number): number {
    if (!isDie(sides) || this.rollsLeft-- === 0) badRoll(sides);
    return this.face(sides);
  }

  chance(n: number, outOf: number): boolean {
    const face = this.roll(outOf);
    return face <= n || (face > n ? false : badTarget());
  }

  band(sides: number, cuts: readonly number[]): number {
    const face = this.roll(sides);
    let index = 0;
    while (index < cuts.length && face > cuts[index]) index++;
    return index === cuts.length || face <= cuts[index] ? index : badTarget();
  }

  sum(notation: string | number): number {
    return notationOf(notation).roll(this);
  }

  pool(pool: Pool): number {
    return rollPool(pool, this);
  }

  facesOf(pool: Pool): List {
    return rollFaces(pool, this);
  }

  card(deck: List): number {
    return this.roll(deck.length) - 1;
  }

  /** It rolls the smallest die that both numbers fit by adding noughts, or else one of a billion sides. */
  odds(times: number, outOf: number): boolean {
    const held = Math.max(0, Math.min(times, outOf));
    for (let scale = 1; Math.max(1, outOf) * scale <= FINEST_DIE; scale *= 10) {
      const [faces, sides] = [held * scale, outOf * scale];
      if (isNearlyWhole(faces) && isNearlyWhole(sides)) return this.roll(Math.round(sides)) <= Math.round(faces);
    }
    return this.roll(FINEST_DIE) - 0.5 < (held / outOf) * FINEST_DIE;
  }

  result(random: Random, inputs: readonly Value[]): Value {
    return random(this, inputs);
  }

  event<T>(roll: (dice: Dice) => T): T {
    return roll(this);
  }
}

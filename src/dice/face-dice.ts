import { LIMITS } from "../limits.ts";
import type { Dice } from "./dice.ts";
import { badDie, badTarget, isDie, tooManyRolls } from "./guard.ts";
import { notationOf } from "./notation.ts";

/** Dice that answer every question by really rolling. A subclass says where the faces come from. */
export abstract class FaceDice implements Dice {
  /** Rolls made in this step. Whoever plays the steps sets it back to 0. */
  rolls = 0;

  protected abstract face(sides: number): number;

  roll(sides: number): number {
    if (!isDie(sides)) badDie(sides);
    if (++this.rolls > LIMITS.rollsPerStep) tooManyRolls();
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
    const { terms, constant } = notationOf(notation);
    let total = constant;
    for (const { sign, count, sides } of terms) for (let die = 0; die < count; die++) total += sign * this.roll(sides);
    return total;
  }
}

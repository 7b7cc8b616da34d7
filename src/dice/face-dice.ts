import { notationOf } from "../language/notation.ts";
import type { Pool } from "../language/pool.ts";
import { LIMITS } from "../limits.ts";
import type { Dice } from "./dice.ts";
import { badRoll, badTarget, isDie } from "./guard.ts";
import { rollPool } from "./roll-pool.ts";

/** Dice that answer every question by really rolling. A subclass says where the faces come from. */
export abstract class FaceDice implements Dice {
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

  event<T>(roll: (dice: Dice) => T): T {
    return roll(this);
  }
}

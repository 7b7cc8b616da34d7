import { Refusal } from "../errors.ts";
import type { Dice } from "./dice.ts";
import { FaceDice } from "./face-dice.ts";

/** The rule asked for a die after the last given face. */
export class OutOfDice extends Refusal {
  constructor(readonly sides: number) {
    super(`The given dice ran out: the rule next rolls a d${sides}.`);
  }
}

export class ScriptedDice extends FaceDice {
  used = 0;

  constructor(private readonly faces: readonly number[]) {
    super();
  }

  protected face(sides: number): number {
    if (this.used === this.faces.length) throw new OutOfDice(sides);
    const face = this.faces[this.used++];
    if (!Number.isInteger(face) || face < 1 || face > sides)
      throw new Refusal(`Given die ${this.used} shows ${face}, but the rule rolls a d${sides} there.`);
    return face;
  }
}

/** Dice that show the given faces in order. They throw if a face does not fit its die, or none is left. */
export const scriptedDice = (faces: readonly number[]): Dice => new ScriptedDice(faces);

import { FaceDice } from "./face-dice.ts";

/** Dice that tell of each face that other dice show. */
export class NotedDice extends FaceDice {
  constructor(
    private readonly real: FaceDice,
    private readonly note: (face: number, sides: number) => void,
  ) {
    super();
  }

  protected face(sides: number): number {
    this.real.startStep();
    const face = this.real.roll(sides);
    this.note(face, sides);
    return face;
  }
}

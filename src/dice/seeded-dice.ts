import { FaceDice } from "./face-dice.ts";
import type { Stream } from "./stream.ts";

const WORDS = 0x100000000;
/** Up to here, a word times the sides is below 2^53 and so exact. */
const MOST_MULTIPLIED = 0x200000;

/** Perfectly fair dice from a stream. */
export class SeededDice extends FaceDice {
  constructor(private readonly next: Stream) {
    super();
  }

  protected face(sides: number): number {
    for (;;) {
      const word = this.next() >>> 0;
      if (sides <= MOST_MULTIPLIED) {
        // Lemire's method: the product's high word is the face, and its low word shows the few unfair draws.
        const low = Math.imul(word, sides) >>> 0;
        if (low >= sides || low >= WORDS % sides) return ((word * sides * (1 / WORDS)) | 0) + 1;
      } else if (word >= WORDS % sides) return (word % sides) + 1;
    }
  }
}

import { FaceDice } from "./face-dice.ts";
import type { Stream } from "./stream.ts";

const WORDS = 0x100000000;
const SMALL_DIE = 0x8000;

/** Perfectly fair dice from a stream. */
export class SeededDice extends FaceDice {
  private readonly words: Int32Array;
  private left = 0;

  /** It draws `batch` words at a time, which keeps the stream's code out of a rule's hot loop. */
  constructor(
    private readonly next: Stream,
    batch = 1,
  ) {
    super();
    this.words = new Int32Array(batch);
  }

  private refill(): void {
    const { words, next } = this;
    for (let index = words.length - 1; index >= 0; index--) words[index] = next();
    this.left = words.length;
  }

  protected face(sides: number): number {
    if (this.left === 0) this.refill();
    const word = this.words[--this.left];
    // Lemire's method: the high word of word × sides is the face, and its low word shows the few unfair
    // draws. In two halves, the product stays within 31 bits.
    const high = (Math.imul(word >>> 16, sides) + (Math.imul(word & 0xffff, sides) >>> 16)) | 0;
    return sides < SMALL_DIE && (high & 0xffff) !== 0 ? (high >>> 16) + 1 : this.carefulFace(word >>> 0, sides);
  }

  private carefulFace(word: number, sides: number): number {
    const product = BigInt(word) * BigInt(sides);
    return Number(product & 0xffffffffn) < WORDS % sides ? this.face(sides) : Number(product >> 32n) + 1;
  }
}

import { streamOf } from "../../dice/stream.ts";

/** Random words, made in bulk by xoshiro128++ (Blackman and Vigna). */
export class Noise {
  readonly generator = new Int32Array(4);
  private readonly words: Int32Array;
  private taken = 0;

  constructor(size: number) {
    this.words = new Int32Array(size);
  }

  seed(key: string): void {
    const next = streamOf(key);
    for (let word = 0; word < 4; word++) this.generator[word] = next();
    this.taken = this.words.length;
  }

  /** One word, unsigned. */
  next(): number {
    if (this.taken === this.words.length) this.refill();
    return this.words[this.taken++] >>> 0;
  }

  /** Makes all the words anew. */
  refill(): Int32Array {
    const { words, generator } = this;
    let a = generator[0];
    let b = generator[1];
    let c = generator[2];
    let d = generator[3];
    for (let place = 0; place < words.length; place++) {
      const sum = (a + d) | 0;
      const shifted = b << 9;
      words[place] = (((sum << 7) | (sum >>> 25)) + a) | 0;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = (d << 11) | (d >>> 21);
    }
    generator[0] = a;
    generator[1] = b;
    generator[2] = c;
    generator[3] = d;
    this.taken = 0;
    return words;
  }
}

import { gcd } from "../model/gcd.ts";
import type { GoalNode } from "./goal-moves.ts";

/** One digit of a counter, worth `worth` each, and the bits of a trial's record that add it up. */
interface Digit {
  counter: number;
  worth: number;
  lane: number;
  shift: number;
  bits: number;
  /** Added at the start, so that the sum is never negative. */
  offset: number;
}

/** How counters are kept in 32-bit lanes: a large one in several, and small ones side by side in one. */
export class Lanes {
  /** What the lanes hold at step 0. */
  readonly start: number[] = [];
  private readonly digits: Digit[] = [];
  /** So many digits of either sign fit a lane. It is a power of two, so that digits of fractions are exact too. */
  private readonly base: number;

  constructor(graph: GoalNode[], counters: number, cap: number) {
    this.base = 1 << (30 - Math.clz32(0x7fffffff / (cap + 1)));
    let used = 32;
    for (let counter = 0; counter < counters; counter++) {
      let [unit, least, most] = [0, 0, 0];
      for (const { outcomes } of graph)
        for (const { counts } of outcomes) {
          unit = gcd(counts[counter], unit);
          least = Math.min(least, counts[counter]);
          most = Math.max(most, counts[counter]);
        }
      for (let worth = unit; unit > 0 && worth <= Math.max(most, -least); worth *= this.base) {
        const [offset, above] = [-least, most].map((end) => cap * Math.min(this.base - 1, Math.trunc(end / worth)));
        const bits = 32 - Math.clz32(offset + above);
        if (used + bits > 32) used = 0;
        if (used === 0) this.start.push(0);
        const lane = this.start.length - 1;
        this.digits.push({ counter, worth, lane, shift: used, bits, offset });
        this.start[lane] |= offset << used;
        used += bits;
      }
    }
  }

  /** What one step's counts add to each lane. */
  of(counts: number[]): number[] {
    const lanes = this.start.map(() => 0);
    for (const { counter, worth, lane, shift } of this.digits)
      lanes[lane] = (lanes[lane] + ((Math.trunc(counts[counter] / worth) % this.base) << shift)) | 0;
    return lanes;
  }

  /** Fills `counts` from the lanes that start at `words[first]`. */
  read(words: Int32Array, first: number, counts: Float64Array): void {
    for (let counter = 0; counter < counts.length; counter++) counts[counter] = 0;
    for (const { counter, worth, lane, shift, bits, offset } of this.digits)
      counts[counter] += (((words[first + lane] << (32 - shift - bits)) >>> (32 - bits)) - offset) * worth;
  }
}

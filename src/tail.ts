import { LIMITS } from "./limits.ts";

/** How far what could go on for ever is followed: exploding dice, loops and campaigns. */
export interface Tail {
  /** What goes on with less than this chance is cut. */
  cut: number;
  /** What may be dropped on the way there, many times over. */
  dust: number;
  /** Far out in a tail, numbers may pass their limit, as no trial gets there. */
  largestNumber: number;
}

const USUAL: Tail = { cut: 1e-15, dust: 1e-19, largestNumber: LIMITS.number };

export const tail: Readonly<Tail> = { ...USUAL };

/** Runs `work` with tails followed down to a smaller chance. */
export function followingTails<T>(cut: number, work: () => T): T {
  Object.assign(tail, { cut, dust: cut * 1e-4, largestNumber: 1e300 });
  try {
    return work();
  } finally {
    Object.assign(tail, USUAL);
  }
}

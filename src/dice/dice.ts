import type { Roller, Spread } from "../language/compile/runtime.ts";

/** A rule's only source of chance. */
export interface Dice extends Pick<Roller, "pool"> {
  /** True of dice that show one face at a time, and so have no paths to merge. */
  readonly showFaces?: boolean;
  /** The total of dice written as in rule text, such as `2d6+6`, `4d6kh3` or `1d10!`, or a plain number. */
  sum(notation: string | number): number;
  /** For clauses: one chance event. It is either rolled, or picked from all that can come of it. */
  event<T>(roll: (dice: Dice) => T, spread: () => Spread<T>): T;
  /** One die: 1 to `sides`. */
  roll(sides: number): number;
  /** Whether a die of `outOf` sides shows `n` or less. */
  chance(n: number, outOf: number): boolean;
  /** The index of the first cut at or above one die's roll, or `cuts.length` if there is none. */
  band(sides: number, cuts: readonly number[]): number;
}

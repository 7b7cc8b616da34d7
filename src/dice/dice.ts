/** A rule's only source of chance. */
export interface Dice {
  /** One die: 1 to `sides`. */
  roll(sides: number): number;
  /** Whether a die of `outOf` sides shows `n` or less. */
  chance(n: number, outOf: number): boolean;
  /** The index of the first cut at or above one die's roll, or `cuts.length` if there is none. */
  band(sides: number, cuts: readonly number[]): number;
  /** The total of dice written as `3d6`, `1d8+1d4`, `2d6+6` or a plain number. */
  sum(notation: string | number): number;
}

import type { Dice } from "../dice/dice.ts";

/** The highest d100 roll that succeeds against `chance`, given the automatic results at both ends. */
export const highestSuccess = (chance: number, automatic: number): number =>
  Math.min(Math.max(chance, automatic), 100 - automatic);

export const percentileTest = (dice: Dice, chance: number, automatic: number): boolean =>
  dice.chance(highestSuccess(chance, automatic), 100);

/** `value / divisor` to the nearest whole number, halves up, with no rounding error on the way. */
export const nearest = (value: number, divisor: number): number => Math.floor((2 * value + divisor) / (2 * divisor));

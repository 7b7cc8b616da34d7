import { RuleFault } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { grouped } from "../words.ts";

/** A roll was refused, for its die or else for being one too many. */
export function badRoll(sides: number): never {
  if (isDie(sides))
    throw new RuleFault(`one step passed the limit of ${grouped(LIMITS.rollsPerStep)} rolls. Does a loop never end?`);
  throw new RuleFault(`it rolled a die with ${sides} sides, but sides must be a whole number from 1 to 2^31 − 1`);
}

export function badTarget(): never {
  throw new RuleFault("it compared a roll with NaN or undefined");
}

export const isDie = (sides: number): boolean => (sides | 0) === sides && sides >= 1;

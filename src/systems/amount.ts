import * as z from "zod";
import type { Dice } from "../dice/dice.ts";
import { everyOutcome } from "../dice/every-outcome.ts";
import { unlessTooLarge } from "../errors.ts";
import { parseNotation } from "../language/notation.ts";
import { diceNotation } from "./settings.ts";

/** Points that are gained or lost: a number, or dice. */
export type Amount = number | string;

function canFallBelowZero(text: string): boolean {
  let found = false;
  if (/-|f/i.test(text))
    unlessTooLarge(() =>
      everyOutcome(
        (dice) => dice.sum(text),
        (total) => (found ||= total < 0),
      ),
    );
  return found;
}

/** A setting that takes `number` or dice. A number stays a number in results and baselines. */
export const amount = (number: z.ZodNumber) =>
  z.union([
    number,
    diceNotation()
      .refine((text) => {
        const notation = parseNotation(text);
        return typeof notation !== "string" && (!notation.rolls || !canFallBelowZero(text));
      }, "this can fall below 0. Hold it there, as in max(0, 1d4-2).")
      .meta({ format: "dice" }),
  ]);

export const rolled = (amount: Amount, dice: Dice): number => (typeof amount === "number" ? amount : dice.sum(amount));

import * as z from "zod";
import { parseNotation } from "../language/notation.ts";

// Building blocks that the built-in systems' settings share.

export const whole = (least: number, most: number) => z.int().min(least).max(most).meta({ percent: false });

/** A whole number of percentage points, which may be typed as 57%. */
export const percentage = (least: number, most: number) => whole(least, most).meta({ percent: true });

export const money = () => z.number().min(0).max(1e6).multipleOf(0.0001).meta({ percent: false });

const givesWholeNumbers = (text: string) => {
  const notation = parseNotation(text);
  return typeof notation === "string" || notation.whole;
};

/** Dice such as `3d6`, `2d6+6` or `4d6kh3`, or a whole number. Pass the setting to `dice.sum`. */
export const diceNotation = () =>
  z
    .string()
    .refine(givesWholeNumbers, "this must give whole numbers. Round it with floor, ceil or round, as in floor(1d6/2).")
    .meta({ format: "dice" });

/** Things that the user names, kept in the file's order. */
export const named = <Item extends z.ZodType>(item: Item) => z.map(z.string(), item);

/** Marks a setting that chooses between readings of an unclear text. */
export const reading = (description: string) => ({ description, reading: true });

export const automatic = () =>
  percentage(0, 50).default(5).meta({
    label: "automatic success and failure",
    description: "A d100 this low always succeeds, and as many top faces always fail",
  });

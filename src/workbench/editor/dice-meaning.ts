import { spreadOf } from "../../dice/spread.ts";
import { TooLarge } from "../../errors.ts";
import { type Pool, poolIfAny } from "../../language/pool.ts";
import { Mistake } from "../../language/source.ts";
import { parseExpression } from "../../language/syntax/parse.ts";
import type { Expression } from "../../language/syntax/tree.ts";

/** Dice times sides. More would keep the page waiting, and the rarest totals would be lost to rounding. */
const MOST_FACES = 1000;

/** Of exploding dice, totals that are rarer than one in so many may have been cut. */
const SURELY_KEPT = 1e12;

export const COMPUTED_DICE = "Dice with a number that is worked out in play, so their mean and range depend on it";

const written = (value: number) => String(Number(value.toFixed(2)) + 0).replace("-", "−");

function numberIn(node: Expression): number {
  if (node.kind === "operation" && node.operator === "negate") return -numberIn(node.parts[0]);
  return node.kind === "literal" ? Number(node.value) : Number.NaN;
}

function rangeOf({ die, dice, sides, reroll, explode, keep, count }: Pool, totals: readonly number[]): string {
  const lowest = written(totals[0]);
  if (!explode) return `, from ${lowest} to ${written(totals[totals.length - 1])}`;
  const isEndless = die === "plain" && !count && (explode.compound || !keep) && totals.length > 1;
  if (!isEndless) return "";
  return !reroll && sides ** dice <= SURELY_KEPT ? `, from ${lowest} with no upper limit` : ", with no upper limit";
}

function figuresOf(pool: Pool): string {
  if (pool.dice * pool.sides > MOST_FACES) throw new TooLarge("too many faces");
  const { values, chances } = spreadOf(pool);
  const mean = values.reduce((sum, value, index) => sum + value * chances[index], 0);
  return `${pool.count ? "Counts the dice that pass" : "A roll of dice"}: mean ${written(mean)}${rangeOf(pool, values)}`;
}

/** The mean and range of dice such as `4d6kh3`. Undefined if the text is no dice that can be rolled. */
export function diceMeaning(text: string): string | undefined {
  try {
    const node = parseExpression({ text, at: "" });
    const pool = node.kind === "dice" ? poolIfAny(node.form, node.parts.map(numberIn)) : undefined;
    return pool && figuresOf(pool);
  } catch (error) {
    if (error instanceof TooLarge) return "A roll of dice, too large to work out here";
    if (error instanceof Mistake) return undefined;
    throw error;
  }
}

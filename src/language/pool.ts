import { RuleFault } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { grouped } from "../words.ts";

type Sign = "==" | "<=" | ">=";

/** How some dice are written, but for their numbers. */
export interface PoolForm {
  die: "plain" | "fudge" | "d66";
  reroll?: { once: boolean; test: Sign };
  /** With no test, the top face explodes. */
  explode?: { compound: boolean; test?: Sign };
  /** With `orNone`, it may keep from a pool of no dice. */
  keep?: { drop: boolean; highest: boolean; orNone?: boolean };
  count?: Sign;
}

/** The faces from `least` to `most`, both included. */
export interface Faces {
  least: number;
  most: number;
}

/** Dice of one kind that are rolled together, with their modifiers. */
export interface Pool {
  die: PoolForm["die"];
  dice: number;
  sides: number;
  reroll?: Faces & { once: boolean };
  explode?: Faces & { compound: boolean };
  keep?: { drop: boolean; highest: boolean; dice: number };
  count?: Faces;
}

export const holds = (faces: Faces | undefined, face: number): boolean =>
  faces !== undefined && face >= faces.least && face <= faces.most;

export const isPlain = ({ die, reroll, explode, keep, count }: Pool): boolean =>
  die === "plain" && !(reroll || explode || keep || count);

/** What a die can show, rising. */
export function facesOf({ die, sides }: Pool): number[] {
  if (die === "fudge") return [-1, 0, 1];
  if (die === "d66") return Array.from({ length: 36 }, (_, index) => 11 + 10 * Math.floor(index / 6) + (index % 6));
  return Array.from({ length: sides }, (_, index) => index + 1);
}

const facesWhere = (sign: Sign, face: number): Faces => ({
  least: sign === "<=" ? -Infinity : face,
  most: sign === ">=" ? Infinity : face,
});

function checked(amount: number, least: number, most: number, what: string): number {
  if (Number.isInteger(amount) && amount >= least && amount <= most) return amount;
  const range = amount > most ? `passes the limit of ${grouped(most)}` : `must be a whole number, ${least} or more`;
  throw new RuleFault(
    `${what} is ${amount}, which ${range}${amount % 1 ? ". Round it with floor, ceil or round" : ""}`,
  );
}

/** The pool that a form and its numbers make. Throws a `RuleFault` if it cannot be rolled. */
export function poolOf(form: PoolForm, [dice, sides, rerolled, exploding, kept, counted]: readonly number[]): Pool {
  const { die, reroll, explode, keep, count } = form;
  const top = die === "fudge" ? 1 : sides;
  const pool: Pool = {
    die,
    dice: checked(dice, 0, LIMITS.dice, "the number of dice"),
    sides: checked(sides, 1, LIMITS.sides, "the number of sides"),
    reroll: reroll && { ...facesWhere(reroll.test, rerolled), once: reroll.once },
    explode: explode && {
      ...facesWhere(explode.test ?? "==", explode.test ? exploding : top),
      compound: explode.compound,
    },
    keep: keep && { ...keep, dice: checked(kept, 0, Infinity, `the number of dice to ${keep.drop ? "drop" : "keep"}`) },
    count: count && facesWhere(count, counted),
  };
  if (keep && !keep.drop && !keep.orNone && dice === 0)
    throw new RuleFault("it keeps dice from a pool of none. Say with `if` what an empty pool gives");
  if (!reroll && !explode) return pool;
  const standing = facesOf(pool).filter((face) => reroll?.once || !holds(pool.reroll, face));
  if (standing.length === 0) throw new RuleFault("every face of the die is rerolled, so it would be rerolled for ever");
  if (standing.every((face) => holds(pool.explode, face)))
    throw new RuleFault("every face that the die can show explodes, so it would explode for ever");
  return pool;
}

/** The same, or undefined. Dice that cannot be rolled are a fault only where they are reached. */
export function poolIfAny(form: PoolForm, numbers: readonly number[]): Pool | undefined {
  try {
    return poolOf(form, numbers);
  } catch (error) {
    if (error instanceof RuleFault) return undefined;
    throw error;
  }
}

import { RuleFault } from "../errors.ts";
import { quoted } from "../words.ts";
import type { Checked } from "./check/checked.ts";
import { randomOf } from "./compile/expressions.ts";
import type { Random, Roller } from "./compile/runtime.ts";
import { compileExpression } from "./compile.ts";
import { Mistake } from "./source.ts";
import { parseExpression } from "./syntax/parse.ts";
import { printed } from "./syntax/print.ts";
import type { Expression } from "./syntax/tree.ts";

/** Dice as a setting or `dice.sum` holds them: an expression of rule text with no names. */
export interface Notation {
  tree: Checked;
  /** One spelling for all the ways of typing it. */
  text: string;
  roll(dice: Roller): number;
  /** The same, for dice that take every path. */
  random(): Random;
  /** Whether it has dice, and is not only a number. */
  rolls: boolean;
  /** Whether its total is sure to be a whole number. */
  whole: boolean;
  notes: string[];
}

function isWhole(node: Expression): boolean {
  if (node.kind === "literal") return typeof node.value !== "number" || Number.isInteger(node.value);
  const form = node.kind === "call" ? node.name.toLowerCase() : node.kind === "operation" ? node.operator : node.kind;
  if (["floor", "ceil", "round", "dice", "comparison"].includes(form)) return true;
  return !["/", "sqrt", "^"].includes(form) && node.parts.every(isWhole);
}

function read(text: string): Notation | string {
  const notDice = `${quoted(text)} is not dice`;
  try {
    const expression = parseExpression({ text, at: "" });
    const { notes, evaluate, tree, type } = compileExpression(expression, { names: [] });
    if (type !== "number") return `${notDice}, as it gives no number.`;
    let random: Random | undefined;
    return {
      text: printed(expression),
      tree,
      roll: (dice) => evaluate({}, dice) as number,
      random: () => (random ??= randomOf(tree, [], true)),
      rolls: tree.rolls,
      whole: isWhole(expression),
      notes,
    };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const isOnlyWords = /^(unknown name|expected .*(ends|`)\.$)/.test(error.reason);
    return isOnlyWords
      ? `${notDice}. Write them like 3d6, d100, 2d6+6, 4d6kh3 or a number.`
      : `${notDice}: ${error.reason}`;
  }
}

const MOST_KNOWN = 10_000;
const known = new Map<string | number, Notation | string>();

/** The dice that `text` writes, or a sentence that says why it writes none. */
export function parseNotation(text: string | number): Notation | string {
  let notation = known.get(text);
  if (notation === undefined) {
    if (known.size === MOST_KNOWN) known.clear();
    notation = read(String(text));
    known.set(text, notation);
  }
  return notation;
}

/** The dice that a rule asked for. */
export function notationOf(text: string | number): Notation {
  const notation = parseNotation(text);
  if (typeof notation === "string") throw new RuleFault(notation.replace(/\.$/, ""));
  return notation;
}

import { LIST_FUNCTIONS } from "../../language/check/lists.ts";
import type { FUNCTIONS } from "../../language/scope.ts";
import type { Word } from "../word.ts";

type Explained = { meaning: string; usage: string };

const NUMBER_FUNCTIONS: Record<(typeof FUNCTIONS)[number], Explained> = {
  min: { meaning: "The lowest of some numbers, or of a list", usage: "min(95, skill)" },
  max: { meaning: "The highest of some numbers, or of a list", usage: "max(0, skill - 5)" },
  abs: { meaning: "A number without its minus sign", usage: "abs(d6 - d6)" },
  sqrt: { meaning: "The square root", usage: "sqrt(hours)" },
  floor: { meaning: "Rounds down", usage: "floor(level / 2)" },
  ceil: { meaning: "Rounds up", usage: "ceil(level / 2)" },
  round: { meaning: "Rounds to the nearest whole number, and halves up", usage: "round(level / 3)" },
};

const CHOOSE: Explained = {
  meaning: "A decision of the player's, with its name and then its options. The first option is the habit",
  usage: 'choose("push", false, true)',
};

const KEYWORDS: Record<string, Explained> = {
  if: { meaning: "Plays its lines only when a condition is true, or picks one of two values", usage: "if roll >= 15:" },
  else: { meaning: "What happens when no condition or row above it holds", usage: "else:" },
  elif: { meaning: "Plays its lines if its condition is true and none above it was", usage: "elif roll >= 10:" },
  repeat: { meaning: "Plays its lines so many times", usage: "repeat 3:" },
  while: { meaning: "Plays its lines again and again, as long as a condition is true", usage: "while d6 == 6:" },
  for: { meaning: "Plays its lines once for each item of a list", usage: "for face in roll:" },
  table: { meaning: "Plays the row that holds a value", usage: "table d20:" },
  break: { meaning: "Leaves the loop at once", usage: "if roll == 1: break" },
  "end step": { meaning: "Skips the rest of this step", usage: "if purse < fee: end step" },
  nothing: { meaning: "A statement that does nothing", usage: "3-18: nothing" },
  say: { meaning: "Adds a line to the diary, with the value of whatever is in braces", usage: 'say "gains {gain}"' },
  and: { meaning: "True when both conditions are", usage: "roll >= 10 and purse >= fee" },
  or: { meaning: "True when either condition is, or both are", usage: "roll == 1 or roll == 20" },
  not: { meaning: "True when a condition is false", usage: "not tired" },
  mod: { meaning: "What is left over after dividing", usage: "t mod 7" },
  in: { meaning: "Whether a list holds a value. After `for`, it names the list to go through", usage: "roll in 3..5" },
  of: { meaning: "So many of one item, in a list", usage: '[3 of "omen", 9 of "calm"]' },
  true: { meaning: "Yes. In arithmetic it counts as 1", usage: "tired = true" },
  false: { meaning: "No. In arithmetic it counts as 0", usage: "tired = false" },
  t: { meaning: "The step's number, from 1. In a goal or a metric, the steps taken", usage: "if t > 10:" },
};

const wordsFor = (ofRules: Word["ofRules"], all: Record<string, Explained>): Word[] =>
  Object.entries(all).map(([name, { meaning, usage }]) => ({
    path: [name],
    meaning: `${meaning}: \`${usage}\``,
    ofRules,
  }));

/** The functions and keywords of rule text. */
export const ruleWords = (): Word[] => [
  ...wordsFor("function", { ...NUMBER_FUNCTIONS, ...LIST_FUNCTIONS, choose: CHOOSE }),
  ...wordsFor("keyword", KEYWORDS),
];

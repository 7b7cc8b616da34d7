import type { Expression, Scalar } from "./syntax/tree.ts";

/** A list's type is its items' with `[]` after it. The items of `[]` are of `any` type, until it is given some. */
export type Type = "number" | "boolean" | "word" | "any" | `${string}[]`;

export type Role =
  /** Read-only, and the same for a whole case. */
  | "setting"
  /** Read-only, and given at each call. */
  | "input"
  /** A field of the state. */
  | "state"
  /** Given at each call, and handed back as the text leaves it. */
  | "variable"
  /** Like a variable, but not given: the text must set it. */
  | "result"
  /** A counted metric. */
  | "count"
  /** A name that the text made up, which lasts for one call. */
  | "own";

/** A name that stands for a value. */
export interface Variable {
  name: string;
  role: Role;
  /** A setting or input of type `dice` holds their notation, and is rolled where it is read. */
  type: Type | "dice";
  /** Its field in the state, the settings or the values; by default its name. */
  key?: string;
  /** The words that it can hold. */
  options?: readonly string[];
  /** Why it cannot be left with this value, if it cannot: "a rung is a whole number from 1 to 6". */
  objection?(value: Scalar): string | undefined;
}

export type Name =
  | Variable
  /** Stands for an expression, which is worked out afresh at each use. It hides a function, unless it `isMetric`. */
  | { name: string; role: "definition"; expression: Expression; parameters?: string[]; isMetric?: boolean }
  /** A variable as one member has it, or as a list over some. They are counted from 0. */
  | { name: string; role: "member"; variable: Variable; members: number | number[] }
  /** Exists, but not here. `reason` is a sentence that follows the name: "is state, which a start cannot read." */
  | { name: string; role: "barred"; reason: string };

/** What some text may use. */
export interface Scope {
  /** They match in any letter case, and an earlier one hides a later one. */
  names: readonly Name[];
  /** What to call the text where it may not roll dice: "`done`". */
  withoutDice?: string;
  /** Whether it may `choose`. */
  decides?: boolean;
}

export const FUNCTIONS = ["min", "max", "abs", "sqrt", "floor", "ceil", "round"] as const;

const KEYWORDS = "if else elif repeat while break end say and or not mod true false choose t setup rules".split(" ");

/** Why a user may not make up this name, if so. */
export function objectionToName(name: string): string | undefined {
  if (!/^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name))
    return "a name starts with a letter, and has only letters, digits and _, as in goodDays.";
  if ([...KEYWORDS, ...FUNCTIONS].includes(name.toLowerCase()))
    return `"${name}" is reserved, as it has a meaning in rule text. Choose another name.`;
  const dice = /^d(\d+|f)((r[or]?|[kd][hl]?|cs|x)\d*)*$/i.test(name);
  return dice ? `"${name}" reads as dice, so it is reserved. Choose another name.` : undefined;
}

export function typeOfValue(value: unknown): Type {
  if (Array.isArray(value)) return `${value.length > 0 ? typeOfValue(value[0]) : "any"}[]`;
  return typeof value === "string" ? "word" : typeof value === "boolean" ? "boolean" : "number";
}

export const isList = (type: string): boolean => type.endsWith("[]");

export const itemType = (type: string): Type => (isList(type) ? type.slice(0, -2) : type) as Type;

/** Whether a value of one type says more of what it is than one of another type does, and otherwise agrees with that. */
export const settles = (type: string, open: string): boolean =>
  open.startsWith("any") && type !== open && type.endsWith(open.slice("any".length));

export const inWords = (type: string): string =>
  isList(type)
    ? "a list"
    : type === "any"
      ? "an item of an empty list"
      : type === "boolean"
        ? "true or false"
        : `a ${type}`;

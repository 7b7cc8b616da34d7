import type { Gathering } from "../compile/lists.ts";
import type { PoolForm } from "../pool.ts";
import { type FUNCTIONS, inWords, isList, itemType, settles, type Type, type Variable } from "../scope.ts";
import { cited, mistake } from "../source.ts";
import { type Comparator, nodesIn, type Operator, type Placed, type Statement, type Value } from "../syntax/tree.ts";

export type Kind =
  | { kind: "literal"; value: Value }
  /** With `member`, it reads that one's value, whoever's turn it is. */
  | { kind: "read"; variable: Variable; member?: number; asFaces?: boolean }
  | { kind: "list" }
  /** An operation or a comparison whose type is a list goes item by item, unless it is `if` or `item`. */
  | { kind: "operation"; operator: Operator | (typeof FUNCTIONS)[number] }
  | { kind: "comparison"; comparators: Comparator[] }
  /** Their total or, `asFaces`, the list of them. For the compiled sampler, one die may be loaded with `chances`. */
  | { kind: "dice"; form: PoolForm; asFaces?: boolean; chances?: number[] }
  /** `card` picks a place in a deck, and `draw` takes an item out of the variable that its part reads. */
  | { kind: "chance" | "card" | "draw" }
  /** Its parts are a count, and what to work out so often. */
  | { kind: "of"; gathering: Gathering }
  /** Its second part reads its first, which is worked out once, as this variable. */
  | { kind: "with"; variable: Variable }
  /** A function of the engine's own, called with the parts. Without a `grain`, it gives a whole number or one of its parts. */
  | { kind: "native"; apply(...parts: never[]): unknown; grain?: number }
  /** Its parts are each option's condition, then its value. */
  | { kind: "choose"; name: string; sees: Variable[] };

/**
 * An expression with its type known, its names found and its definitions spelled out. One that `acts` decides, draws or
 * sets a name, and so must be played as statements.
 */
export type Checked = Placed & Kind & { type: Type; parts: Checked[]; rolls: boolean; acts: boolean };

export type CheckedStatement = Statement<Checked, Variable>;

export function checked({ at, text }: Placed, kind: Kind, type: Type, parts: Checked[] = []): Checked {
  return withParts({ at, text, ...kind, type } as Checked, parts);
}

/** The same node over other parts. */
export function withParts(node: Checked, parts: Checked[]): Checked {
  const { kind } = node;
  const isDice =
    ["dice", "chance", "card", "draw"].includes(kind) || (kind === "read" && node.variable.type === "dice");
  const rolls = isDice || parts.some((part) => part.rolls);
  return { ...node, parts, rolls, acts: ["choose", "draw", "with"].includes(kind) || parts.some((part) => part.acts) };
}

export const isItemwise = (node: Checked): boolean =>
  isList(node.type) &&
  (node.kind === "comparison" || (node.kind === "operation" && !["if", "item"].includes(node.operator)));

/** Whether two expressions differ only in how they are typed. */
export function isAlike(a: Checked, b: Checked): boolean {
  const own = ({ at, text, parts, ...rest }: Checked) => JSON.stringify(rest);
  const [one, other] = [a, b] as (Checked & Partial<{ variable: Variable; apply: unknown }>)[];
  return (
    one.variable === other.variable &&
    one.apply === other.apply &&
    own(a) === own(b) &&
    a.parts.length === b.parts.length &&
    a.parts.every((part, index) => isAlike(part, b.parts[index]))
  );
}

export const variablesIn = (node: Checked): Variable[] =>
  nodesIn(node).flatMap((part) => (part.kind === "read" ? [part.variable] : part.kind === "choose" ? part.sees : []));

/** The value of a literal, or of a list of them. */
export function constantOf(node: Checked): Value | undefined {
  if (node.kind !== "list") return node.kind === "literal" ? node.value : undefined;
  const items = node.parts.map(constantOf);
  return items.includes(undefined) ? undefined : (items as Value[]);
}

/** Why a field of the state holds a word, where a misspelled setting may be the cause. */
export const wordStart = ({ role, type }: Variable): string =>
  role === "state" && type === "word" ? " Its start in `state` names no setting, so it was read as a word." : "";

function adviceFor(node: Checked, type: Type): string {
  if (type === "boolean" && node.type === "boolean[]")
    return ` Write ${cited({ text: `any(${node.text})` })} if one is enough, or ${cited({ text: `all(${node.text})` })} if each must hold. To count them, write ${cited({ text: `count(${node.text})` })}.`;
  if (type === "boolean" && node.type === "number")
    return node.kind === "literal"
      ? " Write each comparison in full, as in `roll == 1 or roll == 2`, or write true or false."
      : ` Compare it with something, as in ${cited({ text: `${node.text} > 0` })}.`;
  if (type === "number" && node.type === "boolean[]")
    return ` To count those that hold, write ${cited({ text: `count(${node.text})` })}.`;
  if (node.type === `${type}[]`)
    return ` Pick one item, as in list[1]${type === "number" ? ", or use sum, max or size" : ""}.`;
  const dice = [node, ...node.parts].find(({ kind }) => kind === "dice");
  if (isList(type) && dice && !isList(dice.type))
    return ` Dice give their total. For the list of their faces, write ${cited({ text: `faces(${dice.text})` })}.`;
  return node.kind === "read" ? wordStart(node.variable) : "";
}

const KINDS: Record<string, string> = { number: "numbers", word: "words", boolean: "true-and-false" };

/** The node as a value of this type. True and false serve as numbers. */
export function asType(node: Checked, type: Type): Checked {
  if (node.type === type || settles(node.type, type)) return node;
  if (settles(type, node.type)) return { ...node, type };
  if (node.type === type.replace("number", "boolean") && !isList(itemType(type)))
    return checked(node, { kind: "operation", operator: "number" }, type, [node]);
  const inFull = (one: Type) => `a list of ${KINDS[itemType(one)] ?? "lists"}`;
  const [given, needed] = [node.type, type].map(isList(type) && isList(node.type) ? inFull : inWords);
  return mistake(
    node,
    `${cited(node)} is ${given}, but ${given === needed ? "one of another kind" : needed} is needed here.${adviceFor(node, type)}`,
  );
}

/** The one type that values of these types can all be. */
export const commonType = (types: Type[]): Type =>
  types.reduce((common, type) =>
    settles(type, common) || common === type.replace("number", "boolean") ? type : common,
  );

/** Values that stand side by side, as one type. */
export function alike(nodes: Checked[]): Checked[] {
  const common = commonType(nodes.map(({ type }) => type));
  return nodes.map((node) => asType(node, common));
}

/** The node as one value of this type, or as a list of those if it is a list. */
export function asItems(node: Checked, type: Type): Checked {
  if (isList(itemType(node.type))) mistake(node, `${cited(node)} is a list of lists. Pick one of them, as in list[1].`);
  return asType(node, isList(node.type) ? `${type}[]` : type);
}

/** Values and lists whose items stand side by side, with those as one type. */
export function alikeItems(nodes: Checked[]): Checked[] {
  const common = commonType(nodes.map(({ type }) => itemType(type)));
  return nodes.map((node) => asItems(node, common));
}

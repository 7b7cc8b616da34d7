import type { PoolForm } from "../pool.ts";
import { type FUNCTIONS, inWords, type Type, type Variable } from "../scope.ts";
import { cited, mistake } from "../source.ts";
import { type Comparator, nodesIn, type Operator, type Placed, type Statement, type Value } from "../syntax/tree.ts";

export type Kind =
  | { kind: "literal"; value: Value }
  /** With `member`, it reads that one's value, whoever's turn it is. */
  | { kind: "read"; variable: Variable; member?: number }
  | { kind: "list" }
  | { kind: "operation"; operator: Operator | (typeof FUNCTIONS)[number] }
  | { kind: "comparison"; comparators: Comparator[] }
  | { kind: "dice"; form: PoolForm }
  /** A function of the engine's own, called with the parts. Without a `grain`, it gives a whole number or one of its parts. */
  | { kind: "native"; apply(...parts: never[]): unknown; grain?: number }
  /** Its parts are each option's condition, then its value. */
  | { kind: "choose"; name: string; sees: Variable[] };

/** An expression with its type known, its names found and its definitions spelled out. */
export type Checked = Placed & Kind & { type: Type; parts: Checked[]; rolls: boolean; decides: boolean };

export type CheckedStatement = Statement<Checked, Variable>;

export function checked({ at, text }: Placed, kind: Kind, type: Type, parts: Checked[] = []): Checked {
  const isDice = kind.kind === "dice" || (kind.kind === "read" && kind.variable.type === "dice");
  const rolls = isDice || parts.some((part) => part.rolls);
  return {
    at,
    text,
    ...kind,
    type,
    parts,
    rolls,
    decides: kind.kind === "choose" || parts.some((part) => part.decides),
  };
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

/** The node as a value of this type. True and false serve as numbers. */
export function asType(node: Checked, type: Type): Checked {
  if (node.type === type) return node;
  if (type === "number" && node.type === "boolean")
    return checked(node, { kind: "operation", operator: "number" }, type, [node]);
  const advice =
    type === "boolean" && node.type === "number"
      ? node.kind === "literal"
        ? " Write each comparison in full, as in `roll == 1 or roll == 2`, or write true or false."
        : ` Compare it with something, as in ${cited({ text: `${node.text} > 0` })}.`
      : node.type === `${type}[]`
        ? " Pick one item, as in list[1]."
        : node.kind === "read"
          ? wordStart(node.variable)
          : "";
  const needed = inWords(type) === inWords(node.type) ? "a list of another kind" : inWords(type);
  return mistake(node, `${cited(node)} is ${inWords(node.type)}, but ${needed} is needed here.${advice}`);
}

/** Values that stand side by side, as one type. */
export function alike(nodes: Checked[]): Checked[] {
  const { type } = nodes[0];
  const common = type === "boolean" && nodes.some((node) => node.type === "number") ? "number" : type;
  return nodes.map((node) => asType(node, common));
}

import { type Checked, checked, type Kind } from "../check/checked.ts";
import { isList, type Type, typeOfValue, type Variable } from "../scope.ts";
import type { Comparator, Placed, Value } from "../syntax/tree.ts";

// Rule text as the compiler reads it: with one case's settings written in, and with every roll and every decision a
// statement of its own.

/** One option of a decision. Neither part rolls dice. */
export interface Offer {
  condition: Checked;
  value: Checked;
}

/** A decision that is left to a policy. */
export interface OpenDecision {
  kind: "choose";
  to: Variable;
  name: string;
  offers: Offer[];
  sees: Variable[];
}

/** A line of the diary that is not the rule's own: an `aside` such as a card that is drawn, or whose `turn` begins. */
export type Manner = "aside" | "turn";

export interface Nest {
  /** A `loop` goes round until it is left, and counts against the limit on rounds. A `walk` is sure to end. */
  kind: "block" | "loop" | "walk";
  label: symbol;
  body: Op[];
}

export type Op = { place: Placed } /** A total of counts is not held to the limit on numbers. */ & (
  | { kind: "set"; to: Variable; value: Checked; isTotal?: boolean }
  /** The only one whose value has dice. They are one chance event. */
  | { kind: "roll"; to: Variable; value: Checked }
  | OpenDecision
  | { kind: "count"; counter: number; value: Checked }
  /** Hands out a measure of the state. */
  | { kind: "measure"; index: Checked; value: Checked }
  | { kind: "say"; when?: Checked; pieces: Checked[]; manner?: Manner }
  | { kind: "if"; condition: Checked; body: Op[] }
  | Nest
  | { kind: "leave"; label: symbol }
);

/** The expressions that an op holds itself. */
export function valuesOf(op: Op): Checked[] {
  if (op.kind === "choose") return op.offers.flatMap(({ condition, value }) => [condition, value]);
  if (op.kind === "measure") return [op.index, op.value];
  return op.kind === "say" ? op.pieces : op.kind === "if" ? [op.condition] : "value" in op ? [op.value] : [];
}

/** The same op with other expressions of its own. A decision and a line of the diary stay as they are. */
export function withValues(op: Op, change: (value: Checked) => Checked): Op {
  if (op.kind === "if") return { ...op, condition: change(op.condition) };
  return "value" in op ? { ...op, value: change(op.value) } : op;
}

/** The same ops with other expressions, all the way down. */
export const rewritten = (ops: Op[], change: (value: Checked) => Checked): Op[] =>
  ops.map((op) => withValues("body" in op ? { ...op, body: rewritten(op.body, change) } : op, change));

/** Some ops, and all beneath them. */
export const opsIn = (ops: Op[]): Op[] => ops.flatMap((op) => ("body" in op ? [op, ...opsIn(op.body)] : [op]));

export const NOWHERE: Placed = { at: "", text: "" };

export const literal = (value: Value, type: Type = typeOfValue(value)): Checked =>
  checked(NOWHERE, { kind: "literal", value }, type);

/** What a variable holds before it is set. */
export const blankOf = (type: string): Value => (isList(type) ? [] : type === "word" ? "" : type !== "boolean" && 0);

export const read = (variable: Variable, member?: number): Checked =>
  checked(NOWHERE, { kind: "read", variable, member }, variable.type as Type);

export const operation = (
  operator: (Kind & { kind: "operation" })["operator"],
  type: Type,
  ...parts: Checked[]
): Checked => checked(NOWHERE, { kind: "operation", operator }, type, parts);

export const negated = (condition: Checked): Checked => operation("not", "boolean", condition);

export const compared = (sign: Comparator, a: Checked, b: Checked): Checked =>
  checked(NOWHERE, { kind: "comparison", comparators: [sign] }, "boolean", [a, b]);

export const equal = (a: Checked, b: Checked): Checked => compared("==", a, b);

export const native = (type: Type, apply: (...parts: never[]) => unknown, ...parts: Checked[]): Checked =>
  checked(NOWHERE, { kind: "native", apply }, type, parts);

export const numeric = (grain: number, apply: (...parts: never[]) => number, ...parts: Checked[]): Checked =>
  checked(NOWHERE, { kind: "native", apply, grain }, "number", parts);

/** A name that the compiler makes up. */
export const scratch = (type: Type): Variable => ({ name: "", role: "own", type });

/** The labels outside some ops that they can leave by. */
export function exitsOf(ops: Op[]): symbol[] {
  const all = opsIn(ops);
  const inner = new Set(all.flatMap((op) => ("label" in op && "body" in op ? [op.label] : [])));
  return [...new Set(all.flatMap((op) => (op.kind === "leave" && !inner.has(op.label) ? [op.label] : [])))];
}

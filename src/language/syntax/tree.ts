import type { Place } from "../../place.ts";
import type { Faces, PoolForm } from "../pool.ts";

// Rule text as plain data.

export type Scalar = number | boolean | string;
export type Value = Scalar | readonly Value[];

export interface Placed {
  at: Place;
  /** As it was written. */
  text: string;
}

export type Comparator = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** `number` is a leading plus. The parts of `if` are its condition and its one or two values; of `item`, a list and a place. */
export type Operator = "+" | "-" | "*" | "/" | "^" | "mod" | "negate" | "number" | "not" | "and" | "or" | "if" | "item";

export type ListOperator = ".." | "of" | "in" | "not in";

export type Expression = Placed & { parts: Expression[] } & (
    | { kind: "literal"; value: Scalar }
    | { kind: "name" | "call"; name: string }
    | { kind: "list" }
    | { kind: "operation"; operator: Operator | ListOperator }
    | { kind: "comparison"; comparators: Comparator[] }
    /** Its parts are the numbers of a `Pool`, in order. */
    | { kind: "dice"; form: PoolForm }
  );

export interface Branch<E, Target> extends Placed {
  /** None for `else`. */
  condition?: E;
  body: Statement<E, Target>[];
}

export interface Row<E, Target> extends Placed {
  /** Words, and ranges of whole numbers. None for `else`. */
  heading?: (string | Faces)[];
  body: Statement<E, Target>[];
}

/** Checking replaces the expressions, and the names that are assigned. */
export type Statement<E = Expression, Target = string> = Placed &
  /** With `places`, it changes one item of a list. */
  (
    | { kind: "assign"; name: Target; places: E[]; operator: "=" | "+=" | "-="; value: E }
    | { kind: "if"; branches: Branch<E, Target>[] }
    | { kind: "repeat" | "while"; value: E; body: Statement<E, Target>[] }
    | { kind: "for"; name: Target; value: E; body: Statement<E, Target>[] }
    | { kind: "table"; value: E; rows: Row<E, Target>[] }
    | { kind: "break" | "end step" | "nothing" }
    | { kind: "say"; pieces: (string | E)[] }
  );

/** A node and all below it, parents first. */
export const nodesIn = <T extends { parts: T[] }>(node: T): T[] => [node, ...node.parts.flatMap(nodesIn)];

/** The expressions that a statement holds itself, and the blocks beneath it. */
export function contentsOf<E, Target>(
  statement: Statement<E, Target>,
): { values: E[]; bodies: Statement<E, Target>[][] } {
  if (statement.kind === "if") {
    const { branches } = statement;
    return { values: branches.flatMap(({ condition }) => condition ?? []), bodies: branches.map(({ body }) => body) };
  }
  if (statement.kind === "table") return { values: [statement.value], bodies: statement.rows.map(({ body }) => body) };
  if (statement.kind === "assign") return { values: [...statement.places, statement.value], bodies: [] };
  if (statement.kind === "say")
    return { values: statement.pieces.filter((piece): piece is E => typeof piece !== "string"), bodies: [] };
  return { values: "value" in statement ? [statement.value] : [], bodies: "body" in statement ? [statement.body] : [] };
}

/** The statements of a block, and of all blocks beneath it. */
export const statementsIn = <E, Target>(block: Statement<E, Target>[]): Statement<E, Target>[] =>
  block.flatMap((statement) => [statement, ...contentsOf(statement).bodies.flatMap(statementsIn)]);

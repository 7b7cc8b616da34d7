import type * as z from "zod";
import { objectionToName } from "../../language/scope.ts";
import { parseBlock, parseExpression, parseItem } from "../../language/syntax/parse.ts";
import type { Expression, Statement } from "../../language/syntax/tree.ts";
import { fold, matching, quoted } from "../../words.ts";
import { type Problems, refuse, unknownName } from "../problems.ts";
import { readValue, validated } from "../schema/read-value.ts";
import { shapeOf } from "../schema/shape.ts";
import { type Entry, entriesOf, isNull, mapping, type Node } from "../syntax/node.ts";

// Reading the parts of a scenario that hold rule text. `path` names the part in a problem.

function entriesIn(node: Node | undefined, path: string, example: string, problems: Problems): Entry[] {
  if (node && node.kind !== "map" && !isNull(node))
    problems.add(node.at, path, `it must be a map, such as ${example}.`);
  const seen = new Map<string, string>();
  return entriesOf(node).filter(({ key, at }) => {
    const twin = seen.get(fold(key));
    seen.set(fold(key), key);
    return twin === undefined || problems.add(at, path, `${quoted(key)} is the same name as ${quoted(twin)}.`);
  });
}

/** The values of a map with fixed keys, by those keys. One that is left empty is absent. */
export function keyed<Schema extends z.ZodObject>(node: Node, schema: Schema, path: string, problems: Problems) {
  const keys = Object.keys(schema.shape);
  const pairs = entriesIn(node, path, `{ ${keys[1]}: … }`, problems).flatMap(({ key, at, value }) => {
    const known = matching(key, keys) ?? problems.add(at, path, unknownName("key", key, keys));
    return known && !isNull(value) ? [[known, value]] : [];
  });
  return Object.fromEntries(pairs) as Partial<Record<keyof Schema["shape"], Node>>;
}

/** What some of those values mean. */
export function valuesOf<Schema extends z.ZodObject>(
  nodes: Record<string, Node | undefined>,
  schema: Schema,
  at: Node["at"],
  path: string,
  problems: Problems,
): Partial<z.output<Schema>> {
  const node = mapping(
    Object.entries(nodes).flatMap(([key, value]) => (value ? [{ key, at: value.at, value }] : [])),
    at,
  );
  const [before, optional] = [problems.added, schema.partial()];
  const read = readValue(node, shapeOf(optional), path.split("."), problems);
  return (
    (problems.added === before && (validated(optional, read, node, path.split("."), problems) as z.output<Schema>)) ||
    {}
  );
}

/** The entries of a map whose keys the user makes up. Unless `anyKey`, they must be names that rule text can use. */
export function declared(
  node: Node | undefined,
  path: string,
  example: string,
  problems: Problems,
  anyKey = false,
): Entry[] {
  return entriesIn(node, path, example, problems).filter(({ key, at }) => {
    const objection = anyKey ? undefined : objectionToName(key);
    return !objection || problems.add(at, `${path}.${key}`, objection);
  });
}

/** An expression. A YAML list is a list of expressions. `known` are names that may hold spaces and the like. */
export function expressionIn(
  node: Node,
  path: string,
  known: readonly string[] = [],
  parse = parseExpression,
): Expression {
  if (node.kind === "scalar") return parse(node, known);
  if (node.kind === "map")
    return refuse(
      node.at,
      path,
      "an expression is needed here, but YAML read a map. If it holds a colon or braces, put it in quotes.",
    );
  const parts = node.items.map((item) => expressionIn(item, path, known, parseItem));
  return { kind: "list", parts, at: node.at, text: `[${parts.map(({ text }) => text).join(", ")}]` };
}

export function blockIn(node: Node, path: string, known: readonly string[] = []): Statement[] {
  if (node.kind === "scalar") return parseBlock(node, known);
  const key = path.replace(/^.*\./, "");
  const cause =
    node.kind === "map"
      ? "a `|` is missing, so these statements were split at a colon"
      : "statements are not a list, and take no dashes";
  return refuse(
    node.at,
    path,
    `${cause}. Write \`${key}: |\` with the statements indented beneath it, or put the one line in quotes.`,
  );
}

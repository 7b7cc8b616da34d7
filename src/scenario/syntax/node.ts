import { isObject, pairsIn } from "../../json.ts";
import type { Source } from "../../language/source.ts";
import { LIMITS } from "../../limits.ts";
import type { Place } from "../../place.ts";
import { refuse } from "../problems.ts";

/** A scenario as a tree, in which every value knows where it was written. */
export type Node = Scalar | List | Mapping;

export interface Scalar extends Source {
  kind: "scalar";
  quoted?: boolean;
  /** Present if it came from a program or a sum, and not from typing. `text` then serves only to show it. */
  value?: number | boolean;
  /** Says that YAML dropped some of what was typed. */
  note?: string;
}

export interface List {
  kind: "list";
  items: Node[];
  at: Place;
}

export interface Mapping {
  kind: "map";
  entries: Entry[];
  at: Place;
}

export interface Entry {
  key: string;
  at: Place;
  value: Node;
  /** It came in through `<<`, so the map's own entries may override it. */
  merged?: boolean;
}

export const isEmpty = (node: Node): boolean => node.kind === "scalar" && !node.quoted && node.text === "";

export const isNull = (node: Node): boolean => node.kind === "scalar" && !node.quoted && /^(null|~|)$/i.test(node.text);

export const entriesOf = (node: Node | undefined): Entry[] => (node?.kind === "map" ? node.entries : []);

export const child = (node: Node | undefined, key: string): Node | undefined =>
  entriesOf(node).find((entry) => entry.key === key)?.value;

/** Entries with their maps opened: `vars: { fee: 5 }` says the same as `vars.fee: 5`. */
export const dotted = (entries: Entry[], prefix = ""): Entry[] =>
  entries.flatMap(({ key, at, value }) =>
    value.kind === "map" ? dotted(value.entries, `${prefix}${key}.`) : { key: prefix + key, at, value },
  );

export const mapping = (entries: Entry[], at: Place): Mapping => ({ kind: "map", entries, at });

/** The tree that holds a value. */
export function nodeOf(value: unknown, at: Place, depth = 0): Node {
  if (depth > LIMITS.nesting) refuse(at, "", `this holds itself, or nests deeper than ${LIMITS.nesting} levels.`);
  if (Array.isArray(value)) return { kind: "list", items: value.map((item) => nodeOf(item, at, depth + 1)), at };
  const scalar: Scalar = { kind: "scalar", text: typeof value === "object" ? "null" : String(value ?? null), at };
  if (typeof value === "boolean" || Number.isFinite(value)) return { ...scalar, value: value as Scalar["value"] };
  if (!isObject(value)) return { ...scalar, quoted: typeof value === "string" };
  return mapping(
    pairsIn(value).map(([key, item]) => ({ key, at, value: nodeOf(item, at, depth + 1) })),
    at,
  );
}

/** The text of every value within a node. */
export const textsIn = (node: Node): string[] =>
  node.kind === "scalar"
    ? [node.text]
    : (node.kind === "list" ? node.items : node.entries.map(({ value }) => value)).flatMap(textsIn);

import { isObject, pairsIn } from "../../json.ts";
import { fold } from "../../words.ts";

/** Keys, and places in lists counted from 1. */
export type Path = string[];

const SEGMENT = /\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^."'][^.]*))\s*(\.|$)/y;

/** The segments of `setup.skills."Lore v1.2".rating`, or undefined if it is no path. */
export function parsePath(text: string): Path | undefined {
  const path: Path = [];
  SEGMENT.lastIndex = 0;
  for (let match = SEGMENT.exec(text); match; match = SEGMENT.exec(text)) {
    const segment = match[1]?.replace(/\\(.)/g, "$1") ?? match[2] ?? match[3].trim();
    if (segment === "") return undefined;
    path.push(segment);
    if (match[4] === "") return path;
  }
  return undefined;
}

export const samePath = (a: Path, b: Path): boolean =>
  a.length === b.length && a.every((segment, index) => fold(segment) === fold(b[index]));

export function formatPath(path: readonly (string | number)[]): string {
  const written = (key: string) => (/[."=]|^['\s]|\s$/.test(key) ? `"${key.replace(/["\\]/g, "\\$&")}"` : key);
  return path.map((segment) => written(String(segment))).join(".");
}

/** A short name for a setting: "modifier", "teacher fee", "Sword plan". */
export function pathLabel(text: string): string {
  const [, ...rest] = parsePath(text) ?? ["", text];
  return rest.slice(rest.some((segment) => /^\d+$/.test(segment)) ? 0 : -2).join(" ");
}

/** The value that a path leads to in settings or plain data. */
export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value: unknown, key) => {
    if (value instanceof Map) return value.get(key);
    if (Array.isArray(value)) return value[Number(key) - 1];
    return isObject(value) && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  }, root);
}

/** The innermost values of settings or plain data, declared or not, with their paths. A list is one unless it `opens`. */
export function leavesIn(value: unknown, opens = (_list: unknown[]) => false, path: Path = []): [Path, unknown][] {
  const isList = Array.isArray(value);
  const pairs = isObject(value) && (!isList || opens(value)) ? pairsIn(value) : [];
  if (pairs.length === 0) return [[path, value]];
  return pairs.flatMap(([key, item]) => leavesIn(item, opens, [...path, isList ? `${Number(key) + 1}` : key]));
}

/** A setting's value in a name or a sentence. */
export function valueLabel(value: unknown): string {
  if (value === null || value === undefined) return "none";
  if (Array.isArray(value)) return `[${value.map(valueLabel).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  return `{ ${pairsIn(value)
    .map(([key, item]) => `${key}: ${valueLabel(item)}`)
    .join(", ")} }`;
}

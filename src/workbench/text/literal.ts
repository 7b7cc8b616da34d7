import { isCollection, isMap, isScalar, isSeq, parseDocument } from "yaml";
import { isNull, type Node } from "../../scenario/syntax/node.ts";
import type { Path } from "../../scenario/syntax/paths.ts";
import { resolved, scalarText } from "./locate.ts";

const PLAIN = /^(?!- |-$)[\p{L}\p{N}$+.(_-][\p{L}\p{N}\p{M} $+*/.()%!<=>_'-]*$/u;
const NUMBERS = /^d?[\d.]+(, +d?[\d.]+)+$/i;

/** A word as YAML, in quotes only if it needs them. */
const wordLiteral = (word: string): string => (PLAIN.test(word) && word === word.trim() ? word : JSON.stringify(word));

/** What was typed into a control, as one YAML value that cannot spill into the text around it. */
export function literal(typed: string): string {
  const text = typed.trim();
  if (NUMBERS.test(text)) return `[${text}]`;
  const { contents, errors } = parseDocument(text);
  const isWhole = errors.length === 0 && contents?.range[0] === 0 && contents.range[1] === text.length;
  const isClosed = isCollection(contents) ? contents.flow : /^["']/.test(text);
  return isWhole && isClosed && !text.includes("\n") ? text : wordLiteral(text);
}

/** A tree as YAML on one line. */
export function nodeLiteral(node: Node): string {
  if (node.kind === "list") return `[${node.items.map(nodeLiteral).join(", ")}]`;
  if (node.kind === "scalar")
    return isNull(node) ? "null" : /^null$/i.test(node.text) ? `"${node.text}"` : wordLiteral(node.text);
  const entries = node.entries.map(({ key, value }) => nestedEntry([key], nodeLiteral(value)));
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

/** A part of a parsed text as YAML on one line, with no aliases, so that it means the same anywhere. */
export function spelledOut(part: unknown): string {
  const node = resolved(part);
  if (isSeq(node)) return `[${node.items.map(spelledOut).join(", ")}]`;
  if (isMap(node))
    return `{ ${node.items.map(({ key, value }) => `${spelledOut(key)}: ${spelledOut(value)}`).join(", ")} }`;
  const text = scalarText(node) ?? "";
  if (isScalar(node) && node.type !== "PLAIN") return JSON.stringify(text);
  return /^~?$/.test(text) ? "null" : wordLiteral(text);
}

/** `a: { b: value }` for the path a.b. */
export const nestedEntry = ([key, ...rest]: Path, value: string): string =>
  `${wordLiteral(key)}: ${rest.length > 0 ? `{ ${nestedEntry(rest, value)} }` : value}`;

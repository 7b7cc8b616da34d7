import type { SyntaxNode } from "@lezer/common";
import { keyPath } from "./key-path.ts";

const PROSE = /^(title|name|summary|meaning|label|unit|finding|seed|system|extends|variant)$/;

/** Text in quotes is a word, unless it has the brackets or commas for which YAML made it need them. */
const QUOTED_EXPRESSION = /^['"](\[|.*\w\()/;

/** Where a node of a YAML tree holds rule text: a block, or a value other than prose. `read` gives a stretch of the text. */
export function ruleStretch(
  node: SyntaxNode,
  read: (from: number, to: number) => string,
): { from: number; to: number } | undefined {
  const { name, from, to, parent } = node;
  const isQuoted = name === "QuotedLiteral" && QUOTED_EXPRESSION.test(read(from, to));
  if (parent?.name === "Key" || !(isQuoted || name === "Literal" || name === "BlockLiteralContent")) return undefined;
  const path = keyPath(node, read);
  if (path.length === 0 || path[0] === "labels" || PROSE.test(path[path.length - 1])) return undefined;
  return isQuoted ? { from: from + 1, to: to - 1 } : { from, to };
}

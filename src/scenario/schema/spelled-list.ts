import { compileExpression } from "../../language/compile.ts";
import { parseExpression } from "../../language/syntax/parse.ts";
import type { Value } from "../../language/syntax/tree.ts";
import type { Node, Scalar } from "../syntax/node.ts";

const nodeFor = (value: Value, at: Node["at"]): Node =>
  typeof value === "object"
    ? { kind: "list", items: value.map((item) => nodeFor(item, at)), at }
    : { kind: "scalar", text: String(value), value: typeof value === "string" ? undefined : value, at };

function itemsOf(source: Scalar): Node {
  const { evaluate } = compileExpression(
    parseExpression(source),
    { names: [], withoutDice: "a list in a setting" },
    "any[]",
  );
  return nodeFor(evaluate({}), source.at);
}

/** A list with its items spelled out, if it is written as rule text writes one: `[3 of "omen", 9 of "calm"]`. Throws a `Mistake`. */
export function spelledList(node: Node): Node {
  if (node.kind === "scalar") return /^\s*(\[|-?\d+\.\.-?\d+\s*$)/.test(node.text) ? itemsOf(node) : node;
  if (node.kind === "map") return node;
  const items = node.items.flatMap((item) => {
    const found =
      item.kind === "scalar" && /^\d+ +of +["'“\d-]/.test(item.text)
        ? itemsOf({ ...item, text: `[${item.text}]` })
        : undefined;
    return found?.kind === "list" ? found.items : [item];
  });
  return { ...node, items };
}

import { parseNotation } from "../../language/notation.ts";
import { quoted } from "../../words.ts";
import { refuse, unknownName } from "../problems.ts";
import { asKind, type Shape } from "../schema/shape.ts";
import type { Node, Scalar } from "../syntax/node.ts";
import { rangeHint } from "../syntax/ranges.ts";
import { booleanOf, isPercentage, numberOf } from "../syntax/scalars.ts";
import { refuseUnclearNumber, workedOut } from "./arithmetic.ts";
import { type Reference, referencesIn, withReplacements } from "./references.ts";

export type Vars = ReadonlyMap<string, Node>;

/**
 * What a `$` means in a value. In `arithmetic` it makes the value an expression, which is worked out. In `rule text` each
 * variable gives way to its value. In `words` it is only a character, unless it comes first.
 */
type Use = "arithmetic" | "rule text" | "words";

export function useOf(shape: Shape): Use {
  if (shape.format === "rule text") return "rule text";
  const isText = asKind(shape, "text") && !["dice", "amount"].includes(asKind(shape, "text")?.format ?? "");
  return isText || shape.kind === "any" || asKind(shape, "list") ? "words" : "arithmetic";
}

const MOST_NESTED = 32;

class Resolver {
  private readonly operands = new Map<string, Node>();
  private readonly within: string[] = [];

  constructor(private readonly vars: Vars) {}

  private variable({ name, text }: Reference, node: Scalar, path: string, use: Use): Node {
    if (name === undefined) refuse(node.at, path, unknownName("variable", text.slice(1).trim(), [...this.vars.keys()]));
    if (this.within.includes(name) || this.within.length > MOST_NESTED)
      refuse(node.at, path, `the variable ${quoted(name)} is defined by itself.`);
    this.within.push(name);
    const value = this.resolved(this.vars.get(name) as Node, `vars.${name}`, use);
    this.within.pop();
    return value;
  }

  /** A variable's value as rule text writes it. */
  private written(value: Node, { text }: Reference, node: Scalar, path: string, takesWords: boolean): string {
    if (value.kind === "map") refuse(node.at, path, `${text} is a map, so it cannot stand in an expression.`);
    if (value.kind === "list") {
      const items = value.items.map((item) => this.resolved(item, path, "arithmetic"));
      return `[${items.map((item) => this.written(item, { text, offset: 0 }, node, path, takesWords)).join(", ")}]`;
    }
    refuseUnclearNumber(value.text, node, path);
    const plain = numberOf(value) ?? booleanOf(value);
    if (plain !== undefined) return Number(plain) < 0 ? `(${plain})` : String(plain);
    if (typeof parseNotation(value.text) !== "string") return `(${value.text})`;
    if (takesWords && !/["“”„\n]/.test(value.text)) return `"${value.text}"`;
    return refuse(node.at, path, `${text} is not a number, so it cannot stand in arithmetic.${rangeHint(value.text)}`);
  }

  resolved(node: Node, path: string, use: Use): Node {
    if (node.kind !== "scalar" || !(use === "words" ? node.text.startsWith("$") : node.text.includes("$"))) return node;
    const references = referencesIn(node.text, [...this.vars.keys()]);
    if (references[0]?.text === node.text.trim()) return this.variable(references[0], node, path, use);
    const takesWords = use === "rule text" || /=|\bif\b/i.test(node.text);
    const replacements = references.map((reference) => {
      const value = this.operands.get(reference.text) ?? this.variable(reference, node, path, "arithmetic");
      this.operands.set(reference.text, value);
      const text = value.kind === "scalar" ? value.text : undefined;
      const by = (reference.inQuotes ? text : undefined) ?? this.written(value, reference, node, path, takesWords);
      return { ...reference, by, isPercentage: isPercentage(text ?? "") };
    });
    return use === "rule text" ? withReplacements(node, replacements) : workedOut(node, replacements, path);
  }
}

/** What `$fee` or `$con * 2` stands for. A node with no variable in it stands for itself. */
export const resolved = (node: Node, vars: Vars, path: string, use: Use = "arithmetic"): Node =>
  node.kind === "scalar" && node.text.includes("$") ? new Resolver(vars).resolved(node, path, use) : node;

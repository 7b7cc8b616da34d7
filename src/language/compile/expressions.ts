import { type Checked, constantOf, variablesIn } from "../check/checked.ts";
import { poolOf } from "../pool.ts";
import { isList, type Variable } from "../scope.ts";
import type { Program } from "./program.ts";
import { poolsOf } from "./runtime.ts";

type Of<K> = Checked & { kind: K };

const CALLS: Record<string, string> = { "+": "add", "*": "multiply", "/": "divide" };

const OPERATIONS: Record<string, (...parts: string[]) => string> = {
  negate: (a) => `(0 - ${a})`,
  number: (a) => `(+${a})`,
  not: (a) => `(!${a})`,
  and: (a, b) => `(${a} && ${b})`,
  or: (a, b) => `(${a} || ${b})`,
  if: (condition, a, b) => `(${condition} ? ${a} : ${b})`,
};

/** Writes expressions as JavaScript. */
export class ExpressionWriter {
  constructor(
    private readonly program: Program,
    /** Whether the dice may take every path, so that an expression should fork once, on its result. */
    private readonly merging: boolean,
    private readonly read: (variable: Variable) => string,
  ) {}

  write(node: Checked): string {
    const isOneEvent = node.kind === "read" || (node.kind === "dice" && !node.parts.some(({ rolls }) => rolls));
    if (!this.merging || !node.rolls || node.decides || isOneEvent || isList(node.type)) return this.inline(node);
    const inputs = [...new Set(variablesIn(node))].filter(({ role }) => role !== "setting");
    const inner = new ExpressionWriter(this.program, true, (variable) =>
      inputs.includes(variable) ? `inputs[${inputs.indexOf(variable)}]` : this.read(variable),
    );
    const random = this.program.declared(`(dice, inputs) => ${inner.inline(node)}`);
    return `dice.result(${random}, [${inputs.map(this.read)}])`;
  }

  /** Where several parts roll, each is merged on its own, so that their ways are not all multiplied out. */
  private parts({ parts, decides }: Checked): string[] {
    const apart = decides || parts.filter(({ rolls }) => rolls).length > 1;
    return parts.map((part) => (apart ? this.write(part) : this.inline(part)));
  }

  private inline(node: Checked): string {
    const value = constantOf(node);
    if (value !== undefined) return this.program.literal(value);
    switch (node.kind) {
      case "read":
        return node.rolls ? `dice.sum(${this.read(node.variable)})` : this.read(node.variable);
      case "operation":
        return this.operation(node);
      case "comparison":
        return this.comparison(node);
      case "dice":
        return this.dice(node);
      case "choose":
        return this.decision(node);
      default:
        return `[${this.parts(node)}]`;
    }
  }

  private operation(node: Of<"operation">): string {
    const [list, index] = node.parts;
    if (node.operator === "item" && list.kind === "list" && (list.rolls || list.decides)) {
      // Only the item that is picked rolls its dice.
      const items = list.parts.map((item) => `() => ${this.write(item)}`);
      return `item([${items}], ${this.write(index)})()`;
    }
    const parts = this.parts(node);
    if (node.operator === "-") return `add(${parts[0]}, ${OPERATIONS.negate(parts[1])})`;
    return OPERATIONS[node.operator]?.(...parts) ?? `${CALLS[node.operator] ?? node.operator}(${parts})`;
  }

  private comparison(node: Of<"comparison">): string {
    const parts = this.parts(node);
    const test = (index: number, a: string, b: string) => {
      const sign = node.comparators[index];
      if (node.parts[0].type === "word") return `(${sign === "!=" ? "!" : ""}sameWord(${a}, ${b}))`;
      return `(order(${a}, ${b}) ${sign} 0)`;
    };
    /** In a chain, a value between two signs is worked out once. */
    const from = (index: number, left: string): string => {
      if (index === parts.length - 2) return test(index, left, parts[index + 1]);
      const [a, b] = [this.program.name(), this.program.name()];
      return `((${a}, ${b}) => ${test(index, a, b)} && ${from(index + 1, b)})(${left}, ${parts[index + 1]})`;
    };
    return from(0, parts[0]);
  }

  private dice(node: Of<"dice">): string {
    const numbers = node.parts.map(constantOf);
    if (!numbers.includes(undefined))
      return `dice.pool(${this.program.constant(poolOf(node.form, numbers as number[]))})`;
    return `dice.pool(${this.program.constant(poolsOf(node.form))}(${this.parts(node)}))`;
  }

  private decision(node: Of<"choose">): string {
    const { program } = this;
    const parts = this.parts(node);
    const options = parts.flatMap((part, index) => (index % 2 ? [`${parts[index - 1]} ? ${part} : undefined`] : []));
    const name = program.bound(node, ({ owner }) => (owner === undefined ? node.name : `${owner}.${node.name}`));
    const sees = node.sees.map((variable) => `[${program.constant(variable.name)}]: ${this.read(variable)}`);
    return `turn.choose(${name}, offered([${options}]), { ${sees} })`;
  }
}

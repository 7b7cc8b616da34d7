import { type Checked, constantOf, variablesIn } from "../check/checked.ts";
import { poolIfAny } from "../pool.ts";
import type { Variable } from "../scope.ts";
import type { Code } from "./code.ts";
import { grainOf } from "./grains.ts";
import { poolsOf } from "./runtime.ts";

type Of<K> = Checked & { kind: K };

/** What expressions are written for. */
export interface Surroundings {
  read(variable: Variable, member?: number): string;
  grain(variable: Variable): number;
  /** Whether two words that can meet may differ only in how they are typed. */
  hasTwinWords: boolean;
  /** Code for the total of a pool, from the code of its numbers. By default, `dice` rolls it. */
  total?(dice: Of<"dice">, numbers: string[]): string;
}

type Form = (...parts: string[]) => string;

const ON_PAPER: Record<string, Form> = {
  "+": (a, b) => `add(${a}, ${b})`,
  "-": (a, b) => `add(${a}, 0 - ${b})`,
  "*": (a, b) => `multiply(${a}, ${b})`,
  "/": (a, b) => `divide(${a}, ${b})`,
  negate: (a) => `(0 - ${a})`,
  number: (a) => `(+${a})`,
  not: (a) => `(!${a})`,
  and: (a, b) => `(${a} && ${b})`,
  or: (a, b) => `(${a} || ${b})`,
  if: (condition, a, b) => `(${condition} ? ${a} : ${b})`,
  min: (a, b) => `Math.min(${a}, ${b})`,
  max: (a, b) => `Math.max(${a}, ${b})`,
  abs: (a) => `Math.abs(${a})`,
};

/** The same on numbers that have a grain. A product is held to the limit on numbers at once, and a sum where it is kept. */
const EXACT: Record<string, Form> = {
  "+": (a, b) => `(${a} + ${b})`,
  "-": (a, b) => `(${a} - ${b})`,
  "*": (a, b) => `(${a} * ${b})`,
  "/": (a, b) => `(${a} / ${b})`,
  floor: (a) => `Math.floor(${a})`,
  ceil: (a) => `(Math.ceil(${a}) + 0)`,
};

/** Code for the pool that some dice are, from the code of their numbers. */
export function poolCode(code: Code, { form, parts }: Of<"dice">, numbers: string[]): string {
  const known = parts.map(constantOf);
  const pool = known.includes(undefined) ? undefined : poolIfAny(form, known as number[]);
  return pool ? code.constant(pool) : `${code.constant(poolsOf(form))}(${numbers})`;
}

/** Writes expressions as JavaScript. */
export class ExpressionWriter {
  constructor(
    private readonly code: Code,
    private readonly around: Surroundings,
    /** Whether the dice take every path, so that parts which roll should each fork once, on their result. */
    private readonly merging = false,
  ) {}

  grain(node: Checked): number {
    return grainOf(node, this.around.grain);
  }

  /** Code for the arguments of `dice.result`: an expression as a function of its variables, and those. */
  event(node: Checked): string {
    const { code, around } = this;
    const inputs = [...new Set(variablesIn(node))];
    const read = (variable: Variable) => `inputs[${inputs.indexOf(variable)}]`;
    const inner = new ExpressionWriter(code, { ...around, read }, true);
    const random = code.declared(code.arrow("dice, inputs", () => `return ${inner.write(node)};`));
    return `${random}, [${inputs.map((input) => around.read(input))}]`;
  }

  private parts({ parts }: Checked): string[] {
    const apart = this.merging && parts.filter(({ rolls }) => rolls).length > 1;
    return parts.map((part) =>
      apart && part.rolls && part.kind !== "dice" ? `dice.result(${this.event(part)})` : this.write(part),
    );
  }

  write(node: Checked): string {
    const { code, around } = this;
    const value = constantOf(node);
    if (value !== undefined) return code.constant(value);
    switch (node.kind) {
      case "read":
        return around.read(node.variable, node.member);
      case "operation":
        return this.operation(node);
      case "comparison":
        return this.comparison(node);
      case "native":
        return `${code.constant(node.apply)}(${this.parts(node)})`;
      case "dice": {
        const numbers = this.parts(node);
        return around.total?.(node, numbers) ?? `dice.pool(${poolCode(code, node, numbers)})`;
      }
      default:
        return `[${this.parts(node)}]`;
    }
  }

  /** Code that holds a number to the limit. For the small whole numbers that most are, V8 leaves nothing of it. */
  bounded(number: string): string {
    const held = this.code.temporary();
    return `(((${held} = ${number}) | 0) === ${held} ? ${held} : bounded(${held}))`;
  }

  private item([list, index]: Checked[]): string {
    const [at, held] = [this.code.temporary(), this.code.temporary()];
    if (list.kind === "list" && list.rolls) {
      // Only the item that is picked rolls its dice.
      const cases = list.parts.map((item, place) => `${at} === ${place} ? ${this.write(item)} : `);
      return `(${at} = place(${this.write(index)}, ${cases.length}), ${cases.join("")}0)`;
    }
    return `((${held} = ${this.write(list)})[(${at} = ${this.write(index)}) - 1] ?? place(${at}, ${held}.length))`;
  }

  private operation(node: Of<"operation">): string {
    const { operator, parts } = node;
    if (operator === "item") return this.item(parts);
    const [first] = parts;
    const isQuotient = operator === "floor" && first.kind === "operation" && first.operator === "/";
    if (isQuotient && Number(constantOf(first.parts[1])) > 0 && first.parts.every((part) => this.grain(part) === 0)) {
      const [top, bottom] = this.parts(first);
      const held = this.code.temporary();
      return `(((${held} = ${top}) | 0) === ${held} && ${held} >= 0 ? (${held} / ${bottom}) | 0 : Math.floor(${held} / ${bottom}))`;
    }
    const written = this.parts(node);
    const isExact =
      operator in EXACT && this.grain(operator === "floor" || operator === "ceil" ? first : node) < Infinity;
    const grows = operator === "*" || (operator === "/" && Math.abs(Number(constantOf(parts[1]))) < 1);
    if (isExact && grows) return this.bounded(EXACT[operator](...written));
    return (isExact ? EXACT : ON_PAPER)[operator]?.(...written) ?? `${operator}(${written})`;
  }

  private comparison(node: Of<"comparison">): string {
    const parts = this.parts(node);
    const isWord = node.parts[0].type === "word";
    const isPlain = isWord ? !this.around.hasTwinWords : node.parts.every((part) => this.grain(part) < Infinity);
    let left = parts[0];
    const tests = node.comparators.map((sign, index) => {
      // In a chain, a value between two signs is worked out once.
      const held = index + 2 < parts.length ? this.code.temporary() : undefined;
      const [a, b] = [left, held ? `(${held} = ${parts[index + 1]})` : parts[index + 1]];
      left = held ?? "";
      if (isPlain) return `${a} ${sign.replace(/[!=]=/, "$&=")} ${b}`;
      return isWord ? `${sign === "!=" ? "!" : ""}sameWord(${a}, ${b})` : `order(${a}, ${b}) ${sign} 0`;
    });
    return `(${tests.join(" && ")})`;
  }
}

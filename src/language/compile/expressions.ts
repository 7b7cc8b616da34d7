import { type Checked, constantOf, isItemwise, withParts } from "../check/checked.ts";
import { poolIfAny } from "../pool.ts";
import { isList, itemType, type Variable } from "../scope.ts";
import { nodesIn } from "../syntax/tree.ts";
import { Code } from "./code.ts";
import { grainOf } from "./grains.ts";
import { read, scratch } from "./ops.ts";
import { poolsOf, type Random } from "./runtime.ts";

type Of<K> = Checked & { kind: K };

/** What expressions are written for. */
export interface Surroundings {
  read(variable: Variable, member?: number): string;
  grain(variable: Variable): number;
  /** Whether two words that can meet may differ only in how they are typed. */
  hasTwinWords: boolean;
  /** Code for the total of a pool, from the code of its numbers. By default, `dice` rolls it. */
  total?(dice: Of<"dice">, numbers: string[]): string;
  /** Code for a place in a deck, from the deck's code. By default, `dice` picks it. */
  card?(card: Checked, deck: string): string;
  /** Code for the result of an expression over rolled lists, from the code of its `Random` and its inputs. */
  drawn?(random: string, inputs: string[]): string;
}

/** The reads in an expression, each once. */
export function inputsOf(node: Checked): Of<"read">[] {
  const reads = nodesIn(node).filter((part) => part.kind === "read");
  return reads.filter((read, index) => placeAmong(reads, read.variable, read.member) === index);
}

const placeAmong = (reads: Of<"read">[], variable: Variable, member?: number) =>
  reads.findIndex((read) => read.variable === variable && read.member === member);

/** Whether it rolls a list, or is the first single value that is made of one. */
export function isOfRolledList(node: Checked): boolean {
  const isRolled = (list: Checked) => list.kind === "of" || (list.kind === "dice" && list.asFaces === true);
  const isLazy = node.kind === "operation" && node.operator === "item" && node.parts[0].kind === "list";
  const lists = [node, ...node.parts].filter((part) => part.rolls && (isList(part.type) || part.kind === "of"));
  return !isLazy && lists.some((list) => nodesIn(list).some((part) => part.rolls && isRolled(part)));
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
  "^": (a, b) => `power(${a}, ${b})`,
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

  /** Code for an expression as a `Random` of these inputs. */
  random(node: Checked, inputs: Of<"read">[], isMerging: boolean): string {
    const { code } = this;
    const { grain, hasTwinWords } = this.around;
    const read = (variable: Variable, member?: number) => `inputs[${placeAmong(inputs, variable, member)}]`;
    const inner = new ExpressionWriter(code, { read, grain, hasTwinWords }, isMerging);
    return code.declared(code.arrow("dice, inputs", () => `return ${inner.write(node)};`));
  }

  /** Code for the arguments of `dice.result`: an expression as a function of its variables, and those. */
  event(node: Checked): string {
    const inputs = inputsOf(node);
    return `${this.random(node, inputs, true)}, [${inputs.map((input) => this.write(input))}]`;
  }

  private parts({ parts }: Checked): string[] {
    const several = parts.filter(({ rolls }) => rolls).length > 1;
    const isEvent = (part: Checked) =>
      part.rolls && part.kind !== "dice" && (several || (!isList(part.type) && isOfRolledList(part)));
    return parts.map((part) => (this.merging && isEvent(part) ? `dice.result(${this.event(part)})` : this.write(part)));
  }

  write(node: Checked): string {
    const { code, around } = this;
    const value = constantOf(node);
    if (value !== undefined) return code.constant(value);
    if (around.drawn && node.rolls && isOfRolledList(node)) {
      const inputs = inputsOf(node);
      if (!inputs.some(({ type }) => isList(type)))
        return around.drawn(
          this.random(node, inputs, false),
          inputs.map((input) => this.write(input)),
        );
    }
    if (isItemwise(node)) return this.itemwise(node);
    switch (node.kind) {
      case "chance": {
        const [times, all] = this.parts(node);
        return `dice.odds(${times}, outOf(${all}))`;
      }
      case "card":
        return around.card?.(node, this.write(node.parts[0])) ?? `dice.card(${this.parts(node)})`;
      case "of":
        return this.repetition(node);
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
        if (node.asFaces) return `dice.facesOf(${poolCode(code, node, numbers)})`;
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

  private repetition({ parts: [count, item], gathering }: Of<"of">): string {
    const { code } = this;
    const inputs = inputsOf(item);
    const isMerging = this.merging && item.rolls;
    const all = code.declared(
      `repeated(${this.random(item, inputs, isMerging)}, ${code.constant(gathering)}, ${isMerging})`,
    );
    const given = `[${[...inputs, count].map((input) => this.write(input))}]`;
    return isMerging ? `dice.result(${all}, ${given})` : `${all}(${item.rolls ? "dice" : "null"}, ${given})`;
  }

  private itemwise(node: Checked): string {
    const { code, around } = this;
    const names = node.parts.map(() => code.name());
    const items = node.parts.map(({ type }) => scratch(itemType(type)));
    const lists = names.filter((_, index) => isList(node.parts[index].type));
    const inner = new ExpressionWriter(code, {
      hasTwinWords: around.hasTwinWords,
      grain: (item) => this.grain(node.parts[items.indexOf(item)]),
      read: (item) => names[items.indexOf(item)] + (lists.includes(names[items.indexOf(item)]) ? "[index]" : ""),
    });
    const parts = node.parts.map((part, index) =>
      part.kind === "literal" && !isList(part.type) ? part : read(items[index]),
    );
    const one = withParts({ ...node, type: itemType(node.type) }, parts);
    const each = code.arrow(
      names.join(),
      () => `const length = ${lists.length > 1 ? `sameLength([${lists}])` : `${lists[0]}.length`}, items = [];
        for (let index = 0; index < length; index++) items.push(${one.type === "number" ? inner.bounded(inner.write(one)) : inner.write(one)});
        return items;`,
    );
    return `${code.declared(each)}(${this.parts(node)})`;
  }

  private item(node: Checked): string {
    const [list, index] = node.parts;
    const [at, held] = [this.code.temporary(), this.code.temporary()];
    if (list.kind === "list" && list.rolls) {
      // Only the item that is picked rolls its dice.
      const cases = list.parts.map((item, place) => `${at} === ${place} ? ${this.write(item)} : `);
      return `(${at} = place(${this.write(index)}, ${cases.length}), ${cases.join("")}0)`;
    }
    const [items, which] = this.parts(node);
    return `((${held} = ${items})[(${at} = ${which}) - 1] ?? place(${at}, ${held}.length))`;
  }

  private operation(node: Of<"operation">): string {
    const { operator, parts } = node;
    if (operator === "item") return this.item(node);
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

/** An expression as a function of these inputs, whose numbers may be any. */
export function randomOf(node: Checked, inputs: Of<"read">[], isMerging: boolean): Random {
  const code = new Code();
  const writer = new ExpressionWriter(code, { read: () => "", grain: () => Infinity, hasTwinWords: true });
  return code.run(writer.random(node, inputs, isMerging));
}

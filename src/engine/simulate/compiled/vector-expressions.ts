import { type Checked, constantOf, variablesIn } from "../../../language/check/checked.ts";
import { grainOf, grainOfValue } from "../../../language/compile/grains.ts";
import { isList, type Variable } from "../../../language/scope.ts";
import type { Comparator, Value } from "../../../language/syntax/tree.ts";
import { CELLS, ROWS } from "./pool-draws.ts";
import type { Stretch, Workshop } from "./stretch.ts";

// Four lanes are worked out at once as short floats, which are exact while a number has few binary digits. A lane where
// that or anything else is in doubt is marked, and left to the scalar kernel.

/** A local of a WebAssembly function. A condition is all ones where it holds; anything else is at most `bound` in size. */
export interface Vector {
  code: string;
  bound: number;
}

/** A number is exact up to `most` times its last binary place. One that may be more is checked against `checked`. */
const SIZE = { most: 1 << 22, checked: 1 << 20 };
/** Adding this leaves a whole number in a float's low bits. */
export const BIAS = { float: 12_582_912, bits: 0x4b400000 };
export const FOUR = [0, 1, 2, 3];
const SIGNS: Record<Comparator, string> = { "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge" };

type Of<K> = Checked & { kind: K };

/** How many of a number's last binary place make 1. */
const unitsOf = (grain: number) => (grain === Infinity ? grain : 1 << grain);
const isWhole = (node: Checked, shop: Workshop) => grainOf(node, shop.grain) === 0;
const isQuotient = (node: Checked, shop: Workshop) =>
  node.kind === "operation" && node.operator === "/" && node.parts.every((part) => isWhole(part, shop));
const fitsExactly = (value: Value) =>
  typeof value !== "object" &&
  (typeof value !== "number" || Math.abs(value) * unitsOf(grainOfValue(value)) <= SIZE.checked || value === 0);

/** Whether vectors can work an expression out. A function of the engine's own may stand where it is seldom reached. */
export function fitsVectors(node: Checked, shop: Workshop, isSeldom = false): boolean {
  const fit = (parts: Checked[]) => parts.every((part) => fitsVectors(part, shop));
  const { parts } = node;
  if (isList(node.type) || grainOf(node, shop.grain) === Infinity) return false;
  switch (node.kind) {
    case "literal":
      return fitsExactly(node.value);
    case "read":
      return true;
    case "native":
      return isSeldom;
    case "dice": {
      const { die, table } = shop.draws.of(node);
      return fit(parts) && parts.every((part) => isWhole(part, shop)) && (die ?? table) !== undefined;
    }
    case "comparison":
      return fit(parts) && !(parts[0].type === "word" && shop.hasTwinWords);
    case "operation":
      break;
    default:
      return false;
  }
  const [first, second] = parts;
  if (node.operator === "item") {
    const items = constantOf(first) as Value[] | undefined;
    const fitsList = items ? items.every(fitsExactly) : first.kind === "list" && fit(first.parts);
    return fitsList && fit([second]) && isWhole(second, shop);
  }
  if (node.operator === "if") return fit([first]) && parts.slice(1).every((part) => fitsVectors(part, shop, true));
  if (node.operator === "floor" || node.operator === "ceil") return fit(isQuotient(first, shop) ? first.parts : parts);
  return fit(parts) && (node.operator !== "mod" || parts.every((part) => isWhole(part, shop)));
}

/** Writes expressions that fit vectors as WebAssembly text. `$at` is the first of the four places, and `$doubt` the mark. */
export abstract class VectorExpressions {
  protected readonly before: string[] = [];
  protected lines: string[] = [];
  protected locals = 0;
  /** The lanes for which the code in hand is meant, if not all. */
  protected active?: string;
  private readonly constants = new Map<number, string>();

  constructor(
    protected readonly stretch: Stretch,
    protected readonly shop: Workshop,
  ) {}

  protected abstract read(variable: Variable, member?: number): Vector;

  /** Keeps the result of an instruction. */
  protected made(instruction: string, ...operands: string[]): string {
    const name = `$v${this.locals++}`;
    this.lines.push(`(local.set ${name} (${instruction} ${operands.join(" ")}))`);
    return `(local.get ${name})`;
  }

  /** Runs `write` with its lines going before the loop. */
  protected hoisted<T>(write: () => T): T {
    const { lines, active } = this;
    [this.lines, this.active] = [this.before, undefined];
    const written = write();
    [this.lines, this.active] = [lines, active];
    return written;
  }

  /** A word of memory that does not change in the loop, in every lane. */
  protected splat(address: number): string {
    return this.hoisted(() => this.made("v128.load32_splat", `(i32.const ${address})`));
  }

  /** Numbers are read from memory, so that the cases of a sweep mostly have the same code, which V8 compiles once. */
  protected word(bits: number): string {
    if (!this.constants.has(bits)) {
      const { machine } = this.shop.board;
      const address = machine.claim(4, 4);
      machine.words[address / 4] = bits;
      this.constants.set(bits, this.splat(address));
    }
    return this.constants.get(bits) as string;
  }

  protected constant(number: number): string {
    return this.word(new Int32Array(Float32Array.of(number).buffer)[0]);
  }

  protected doubt(where: string): void {
    const mine = this.active ? `(v128.and ${where} ${this.active})` : where;
    this.lines.push(`(local.set $doubt (v128.or (local.get $doubt) ${mine}))`);
  }

  protected exact(code: string, bound: number, grain: number): Vector {
    if (bound * unitsOf(grain) <= SIZE.most) return { code, bound };
    // As words, sizes keep their order, and NaN is the largest.
    const most = SIZE.checked / unitsOf(grain);
    this.doubt(`(i32x4.gt_s (v128.and ${code} ${this.word(0x7fffffff)}) ${this.constant(most)})`);
    return { code, bound: most };
  }

  protected where<T>(condition: string, write: () => T): T {
    const { active } = this;
    this.active = active ? this.made("v128.and", active, condition) : condition;
    const written = write();
    this.active = active;
    return written;
  }

  protected select(condition: string, yes: Vector, no: Vector): Vector {
    return { code: this.made("v128.bitselect", yes.code, no.code, condition), bound: Math.max(yes.bound, no.bound) };
  }

  /** Whole numbers less `least`, as words. `least` is one that has `BIAS.bits` added. */
  protected counted({ code }: Vector, least: string): string {
    return this.made("i32x4.sub", `(f32x4.add ${code} ${this.constant(BIAS.float)})`, least);
  }

  /** The same, with those that are not from 0 to `count` less 1 in doubt, and brought within that. */
  private placeOf(value: Vector, least: number, count: number): string {
    const given = this.counted(value, this.word(BIAS.bits + least));
    const place = this.made("i32x4.min_u", given, this.word(count - 1));
    this.doubt(`(i32x4.ne ${place} ${given})`);
    return place;
  }

  protected gathered(offset: number, [first, ...others]: string[]): string {
    return others.reduce(
      (vector, address, lane) => this.made(`v128.load32_lane offset=${offset} ${lane + 1}`, address, vector),
      `(v128.load32_zero offset=${offset} ${first})`,
    );
  }

  private lookedUp(table: number, places: string): string {
    const offsets = this.made("i32x4.shl", places, "(i32.const 2)");
    return this.gathered(
      table,
      FOUR.map((lane) => `(i32x4.extract_lane ${lane} ${offsets})`),
    );
  }

  protected value(node: Checked): Vector {
    const isUniform = (variable: Variable) => this.shop.board.uniform.includes(variable);
    if (this.lines === this.before || node.parts.length === 0 || node.rolls || !variablesIn(node).every(isUniform))
      return this.anyOf(node);
    const [value, doubt] = this.hoisted(() => {
      this.lines.push(`(local.set $doubt ${this.word(0)})`);
      return [this.anyOf(node), this.made("local.get", "$doubt")] as const;
    });
    this.doubt(doubt);
    return value;
  }

  private anyOf(node: Checked): Vector {
    switch (node.kind) {
      case "literal": {
        const number = this.shop.board.numberOf(node.value);
        return { code: node.type === "boolean" ? this.word(-number) : this.constant(number), bound: Math.abs(number) };
      }
      case "read":
        return this.read(node.variable, node.member);
      case "dice":
        return this.dice(node);
      case "comparison": {
        const parts = node.parts.map((part) => this.value(part).code);
        const tests = node.comparators.map((sign, index) =>
          this.made(
            `${node.parts[0].type === "boolean" ? "i32x4" : "f32x4"}.${SIGNS[sign]}`,
            parts[index],
            parts[index + 1],
          ),
        );
        return { code: tests.reduce((all, test) => this.made("v128.and", all, test)), bound: 1 };
      }
      case "operation":
        return this.operation(node);
      default:
        this.doubt(this.word(-1));
        return { code: this.constant(0), bound: 0 };
    }
  }

  private dice(node: Of<"dice">): Vector {
    const { die, table, open } = this.shop.draws.of(node);
    const noise = `(v128.load16x4_u offset=${this.stretch.noiseOf(node)} (i32.shl (local.get $at) (i32.const 1)))`;
    if (die) {
      const product = this.made("i32x4.mul", noise, this.word(die.sides));
      if (die.unfair > 0)
        this.doubt(`(i32x4.gt_s ${this.word(die.unfair)} (v128.and ${product} ${this.word(0xffff)}))`);
      const below = `(f32x4.convert_i32x4_s (i32x4.shr_u ${product} (i32.const 16)))`;
      return { code: this.made("f32x4.add", below, this.constant(1)), bound: die.sides };
    }
    const { address, cells, bound } = table as NonNullable<typeof table>;
    let cell = this.made("v128.and", noise, this.word(cells - 1));
    for (const place of open) {
      const row = this.placeOf(this.value(node.parts[place]), 0, ROWS);
      cell = this.made("v128.or", cell, `(i32x4.shl ${row} (i32.const ${31 - Math.clz32(CELLS.ofRow)}))`);
    }
    const total = this.lookedUp(address, cell);
    if (open.length === 0) this.doubt(`(f32x4.ne ${total} ${total})`);
    return this.exact(total, bound, 0);
  }

  private item({ parts: [list, index], type }: Checked): Vector {
    const [items, which] = [constantOf(list) as Value[] | undefined, this.value(index)];
    const place = this.placeOf(which, 1, (items ?? list.parts).length);
    if (!items)
      return list.parts.reduce(
        (earlier, part, at) => {
          const isIt = this.made("i32x4.eq", place, this.word(at));
          return this.select(
            isIt,
            this.where(isIt, () => this.value(part)),
            earlier,
          );
        },
        { code: this.constant(0), bound: 0 },
      );
    const numbers = items.map(this.shop.board.numberOf);
    const item = this.lookedUp(this.shop.board.table(numbers), place);
    const bound = numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0);
    return { code: type === "boolean" ? this.made("f32x4.ne", item, this.constant(0)) : item, bound };
  }

  /** The quotient of small whole numbers errs by less than its distance from a whole number that it is not. */
  private quotient(rounding: string, top: Vector, bottom: Vector, divisor: Checked): Vector {
    if (!constantOf(divisor)) this.doubt(`(f32x4.eq ${bottom.code} ${this.constant(0)})`);
    return { code: this.made(`f32x4.${rounding}`, `(f32x4.div ${top.code} ${bottom.code})`), bound: top.bound };
  }

  private operation(node: Of<"operation">): Vector {
    const { operator, parts } = node;
    const grain = grainOf(node, this.shop.grain);
    if (operator === "item") return this.item(node);
    if ((operator === "floor" || operator === "ceil") && isQuotient(parts[0], this.shop)) {
      const [top, bottom] = parts[0].parts;
      return this.quotient(operator, this.value(top), this.value(bottom), bottom);
    }
    const a = this.value(parts[0]);
    const not = () => this.made("v128.not", a.code);
    const second = () => this.value(parts[1]);
    const same = (code: string): Vector => ({ code, bound: a.bound });
    switch (operator) {
      case "if":
        return this.select(
          a.code,
          this.where(a.code, second),
          this.where(not(), () => this.value(parts[2])),
        );
      case "and":
      case "or":
        return same(
          this.made(`v128.${operator}`, a.code, this.where(operator === "and" ? a.code : not(), second).code),
        );
      case "not":
        return same(not());
      case "number":
        return parts[0].type === "boolean" ? { code: this.made("v128.and", a.code, this.constant(1)), bound: 1 } : a;
      case "negate":
        return same(this.made("f32x4.sub", this.constant(0), a.code));
      case "abs":
        return same(this.made("f32x4.abs", a.code));
      case "floor":
      case "ceil":
        return { code: this.made(`f32x4.${operator}`, a.code), bound: Math.ceil(a.bound) };
      case "round": {
        const raised = this.made("f32x4.add", a.code, this.constant(0.5));
        const { code, bound } = this.exact(raised, a.bound + 0.5, Math.max(1, grainOf(parts[0], this.shop.grain)));
        return { code: this.made("f32x4.floor", code), bound: Math.ceil(bound) };
      }
    }
    const b = second();
    const applied = (instruction: string, bound: number) =>
      this.exact(this.made(`f32x4.${instruction}`, a.code, b.code), bound, grain);
    if (operator === "+" || operator === "-") return applied(operator === "+" ? "add" : "sub", a.bound + b.bound);
    if (operator === "*") return applied("mul", a.bound * b.bound);
    if (operator === "/") return applied("div", a.bound / b.bound);
    if (operator !== "mod") return applied(`p${operator}`, Math.max(a.bound, b.bound));
    const times = this.quotient("floor", a, b, parts[1]);
    return { code: this.made("f32x4.sub", a.code, `(f32x4.mul ${times.code} ${b.code})`), bound: b.bound };
  }
}

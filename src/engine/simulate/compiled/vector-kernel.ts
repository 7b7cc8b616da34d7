import { constantOf } from "../../../language/check/checked.ts";
import { grainOf } from "../../../language/compile/grains.ts";
import { exitsOf, type Op, opsIn, valuesOf } from "../../../language/compile/ops.ts";
import type { Variable } from "../../../language/scope.ts";
import { COLUMN, ITEMS, LANES, type LaneSet } from "./board.ts";
import type { Workshop } from "./stretch.ts";
import { BIAS, FOUR, fitsVectors, type Vector, VectorExpressions } from "./vector-expressions.ts";

/** Whether vectors can play an op, and all beneath it. */
export const isVectorOp = (op: Op, shop: Workshop): boolean =>
  opsIn([op]).every(
    (one) =>
      one.kind !== "count" &&
      !("to" in one && one.to.type === "number" && shop.grain(one.to) === Infinity) &&
      !(one.kind === "measure" && grainOf(one.value, shop.grain) > 0) &&
      valuesOf(one).every((value) => fitsVectors(value, shop)),
  );

/** For each way in which a condition can hold in four lanes, the shuffle that brings those lanes to the front. */
export const COMPRESSIONS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const kept = FOUR.filter((lane) => (byte >> 4) & (1 << lane));
  return 4 * (kept[(byte >> 2) & 3] ?? 0) + (byte & 3);
});

/** Writes a stretch as a WebAssembly function that plays four lanes at a time. A branch in it is played under a mask. */
export class VectorKernel extends VectorExpressions {
  private readonly values = new Map<Variable, Vector>();
  private readonly changed = new Set<Variable>();
  /** By label: the lanes that have left by it. */
  private readonly left = new Map<symbol, string>();
  /** The words to count in. A lane in doubt counts in word 0, which nothing reads. */
  private readonly tallied: string[] = [];

  /** The operands that address a variable in one of the four lanes. */
  private cell(variable: Variable, lane: number, member?: number): [offset: number, address: string] {
    const { board } = this.shop;
    const isOwn = board.membersOf(variable) > 1 && member === undefined;
    const address = `(local.get $lane${lane})`;
    return [
      board.addressOf(variable) + (board.membersOf(variable) > 1 ? 4 * COLUMN * (member ?? 0) : 0),
      isOwn ? `(i32.add ${address} (local.get $member))` : address,
    ];
  }

  private loaded(variable: Variable, member?: number): Vector {
    const cells = FOUR.map((lane) => this.cell(variable, lane, member));
    const code = this.gathered(
      cells[0][0],
      cells.map(([, address]) => address),
    );
    if (variable.type === "boolean") return { code: this.made("f32x4.ne", code, this.constant(0)), bound: 1 };
    // It serves later code too, whatever lanes that is meant for.
    const { active } = this;
    this.active = undefined;
    const value = this.exact(code, variable.type === "word" ? 0 : Infinity, this.shop.grain(variable));
    this.active = active;
    return value;
  }

  protected read(variable: Variable, member?: number): Vector {
    const { board } = this.shop;
    if (member !== undefined && board.membersOf(variable) > 1) {
      const stored = this.loaded(variable, member);
      if (!this.changed.has(variable)) return stored;
      const isOwn = this.made("i32x4.eq", this.splat(board.addressOf(board.uniform[0])), this.word(member));
      return this.select(isOwn, this.read(variable), stored);
    }
    const value =
      this.values.get(variable) ??
      (board.uniform.includes(variable)
        ? {
            code: this.hoisted(() => this.made("f32x4.convert_i32x4_s", this.splat(board.addressOf(variable)))),
            bound: 1 << 20,
          }
        : this.loaded(variable));
    this.values.set(variable, value);
    return value;
  }

  private assign(variable: Variable, value: Vector): void {
    const hasValue = this.values.has(variable) || this.stretch.isGiven(variable);
    this.values.set(variable, this.active && hasValue ? this.select(this.active, value, this.read(variable)) : value);
    this.changed.add(variable);
  }

  private measure(op: Op & { kind: "measure" }): void {
    const { board, windows } = this.shop;
    const window = windows.addresses[constantOf(op.index) as number];
    const [least, width, first, ofMember] = FOUR.map((word) => `(i32.load (i32.const ${window + 4 * word}))`);
    const [member, now] = board.uniform.map((variable) => `(i32.load (i32.const ${board.addressOf(variable)}))`);
    const row =
      windows.points > 1 ? `(i32.add (i32.mul ${member} ${ofMember}) ${now})` : `(i32.mul ${member} ${ofMember})`;
    const slots = board.claim(8);
    this.before.push(
      `(i32.store (i32.const ${slots}) (i32.add ${least} (i32.const ${BIAS.bits})))
      (i32.store (i32.const ${slots + 4}) (i32.add ${first} (i32.mul ${row} ${width})))`,
    );
    const place = this.counted(this.value(op.value), this.splat(slots));
    this.doubt(`(i32x4.ge_u ${place} ${this.splat(window + 4)})`);
    this.tallied.push(this.made("i32x4.add", place, this.splat(slots + 4)));
  }

  private play(ops: Op[]): void {
    for (const op of ops) {
      const { active } = this;
      if (op.kind === "set" || op.kind === "roll") this.assign(op.to, this.value(op.value));
      else if (op.kind === "measure") this.measure(op);
      else if (op.kind === "leave") {
        const [earlier, now] = [this.left.get(op.label), active ?? this.word(-1)];
        this.left.set(op.label, earlier ? this.made("v128.or", earlier, now) : now);
        return;
      } else if ("body" in op) {
        if (op.kind === "if") this.where(this.value(op.condition).code, () => this.play(op.body));
        else this.play(op.body);
        this.active = exitsOf([op]).reduce(
          (going, label) =>
            this.left.has(label)
              ? this.made("v128.andnot", going ?? this.word(-1), this.left.get(label) as string)
              : going,
          active,
        );
        if ("label" in op) this.left.delete(op.label);
      }
    }
  }

  private stores(variable: Variable): string[] {
    const { code } = this.values.get(variable) as Vector;
    const number = variable.type === "boolean" ? this.made("v128.and", code, this.constant(1)) : code;
    return FOUR.map((lane) => {
      const [offset, address] = this.cell(variable, lane);
      return `(v128.store32_lane offset=${offset} ${lane} ${address} ${number})`;
    });
  }

  private increments(cells: string): string[] {
    const offsets = this.made("i32x4.shl", `(v128.andnot ${cells} (local.get $doubt))`, "(i32.const 2)");
    return FOUR.map(
      (lane) =>
        `(local.set $cell (i32x4.extract_lane ${lane} ${offsets}))
        (i32.store (local.get $cell) (i32.add (i32.load (local.get $cell)) (i32.const 1)))`,
    );
  }

  /** The function's text. It leaves the places that are in doubt in a set, and gives their count. */
  text(name: string, doubtful: LaneSet, compressions: number): string {
    const { board } = this.shop;
    const { ops, split, lanes, isNeeded } = this.stretch;
    this.play(ops);
    const holds = split && this.value(split.condition).code;
    const working = this.lines.splice(0);
    const effects = [
      ...[...this.changed].filter(isNeeded).flatMap((variable) => this.stores(variable)),
      ...this.tallied.flatMap((cells) => this.increments(cells)),
    ];
    const sets = { doubtful, taken: split?.taken, rest: split?.rest };
    const dealt = (set: keyof typeof sets, items: string, where: string) =>
      sets[set] === undefined
        ? ""
        : `(local.set $cell (i32x4.bitmask ${where}))
          (v128.store offset=${sets[set] + ITEMS} (i32.shl (local.get $${set}) (i32.const 2))
            (i8x16.swizzle ${items} (v128.load offset=${compressions} (i32.shl (local.get $cell) (i32.const 4)))))
          (local.set $${set} (i32.add (local.get $${set}) (i32.popcnt (local.get $cell))))`;
    const ofFour = (set: LaneSet) => `(v128.load offset=${set + ITEMS} (i32.shl (local.get $at) (i32.const 2)))`;
    const spare = 4 * LANES;
    const isSpare = `(i32x4.eq ${ofFour(lanes)} ${this.word(spare)})`;
    const words = [
      "$at",
      "$size",
      "$member",
      "$cell",
      "$doubtful",
      "$taken",
      "$rest",
      ...FOUR.map((lane) => `$lane${lane}`),
    ];
    return `(func (export "${name}") (result i32)
      ${words.map((local) => `(local ${local} i32)`).join(" ")}
      (local $doubt v128) ${Array.from({ length: this.locals }, (_, local) => `(local $v${local} v128)`).join(" ")}
      (local.set $size (i32.load (i32.const ${lanes})))
      (local.set $member (i32.mul (i32.load (i32.const ${board.addressOf(board.uniform[0])})) (i32.const ${4 * COLUMN})))
      ${this.before.join("\n")}
      (v128.store offset=${lanes + ITEMS} (i32.shl (local.get $size) (i32.const 2)) ${this.word(spare)})
      (loop $four
        ${FOUR.map((lane) => `(local.set $lane${lane} (i32.load offset=${lanes + ITEMS + 4 * lane} (i32.shl (local.get $at) (i32.const 2))))`).join("\n")}
        (local.set $doubt ${isSpare})
        ${working.join("\n")}
        (if (i32x4.bitmask (local.get $doubt)) (then
          ${dealt("doubtful", ofFour(board.everyPlace), `(v128.andnot (local.get $doubt) ${isSpare})`)}
          ${FOUR.map((lane) => `(local.set $lane${lane} (select (i32.const ${spare}) (local.get $lane${lane}) (i32x4.extract_lane ${lane} (local.get $doubt))))`).join("\n")}))
        ${[...this.lines, ...effects].join("\n")}
        ${dealt("taken", ofFour(lanes), `(v128.andnot ${holds} (local.get $doubt))`)}
        ${dealt("rest", ofFour(lanes), `(v128.not (v128.or ${holds} (local.get $doubt)))`)}
        (br_if $four (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $size))))
      ${Object.entries(sets)
        .flatMap(([set, address]) =>
          address === undefined ? [] : `(i32.store (i32.const ${address}) (local.get $${set}))`,
        )
        .join("\n")}
      (local.get $doubtful))`;
  }
}

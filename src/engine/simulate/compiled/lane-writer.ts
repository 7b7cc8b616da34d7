import compile from "watr/compile";
import { type Checked, variablesIn } from "../../../language/check/checked.ts";
import { Code } from "../../../language/compile/code.ts";
import { type Live, liveness } from "../../../language/compile/liveness.ts";
import { exitsOf, type Nest, NOWHERE, type Op, opsIn, valuesOf } from "../../../language/compile/ops.ts";
import { OpWriter } from "../../../language/compile/statements.ts";
import type { Variable } from "../../../language/scope.ts";
import { nodesIn } from "../../../language/syntax/tree.ts";
import { beat } from "../../model/heartbeat.ts";
import { type Board, ITEMS, LANES, type LaneSet } from "./board.ts";
import { scalarKernel } from "./scalar-kernel.ts";
import type { Split, Stretch, Workshop } from "./stretch.ts";
import { fitsVectors } from "./vector-expressions.ts";
import { COMPRESSIONS, isVectorOp, VectorKernel } from "./vector-kernel.ts";

/** In terms, where a roll counts as `roll` of them: the most that is played under masks, and the most in one kernel. */
const COST = { roll: 12, masked: 60, kernel: 400 };
/** The set that has no lanes, as every one has left. */
const NOBODY: LaneSet = -1;

const JOIN = `(func (export "join") (param $to i32) (param $from i32)
  (memory.copy
    (i32.add (i32.add (local.get $to) (i32.const ${ITEMS})) (i32.shl (i32.load (local.get $to)) (i32.const 2)))
    (i32.add (local.get $from) (i32.const ${ITEMS}))
    (i32.shl (i32.load (local.get $from)) (i32.const 2)))
  (i32.store (local.get $to) (i32.add (i32.load (local.get $to)) (i32.load (local.get $from)))))`;

const costOf = (op: Op): number =>
  opsIn([op])
    .flatMap((one) => valuesOf(one).flatMap(nodesIn<Checked>))
    .reduce((cost, { kind }) => cost + (kind === "dice" ? COST.roll : 1), 0);

/**
 * Writes ops as code that plays many trials side by side. A kernel plays a stretch of them in every lane of a set, and an
 * `if` deals its lanes out into two sets. So the processor has no branch to guess, however the dice fall.
 */
export class LaneWriter {
  private readonly code = new Code(true);
  private readonly board: Board;
  private readonly views: ReturnType<Board["viewsIn"]>;
  private readonly live: Map<Op, Live>;
  /** By label: where the lanes that leave by it gather, unless all that went in will come out. */
  private readonly gathering = new Map<symbol, LaneSet | undefined>();
  private readonly lines: string[] = [];
  private readonly functions = [JOIN];
  private readonly exported: { kernels?: WebAssembly.Exports } = {};
  private readonly doubtful: LaneSet;
  private readonly compressions: number;
  /** The ops that wait for a kernel. */
  private waiting = { ops: [] as Op[], isVector: true, cost: 0 };

  constructor(
    private readonly shop: Workshop,
    ops: Op[],
    lanes: LaneSet,
  ) {
    const { machine } = shop.board;
    this.board = shop.board;
    this.views = this.board.viewsIn(this.code);
    this.live = liveness(ops, () => true);
    this.doubtful = this.board.newSet();
    this.compressions = machine.claim(COMPRESSIONS.length);
    machine.bytes.set(COMPRESSIONS, this.compressions);
    this.kernel(this.write(ops, lanes));
    this.exported.kernels = machine.joined(
      compile(`(module (import "machine" "memory" (memory 1)) ${this.functions.join("\n")})`),
    );
  }

  /** A function that plays the ops. It holds until memory is next claimed. */
  player(): () => void {
    return this.code.run(`() => { let spins = 0;\n${this.lines.join("\n")}\n}`);
  }

  private size(set: LaneSet): string {
    return `${this.views.words}[${set / 4}]`;
  }

  /** Code that adds the lanes of one set to another. */
  private joining(to: LaneSet, from: LaneSet): string {
    return from === NOBODY
      ? ""
      : `${this.code.declared(`${this.code.constant(this.exported)}.kernels.join`)}(${to}, ${from});`;
  }

  /** Whether an op is the same in every lane: it counts the members or the steps, or it ends the walk through them. */
  private isUniform(op: Op): boolean {
    const { uniform } = this.board;
    if (op.kind !== "if") return op.kind === "set" && uniform.includes(op.to);
    return op.place === NOWHERE && variablesIn(op.condition).every((variable) => uniform.includes(variable));
  }

  /** Whether a kernel can play an op whole, and that costs less than dealing lanes out would. */
  private isWhole(op: Op): boolean {
    if (!("body" in op)) return op.kind !== "leave" && !this.isUniform(op);
    const isPlain = (one: Op) => !["loop", "walk", "measure"].includes(one.kind) && !this.isUniform(one);
    return (
      opsIn([op]).every(isPlain) && exitsOf([op]).length === 0 && costOf(op) <= COST.masked && isVectorOp(op, this.shop)
    );
  }

  /** Gives the lanes that come to the end of the ops. The last of these may still be waiting. */
  private write(ops: Op[], entered: LaneSet): LaneSet {
    let lanes = entered;
    for (const op of ops) {
      if (lanes === NOBODY) break;
      if (op.kind === "say") continue;
      if (this.isWhole(op)) {
        this.prepare(lanes, isVectorOp(op, this.shop), costOf(op));
        this.waiting.ops.push(op);
      } else if (this.isUniform(op)) this.uniform(op, lanes);
      else if (op.kind === "if") lanes = this.branch(op, lanes);
      else if (op.kind === "leave") lanes = this.leave(op.label, lanes);
      else if ("body" in op) lanes = this.nest(op, lanes);
    }
    return lanes;
  }

  /** Makes the waiting ops ones that another can join. */
  private prepare(lanes: LaneSet, isVector: boolean, cost: number): void {
    if (this.waiting.isVector !== isVector || this.waiting.cost > COST.kernel) this.kernel(lanes);
    this.waiting.isVector = isVector;
    this.waiting.cost += cost;
  }

  private leave(label: symbol, lanes: LaneSet): LaneSet {
    this.kernel(lanes);
    const gathered = this.gathering.get(label);
    if (gathered) this.lines.push(this.joining(gathered, lanes));
    return NOBODY;
  }

  private uniform(op: Op, lanes: LaneSet): void {
    this.kernel(lanes);
    if (op.kind !== "if") this.lines.push(`${this.once(op)};`);
    else {
      this.lines.push(`if (${this.once(op.condition)}) {`);
      this.write(op.body, lanes);
      this.lines.push("break; }");
    }
  }

  private branch(op: Op & { kind: "if" }, lanes: LaneSet): LaneSet {
    const { condition, place, body } = op;
    const [taken, rest] = [this.board.newSet(), exitsOf(body).length > 0 ? this.board.newSet() : undefined];
    this.prepare(lanes, fitsVectors(condition, this.shop), 0);
    this.kernel(lanes, op, { condition, place, taken, rest });
    this.lines.push(`if (${this.size(taken)} > 0) {`);
    const through = this.write(body, taken);
    this.kernel(through);
    this.lines.push(rest ? this.joining(rest, through) : "", "}");
    return rest ?? lanes;
  }

  private nest(op: Nest & Op, lanes: LaneSet): LaneSet {
    const gathered = exitsOf([op]).length > 0 ? this.board.newSet() : undefined;
    this.gathering.set(op.label, gathered);
    if (gathered) this.lines.push(`${this.size(gathered)} = 0;`);
    if (op.kind === "block") this.leave(op.label, this.write(op.body, lanes));
    else {
      const keepsAll = exitsOf(op.body.filter((one) => !this.isUniform(one))).length === 0;
      const going = keepsAll ? lanes : this.board.newSet();
      const become = (from: LaneSet) => (from === going ? "" : `${this.size(going)} = 0; ${this.joining(going, from)}`);
      this.kernel(lanes);
      this.lines.push(`${become(lanes)} while (${this.size(going)} > 0) {`);
      const through = this.write(op.body, going);
      this.kernel(through);
      this.lines.push(`${become(through)} if ((++spins & 63) === 0) ${this.code.constant(beat)}();\n}`);
    }
    return gathered ?? lanes;
  }

  /** Code for what is the same in every lane. */
  private once(what: Op | Checked): string {
    const read = (variable: Variable) => `${this.views.words}[${this.board.addressOf(variable) / 4}]`;
    const assign = (variable: Variable, value: string) => `${read(variable)} = ${value};`;
    const writer = new OpWriter(this.code, { read, assign, grain: () => 0, hasTwinWords: false });
    const body = () => ("parts" in what ? `return ${writer.expressions.write(what)};` : writer.write([what]));
    return `${this.code.declared(this.code.arrow("line", body))}()`;
  }

  /** Plays the waiting ops, and then perhaps deals the lanes out for an `if`. */
  private kernel(lanes: LaneSet, branch?: Op, split?: Split): void {
    const { code, shop, board, live } = this;
    const { ops, isVector } = this.waiting;
    this.waiting = { ops: [], isVector: true, cost: 0 };
    const [first, last] = [ops[0] ?? branch, branch ?? ops.at(-1)];
    if (!last) return;
    const noises = new Map<Checked, number>();
    const stretch: Stretch = {
      ops,
      split,
      lanes,
      isGiven: (variable) => shop.isKept(variable) || (live.get(first) as Live).before.has(variable),
      isNeeded: (variable) =>
        shop.isKept(variable) || (live.get(last) as Live)[branch ? "within" : "after"].has(variable),
      noiseOf(dice) {
        if (!noises.has(dice)) noises.set(dice, board.claim(2 * LANES + 32));
        return noises.get(dice) as number;
      },
    };
    const scalar = code.declared(scalarKernel(stretch, shop, code, this.views));
    const size = this.size(lanes);
    let play = `${scalar}(${board.everyPlace}, ${size});`;
    if (isVector) {
      const name = `k${this.functions.length}`;
      this.functions.push(new VectorKernel(stretch, shop).text(name, this.doubtful, this.compressions));
      const vector = code.declared(`${code.constant(this.exported)}.kernels.${name}`);
      play = `if (${vector}() > 0) ${scalar}(${this.doubtful}, ${this.size(this.doubtful)});`;
    }
    const emptied = [split?.taken, split?.rest].flatMap((set) => (set ? `${this.size(set)} = 0;` : []));
    const filled = [...noises.values()].map(
      (address) => `${code.constant(board.machine.kernels.fillNoise)}(${address}, 2 * ${size});`,
    );
    this.lines.push(`${emptied.join(" ")} if (${size} > 0) { ${filled.join(" ")} ${play} }`);
  }
}

import { Code } from "../../../language/compile/code.ts";
import { type Live, liveness } from "../../../language/compile/liveness.ts";
import { type Op, type OpenDecision, opsIn } from "../../../language/compile/ops.ts";
import { runningTotals } from "../../../language/compile/running-totals.ts";
import { told } from "../../../language/compile/runtime.ts";
import { type Spreads, type Stages, stagesOf } from "../../../language/compile/stages.ts";
import { isList, type Variable } from "../../../language/scope.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import type { Decision, Option } from "../decision.ts";
import type { Ledger } from "../step/ledger.ts";
import type { State } from "../system.ts";
import { blamed, viewOf } from "./frame.ts";
import { NOW, type Routine } from "./routine.ts";
import type { ValueCoder } from "./value-coder.ts";

/** A routine's step in stages. Its row holds the state, then the step's own names, and then a decision's stop. */
export class StagedStep {
  readonly width: number;
  readonly stages: Stages<Ledger>;
  /** By stop: the places in a row that hold nothing that will be read. */
  readonly dead: number[][];
  /** The places in the state of whole numbers that the step only adds to. */
  readonly totals: number[];
  /** Whoever plays a stage sets the step's number here. */
  readonly clock = { now: 0 };
  private readonly locals: Variable[];
  private readonly live: Map<Op, Live>;

  constructor(
    private readonly routine: Routine,
    private readonly coder: ValueCoder,
  ) {
    const ops = routine.quickened(routine.step);
    const assigned = opsIn(ops).flatMap((op) => ("to" in op && !routine.slotOf(op.to) ? [op.to] : []));
    this.locals = [...new Set([routine.member, ...assigned])];
    this.width = routine.fields.length + this.locals.length + 1;
    const code = new Code();
    const member = `row[${this.slotOf(routine.member)}]`;
    const place = (variable: Variable, whose?: number) => {
      const { slot = this.slotOf(variable), stride = 0 } = routine.slotOf(variable) ?? {};
      return `row[${slot}${stride ? ` + ${stride} * ${whose ?? member}` : ""}]`;
    };
    const isCoded = ({ type }: Variable) => type === "word" || isList(type);
    const read = (variable: Variable, whose?: number) => {
      const cell = place(variable, whose);
      if (variable === NOW) return `${code.constant(this.clock)}.now`;
      if (isCoded(variable)) return `${code.constant(coder.known)}(${cell})`;
      return variable.type === "boolean" ? `(${cell} !== 0)` : cell;
    };
    const assign = (variable: Variable, value: string) =>
      `${place(variable)} = ${isCoded(variable) ? code.constant(coder.code) : "+"}(${value});`;
    const blame = (error: unknown, line: number, row: Float64Array) =>
      blamed(routine, error, code.places[line], this.stateIn(row), row[this.slotOf(routine.member)], this.clock.now);
    const { grain, hasTwinWords } = routine;
    this.stages = stagesOf(
      ops,
      code,
      { read, assign, grain, hasTwinWords },
      `${code.constant(blame)}(error, line, row)`,
    );
    const totals = runningTotals(
      ops,
      routine.fields.map(({ variable }) => variable),
    );
    this.totals = routine.fields.flatMap(({ variable }, slot) =>
      totals.has(variable) && grain(variable) === 0 ? slot : [],
    );
    const isLocal = new Set(this.locals);
    this.live = liveness(ops, (variable) => isLocal.has(variable));
    this.dead = this.stages.stops.map((op) =>
      this.locals.filter((local) => !(op && this.live.get(op)?.before.has(local))).map((local) => this.slotOf(local)),
    );
  }

  private slotOf(local: Variable): number {
    return this.routine.fields.length + this.locals.indexOf(local);
  }

  private stateIn(row: Float64Array): Value[] {
    return this.routine.fields.map(({ variable }, slot) => this.coder.value(variable, row[slot]));
  }

  /** The step's own names that tell one meeting with a decision from another, and the key that their values make. */
  keying(decision: Op): { names: Variable[]; keyOf(state: Value[], values: Value[]): Float64Array } {
    const names = [...(this.live.get(decision)?.before ?? [])];
    const slots = names.map((name) => this.slotOf(name));
    const key = new Float64Array(this.width);
    key[this.width - 1] = this.stages.stops.indexOf(decision);
    const keyOf = (state: Value[], values: Value[]) => {
      for (const [slot, value] of state.entries()) key[slot] = this.coder.code(value);
      for (const [index, slot] of slots.entries()) key[slot] = this.coder.code(values[index]);
      return key;
    };
    return { names, keyOf };
  }

  decisionAt(key: Float64Array): Decision {
    const { routine } = this;
    const stop = key[this.width - 1];
    const { name, sees, place } = this.stages.stops[stop] as Op & OpenDecision;
    const member = key[this.slotOf(routine.member)];
    const seen = sees.map((variable) => {
      const { slot = this.slotOf(variable), stride = 0 } = routine.slotOf(variable) ?? {};
      return [variable.name, told(this.coder.value(variable, key[slot + stride * member]))];
    });
    return {
      name: routine.decisionAt(place, member, name),
      options: this.stages.fork(stop, key, {} as Spreads) as Option[],
      sees: Object.fromEntries(seen) as State,
      state: viewOf(routine, this.stateIn(key)),
    };
  }
}

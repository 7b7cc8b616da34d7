import { Code } from "../../../language/compile/code.ts";
import { ExpressionWriter } from "../../../language/compile/expressions.ts";
import { grainOf } from "../../../language/compile/grains.ts";
import { opsIn } from "../../../language/compile/ops.ts";
import { OpWriter } from "../../../language/compile/statements.ts";
import type { Variable } from "../../../language/scope.ts";
import type { Game } from "../../model/game.ts";
import { beat } from "../../model/heartbeat.ts";
import { FINISHED } from "../../model/metrics/descriptor.ts";
import type { Wait } from "../../model/metrics/metrics.ts";
import { COUNTER_PARTS, cancelling, fromParts, type Ledger } from "../../model/step/ledger.ts";
import { Frame } from "../../model/text/frame.ts";
import { Routine } from "../../model/text/routine.ts";
import { ownMeasures, type TextRule } from "../../model/text/text-rule.ts";
import { derivedValue } from "../../model/totals.ts";
import { PoolDraws } from "./pool-draws.ts";
import type { Windows } from "./windows.ts";

/** Where the loop leaves each trial, before it calls `ended`. */
export interface Bench {
  ledger: Ledger;
  /** All tracks' measures, end to end. */
  measures: Float64Array;
  waiting: number[];
  /** For the measures after each step or, with a goal, at the end. */
  windows: Windows;
  ended(steps: number, standing: number): void;
}

/** Writes a rule's whole loop of trials: its members' turns, its habits, its waits and its curves. */
export class TrialLoop {
  private readonly code = new Code(true);
  readonly draws = new PoolDraws(this.code);
  private readonly routine: Routine;
  private readonly frame: Frame;
  /** By counter: the variable that adds it up, if all its amounts are whole. The ledger keeps the others. */
  private readonly sums: (string | undefined)[];
  /** Where there is one member, measures are variables too. They go by the code of their place. */
  private readonly measured = new Map<string, { name: string; grain: number }>();

  constructor(
    private readonly game: Game,
    private readonly rule: TextRule,
    private readonly bench: Bench,
  ) {
    this.routine = new Routine(rule, { members: rule.members, isFirst: true, isLast: true }, game.habits, false);
    this.frame = new Frame(this.routine, this.code, "t", true);
    const counts = opsIn(this.routine.step).filter((op) => op.kind === "count");
    this.sums = game.counters.map((_, counter) =>
      counts.every((op) => op.counter !== counter || grainOf(op.value, this.routine.grain) === 0)
        ? this.code.name()
        : undefined,
    );
  }

  private placeOf(index: string, grain: number): string {
    const { code } = this;
    if (this.rule.members.length > 1) return `${code.constant(this.bench.measures)}[${index}]`;
    if (!this.measured.has(index)) this.measured.set(index, { name: code.temporary(), grain });
    return this.measured.get(index)?.name as string;
  }

  /** Code that works out the measures and, at a `point`, counts them. */
  private measuring(point?: string): string {
    const { code, game, rule, frame } = this;
    const { windows, cells, miss } = this.bench.windows;
    const own = ownMeasures(rule).length;
    let written = 0;
    const measure = (index: string, value: string, grain: number) => {
      const [place, number] = [this.placeOf(index, grain), written++];
      if (point === undefined) return `${place} = ${value};`;
      const { least, width, first } = windows[number];
      const member = number < own && rule.members.length > 1 ? frame.place(this.routine.member) : "0";
      const row = `(${member} * ${game.goal ? 1 : game.steps + 1} + ${point} | 0)`;
      return `${place} = value = ${value};
        if ((value | 0) === value && (at = value - ${code.constant(least)} | 0) >>> 0 < ${width}) ${code.constant(cells)}[${first} + Math.imul(${row}, ${width}) + at | 0]++;
        else ${code.constant(miss)}(${number}, ${row}, value);`;
    };
    return new OpWriter(code, { ...this.frame.target(), measure }).write(this.routine.measuring);
  }

  /** Code for whether a wait's condition holds, once the measures are known. */
  private holds({ reads, condition }: Wait): string {
    const { code, game, bench } = this;
    const values = code.constant(game.metrics.map(() => 0));
    const metricAt = (metric: number): { code: string; grain: number } => {
      const { source } = game.metrics[metric];
      if (source.kind === "steps") return { code: "t", grain: 0 };
      if (source.kind === "measure") {
        const before = game.tracks.slice(0, source.track).reduce((sum, { measures }) => sum + measures.length, 0);
        const index = code.constant(before + source.measure);
        return { code: this.placeOf(index, Infinity), grain: this.measured.get(index)?.grain ?? Infinity };
      }
      if (source.kind !== "counter") return { code: `${values}[${metric}]`, grain: Infinity };
      const { counts, largest } = bench.ledger;
      const total = (steps: number) => fromParts(counts[source.counter], steps, cancelling(largest, source.counter));
      const sum = this.sums[source.counter];
      return sum ? { code: sum, grain: 0 } : { code: `${code.constant(total)}(t)`, grain: Infinity };
    };
    const isDerived = (metric: number) => !["steps", "measure", "counter"].includes(game.metrics[metric].source.kind);
    const worked = reads.some(isDerived)
      ? reads.map(
          (metric) =>
            `${values}[${metric}] = ${isDerived(metric) ? `${code.constant(derivedValue)}(${code.constant(game.metrics[metric])}, ${values}, false)` : metricAt(metric).code}, `,
        )
      : [];
    // A trial that goes on has not finished.
    const read = ({ key, name, type }: Variable) =>
      key === undefined
        ? String(name !== FINISHED)
        : `(${metricAt(Number(key)).code}${type === "boolean" ? " !== 0" : ""})`;
    const grain = ({ key }: Variable) => metricAt(Number(key)).grain;
    return `(${worked.join("")}${new ExpressionWriter(code, { read, grain, hasTwinWords: true }).write(condition.tree)})`;
  }

  private body(): string {
    const { code, game, frame, routine, bench, sums } = this;
    const writer = new OpWriter(code, {
      ...frame.target(),
      total: (dice, numbers) => this.draws.total(dice, numbers),
      count: (counter, amount) =>
        sums[counter] ? `${sums[counter]} += ${amount};` : `turn.add(${counter}, ${amount});`,
    });
    const flags = game.waits.map(() => code.temporary());
    const isOn = game.waits.map(({ after }, wait) => `${flags[wait]} === 1${after > 0 ? ` && t >= ${after}` : ""}`);
    const standing = game.goal ? frame.place(routine.standing) : "1";
    const look = game.goal ? writer.write(routine.judging) : this.measuring("t");
    const watch = [
      game.goal && flags.length > 0 ? `if (${isOn.join(" || ")}) { ${this.measuring()} }` : "",
      ...game.waits.map(
        (wait, index) =>
          `if (${isOn[index]}) { ${code.here(wait.condition.tree)} if (${this.holds(wait)}) ${flags[index]} = 0; }`,
      ),
      ...game.waits.map(({ counter }, index) => `if (${isOn[index]}) ${sums[counter]}++;`),
    ];
    const step = writer.write(routine.step);
    const last = game.goal ? this.measuring("0") : "";
    const whole = sums.filter((sum) => sum !== undefined);
    return `for (let trial = 0; trial < trials; trial++) {
      ${frame.restart()} ${flags.map((flag) => `${flag} = 1;`).join(" ")}
      ${whole.length > 0 ? `let ${whole.map((sum) => `${sum} = 0`)};` : ""} ${whole.length < sums.length ? "turn.clear();" : ""}
      for (t = 0; ; ) {
        ${look}
        if (t === ${game.steps}${game.goal ? ` || ${standing} !== 0` : ""}) break;
        ${watch.join("\n")}
        ${game.steps > 1023 ? `if ((t & 1023) === 1023) ${code.constant(beat)}();` : ""}
        t++;
        rounds = 0;
        ${step}
      }
      ${last}
      ${[...this.measured].map(([index, { name }]) => `${code.constant(bench.measures)}[${index}] = ${name};`).join(" ")}
      ${sums.map((sum, counter) => (sum ? `${code.constant(bench.ledger.counts)}[${counter}] = ${sum} * ${COUNTER_PARTS};` : "")).join(" ")}
      ${flags.map((flag, wait) => `${code.constant(bench.waiting)}[${wait}] = ${flag};`).join(" ")}
      ${code.constant(bench.ended)}(t, ${standing});
    }`;
  }

  /** A function that plays so many trials. */
  compiled(): (trials: number) => void {
    const { code, bench } = this;
    const given = `const state = ${code.constant([...this.routine.start])}, turn = ${code.constant(bench.ledger)};
      let t = 0, value = 0, at = 0;`;
    return code.run(code.arrow("trials", () => `${given}\n${this.frame.around(this.body())}`));
  }
}

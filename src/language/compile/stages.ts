import type { Pool } from "../pool.ts";
import type { Placed, Value } from "../syntax/tree.ts";
import type { Code } from "./code.ts";
import { poolCode } from "./expressions.ts";
import { type Op, opsIn } from "./ops.ts";
import type { Random, Spread } from "./runtime.ts";
import { OpWriter, type Target } from "./statements.ts";

/** Gives every result of some dice, with its chance. */
export interface Spreads {
  ofPool(pool: Pool): Spread;
  ofEvent(random: Random, inputs: readonly Value[]): Spread<Value>;
}

/** What `run` gives where the ops end. */
export const END = -1;

/**
 * Ops, cut where paths part or meet: at each roll, at each open decision, and at the head of each loop that holds one.
 * These stops are numbered from 1 in the order of the text, but a loop's comes after its body's. All variables are in `row`.
 */
export interface Stages<Turn> {
  /** By number. The first stands for the start. */
  stops: (Op | undefined)[];
  /** What can come of a roll, or the options of a decision. */
  fork(stop: number, row: Float64Array, spreads: Spreads): Spread<Value> | Value[];
  /** Goes on from a stop with that value, and gives the next stop. */
  run(stop: number, row: Float64Array, value: Value, turn: Turn): number;
}

/** `blame` is code for what to throw, given `error`, `line` and `row`. */
export function stagesOf<Turn>(ops: Op[], code: Code, target: Target, blame: string): Stages<Turn> {
  const writer = new OpWriter(code, target);
  const stops: (Op | undefined)[] = [undefined];
  const forks: (() => string)[] = [];
  const hasStop = (op: Op) => opsIn([op]).some(({ kind }) => kind === "roll" || kind === "choose");
  // Places that are only jumped to are numbered down from −2.
  let jumps = END;
  const jump = (to: number) => `{ stop = ${to}; continue next; }`;
  const here = ({ place }: { place: Placed }) => code.here(place);

  function staged(op: Op): string {
    if (!hasStop(op)) return writer.write([op]);
    if (op.kind === "roll" || op.kind === "choose") {
      const stop = stops.push(op) - 1;
      forks.push(() => `case ${stop}: ${here(op)} return ${op.kind === "choose" ? writer.options(op) : spreadOf(op)};`);
      return `return ${stop};\ncase ${stop}: ${target.assign(op.to, "value")}`;
    }
    const after = --jumps;
    if ("label" in op) writer.exits.set(op.label, jump(after));
    const test = op.kind === "if" ? `${here(op)} if (!${writer.expressions.write(op.condition)}) ${jump(after)}` : "";
    const body = "body" in op ? op.body.map(staged).join("\n") : "";
    if (op.kind === "if" || op.kind === "block") return `${test}\n${body}\ncase ${after}:`;
    const stop = stops.push(op) - 1;
    return `return ${stop};\ncase ${stop}:\n${body}\nreturn ${stop};\ncase ${after}:`;
  }

  function spreadOf({ value }: Op & { kind: "roll" }): string {
    const { expressions } = writer;
    if (value.kind !== "dice" || value.asFaces || value.parts.some(({ rolls }) => rolls))
      return `spreads.ofEvent(${expressions.event(value)})`;
    return `spreads.ofPool(${poolCode(
      code,
      value,
      value.parts.map((part) => expressions.write(part)),
    )})`;
  }

  const guarded = (body: string) => `let line = 0, rounds = 0; try { ${body} } catch (error) { throw ${blame}; }`;
  const run = code.arrow("stop, row, value, turn", () =>
    guarded(`next: for (;;) switch (stop) { case 0:\n${ops.map(staged).join("\n")}\nreturn ${END}; }`),
  );
  const fork = code.arrow("stop, row, spreads", () =>
    guarded(`switch (stop) { ${forks.map((write) => write()).join("\n")} }`),
  );
  return { stops, ...code.run<Omit<Stages<Turn>, "stops">>(`{ run: ${run}, fork: ${fork} }`) };
}

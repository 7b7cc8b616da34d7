import { LIMITS } from "../../limits.ts";
import type { Checked } from "../check/checked.ts";
import type { Variable } from "../scope.ts";
import type { Code } from "./code.ts";
import { ExpressionWriter, type Surroundings } from "./expressions.ts";
import type { Op, OpenDecision } from "./ops.ts";

/** What ops are written for. */
export interface Target extends Surroundings {
  assign(variable: Variable, value: string): string;
  /** Code that counts an amount. By default, `turn` does. */
  count?(counter: number, amount: string): string;
  measure?(index: string, value: string): string;
  /** Code that picks one of a decision's `options`, by its place. */
  decide?(decision: Op & OpenDecision, options: string): string;
  /** Whether `turn` may be writing a diary. */
  speaks?: boolean;
  /** Whether `dice` may take every path, so that each roll should be one event. */
  mergesRolls?: boolean;
}

/** Writes ops as plain JavaScript, which counts the rounds of its loops in `rounds`. */
export class OpWriter {
  readonly expressions: ExpressionWriter;
  /** The code that leaves each block or loop. */
  readonly exits = new Map<symbol, string>();

  constructor(
    private readonly code: Code,
    private readonly target: Target,
  ) {
    this.expressions = new ExpressionWriter(code, target);
  }

  write(ops: Op[]): string {
    return ops.map((op) => this.op(op)).join("\n");
  }

  /** Code for the options that are on offer. */
  options({ offers }: OpenDecision): string {
    const { expressions } = this;
    return `offered([${offers.map(({ condition, value }) => `${expressions.write(condition)} ? ${expressions.write(value)} : undefined`)}])`;
  }

  /** Code for a value that is to be kept. */
  private kept(value: Checked): string {
    const written = this.expressions.write(value);
    const isSum = (node: Checked): boolean =>
      node.kind === "operation" &&
      node.type === "number" &&
      (["+", "-"].includes(node.operator) || (node.operator !== "item" && node.parts.some(isSum)));
    return isSum(value) && this.expressions.grain(value) < Infinity ? this.expressions.bounded(written) : written;
  }

  private op(op: Op): string {
    const { code, target, expressions } = this;
    const here = () => code.here(op.place);
    switch (op.kind) {
      case "set":
        return `${here()} ${target.assign(op.to, op.isTotal ? expressions.write(op.value) : this.kept(op.value))}`;
      case "roll":
        return `${here()} ${target.assign(op.to, target.mergesRolls ? `dice.result(${expressions.event(op.value)})` : this.kept(op.value))}`;
      case "choose": {
        const options = code.temporary();
        return `${here()} ${options} = ${this.options(op)}; ${target.assign(op.to, `${options}[${target.decide?.(op, options)}]`)}`;
      }
      case "count": {
        const amount = this.kept(op.value);
        return `${here()} ${target.count?.(op.counter, amount) ?? `turn.add(${op.counter}, ${amount});`}`;
      }
      case "measure":
        return `${here()} ${target.measure?.(expressions.write(op.index), `(+${this.kept(op.value)})`)}`;
      case "say": {
        if (!target.speaks) return "";
        const pieces = op.pieces.map((piece) => `shown(${expressions.write(piece)})`);
        return `if (turn.say${op.when ? ` && ${expressions.write(op.when)}` : ""}) { ${here()} turn.say([${pieces}].join(""), ${op.manner ? code.constant(op.manner) : ""}); }`;
      }
      case "if":
        return `${here()} if (${expressions.write(op.condition)}) {\n${this.write(op.body)}\n}`;
      case "leave":
        return this.exits.get(op.label) as string;
      default: {
        const label = code.name();
        this.exits.set(op.label, `break ${label};`);
        const body = this.write(op.body);
        if (op.kind === "block") return `${label}: {\n${body}\n}`;
        const guard =
          op.kind === "loop" ? `if (++rounds > ${LIMITS.roundsPerStep}) { ${here()} endless(); }` : "rounds = 0;";
        return `${label}: for (;;) {\n${body}\n${guard}\n}`;
      }
    }
  }
}

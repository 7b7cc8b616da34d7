import { RuleFault } from "../../errors.ts";
import type { Checked, CheckedStatement } from "../check/checked.ts";
import { isList, type Type, type Variable } from "../scope.ts";
import type { Placed, Scalar } from "../syntax/tree.ts";
import { type Choice, Hoisting } from "./hoist.ts";
import { replaced, size } from "./lists.ts";
import { literal, native, negated, numeric, type Op, operation, read, scratch } from "./ops.ts";
import { shown, times } from "./runtime.ts";
import { folded, substituted } from "./specialize.ts";
import { tableOps } from "./table.ts";

/** What ties some text to one case. */
export interface Context {
  /** What a name stands for, if it is no variable in this case. */
  replace(variable: Variable, member?: number): Checked | undefined;
  counters: readonly string[];
  /** How a decision is made. By default, by habit. */
  decide?(choice: Choice): Op[];
}

/** A fault that is blamed on another line than the one in play. */
export class BlamedFault extends RuleFault {
  constructor(
    readonly place: Placed,
    message: string,
  ) {
    super(message);
  }
}

type Exits = Record<"break" | "end step", symbol>;

/** Turns checked statements into ops. */
export class Lowering {
  private readonly hoisting: Hoisting;
  /** For each variable that cannot be left with every value: the lines that set it, and which last set it wrongly. */
  private readonly suspects = new Map<Variable, { places: Placed[]; culprit: Variable }>();

  constructor(private readonly context: Context) {
    this.hoisting = new Hoisting(context.decide);
  }

  /** A piece of text, which `end step` leaves. */
  text(block: CheckedStatement[], place: Placed): Op[] {
    const label = Symbol();
    this.suspects.clear();
    const body = this.statements(block, { "end step": label, break: label });
    const suspects = [...this.suspects];
    return [
      ...suspects.map(([, { culprit }]): Op => ({ kind: "set", to: culprit, value: literal(0), place })),
      { kind: "block", label, body, place },
      ...suspects.map(([variable, { places, culprit }]): Op => {
        const refuse = (line: number, value: Scalar) => {
          if (line === 0) return 0;
          const reason = `it leaves ${variable.name} at ${shown(value)}, but ${variable.objection?.(value)}`;
          throw new BlamedFault(places[line - 1], reason);
        };
        return { kind: "set", to: culprit, value: native("number", refuse, read(culprit), read(variable)), place };
      }),
    ];
  }

  /** An expression with this case's settings written in. */
  value(node: Checked): Checked {
    return folded(substituted(node, this.context.replace));
  }

  private statements(block: CheckedStatement[], exits: Exits): Op[] {
    return block.flatMap((statement) => this.hoisting.briefly(() => this.statement(statement, exits)));
  }

  private statement(statement: CheckedStatement, exits: Exits): Op[] {
    const { hoisting } = this;
    const place = statement;
    const ops: Op[] = [];
    const label = Symbol();
    const worked = (node: Checked, into = ops, at: Placed = place) => hoisting.hoisted(this.value(node), into, at);
    const inLoop = (body: CheckedStatement[]) => this.statements(body, { ...exits, break: label });
    const leave: Op = { kind: "leave", label, place };
    switch (statement.kind) {
      case "assign":
        return this.assignment(statement);
      case "if":
        for (const branch of statement.branches) {
          const condition =
            branch.condition && hoisting.briefly(() => worked(branch.condition as Checked, ops, branch));
          const body = this.statements(branch.body, exits);
          if (condition) ops.push({ kind: "if", condition, body: [...body, leave], place: branch });
          else ops.push(...body);
        }
        return [{ kind: "block", label, body: ops, place }];
      case "table": {
        const value = hoisting.kept(this.value(statement.value), ops, place);
        const bodies = statement.rows.map(({ body }) => this.statements(body, exits));
        return [...ops, ...tableOps(statement, value, bodies)];
      }
      case "while": {
        const condition = negated(hoisting.briefly(() => worked(statement.value)));
        ops.push({ kind: "if", condition, body: [leave], place }, ...inLoop(statement.body));
        return [{ kind: "loop", label, body: ops, place }];
      }
      case "repeat": {
        const count = numeric(0, times, worked(statement.value));
        return [...ops, ...hoisting.counted(count, label, place, () => inLoop(statement.body))];
      }
      case "for": {
        const list = hoisting.kept(this.value(statement.value), ops, place);
        const [{ name }, index] = [statement, hoisting.scratch("number")];
        const round = (): Op[] => [
          { kind: "set", to: index, value: operation("+", "number", read(index), literal(1)), place },
          ...this.setting(name, operation("item", name.type as Type, list, read(index)), place),
          ...inLoop(statement.body),
        ];
        ops.push({ kind: "set", to: index, value: literal(0), place });
        return [...ops, ...hoisting.counted(folded(numeric(0, size, list)), label, place, round)];
      }
      case "say": {
        const pieces = statement.pieces.map((piece) =>
          typeof piece === "string" ? literal(piece) : this.value(piece),
        );
        return [{ kind: "say", pieces, place }];
      }
      case "nothing":
        return [];
      default:
        return [{ kind: "leave", label: exits[statement.kind], place }];
    }
  }

  private assignment(place: CheckedStatement & { kind: "assign" }): Op[] {
    const { name: to, operator, places } = place;
    const ops: Op[] = [];
    const [index] = places.map((one) => this.hoisting.kept(this.value(one), ops, place));
    const given = this.hoisting.hoisted(this.value(place.value), ops, place);
    if (to.role === "count") {
      const value = operator === "-=" ? operation("negate", "number", given) : given;
      return [...ops, { kind: "count", counter: this.context.counters.indexOf(to.name), value, place }];
    }
    const last = ops.at(-1);
    if (isList(given.type) && given.kind === "read" && last?.kind === "roll" && last.to === given.variable)
      return [...ops.slice(0, -1), { ...last, to }];
    const before = index ? operation("item", "number", read(to), index) : read(to);
    const value = operator === "=" ? given : operation(operator === "+=" ? "+" : "-", "number", before, given);
    return [
      ...ops,
      ...this.setting(to, index ? native(to.type as Type, replaced, read(to), index, value) : value, place),
    ];
  }

  private setting(to: Variable, value: Checked, place: Placed): Op[] {
    const ops: Op[] = [{ kind: "set", to, value, place }];
    if (!to.objection) return ops;
    const suspect = this.suspects.get(to) ?? { places: [], culprit: scratch("number") };
    this.suspects.set(to, suspect);
    const line = suspect.places.push(place);
    const judge = (left: Scalar) => (to.objection?.(left) ? line : 0);
    return [...ops, { kind: "set", to: suspect.culprit, value: native("number", judge, read(to)), place }];
  }
}

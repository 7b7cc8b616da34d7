import { RuleFault } from "../../errors.ts";
import { type Checked, type CheckedStatement, constantOf } from "../check/checked.ts";
import type { Type, Variable } from "../scope.ts";
import type { Placed, Scalar } from "../syntax/tree.ts";
import { equal, literal, native, negated, numeric, type Offer, type Op, operation, read, scratch } from "./ops.ts";
import { noOption, shown, times } from "./runtime.ts";
import { substituted } from "./specialize.ts";

/** A call of `choose`, with its options worked out. */
export interface Choice {
  to: Variable;
  name: string;
  offers: Offer[];
  sees: Variable[];
  place: Placed;
}

/** What ties some text to one case. */
export interface Context {
  /** What a name stands for, if it is no variable in this case. */
  replace(variable: Variable): Checked | undefined;
  counters: readonly string[];
  /** How a decision is made. By default, by habit. */
  decide?(choice: Choice): Op[];
  /** What goes before each line of the diary. */
  speaker?: Checked[];
}

/** The first option that is on offer. */
export const byHabit = ({ to, offers, place }: Choice): Op[] => {
  const type = to.type as Type;
  const value = offers.reduceRight(
    (otherwise, { condition, value }) =>
      constantOf(condition) === true ? value : operation("if", type, condition, value, otherwise),
    native(type, noOption),
  );
  return [{ kind: "set", to, value, place }];
};

/** What these do to a roll seldom makes two of its results one, so they need not be part of its event. */
const SPREADING = ["+", "-", "*", "/", "negate", "number", "min", "max", "abs", "sqrt"];

/** A fault that is blamed on another line than the one in play. */
export class BlamedFault extends RuleFault {
  constructor(
    readonly place: Placed,
    message: string,
  ) {
    super(message);
  }
}

/** Turns checked statements into ops. */
export class Lowering {
  /** Scratch names by type. Those that one statement is done with serve the next. */
  private readonly scratches = new Map<Type, Variable[]>();
  private taken = new Map<Type, number>();
  /** For each variable that cannot be left with every value: the lines that set it, and which last set it wrongly. */
  private readonly suspects = new Map<Variable, { places: Placed[]; culprit: Variable }>();

  constructor(private readonly context: Context) {}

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

  /** An expression with no dice and no decision. */
  value(node: Checked): Checked {
    return substituted(node, (variable) => this.context.replace(variable));
  }

  private scratch(type: Type): Variable {
    const [all, index] = [this.scratches.get(type) ?? [], this.taken.get(type) ?? 0];
    this.scratches.set(type, all);
    this.taken.set(type, index + 1);
    all[index] ??= scratch(type);
    return all[index];
  }

  /** Runs `work`, and then frees the scratch names that it took. */
  private briefly<T>(work: () => T): T {
    const taken = new Map(this.taken);
    const result = work();
    this.taken = taken;
    return result;
  }

  private statements(block: CheckedStatement[], exits: Record<"break" | "end step", symbol>): Op[] {
    return block.flatMap((statement) => this.briefly(() => this.statement(statement, exits)));
  }

  private statement(statement: CheckedStatement, exits: Record<"break" | "end step", symbol>): Op[] {
    const place = statement;
    const ops: Op[] = [];
    const label = Symbol();
    const worked = (node: Checked, into = ops, at: Placed = place) => this.hoisted(this.value(node), into, at);
    switch (statement.kind) {
      case "assign":
        return this.assignment(statement, worked(statement.value), ops);
      case "if":
        for (const branch of statement.branches) {
          const condition = branch.condition && this.briefly(() => worked(branch.condition as Checked, ops, branch));
          const body = this.statements(branch.body, exits);
          if (condition)
            ops.push({ kind: "if", condition, body: [...body, { kind: "leave", label, place }], place: branch });
          else ops.push(...body);
        }
        return [{ kind: "block", label, body: ops, place }];
      case "repeat":
      case "while": {
        const body: Op[] = [];
        const leaveIf = (condition: Checked) =>
          body.push({ kind: "if", condition, body: [{ kind: "leave", label, place }], place });
        if (statement.kind === "while") leaveIf(negated(this.briefly(() => worked(statement.value, body))));
        else {
          const left = this.scratch("number");
          ops.push({ kind: "set", to: left, value: numeric(0, times, worked(statement.value)), place });
          leaveIf(equal(read(left), literal(0)));
          body.push({ kind: "set", to: left, value: operation("-", "number", read(left), literal(1)), place });
        }
        body.push(...this.statements(statement.body, { ...exits, break: label }));
        return [...ops, { kind: "loop", label, body, place }];
      }
      case "say": {
        const pieces = statement.pieces.map((piece) =>
          typeof piece === "string" ? literal(piece) : this.value(piece),
        );
        return [{ kind: "say", pieces: [...(this.context.speaker ?? []), ...pieces], place }];
      }
      default:
        return [{ kind: "leave", label: exits[statement.kind], place }];
    }
  }

  private assignment(place: CheckedStatement & { kind: "assign" }, given: Checked, ops: Op[]): Op[] {
    const { name: to, operator } = place;
    if (to.role === "count") {
      const value = operator === "-=" ? operation("negate", "number", given) : given;
      return [...ops, { kind: "count", counter: this.context.counters.indexOf(to.name), value, place }];
    }
    const value = operator === "=" ? given : operation(operator === "+=" ? "+" : "-", "number", read(to), given);
    ops.push({ kind: "set", to, value, place });
    if (!to.objection) return ops;
    const suspect = this.suspects.get(to) ?? { places: [], culprit: scratch("number") };
    this.suspects.set(to, suspect);
    const line = suspect.places.push(place);
    const judge = (left: Scalar) => (to.objection?.(left) ? line : 0);
    return [...ops, { kind: "set", to: suspect.culprit, value: native("number", judge, read(to)), place }];
  }

  /** Adds an expression's rolls and decisions to `ops`, from left to right, and gives what is left of it. */
  private hoisted(node: Checked, ops: Op[], place: Placed): Checked {
    if (!node.rolls && !node.decides) return node;
    const operator = node.kind === "operation" ? node.operator : undefined;
    const inParts = () => {
      const parts = node.parts.map((part) => this.hoisted(part, ops, place));
      return { ...node, parts, rolls: node.kind === "dice", decides: false };
    };
    const isSpreading = SPREADING.includes(operator ?? "") && node.parts.filter(({ rolls }) => rolls).length === 1;
    if (isSpreading && !node.decides) return inParts();
    const to = this.scratch(node.type);
    /** The ops that give `to` a part's value. */
    const setting = (part: Checked): Op[] => {
      const body: Op[] = [];
      const value = this.hoisted(part, body, place);
      return [...body, { kind: "set", to, value, place }];
    };
    const when = (condition: Checked, part: Checked) => ops.push({ kind: "if", condition, body: setting(part), place });
    const [first, second, third] = node.parts;
    if (!node.decides) ops.push({ kind: "roll", to, value: node, place });
    else if (node.kind === "choose") {
      const offers = this.offers(node.parts, ops, place);
      ops.push(...(this.context.decide ?? byHabit)({ to, name: node.name, offers, sees: node.sees, place }));
    } else if (operator === "and" || operator === "or") {
      ops.push(...setting(first));
      when(operator === "and" ? read(to) : negated(read(to)), second);
    } else if (operator === "if") {
      const condition = this.hoisted(first, ops, place);
      when(condition, second);
      when(negated(condition), third);
    } else if (operator === "item" && first.kind === "list") {
      const index = this.scratch("number");
      const places = literal(first.parts.map((_, item) => item));
      ops.push({
        kind: "set",
        to: index,
        value: operation("item", "number", places, this.hoisted(second, ops, place)),
        place,
      });
      for (const [item, part] of first.parts.entries()) when(equal(read(index), literal(item)), part);
    } else if (node.kind === "comparison" && third) {
      const pair = [first, second].map((part) => this.hoisted(part, ops, place));
      const [sign, ...comparators] = node.comparators;
      ops.push({
        kind: "set",
        to,
        value: { ...node, comparators: [sign], parts: pair, rolls: false, decides: false },
        place,
      });
      when(read(to), { ...node, comparators, parts: [pair[1], ...node.parts.slice(2)] });
    } else {
      const value = inParts();
      ops.push({ kind: value.rolls ? "roll" : "set", to, value, place });
    }
    return read(to);
  }

  /** An option's dice are rolled only if it is on offer. */
  private offers(parts: Checked[], ops: Op[], place: Placed): Offer[] {
    return Array.from({ length: parts.length / 2 }, (_, option) => {
      const condition = this.hoisted(parts[2 * option], ops, place);
      const body: Op[] = [];
      const value = this.hoisted(parts[2 * option + 1], body, place);
      if (body.length > 0) ops.push({ kind: "if", condition, body, place });
      return { condition, value };
    });
  }
}

import { type Checked, checked, constantOf, withParts } from "../check/checked.ts";
import { isList, type Type, type Variable } from "../scope.ts";
import { nodesIn, type Placed } from "../syntax/tree.ts";
import { cardAt, deckOf, rest } from "./decks.ts";
import { GATHERINGS, lengthOf, size } from "./lists.ts";
import {
  compared,
  equal,
  literal,
  native,
  negated,
  numeric,
  type Offer,
  type Op,
  operation,
  read,
  scratch,
} from "./ops.ts";
import { noOption } from "./runtime.ts";
import { substituted } from "./specialize.ts";

/** A call of `choose`, with its options worked out. */
export interface Choice {
  to: Variable;
  name: string;
  offers: Offer[];
  sees: Variable[];
  place: Placed;
}

/** The first option that is on offer. */
export const byHabit = ({ to, offers, place }: Choice): Op[] => {
  const type = to.type as Type;
  const value = offers.reduceRight(
    (otherwise, { condition, value }) => {
      const first = isList(value.type)
        ? operation(
            "if",
            type,
            compared(">", numeric(0, size, value), literal(0)),
            operation("item", type, value, literal(1)),
            otherwise,
          )
        : value;
      return constantOf(condition) === true ? first : operation("if", type, condition, first, otherwise);
    },
    native(type, noOption),
  );
  return [{ kind: "set", to, value, place }];
};

/** What these do to a roll seldom makes two of its results one, so they need not be part of its event. */
const SPREADING = ["+", "-", "*", "/", "negate", "number", "min", "max", "abs", "sqrt"];

const draws = (node: Checked) => node.acts && nodesIn(node).some(({ kind }) => kind === "draw");

/** Takes the rolls, draws and decisions out of expressions, and makes each an op of its own. */
export class Hoisting {
  /** Scratch names by type. Those that one statement is done with serve the next. */
  private readonly scratches = new Map<Type, Variable[]>();
  private taken = new Map<Type, number>();

  constructor(private readonly decide: (choice: Choice) => Op[] = byHabit) {}

  scratch(type: Type): Variable {
    const [all, index] = [this.scratches.get(type) ?? [], this.taken.get(type) ?? 0];
    this.scratches.set(type, all);
    this.taken.set(type, index + 1);
    all[index] ??= scratch(type);
    return all[index];
  }

  /** Runs `work`, and then frees the scratch names that it took. */
  briefly<T>(work: () => T): T {
    const taken = new Map(this.taken);
    const result = work();
    this.taken = taken;
    return result;
  }

  /** An expression's value as it is now, whatever is played before that is read. */
  kept(node: Checked, ops: Op[], place: Placed): Checked {
    const value = this.hoisted(node, ops, place);
    if (constantOf(value) !== undefined || (value.kind === "read" && value.variable.name === "")) return value;
    const to = this.scratch(value.type);
    ops.push({ kind: "set", to, value, place });
    return read(to);
  }

  /** Ops that play a body so many times. `count` gives a whole number, 0 or more. */
  counted(count: Checked, label: symbol, place: Placed, body: () => Op[]): Op[] {
    const left = this.scratch("number");
    const round: Op[] = [
      { kind: "if", condition: equal(read(left), literal(0)), body: [{ kind: "leave", label, place }], place },
      { kind: "set", to: left, value: operation("-", "number", read(left), literal(1)), place },
    ];
    return [
      { kind: "set", to: left, value: count, place },
      { kind: "loop", label, body: [...round, ...body()], place },
    ];
  }

  /** Adds an expression's rolls and decisions to `ops`, from left to right, and gives what is left of it. */
  hoisted(node: Checked, ops: Op[], place: Placed): Checked {
    if (!node.rolls && !node.acts) return node;
    const operator = node.kind === "operation" && node.type === "number" ? node.operator : "";
    if (!node.acts && SPREADING.includes(operator) && node.parts.filter(({ rolls }) => rolls).length === 1)
      return withParts(node, this.inOrder(node.parts, ops, place));
    if (node.kind === "with") {
      const given = this.kept(node.parts[0], ops, place);
      return this.hoisted(
        substituted(node.parts[1], (variable) => (variable === node.variable ? given : undefined)),
        ops,
        place,
      );
    }
    const to = this.scratch(node.type);
    if (node.acts) this.act(node, to, ops, place);
    else ops.push({ kind: "roll", to, value: node, place });
    return read(to);
  }

  /** A draw changes its deck, so what comes before one is worked out before it. */
  private inOrder(parts: Checked[], ops: Op[], place: Placed): Checked[] {
    const last = parts.findLastIndex(draws);
    return parts.map((part, index) => (index < last ? this.kept(part, ops, place) : this.hoisted(part, ops, place)));
  }

  /** Adds the ops that give `to` the value of an expression that acts. */
  private act(node: Checked, to: Variable, ops: Op[], place: Placed): void {
    const set = (value: Checked, variable = to): Op => ({ kind: "set", to: variable, value, place });
    const setting = (part: Checked, change = (value: Checked) => value): Op[] => {
      const body: Op[] = [];
      const value = this.hoisted(part, body, place);
      return [...body, set(change(value))];
    };
    const when = (condition: Checked, part: Checked) => ops.push({ kind: "if", condition, body: setting(part), place });
    const operator = node.kind === "operation" ? node.operator : undefined;
    const [first, second, third] = node.parts;
    if (node.kind === "choose") {
      const offers = this.offers(node, ops, place);
      ops.push(...this.decide({ to, name: node.name, offers, sees: node.sees, place }));
    } else if (node.kind === "draw" && first.kind === "read") {
      const which = this.scratch("number");
      ops.push(
        set(native(first.type, deckOf, first), first.variable),
        { kind: "roll", to: which, value: checked(node, { kind: "card" }, "number", [first]), place },
        set(native(node.type, cardAt, first, read(which))),
        set(native(first.type, rest, first, read(which)), first.variable),
        { kind: "say", pieces: [literal("draws "), read(to)], manner: "aside", place },
      );
    } else if (node.kind === "of") {
      const { none, with: gather } = GATHERINGS[node.gathering];
      const count = numeric(0, lengthOf, this.hoisted(first, ops, place));
      const round = () => setting(second, (item) => native(node.type, gather, read(to), item));
      ops.push(set(literal(none, node.type)), ...this.counted(count, Symbol(), place, round));
    } else if ((operator === "and" || operator === "or") && !isList(node.type)) {
      ops.push(...setting(first));
      when(operator === "and" ? read(to) : negated(read(to)), second);
    } else if (operator === "if") {
      const condition = draws(node) ? this.kept(first, ops, place) : this.hoisted(first, ops, place);
      when(condition, second);
      when(negated(condition), third);
    } else if (operator === "item" && first.kind === "list") {
      const index = this.scratch("number");
      const places = literal(first.parts.map((_, item) => item));
      ops.push(set(operation("item", "number", places, this.hoisted(second, ops, place)), index));
      for (const [item, part] of first.parts.entries()) when(equal(read(index), literal(item)), part);
    } else if (node.kind === "comparison" && third && !isList(node.type)) {
      const pair = this.inOrder([first, second], ops, place);
      const [sign, ...comparators] = node.comparators;
      ops.push(set(withParts({ ...node, comparators: [sign] }, pair)));
      when(read(to), withParts({ ...node, comparators }, [pair[1], ...node.parts.slice(2)]));
    } else {
      const value = withParts(node, this.inOrder(node.parts, ops, place));
      ops.push({ kind: value.rolls ? "roll" : "set", to, value, place });
    }
  }

  /** An option's dice are rolled only if it is on offer. */
  private offers(choice: Checked, ops: Op[], place: Placed): Offer[] {
    const worked = (part: Checked, into: Op[]) =>
      draws(choice) ? this.kept(part, into, place) : this.hoisted(part, into, place);
    return Array.from({ length: choice.parts.length / 2 }, (_, option) => {
      const condition = worked(choice.parts[2 * option], ops);
      const body: Op[] = [];
      const value = worked(choice.parts[2 * option + 1], body);
      if (body.length > 0) ops.push({ kind: "if", condition, body, place });
      return { condition, value };
    });
  }
}

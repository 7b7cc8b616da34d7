import { TooLarge } from "../../../errors.ts";
import { type Checked, constantOf } from "../../../language/check/checked.ts";
import { keyOf, type Values } from "../../../language/compile/program.ts";
import { poolKey, poolsOf } from "../../../language/compile/runtime.ts";
import { notationOf } from "../../../language/notation.ts";
import type { Variable } from "../../../language/scope.ts";
import { cited } from "../../../language/source.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import { applied } from "./applied.ts";
import { type Batch, NO_TRIALS, type Split, type Trials } from "./batch.ts";
import type { Codes } from "./codes.ts";
import { type Column, constant, isConstant } from "./column.ts";
import type { BatchDice } from "./dice.ts";
import { compared, operated } from "./operators.ts";
import { Store } from "./store.ts";

type Of<K> = Checked & { kind: K };

/** What all of a game's text shares. */
export interface Context {
  batch: Batch;
  dice: BatchDice;
  codes: Codes;
  /** The step's number. */
  t: number;
  /** Adds to a counted metric. */
  count(metric: string, trials: Trials, amounts: Column): void;
}

/** Gives a value for each of some trials, of which there is at least one. */
export type Evaluator = (trials: Trials) => Column;
export type Splitter = (trials: Trials) => Split;

const isLogic = (node: Checked) => node.kind === "operation" && ["not", "and", "or"].includes(node.operator);

/** Turns checked expressions into functions of many trials at once. Only the trials that reach a part work it out. */
export class Expressions {
  constructor(
    private readonly context: Context,
    private readonly settings: Values,
    readonly storeOf: (variable: Variable) => Store,
  ) {}

  condition(node: Checked): Splitter {
    const split =
      node.kind === "comparison" ? this.comparison(node) : isLogic(node) ? this.logic(node) : this.truth(node);
    return (trials) => (trials.count === 0 ? [NO_TRIALS, NO_TRIALS] : split(trials));
  }

  private truth(node: Checked): Splitter {
    const value = this.value(node);
    return (trials) => compared(this.context.batch, trials, value(trials), "!=", constant(0, trials.count));
  }

  private logic(node: Checked): Splitter {
    const { operator, parts } = node as Of<"operation">;
    const { batch } = this.context;
    const [first, second] = parts.map((part) => this.condition(part));
    return (trials) => {
      const [yes, no] = first(trials);
      if (operator === "not") return [no, yes];
      const [then, otherwise] = second(operator === "and" ? yes : no);
      return operator === "and" ? [then, batch.joined(no, otherwise)] : [batch.joined(yes, then), otherwise];
    };
  }

  private comparison({ parts, comparators }: Of<"comparison">): Splitter {
    const { batch } = this.context;
    const values = parts.map((part) => this.value(part));
    const from = (index: number, trials: Trials, left: Column): Split => {
      const right = values[index + 1](trials);
      const [yes, no] = compared(batch, trials, left, comparators[index], right);
      if (index === comparators.length - 1 || yes.count === 0) return [yes, no];
      // In a chain, a value between two signs is worked out once.
      const middle = new Store(batch, batch.borrow());
      middle.write(trials, right);
      const [then, otherwise] = from(index + 1, yes, middle.read(yes));
      return [then, batch.joined(no, otherwise)];
    };
    return (trials) => from(0, trials, values[0](trials));
  }

  value(node: Checked): Evaluator {
    const known = this.settled(node);
    if (known !== undefined) return this.fixed(known);
    if (node.kind === "read") return this.reading(node.variable);
    if (node.kind === "dice") return this.dice(node);
    if (node.kind === "list") throw new TooLarge(`it keeps a list that is worked out in play, ${cited(node)}`);
    if (node.kind === "comparison" || isLogic(node)) return this.either(node, [this.fixed(true), this.fixed(false)]);
    return this.operation(node as Of<"operation">);
  }

  /** The value of a literal or a plain setting, or of a list of them. */
  private settled(node: Checked): Value | undefined {
    if (node.kind === "read" && node.variable.role === "setting" && !node.rolls)
      return this.settings[keyOf(node.variable)] as Value;
    if (node.kind !== "list") return constantOf(node);
    const items = node.parts.map((part) => this.settled(part));
    return items.includes(undefined) ? undefined : (items as Value[]);
  }

  private fixed(value: Value): Evaluator {
    const code = this.context.codes.of(value);
    const column = constant(code, 0);
    return ({ count }) => (isConstant(column) ? column : constant(code, count));
  }

  private eachTrial(meaning: (...values: number[]) => number, parts: Checked[]): Evaluator {
    const values = parts.map((part) => this.value(part));
    return (trials) => {
      const columns = values.map((value) => value(trials));
      return applied(this.context.batch, trials, meaning, columns);
    };
  }

  private either(condition: Checked, values: Evaluator[]): Evaluator {
    const { batch } = this.context;
    const split = this.condition(condition);
    return (trials) => {
      const result = new Store(batch, batch.borrow());
      for (const [side, some] of split(trials).entries())
        if (some.count > 0) batch.within(() => result.write(some, values[side](some)));
      return result.read(trials);
    };
  }

  /** Each trial works out only the value whose place, from 0, it has picked. They are dealt out by halves. */
  private picked(trials: Trials, picks: Column, values: Evaluator[]): Column {
    if (values.length === 1) return values[0](trials);
    const { batch } = this.context;
    const [result, places] = [new Store(batch, batch.borrow()), new Store(batch, batch.borrow())];
    places.write(trials, picks);
    const deal = (some: Trials, first: number, end: number): void =>
      batch.within(() => {
        if (some.count === 0) return;
        if (end - first === 1) return result.write(some, values[first](some));
        const middle = (first + end) >> 1;
        const [below, above] = compared(batch, some, places.read(some), "<", constant(middle, some.count));
        deal(below, first, middle);
        deal(above, middle, end);
      });
    deal(trials, 0, values.length);
    return result.read(trials);
  }

  private reading(variable: Variable): Evaluator {
    if (variable.role === "input") return ({ count }) => constant(this.context.t, count);
    if (variable.role === "setting") return this.value(notationOf(this.settings[keyOf(variable)] as string).tree);
    const store = this.storeOf(variable);
    return (trials) => store.read(trials);
  }

  private operation({ operator, parts }: Of<"operation">): Evaluator {
    const { batch, codes } = this.context;
    if (operator === "item") {
      const isWorkedOut = parts[0].kind === "list" && this.settled(parts[0]) === undefined;
      return isWorkedOut ? this.itemInPlay(parts) : this.eachTrial(codes.item, parts);
    }
    const [first] = parts;
    if (operator === "floor" && first.kind === "operation" && first.operator === "/") {
      const [a, b] = first.parts.map((part) => this.value(part));
      return (trials) => operated(batch, trials, "quotient", a(trials), b(trials));
    }
    const [a, b] = parts.slice(operator === "if" ? 1 : 0).map((part) => this.value(part));
    if (operator === "if") return this.either(parts[0], [a, b]);
    return operator === "number" ? a : (trials) => operated(batch, trials, operator, a(trials), b?.(trials));
  }

  /** Only the item that is picked rolls its dice. Without dice all are worked out, so that a fault in any is met. */
  private itemInPlay([list, place]: Checked[]): Evaluator {
    const { batch, codes } = this.context;
    const items = list.parts.map((part) => this.value(part));
    const indexes = codes.of([...items.keys()]);
    const pick = this.eachTrial((value) => codes.item(indexes, value), [place]);
    return (trials) => {
      if (!list.rolls) for (const item of items) batch.within(() => item(trials));
      return this.picked(trials, pick(trials), items);
    };
  }

  private dice({ form, parts }: Of<"dice">): Evaluator {
    const { dice } = this.context;
    const poolOf = poolsOf(form);
    const numbers = parts.map(constantOf);
    if (!numbers.includes(undefined)) {
      const pool = poolOf(...(numbers as number[]));
      return ({ count }) => dice.totals(pool, count);
    }
    const places = new Map<number | string, number>();
    const totals: Evaluator[] = [];
    const pick = this.eachTrial((...values) => {
      const key = poolKey(form, values);
      if (!places.has(key)) {
        const pool = poolOf(...values);
        places.set(key, totals.push(({ count }) => dice.totals(pool, count)) - 1);
      }
      return places.get(key) as number;
    }, parts);
    return (trials) => {
      places.clear();
      totals.length = 0;
      return this.picked(trials, pick(trials), totals);
    };
  }
}

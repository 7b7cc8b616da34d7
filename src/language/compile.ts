import type { Place } from "../place.ts";
import type { Checked, CheckedStatement } from "./check/checked.ts";
import { ExpressionChecker } from "./check/expressions.ts";
import { Names } from "./check/names.ts";
import { checkBlock } from "./check/statements.ts";
import { ExpressionWriter } from "./compile/expressions.ts";
import { type Binding, Program, type Values } from "./compile/program.ts";
import type { Roller } from "./compile/runtime.ts";
import { BlockWriter } from "./compile/statements.ts";
import type { Name, Scope, Type, Variable } from "./scope.ts";
import type { Mistake } from "./source.ts";
import {
  contentsOf,
  type Expression,
  nodesIn,
  type Scalar,
  type Statement,
  statementsIn,
  type Value,
} from "./syntax/tree.ts";

export type { Binding, Values };

/** What text asks of the engine's `Turn`. */
export interface TextTurn<Dice> {
  count(metric: string, amount: number): void;
  repeat(dice: Dice, round: (dice: Dice, made: number) => boolean): number;
  choose(name: string, options: readonly Scalar[], sees: Record<string, Scalar>): Scalar;
  readonly say?: (text: string) => void;
}

/** `values` holds the inputs and variables by their keys. Variables and results are written back to it. */
export type Play = <Dice extends Roller>(state: Values, values: Values, dice: Dice, turn: TextTurn<Dice>) => void;

export type Evaluate = (state: Values, values: Values, dice?: Roller) => Value;

export interface Compiled<Run> {
  /** The names of the scope that the text reads. */
  reads: ReadonlySet<Name>;
  /** What the user should know about how it was read. */
  notes: string[];
  /** Ties it to one case. What goes wrong in play is thrown as a `Mistake`, with the line and the state. */
  bind(binding?: Binding): Run;
}

export interface CompiledExpression extends Compiled<Evaluate> {
  tree: Checked;
  type: Type;
  rolls: boolean;
}

export interface CompiledBlock extends Compiled<Play> {
  block: CheckedStatement[];
  /** The names that it assigns or counts. */
  changes: ReadonlySet<Variable>;
  /** Own names that only a decision sees. Each is this mistake, unless the scenario reads it. */
  unread: Map<string, Mistake>;
  decisions: { name: string; sees: Variable[] }[];
}

/** Dice that show faces get straight code, and others get code that merges paths. Each is written when first needed. */
function eitherWay<Run extends (...given: never[]) => unknown>(
  write: (program: Program, merging: boolean) => string,
  names: Names,
  alwaysMerging: boolean,
) {
  const inputs = [...names.read].filter((name): name is Variable => name.role === "input" || name.role === "variable");
  const makers: ((binding: Binding) => Run)[] = [];
  return (binding: Binding = {}) => {
    const made = (merging: boolean) => {
      const program = new Program();
      makers[+merging] ??= program.finish<Run>(write(program, merging), inputs);
      return makers[+merging](binding) as unknown as (...given: unknown[]) => Value;
    };
    let straight: ReturnType<typeof made> | undefined;
    let merged: typeof straight;
    return (state: Values, values: Values, dice?: Roller, turn?: unknown): Value => {
      if (alwaysMerging || (dice && !dice.showFaces)) {
        merged ??= made(true);
        return merged(state, values, dice, turn);
      }
      straight ??= made(false);
      return straight(state, values, dice, turn);
    };
  };
}

/** Checks an expression against a scope and, if given, a type. Throws a `Mistake`. */
export function compileExpression(expression: Expression, scope: Scope, type?: Type): CompiledExpression {
  const names = new Names({ ...scope, decides: false });
  const checker = new ExpressionChecker(names);
  const tree = checker.check(expression, type);
  const write = (program: Program, merging: boolean) => {
    const code = new ExpressionWriter(program, merging, (variable) => program.stored(variable)).write(tree);
    return `line = ${program.place(expression)}; return ${code};`;
  };
  return {
    tree,
    type: tree.type,
    rolls: tree.rolls,
    reads: names.read,
    notes: [...checker.notes],
    bind: eitherWay(write, names, false),
  };
}

/** Checks statements against a scope. Throws a `Mistake`, at `place` if it lies with no one statement. */
export function compileBlock(statements: Statement[], scope: Scope, place: { at: Place }): CompiledBlock {
  const names = new Names(scope);
  const { block, notes, unread } = checkBlock(statements, names, place);
  const all = statementsIn(block);
  const changes = new Set(all.flatMap((statement) => (statement.kind === "assign" ? [statement.name] : [])));
  // A variable is handed back even where no assignment to it is reached.
  for (const name of changes) if (name.role === "variable") names.read.add(name);
  const nodes = all.flatMap((statement) => contentsOf(statement).values.flatMap(nodesIn<Checked>));
  const decisions = nodes.flatMap((node) => (node.kind === "choose" ? [{ name: node.name, sees: node.sees }] : []));
  const write = (program: Program, merging: boolean) => new BlockWriter(program, block, [...changes], merging).write();
  // A policy knows a decision by the events that led to it, so those must be the same under all dice.
  return {
    block,
    reads: names.read,
    changes,
    decisions,
    unread,
    notes,
    bind: eitherWay(write, names, decisions.length > 0),
  };
}

import type { Place } from "../place.ts";
import { type Checked, type CheckedStatement, variablesIn } from "./check/checked.ts";
import { ExpressionChecker } from "./check/expressions.ts";
import { Names } from "./check/names.ts";
import { checkBlock } from "./check/statements.ts";
import { Code, keyOf, located, type Values } from "./compile/code.ts";
import { ExpressionWriter } from "./compile/expressions.ts";
import type { Roller } from "./compile/runtime.ts";
import type { Name, Scope, Type, Variable } from "./scope.ts";
import type { Mistake } from "./source.ts";
import { contentsOf, type Expression, nodesIn, type Statement, statementsIn, type Value } from "./syntax/tree.ts";

export type { Values };

/** `values` holds all that the expression names, by key. What goes wrong is thrown as a `Mistake`, with its inputs. */
export type Evaluate = (values: Values, dice?: Roller) => Value;

interface Text {
  /** The names of the scope that the text reads. */
  reads: ReadonlySet<Name>;
  /** What the user should know about how it was read. */
  notes: string[];
}

export interface CompiledExpression extends Text {
  tree: Checked;
  type: Type;
  evaluate: Evaluate;
}

export interface CheckedBlock extends Text {
  block: CheckedStatement[];
  /** The names that it assigns or counts. */
  changes: ReadonlySet<Variable>;
  decisions: string[];
  /** Own names that only a decision sees. Each is this mistake, unless the scenario reads it. */
  unread: Map<string, Mistake>;
}

function evaluatorOf(tree: Checked, names: Names): Evaluate {
  const code = new Code();
  const read = (variable: Variable) => `values[${code.constant(keyOf(variable))}]`;
  const writer = new ExpressionWriter(code, { read, grain: () => Infinity, hasTwinWords: true });
  const inputs = [...names.read].filter((name): name is Variable => name.role === "input");
  const blame = (error: unknown, values: Values) =>
    located(error, tree, Object.fromEntries(inputs.map((input) => [input.name, values[keyOf(input)]])));
  const value = () => (tree.type === "number" ? `bounded(${writer.write(tree)})` : writer.write(tree));
  return code.run(
    code.arrow(
      "values, dice",
      () => `try { return ${value()}; } catch (error) { throw ${code.constant(blame)}(error, values); }`,
    ),
  );
}

/** Checks an expression against a scope and, if given, a type. Throws a `Mistake`. */
export function compileExpression(expression: Expression, scope: Scope, type?: Type): CompiledExpression {
  const names = new Names({ ...scope, decides: false });
  const checker = new ExpressionChecker(names);
  const tree = checker.check(expression, type);
  let evaluate: Evaluate | undefined;
  return {
    tree,
    type: tree.type,
    reads: names.read,
    notes: [...checker.notes],
    evaluate(values, dice) {
      evaluate ??= evaluatorOf(tree, names);
      return evaluate(values, dice);
    },
  };
}

/** Checks statements against a scope. Throws a `Mistake`, at `place` if it lies with no one statement. */
export function checkStatements(statements: Statement[], scope: Scope, place: { at: Place }): CheckedBlock {
  const names = new Names(scope);
  const checkedBlock = checkBlock(statements, names, place);
  const all = statementsIn(checkedBlock.block);
  const nodes = all.flatMap((statement) => contentsOf(statement).values.flatMap(nodesIn<Checked>));
  return {
    ...checkedBlock,
    reads: names.read,
    changes: new Set([
      ...all.flatMap((statement) => ("name" in statement ? [statement.name] : [])),
      ...nodes.flatMap((node) => (node.kind === "draw" ? variablesIn(node) : [])),
    ]),
    decisions: nodes.flatMap((node) => (node.kind === "choose" ? [node.name] : [])),
  };
}

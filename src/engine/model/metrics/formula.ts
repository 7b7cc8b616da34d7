import { compileExpression, type Values } from "../../../language/compile.ts";
import { linearIn } from "../../../language/linear.ts";
import { isList, type Name, type Type, type Variable } from "../../../language/scope.ts";
import { cited, mistake, type Source } from "../../../language/source.ts";
import { parseExpression } from "../../../language/syntax/parse.ts";
import { type Expression, nodesIn } from "../../../language/syntax/tree.ts";
import { isSameName } from "../../../words.ts";
import { tidy } from "../histogram.ts";
import { FINISHED, SHARES, UNFINISHED } from "./descriptor.ts";
import type { Metric, MetricTable } from "./metrics.ts";
import { weightedSum } from "./weighted-sum.ts";

/** A number that is worked out from other metrics of one trial. */
export interface Formula {
  /** The metrics that it reads. */
  parts: number[];
  /** `values` is in the order of the metrics. */
  value(values: number[], finished: boolean): number;
}

const ENDINGS = [false, true].map((finished) => ({ [FINISHED]: finished, [UNFINISHED]: !finished }));

function namesFor({ metrics, parties }: MetricTable): Name[] {
  const readable = [...metrics.entries()].filter(([, { finding, neverOf }]) => !finding && !neverOf);
  return [
    ...readable.map(
      ([index, { name, boolean }]): Name => ({
        name,
        role: "input",
        type: boolean ? "boolean" : "number",
        key: String(index),
      }),
    ),
    ...SHARES.map((name): Name => ({ name, role: "state", type: "boolean" })),
    ...parties.map(({ name }): Name => ({ name, role: "barred", reason: "is of a party, and not of one trial." })),
  ];
}

function compiled(table: MetricTable, source: Source, wanted?: Type) {
  const names = namesFor(table);
  const expression = parseExpression(
    source,
    names.map(({ name }) => name).filter((name) => !/^[\d.]+$/.test(name)),
  );
  const { type, reads, bind } = compileExpression(expression, { names, withoutDice: "a metric" }, wanted);
  if (type === "word" || isList(type)) mistake(expression, `${cited(expression)} is not a number, nor true or false.`);
  const evaluate = bind();
  const formula: Formula = {
    parts: [...(reads as Set<Variable>)].filter(({ role }) => role === "input").map(({ key }) => Number(key)),
    value: (values, finished) => tidy(Number(evaluate(ENDINGS[+finished], values as unknown as Values))),
  };
  const readsEnding = [...(reads as Set<Variable>)].some(({ role }) => role === "state");
  return { expression, type, names, formula, readsEnding };
}

/** A condition over the metrics so far in the table. Throws a `Mistake`. */
export const conditionOver = (table: MetricTable, source: Source): Formula =>
  compiled(table, source, "boolean").formula;

/** The value of a part that names nothing. */
const constantOf = (part: Expression): number | undefined =>
  nodesIn(part).some(({ kind }) => kind === "name" || kind === "list")
    ? undefined
    : Number(compileExpression(part, { names: [] }).bind()({}, {}));

/** The metric that an expression works out. A weighted sum becomes one, since that is solved at any size. */
export function formulaMetric(table: MetricTable, name: string, source: Source, wanted?: Type): Metric {
  const { expression, type, names, formula, readsEnding } = compiled(table, source, wanted);
  const isChance = type === "boolean" || undefined;
  const linear = isChance ? expression : linearIn(expression, constantOf);
  const declared = (typed: string) => names.find((one) => isSameName(one.name, typed))?.name ?? typed;
  const sum =
    "weights" in linear &&
    weightedSum(
      table,
      [...linear.weights].map(([typed, weight]) => [declared(typed), weight]),
      linear.constant,
    );
  if (typeof sum === "object") return { name, own: true, source: sum };
  return {
    name,
    own: true,
    odds: isChance,
    boolean: isChance,
    source: { kind: "formula", parts: formula.parts, readsEnding },
    formula: formula.value,
  };
}

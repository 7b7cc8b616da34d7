import type { Checked } from "../../../language/check/checked.ts";
import { compileExpression, type Values } from "../../../language/compile.ts";
import { linearIn } from "../../../language/linear.ts";
import { isList, type Name, type Type, type Variable } from "../../../language/scope.ts";
import { cited, mistake, type Source } from "../../../language/source.ts";
import { parseExpression } from "../../../language/syntax/parse.ts";
import { type Expression, nodesIn } from "../../../language/syntax/tree.ts";
import { isSameName } from "../../../words.ts";
import { tidy } from "../histogram.ts";
import { FINISHED, metricName, SHARES, UNFINISHED } from "./descriptor.ts";
import type { Metric, MetricTable } from "./metrics.ts";
import type { Worked } from "./own-metrics.ts";
import { weightedSum } from "./weighted-sum.ts";

/** A number that is worked out from other metrics of one trial. */
export interface Formula {
  /** The metrics that it reads. */
  parts: number[];
  /** Its variables have the place of a metric as their key, or else the name of a share. */
  tree: Checked;
  /** `values` is in the order of the metrics. */
  value(values: number[], finished: boolean): number;
}

/** `party.xp` for each metric that every member has. */
function listsOf({ metrics, each }: MetricTable): Name[] {
  if (!each) return [];
  const { group, members } = each;
  const names = new Set(metrics.map(({ name, state }) => state?.name ?? name));
  const measures = [...names].flatMap((name) =>
    name.startsWith(`${members[0]}.`) ? name.slice(members[0].length + 1) : [],
  );
  return measures.map((measure): Name => {
    const [name, place] = [metricName(group, measure), { at: "", text: "" }];
    const parts = members.map(
      (member): Expression => ({ ...place, kind: "name", name: metricName(member, measure), parts: [] }),
    );
    return { name, role: "definition", isMetric: true, expression: { ...place, kind: "list", parts } };
  });
}

export const CONDITIONAL = "has a `given`, so some campaigns have no value of it, and nothing else can read it.";

/** The name that reads a metric. A word is held as a number, which picks it from a list. */
function namesOf({ name, boolean, state, isConditional }: Metric, index: number): Name[] {
  if (isConditional) return [{ name, role: "barred", reason: CONDITIONAL }];
  const held: Name = {
    name: state?.words ? ` ${index}` : (state?.name ?? name),
    role: "input",
    type: boolean ? "boolean" : "number",
    key: String(index),
  };
  if (!state?.words) return [held];
  const place = { at: "", text: state.name };
  const words: Expression = {
    ...place,
    kind: "list",
    parts: state.words.map((value) => ({ ...place, kind: "literal", value, parts: [] })),
  };
  const expression: Expression = {
    ...place,
    kind: "operation",
    operator: "item",
    parts: [words, { ...place, kind: "name", name: held.name, parts: [] }],
  };
  return [held, { name: state.name, role: "definition", isMetric: true, expression }];
}

/** A metric hides a name in the state that is the same. */
function namesFor(table: MetricTable): Name[] {
  const { metrics, parties } = table;
  const readable = [...metrics.entries()].filter(([, { finding, neverOf }]) => !finding && !neverOf);
  return [
    ...readable
      .sort(([, a], [, b]) => Number(!!a.state) - Number(!!b.state))
      .flatMap(([index, metric]) => namesOf(metric, index)),
    ...listsOf(table),
    ...SHARES.map((name): Name => ({ name, role: "setting", type: "boolean" })),
    ...parties.map(({ name }): Name => ({ name, role: "barred", reason: "is of a party, and not of one trial." })),
  ];
}

function parsed(table: MetricTable, source: Source): Expression {
  const names = namesFor(table).map(({ name }) => name);
  return parseExpression(
    source,
    names.filter((name) => !/^ ?[\d.]+$/.test(name)),
  );
}

function compiled(table: MetricTable, expression: Expression, wanted?: Type) {
  const names = namesFor(table);
  const { type, reads, tree, evaluate } = compileExpression(expression, { names, withoutDice: "a metric" }, wanted);
  if (type === "word" || isList(type)) mistake(expression, `${cited(expression)} is not a number, nor true or false.`);
  const parts = [...(reads as Set<Variable>)].filter(({ role }) => role === "input").map(({ key }) => Number(key));
  const readsEnding = [...reads].some(({ role }) => role === "setting");
  const known: Values = {};
  const formula: Formula = {
    parts,
    tree,
    value(values, finished) {
      for (const part of parts) known[part] = table.metrics[part].boolean ? values[part] !== 0 : values[part];
      known[FINISHED] = finished;
      known[UNFINISHED] = !finished;
      return tidy(Number(evaluate(known)));
    },
  };
  return { type, names, formula, readsEnding };
}

/** A condition over the metrics so far in the table. Throws a `Mistake`. */
export const conditionOver = (table: MetricTable, source: Source): Formula =>
  compiled(table, parsed(table, source), "boolean").formula;

/** The condition that a metric lies within some bounds. */
export function conditionBetween(
  table: MetricTable,
  name: string,
  place: Source,
  least?: number,
  most?: number,
): Formula {
  const bound = (value?: number): Expression[] =>
    value === undefined ? [] : [{ ...place, kind: "literal", value, parts: [] }];
  const parts: Expression[] = [...bound(least), { ...place, kind: "name", name, parts: [] }, ...bound(most)];
  return compiled(table, { ...place, kind: "comparison", comparators: parts.slice(1).map(() => "<="), parts }).formula;
}

/** The value of a part that names nothing. */
const constantOf = (part: Expression): number | undefined =>
  nodesIn(part).some(({ kind }) => kind === "name" || kind === "list")
    ? undefined
    : Number(compileExpression(part, { names: [] }).evaluate({}));

/** The metric that an expression works out. A weighted sum becomes one, since that is solved at any size. */
export function formulaMetric(table: MetricTable, { name, is, isChance: mustBeChance, given }: Worked): Metric {
  const expression = parsed(table, is);
  const { type, names, formula, readsEnding } = compiled(table, expression, mustBeChance ? "boolean" : undefined);
  const isChance = type === "boolean" || undefined;
  if (given) {
    const condition = compiled(table, parsed(table, given), "boolean");
    const parts = [...new Set([...formula.parts, ...condition.formula.parts])];
    const alone = expression.kind === "name" ? table.metrics[formula.parts[0]] : undefined;
    return {
      ...{ name, own: true, odds: isChance, isConditional: true, unit: alone?.unit, better: alone?.better },
      source: { kind: "formula", parts, readsEnding: readsEnding || condition.readsEnding },
      formula: (values, finished) =>
        condition.formula.value(values, finished) ? formula.value(values, finished) : Number.NaN,
    };
  }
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

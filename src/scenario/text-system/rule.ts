import type { TextRule } from "../../engine/model/text/text-rule.ts";
import {
  type CheckedBlock,
  type CompiledExpression,
  checkStatements,
  compileExpression,
} from "../../language/compile.ts";
import { isList, type Name, type Type, type Variable } from "../../language/scope.ts";
import type { Expression } from "../../language/syntax/tree.ts";
import type { Problems } from "../problems.ts";
import type { Declarations } from "./declarations.ts";
import { blockIn, expressionIn } from "./reading.ts";
import { barred, namesOf } from "./scopes.ts";
import { type Field, fieldsOf } from "./starts.ts";

/** A metric that is read off the state or worked out from it. */
export interface Measure {
  name: string;
  value: CompiledExpression;
  /** Whether it is one for all of `each`. */
  shared: boolean;
}

/** A system's text, checked and compiled. */
export interface Rule {
  state: Field[];
  shared: Field[];
  measures: Measure[];
  before?: CheckedBlock;
  step: CheckedBlock;
  after?: CheckedBlock;
  done?: CompiledExpression;
  stuck?: CompiledExpression;
  steps?: CompiledExpression;
  time: TextRule["time"];
  notes: string[];
}

/** Checks all of a system's text, and refuses with every part's first mistake. */
export function ruleOf(all: Declarations, problems: Problems): Rule {
  const { time, counts, common, ownSettings, lastly } = namesOf(all);
  const apart = (names: readonly { name: string }[]) =>
    barred(
      names,
      `belongs to each of the ${all.each?.name}, so it cannot be used here. What they have in common goes in \`shared\`.`,
    );
  const noTime = barred([time], "is the step's number, and there is none before the first step.");
  const state = fieldsOf(all.state, [...common, ...ownSettings, ...noTime], "system.state", problems);
  const shared = fieldsOf(all.shared, [...common, ...apart(ownSettings), ...noTime], "system.shared", problems);
  problems.refuseIfAny();

  const [ownState, sharedState] = [state, shared].map((fields) => fields.map(({ variable }) => variable));
  const forEach = [...ownState, ...sharedState, ...counts, ...common, ...ownSettings, time, ...lastly];
  const forAll = all.each
    ? [...sharedState, ...counts, ...common, ...apart([...ownState, ...ownSettings]), time, ...lastly]
    : forEach;
  const forCase = [
    ...common,
    ...apart(ownSettings),
    ...barred([...ownState, ...sharedState], "is state, but `steps` can read only settings."),
    ...noTime,
  ];

  const block = (key: "before" | "step" | "after", names: Name[]) => {
    const node = all.text[key];
    return (
      node && problems.during(() => checkStatements(blockIn(node, `system.${key}`), { names, decides: true }, node))
    );
  };
  const expression = (key: "done" | "stuck" | "steps", names: Name[], type: Type) => {
    const node = all.text[key];
    return (
      node &&
      problems.during(() =>
        compileExpression(expressionIn(node, `system.${key}`), { names, withoutDice: `\`${key}\`` }, type),
      )
    );
  };
  const measure = (name: string, is: Expression): Measure[] => {
    const value = problems.during(() => compileExpression(is, { names: forEach, withoutDice: "a metric" }));
    if (value?.type === "word" || isList(value?.type ?? ""))
      problems.add(is.at, `system.metrics.${name}`, "a metric is a number, or true or false.");
    return value ? [{ name, value, shared: ![...ownState, ...ownSettings].some((own) => value.reads.has(own)) }] : [];
  };
  const fields = [...state, ...shared].filter(
    ({ variable }) => variable.type !== "word" || all.metrics.some(({ name }) => name === variable.name),
  );
  const measures = [
    ...fields.flatMap(({ variable: { name }, at }) => measure(name, { kind: "name", name, parts: [], text: name, at })),
    ...all.metrics.flatMap(({ name, is }) => (is ? measure(name, is) : [])),
  ];
  const blocks = [block("before", forAll), block("step", forEach), block("after", forAll)];
  const [done, stuck] = [expression("done", forEach, "boolean"), expression("stuck", forEach, "boolean")];
  const steps = expression("steps", forCase, "number");
  problems.refuseIfAny();

  const readings = [done, stuck, ...measures.map(({ value }) => value)];
  const parts = [...blocks, ...readings, steps].filter((part) => part !== undefined);
  for (const name of common)
    if (name.role === "definition" && !parts.some(({ reads }) => reads.has(name)))
      problems.during(() => compileExpression(name.expression, { names: forEach }));
  if (!done && measures.length + counts.length === 0)
    problems.add(
      all.at,
      "system",
      "it has nothing to report. Add a number to `state`, or something to count to `metrics`.",
    );
  problems.refuseIfAny();

  const uncounted = counts.filter((count) => count.role === "count" && !blocks.some((one) => one?.changes.has(count)));
  const notes = [
    ...[...all.setup, ...all.rules, ...(all.each?.settings ?? []), ...parts].flatMap((part) => part.notes),
    ...uncounted.map(
      ({ name }) => `The metric ${name} is always 0: it is not in the state, has no \`is\`, and nothing adds to it.`,
    ),
  ];
  const [before, step, after] = blocks;
  const isState = readings.some((part) => part?.reads.has(time));
  return {
    state,
    shared,
    measures,
    before,
    step: step as CheckedBlock,
    after,
    done,
    stuck,
    steps,
    time: parts.some(({ reads }) => reads.has(time)) ? { variable: time as Variable, isState } : undefined,
    notes: [...new Set(notes)],
  };
}

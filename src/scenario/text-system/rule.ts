import type { TextRule } from "../../engine/model/text/text-rule.ts";
import {
  type CheckedBlock,
  type CompiledExpression,
  checkStatements,
  compileExpression,
} from "../../language/compile.ts";
import { isList, type Name, type Type, type Variable } from "../../language/scope.ts";
import { type Expression, statementsIn } from "../../language/syntax/tree.ts";
import { isSameName } from "../../words.ts";
import type { Problems } from "../problems.ts";
import type { Declarations } from "./declarations.ts";
import { MEMBER_NAME, partyNames } from "./party.ts";
import { blockIn, expressionIn } from "./reading.ts";
import { barred, namesOf } from "./scopes.ts";
import { type Field, fieldsOf, settleKinds } from "./starts.ts";

/** A metric that is read off the state or worked out from it. */
export interface Measure {
  name: string;
  value: CompiledExpression;
  /** Whether it is one for all of `each`. */
  shared: boolean;
  hidden: boolean;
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
  /** What one member can read of another. */
  fields: Variable[];
  /** Whether it reads that, and whether that is state. */
  readsParty: boolean;
  isLinked: boolean;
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
  const ofMembers = [...ownState, ...(ownSettings as Variable[]).filter(({ name }) => !name.includes("."))];
  const party = all.each ? partyNames(all.each.name, all.each.members, ofMembers) : [];
  const ownName = all.each ? [MEMBER_NAME] : [];
  const forEach = [
    ...ownState,
    ...sharedState,
    ...counts,
    ...common,
    ...ownSettings,
    time,
    ...lastly,
    ...party,
    ...ownName,
  ];
  const forAll = all.each
    ? [
        ...sharedState,
        ...counts,
        ...common,
        ...apart([...ownState, ...ownSettings]),
        time,
        ...lastly,
        ...party,
        ...apart(ownName),
      ]
    : forEach;
  const forCase = [
    ...common,
    ...apart(ownSettings),
    ...barred([...ownState, ...sharedState], "is state, but `steps` can read only settings."),
    ...noTime,
  ];

  const checks = (["before", "step", "after"] as const).map((key) => () => {
    const node = all.text[key];
    if (!node) return undefined;
    const statements = blockIn(node, `system.${key}`, all.known);
    const setsName = statementsIn(statements).some((one) => "name" in one && isSameName(one.name, MEMBER_NAME.name));
    const names = key === "step" ? forEach : forAll;
    return checkStatements(
      statements,
      { names: all.each && setsName ? names.slice(0, -1) : names, decides: true },
      node,
    );
  });
  settleKinds([...state, ...shared], checks);
  const expression = (key: "done" | "stuck" | "steps", names: Name[], type: Type) => {
    const node = all.text[key];
    return (
      node &&
      problems.during(() =>
        compileExpression(expressionIn(node, `system.${key}`, all.known), { names, withoutDice: `\`${key}\`` }, type),
      )
    );
  };
  const measure = (name: string, is: Expression, hidden = false): Measure[] => {
    const value = problems.during(() => compileExpression(is, { names: forEach, withoutDice: "a metric" }));
    if ((value?.type === "word" && !hidden) || isList(value?.type ?? ""))
      problems.add(
        is.at,
        `system.metrics.${name}`,
        `a metric is a number, or true or false.${value?.type === "word" ? "" : " Of a list, report its sum, its size or its max, as in { total: { is: sum(stats) } }."}`,
      );
    return value
      ? [
          {
            name,
            value,
            hidden,
            shared: ![...ownState, ...ownSettings, ...ownName].some((own) => value.reads.has(own)),
          },
        ]
      : [];
  };
  const measures = [
    ...[...state, ...shared].flatMap(({ variable: { name, type }, at }) => {
      const listed = all.metrics.find((metric) => metric.name === name);
      const hidden = listed ? listed.options.hidden : type !== "number" && type !== "boolean";
      return hidden && isList(type) ? [] : measure(name, { kind: "name", name, parts: [], text: name, at }, hidden);
    }),
    ...all.metrics.flatMap(({ name, is }) => (is ? measure(name, is) : [])),
  ];
  const blocks = checks.map((check) => problems.during(check));
  const [done, stuck] = [expression("done", forEach, "boolean"), expression("stuck", forEach, "boolean")];
  const steps = expression("steps", forCase, "number");
  problems.refuseIfAny();

  const readings = [done, stuck, ...measures.map(({ value }) => value)];
  const parts = [...blocks, ...readings, steps].filter((part) => part !== undefined);
  for (const name of common)
    if (name.role === "definition" && !name.parameters && !parts.some(({ reads }) => reads.has(name)))
      problems.during(() => compileExpression(name.expression, { names: forEach }));
  if (!done && counts.length === 0 && measures.every(({ hidden }) => hidden))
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
  const others = parts.flatMap(({ reads }) => [...reads].filter((name) => name.role === "member"));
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
    fields: ofMembers,
    readsParty: others.length > 0,
    isLinked: others.some(({ variable }) => variable.role === "state"),
    notes: [...new Set(notes)],
  };
}

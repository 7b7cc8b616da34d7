import type * as z from "zod";
import { objectionToName } from "../../language/scope.ts";
import type { Expression } from "../../language/syntax/tree.ts";
import { isSameName, quoted } from "../../words.ts";
import { type Problems, refuse } from "../problems.ts";
import type { Entry, Mapping, Node } from "../syntax/node.ts";
import { metricKeys, systemKeys } from "./keys.ts";
import { refuseMisplaced } from "./misplaced.ts";
import { membersMentioned } from "./party.ts";
import { declared, expressionIn, keyed, valuesOf } from "./reading.ts";
import { type Setting, settingsIn } from "./settings.ts";

export interface Declared {
  name: string;
  at: Node["at"];
}

export interface DeclaredMetric extends Declared {
  options: Omit<z.output<typeof metricKeys>, "is">;
  is?: Expression;
}

/** A system's map, with its names known, but its text not yet checked. */
export interface Declarations {
  at: Node["at"];
  name: string;
  unit: string;
  summary?: string;
  setup: Setting[];
  rules: Setting[];
  each?: Declared & { settings: Setting[]; members: string[] };
  /** The names in its text that hold more than letters, such as `Old Knight.xp`. */
  known: string[];
  state: Entry[];
  shared: Entry[];
  definitions: (Declared & { expression: Expression; parameters?: string[] })[];
  metrics: DeclaredMetric[];
  text: Partial<Record<"before" | "step" | "after" | "done" | "stuck" | "steps", Node>>;
}

function metricOf(
  { key: name, at, value }: Entry,
  all: Omit<Declarations, "metrics">,
  problems: Problems,
): DeclaredMetric {
  const path = `system.metrics.${name}`;
  const { is, ...rest } = keyed(value, metricKeys, path, problems);
  const options = valuesOf(rest, metricKeys, at, path, problems);
  const field = [...all.state, ...all.shared].find(({ key }) => isSameName(key, name));
  const counted = !is && !field && !isSameName(name, all.unit);
  if (is && field) problems.add(at, path, "it is in the state already. Give the metric with `is` another name.");
  if (options.counted !== undefined && options.counted !== counted)
    problems.add(
      at,
      path,
      "a metric is counted exactly if it is not in the state and has no `is`. Leave out `counted`.",
    );
  if (options.hidden && !field)
    problems.add(
      at,
      path,
      `only what is in the state can be hidden. ${is ? "To name an expression, use `define`." : "Leave this one out."}`,
    );
  const objection = counted ? objectionToName(name) : name.includes(".") ? "a metric's name has no dot." : undefined;
  if (objection) problems.add(at, path, objection);
  const spelled = field?.key ?? (isSameName(name, all.unit) && !is ? all.unit : name);
  return {
    name: spelled,
    at,
    options: { ...options, counted },
    is: is && problems.during(() => expressionIn(is, path, all.known)),
  };
}

/** `passes`, or `passes(skill, bonus)`. */
function definitionOf({ key, at, value }: Entry, known: string[]): Declarations["definitions"][number] {
  const path = `system.define.${key}`;
  const [, name = key, given] = /^([^(]*?)\s*\((.*)\)$/.exec(key) ?? [];
  const parameters = given?.trim() ? given.split(",").map((parameter) => parameter.trim()) : undefined;
  if (/^[^)]*\([^)]*$|^[^(]*\)$/.test(key))
    refuse(at, path, "YAML split this name at its comma. Put it in quotes, or on a line of its own.");
  for (const [index, one] of [name, ...(parameters ?? [])].entries()) {
    const isTwice = index > 0 && parameters?.slice(index).some((other) => isSameName(other, one));
    const objection = isTwice ? `it takes two values named ${quoted(one)}.` : objectionToName(one);
    if (objection) refuse(at, path, objection);
  }
  return { name, at, parameters, expression: expressionIn(value, path, known) };
}

/** `members` are those of `each`, once a scenario has named them. */
export function declarationsOf(node: Mapping, problems: Problems, members?: string[]): Declarations {
  const { at } = node;
  refuseMisplaced(node);
  const given = keyed(node, systemKeys, "system", problems);
  const {
    name = "rule",
    unit = "steps",
    summary,
  } = valuesOf({ name: given.name, unit: given.unit, summary: given.summary }, systemKeys, at, "system", problems);
  const [group, second] = declared(given.each, "system.each", "{ skills: { rating: 30 } }", problems);
  if (second)
    problems.add(
      second.at,
      "system.each",
      "it takes one name, with each one's settings beneath it, as in { skills: { rating: 30 } }.",
    );
  if (!given.step) problems.add(at, "system", "it needs `step`, the statements of one step.");
  if (!given.done && !given.steps)
    problems.add(at, "system", "it needs `done`, the goal, or `steps`, the length. Otherwise a trial never ends.");
  if (given.stuck && !given.done)
    problems.add(
      given.stuck.at,
      "system.stuck",
      "`stuck` needs `done`: a dead end is one from which the goal is missed.",
    );
  const [setup, rules] = (["setup", "rules"] as const).map((key) => settingsIn(given[key], `system.${key}`, problems));
  const settings = group ? settingsIn(group.value, `system.each.${group.key}`, problems) : [];
  const state = declared(given.state, "system.state", "{ progress: 0 }", problems);
  const fields = [...state.map(({ key }) => key), ...settings.map((setting) => setting.name)];
  const mentioned = group ? membersMentioned(node, fields).filter((one) => !isSameName(one, group.key)) : [];
  const known = [...mentioned, ...(members ?? [])]
    .filter((one) => objectionToName(one))
    .flatMap((one) => fields.map((field) => `${one}.${field}`));
  const most = {
    ...{ at, name, unit, summary, text: given, setup, rules, state, known },
    each: group && { name: group.key, at: group.at, settings, members: members ?? [...mentioned, ""] },
    shared: declared(given.shared, "system.shared", "{ purse: 100 }", problems),
    definitions: declared(given.define, "system.define", "{ passes: d100 <= skill }", problems, true).flatMap(
      (entry) => problems.during(() => definitionOf(entry, known)) ?? [],
    ),
  };
  const metrics = declared(given.metrics, "system.metrics", "{ gold: { unit: gp } }", problems, true);
  return { ...most, metrics: metrics.map((entry) => metricOf(entry, most, problems)) };
}

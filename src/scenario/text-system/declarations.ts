import type * as z from "zod";
import { objectionToName } from "../../language/scope.ts";
import type { Expression } from "../../language/syntax/tree.ts";
import { isSameName, matching } from "../../words.ts";
import type { Problems } from "../problems.ts";
import type { Entry, Mapping, Node } from "../syntax/node.ts";
import { metricKeys, systemKeys } from "./keys.ts";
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
  each?: Declared & { settings: Setting[] };
  state: Entry[];
  shared: Entry[];
  definitions: (Declared & { expression: Expression })[];
  metrics: DeclaredMetric[];
  text: Partial<Record<"before" | "step" | "after" | "done" | "stuck" | "steps", Node>>;
}

const SCENARIO_KEYS = [
  "system",
  "title",
  "variants",
  "sweep",
  "vars",
  "expect",
  "baseline",
  "trials",
  "play",
  "change",
];

const misplaced = (key: string) =>
  matching(key, SCENARIO_KEYS)
    ? " That key belongs to a scenario, beside `system` and not inside it. To build on a scenario, use `extends`."
    : "";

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
  const objection = counted ? objectionToName(name) : name.includes(".") ? "a metric's name has no dot." : undefined;
  if (objection) problems.add(at, path, objection);
  const spelled = field?.key ?? (isSameName(name, all.unit) && !is ? all.unit : name);
  return {
    name: spelled,
    at,
    options: { ...options, counted },
    is: is && problems.during(() => expressionIn(is, path)),
  };
}

export function declarationsOf(node: Mapping, problems: Problems): Declarations {
  const { at } = node;
  const given = keyed(node, systemKeys, "system", problems, misplaced);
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
  const most = {
    ...{ at, name, unit, summary, text: given },
    setup: settingsIn(given.setup, "system.setup", problems),
    rules: settingsIn(given.rules, "system.rules", problems),
    each: group && {
      name: group.key,
      at: group.at,
      settings: settingsIn(group.value, `system.each.${group.key}`, problems),
    },
    state: declared(given.state, "system.state", "{ progress: 0 }", problems),
    shared: declared(given.shared, "system.shared", "{ purse: 100 }", problems),
    definitions: declared(given.define, "system.define", "{ passes: d100 <= skill }", problems).flatMap(
      ({ key, at, value }) =>
        problems.during(() => ({ name: key, at, expression: expressionIn(value, `system.define.${key}`) })) ?? [],
    ),
  };
  const metrics = declared(given.metrics, "system.metrics", "{ gold: { unit: gp } }", problems, true);
  return { ...most, metrics: metrics.map((entry) => metricOf(entry, most, problems)) };
}

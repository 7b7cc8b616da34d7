import * as z from "zod";
import type { MetricDeclaration, Settings, System } from "../../engine/model/system.ts";
import type { Member, TextRule } from "../../engine/model/text/text-rule.ts";
import { keyOf } from "../../language/compile/code.ts";
import type { Values } from "../../language/compile.ts";
import type { Mistake } from "../../language/source.ts";
import { contentsOf, statementsIn } from "../../language/syntax/tree.ts";
import { lazily } from "../../lazily.ts";
import { LIMITS } from "../../limits.ts";
import { named } from "../../systems/settings.ts";
import { grouped } from "../../words.ts";
import { Problems, refuse } from "../problems.ts";
import type { Mapping } from "../syntax/node.ts";
import { checkClashes } from "./clashes.ts";
import { type Declarations, declarationsOf } from "./declarations.ts";
import { MEMBER_NAME, partyNames, strangersIn } from "./party.ts";
import { type Rule, ruleOf } from "./rule.ts";
import { settingKey } from "./scopes.ts";
import { schemasOf } from "./settings.ts";
import type { Field } from "./starts.ts";

const keyed = (section: string, values: object): Values =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [settingKey(section, name), value]));

/** The listed metrics come first, in the file's order. True or false is a chance. */
function metricsOf({ metrics }: Declarations, { measures }: Rule): Record<string, MetricDeclaration> {
  const declared = new Map<string, MetricDeclaration>(metrics.map(({ name, options }) => [name, options]));
  for (const { name, value, hidden } of measures) {
    const boolean = value.type === "boolean";
    declared.set(name, { odds: boolean, boolean, ...(hidden && { hidden }), ...declared.get(name) });
  }
  return Object.fromEntries(declared);
}

function modelOf(all: Declarations, rule: Rule, { setup, rules }: Settings): ReturnType<System["model"]> {
  const settings = { ...keyed("setup", setup), ...keyed("rules", rules) };
  const { each } = all;
  const listed = each && [...(setup[each.name] as Map<string, object>)];
  const startOf = (fields: Field[], known: Values) => fields.map(({ start }) => start(known));
  const members = (listed ?? [[undefined, {}] as const]).map(([name, own]): Member => {
    const known = { ...settings, ...keyed("setup", own), [keyOf(MEMBER_NAME)]: name };
    return { name, settings: known, start: startOf(rule.state, known) };
  });
  const steps = rule.steps?.evaluate(settings) as number | undefined;
  if (steps !== undefined && !(Number.isInteger(steps) && steps >= 0 && steps <= LIMITS.steps))
    refuse(
      all.text.steps?.at ?? all.at,
      "system.steps",
      `it is ${steps}, but must be a whole number from 0 to the limit of ${grouped(LIMITS.steps)}.`,
    );
  const text: TextRule = {
    members,
    settings,
    state: rule.state.map(({ variable }) => variable),
    shared: rule.shared.map(({ variable }) => variable),
    sharedStart: startOf(rule.shared, settings),
    rolledStarts: [...rule.shared, ...rule.state].flatMap(({ variable, rolled }) =>
      rolled
        ? { kind: "assign", name: variable, places: [], operator: "=", value: rolled, at: rolled.at, text: rolled.text }
        : [],
    ),
    hidden: all.metrics.filter(({ options }) => options.hidden).map(({ name }) => name),
    party: each && {
      group: each.name,
      names: lazily(() =>
        partyNames(
          each.name,
          members.map(({ name }) => name as string),
          rule.fields,
        ),
      ),
      name: MEMBER_NAME,
    },
    isLinked: rule.isLinked,
    counters: all.metrics.filter(({ options }) => options.counted).map(({ name }) => name),
    time: rule.time,
    before: rule.before?.block,
    step: rule.step.block,
    after: rule.after?.block,
    done: rule.done?.tree,
    stuck: rule.stuck?.tree,
    measures: rule.measures.map(({ value, ...rest }) => ({ ...rest, value: value.tree })),
  };
  const trees = [
    ...statementsIn(text.step).flatMap((statement) => contentsOf(statement).values),
    ...[text.done ?? [], text.stuck ?? []].flat(),
  ];
  const strangers = each
    ? strangersIn(
        trees,
        each.name,
        members.map(({ name }) => name as string),
      )
    : [];
  const model = { steps, tracks: [], text, notes: [...rule.notes, ...strangers] };
  return model;
}

function readingOf(node: Mapping, members?: string[]): { all: Declarations; rule: Rule } {
  const problems = new Problems();
  const all = declarationsOf(node, problems, members);
  checkClashes(all, problems);
  problems.refuseIfAny();
  return { all, rule: ruleOf(all, problems) };
}

/** The system that a map of rule text writes. Throws a `ScenarioRefusal` with its mistakes. */
export function textSystem(node: Mapping): { system: System; unread: [name: string, Mistake][] } {
  const { all, rule } = readingOf(node);
  const { name, unit, summary, each } = all;
  let latest = { key: "", all, rule };
  function model(settings: Settings): ReturnType<System["model"]> {
    const names = each && rule.readsParty ? [...(settings.setup[each.name] as Map<string, object>).keys()] : undefined;
    const key = JSON.stringify(names) ?? "";
    if (key !== latest.key) latest = { key, ...readingOf(node, names) };
    return modelOf(latest.all, latest.rule, settings);
  }
  const members = each && {
    [each.name]: named(z.object(schemasOf(each.settings)))
      .refine(
        ({ size }) => size >= 1 && size <= LIMITS.members,
        `it must name from 1 to ${grouped(LIMITS.members)} of them`,
      )
      .meta({ description: `The ${each.name}, by name`, examples: [{ First: {}, Second: {} }] }),
  };
  const blocks = [rule.before, rule.step, rule.after].flatMap((block) => block ?? []);
  const decisions = blocks.flatMap((block) => block.decisions);
  const system: System = {
    name,
    unit,
    summary,
    setup: z.object({ ...members, ...schemasOf(all.setup) }),
    rules: z.object(schemasOf(all.rules)),
    metrics: metricsOf(all, rule),
    decisions: Object.fromEntries(decisions.map((name) => [name, {}])),
    model,
  };
  return { system, unread: blocks.flatMap(({ unread }) => [...unread]) };
}

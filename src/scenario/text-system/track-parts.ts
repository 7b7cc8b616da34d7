import { metricName } from "../../engine/model/metrics/descriptor.ts";
import type { TrackText } from "../../engine/model/track-text.ts";
import type { Binding, Values } from "../../language/compile.ts";
import type { Rule } from "./rule.ts";

/** One of `each`, or the only trainee. */
export interface Member {
  name?: string;
  settings: Values;
}

/**
 * A track on which some members take their turns. With `together`, its state holds them all, each under its name.
 * `ends` says whether it also plays `before` and `after`.
 */
function partsOf(
  rule: Rule,
  settings: Values,
  members: Member[],
  together: boolean,
  ends: { first: boolean; last: boolean },
): TrackText {
  const own = new Set(rule.state.map(({ variable }) => variable));
  const bindings = members.map(({ name, settings }) => {
    const owner = together ? name : undefined;
    const fieldOf: Binding["fieldOf"] = (variable) => metricName(own.has(variable) ? owner : undefined, variable.name);
    return { settings, owner, fieldOf };
  });
  const part = <Text>(text: Text | undefined | false, binding: Binding) => (text ? { text, binding } : undefined);
  const mayRest = members.length > 1 || rule.before !== undefined;
  const measures = (binding: Binding, shared: boolean) =>
    rule.measures
      .filter((measure) => (measure.shared && together) === shared)
      .map(({ name, value }) => ({ key: metricName(binding.owner, name), text: value, binding }));
  return {
    name: together ? undefined : members[0].name,
    start: Object.fromEntries([
      ...bindings.flatMap(({ fieldOf, settings }) =>
        rule.state.map(({ variable, start }) => [fieldOf(variable), start(settings)]),
      ),
      ...rule.shared.map(({ variable, start }) => [variable.name, start(settings)]),
    ]),
    turns: [
      part(ends.first && rule.before, { settings }),
      ...bindings.map((binding) => ({ text: rule.step, binding, unless: part(mayRest && rule.done, binding) })),
      part(ends.last && rule.after, { settings }),
    ].filter((turn) => turn !== undefined),
    goals: bindings.flatMap((binding) =>
      rule.done ? [{ done: { text: rule.done, binding }, stuck: part(rule.stuck, binding) }] : [],
    ),
    measures: [...bindings.flatMap((binding) => measures(binding, false)), ...measures({ settings }, true)],
  };
}

/** Members who share nothing and have no goal are independent, and get a track each. Others share one. */
export function trackPartsOf(rule: Rule, settings: Values, members: Member[]): TrackText[] {
  if (rule.shared.length > 0 || rule.done) return [partsOf(rule, settings, members, true, { first: true, last: true })];
  return members.map((member, index) =>
    partsOf(rule, settings, [member], false, { first: index === 0, last: index === members.length - 1 }),
  );
}

import * as z from "zod";
import type { System } from "../../engine/model/system.ts";
import { named } from "../../systems/settings.ts";
import type { Problems } from "../problems.ts";
import { ruleText } from "../schema/envelope.ts";
import { child, type Entry, entriesOf, type Node, type Scalar } from "../syntax/node.ts";
import { looseValue } from "../syntax/scalars.ts";
import { declared } from "../text-system/reading.ts";

/** A case's `change`, as written, but with the values of its variables. Plain data, so that it can cross threads. */
export interface Change {
  clauses: Map<string, Scalar>;
  state: Entry[];
}

const STATE = "state";

/** The keys of `change` for a system. One with no clauses takes any, so that `changeIn` can say what is wrong. */
export function changeKeys({ clauses }: System): z.ZodType {
  if (!clauses) return named(z.unknown()).optional();
  const texts = Object.entries(clauses).map(([name, { meaning }]) => [name, ruleText().optional().describe(meaning)]);
  const start = z.union([ruleText(), z.array(ruleText())]).meta({ format: "rule text" });
  const state = named(start).optional().describe("State of your own for the clauses, each field with its start");
  return z.object({ ...Object.fromEntries(texts), [STATE]: state });
}

/** The `change` of a tree that has been read without problems. */
export function changeIn(tree: Node, system: System, problems: Problems): Change | undefined {
  const node = child(tree, "change");
  const [first] = entriesOf(node);
  if (!first) return undefined;
  if (!system.clauses)
    return problems.add(
      first.at,
      "change",
      `${system.name} has no clauses to change. Change its settings or, if it is your own, the rule itself.`,
    );
  const clauses = new Map(entriesOf(node).flatMap(({ key, value }) => (value.kind === "scalar" ? [[key, value]] : [])));
  const state = declared(child(node, STATE), "change.state", "{ streak: 0 }", problems);
  return clauses.size + state.length > 0 ? { clauses, state } : undefined;
}

/** A change as results and baselines hold it. */
export const changeData = ({ clauses, state }: Change): Record<string, unknown> => ({
  ...Object.fromEntries([...clauses].map(([name, { text }]) => [name, text.trim().replace(/[ \t\r]+$/gm, "")])),
  ...(state.length > 0 && { [STATE]: Object.fromEntries(state.map(({ key, value }) => [key, looseValue(value)])) }),
});

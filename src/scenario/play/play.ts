import type { Scalar as Value } from "../../language/syntax/tree.ts";
import { resolved, type Vars } from "../layers/vars.ts";
import type { Problems } from "../problems.ts";
import { child, type Entry, entriesOf, type Node, type Scalar } from "../syntax/node.ts";
import { looseValue } from "../syntax/scalars.ts";
import { AIMS } from "./keys.ts";

/** A case's `play`, as written. Plain data, so that it can cross threads. */
export interface Play {
  choose: { decision: string; source: Scalar }[];
  objective?: { aim: (typeof AIMS)[number]; source: Scalar };
  /** By name, with the `$`. */
  vars: [string, Value][];
}

const decisionsIn = (entries: Entry[], prefix = ""): Play["choose"] =>
  entries.flatMap(({ key, value }) =>
    value.kind === "scalar"
      ? [{ decision: prefix + key, source: value }]
      : decisionsIn(entriesOf(value), `${prefix}${key}.`),
  );

/** The fixed decisions as a result stores them, with each variable replaced by its value. */
export function choicesOf({ choose, vars }: Play): Record<string, string> | undefined {
  const longestFirst = vars.toSorted(([a], [b]) => b.length - a.length);
  const filled = (text: string) =>
    text.replace(/\$[^$]*/g, (part) => {
      const known = longestFirst.find(([name]) => part.toLowerCase().startsWith(name.toLowerCase()));
      return known ? `${known[1]}${part.slice(known[0].length)}` : part;
    });
  const pairs = choose.map(({ decision, source }) => [decision, filled(source.text.trim())]);
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/** The `play` of a tree that has been read without problems. */
export function playIn(tree: Node, vars: Vars, problems: Problems): Play | undefined {
  const node = child(tree, "play");
  const objectives = AIMS.flatMap((aim) => {
    const source = child(node, aim);
    return source?.kind === "scalar" ? [{ aim, source }] : [];
  });
  if (objectives.length > 1)
    problems.add(
      objectives[1].source.at,
      "play",
      "give `minimize` or `maximize`, not both. To weigh two things, add them up: gold + 2 * days.",
    );
  const choose = decisionsIn(entriesOf(child(node, "choose")));
  if (choose.length + objectives.length === 0) return undefined;
  const values = [...vars].flatMap(([name, given]): Play["vars"] => {
    const value = problems.during(() => looseValue(resolved(given, vars, `vars.${name}`)));
    return typeof value === "object" || value === undefined ? [] : [[`$${name}`, value as Value]];
  });
  return { choose, objective: objectives[0], vars: values };
}

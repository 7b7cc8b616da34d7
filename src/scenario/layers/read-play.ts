import type { Scalar as Value } from "../../language/syntax/tree.ts";
import { AIMS } from "../play/keys.ts";
import type { Play } from "../play/play.ts";
import type { Problems } from "../problems.ts";
import { child, dotted, entriesOf, type List, type Node, type Scalar, textsIn } from "../syntax/node.ts";
import { looseValue } from "../syntax/scalars.ts";
import { resolved, type Vars } from "./vars.ts";

/** A YAML list of options, as rule text writes it. */
function preferences(list: List): Scalar {
  const isWord = (item: Node) => typeof looseValue(item) === "string" && !textsIn(item)[0].startsWith("$");
  const items = list.items.map((item) => (isWord(item) ? `"${textsIn(item)}"` : String(looseValue(item))));
  return { kind: "scalar", text: `[${items.join(", ")}]`, at: list.at };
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
  const choose = dotted(entriesOf(child(node, "choose"))).flatMap(({ key, value }) =>
    value.kind === "map" ? [] : [{ decision: key, source: value.kind === "list" ? preferences(value) : value }],
  );
  if (choose.length + objectives.length === 0) return undefined;
  const values = [...vars].flatMap(([name, given]): Play["vars"] => {
    const value = problems.during(() => looseValue(resolved(given, vars, `vars.${name}`)));
    return typeof value === "object" || value === undefined ? [] : [[`$${name}`, value as Value]];
  });
  return { choose, objective: objectives[0], vars: values };
}

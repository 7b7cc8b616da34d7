import * as z from "zod";
import { named } from "../../systems/settings.ts";
import { child, entriesOf, mapping, type Node } from "../syntax/node.ts";

/** Its variables are read with the rest of it, so layering leaves them as they are. */
const expression = () => z.string().meta({ format: "expression" });

const habit = () => z.union([expression(), z.array(expression())]).meta({ format: "expression" });

export const playKeys = z.object({
  choose: named(z.union([expression(), z.array(expression()), named(habit())]).meta({ format: "expression" }))
    .optional()
    .describe(
      "Decisions, each with an expression that makes it, such as teacher: die >= 12, or a list of options in order of preference",
    ),
  minimize: expression().optional().describe("A sum of metrics times numbers, which best play makes lowest"),
  maximize: expression().optional().describe("A sum of metrics times numbers, which best play makes highest"),
});

export const AIMS = ["minimize", "maximize"] as const;

/** `tree` without an objective that it has from `beneath`, if it has been given another. */
export function withLatestObjective(beneath: Node, tree: Node): Node {
  const [old, play] = [child(beneath, "play"), child(tree, "play")];
  if (!AIMS.every((aim) => child(play, aim))) return tree;
  const fresh = entriesOf(play).filter(({ key, value }) => key === "choose" || value !== child(old, key));
  if (!fresh.some(({ key }) => key !== "choose")) return tree;
  return mapping(
    entriesOf(tree).map((entry) => (entry.key === "play" ? { ...entry, value: mapping(fresh, entry.at) } : entry)),
    tree.at,
  );
}

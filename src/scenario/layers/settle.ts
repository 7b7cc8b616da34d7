import type { Settings } from "../../engine/model/system.ts";
import { matching } from "../../words.ts";
import type { Assignment } from "../case.ts";
import { withLatestObjective } from "../play/keys.ts";
import { type Problems, unknownName } from "../problems.ts";
import type { Rulebook } from "../rulebook.ts";
import { addAtPath, readValue, validated } from "../schema/read-value.ts";
import { type Shape, settingsShape } from "../schema/shape.ts";
import { withDefaults } from "../schema/transforms.ts";
import { child, isNull, type Mapping, mapping, type Node } from "../syntax/node.ts";
import { parsePath } from "../syntax/paths.ts";
import { sectionEntries } from "./draft.ts";
import { layerShape } from "./layer-shape.ts";
import { assign, type Found, find, type Missing, overlay } from "./overlay.ts";
import { noteNewName } from "./twins.ts";
import type { Vars } from "./vars.ts";

export const isVarsPath = (path: readonly string[]): boolean => matching(path[0], ["vars"]) !== undefined;

/** A layer's entries apart from its variables. */
const withoutVars = ({ entries, at }: Mapping): Mapping =>
  mapping(
    entries.filter(({ key }) => !isVarsPath(parsePath(key) ?? [key])),
    at,
  );

export function varsOf(layers: readonly Mapping[], problems: Problems): Map<string, Node> {
  const vars = new Map<string, Node>();
  for (const { entries } of layers) {
    const beneath = [...vars.keys()];
    for (const { key, at, value } of entries) {
      const path = parsePath(key) ?? [key];
      if (!isVarsPath(path)) continue;
      if (path.length > 2) problems.add(at, key, "a variable is set as a whole.");
      const given =
        path.length > 1 ? [{ key: path[1], at, value }] : sectionEntries(value, "vars", "{ fee: 5 }", problems);
      for (const entry of given) {
        noteNewName(entry.key, entry.at, ["vars"], beneath, false, problems);
        vars.set(entry.key, entry.value);
      }
    }
  }
  return vars;
}

/** What became of an assignment in one case: the setting that it set, or why the case has none such. */
export type Target = Found | Missing;

export const isFound = (target: Target | undefined): target is Found => target !== undefined && "path" in target;

/** One variant's layers, which it settles into a tree for each point of the sweep. */
export class Stack {
  private readonly vars: Vars;
  private readonly shape: Shape;
  private last?: { vars: string; tree: Node; notes: string[] };

  constructor(
    readonly rulebook: Rulebook,
    private readonly layers: Mapping[],
    /** Layers that give only their variables, to a variant with a system of its own. */
    beneath: Mapping[],
    problems: Problems,
  ) {
    this.vars = varsOf([...beneath, ...layers], problems);
    this.shape = layerShape(rulebook.system);
  }

  tree(assignments: readonly Assignment[], problems: Problems): { tree: Node; vars: Vars; targets: Target[] } {
    const { shape, layers } = this;
    const vars = new Map(this.vars);
    const names = [...vars.keys()];
    const targets = assignments.map(({ path, value }): Target | undefined => {
      if (!isVarsPath(path)) return undefined;
      const name = path.length === 2 ? matching(path[1], names) : undefined;
      if (name === undefined) return unknownName("variable", path.slice(1).join("."), names);
      vars.set(name, isNull(value) ? (this.vars.get(name) as Node) : value);
      return { path: ["vars", name] };
    });
    const context = { problems, vars };
    const key = JSON.stringify(assignments.filter(({ path }) => isVarsPath(path)));
    let tree = this.last?.vars === key ? this.last.tree : undefined;
    if (!tree) {
      const before = problems.added;
      tree = layers.reduce(
        (base: Node, layer) =>
          withLatestObjective(
            base,
            overlay(base, withoutVars(layer), shape, [], { ...context, beneath: base }) as Node,
          ),
        mapping([], layers[0].at),
      );
      if (problems.added === before) this.last = { vars: key, tree, notes: [...problems.notes] };
    }
    for (const note of this.last?.notes ?? []) problems.notes.add(note);
    // One assignment can bring in the setting of an earlier one, as `teacher` does `teacher.fee`.
    for (let round = 0; round < 2; round++)
      for (const [index, { path, value }] of assignments.entries()) {
        if (isVarsPath(path) || isFound(targets[index])) continue;
        const found = find(tree, shape, path);
        targets[index] = found;
        if (isFound(found))
          tree = withLatestObjective(tree, assign(tree, found.path, value, shape, [], context) as Node);
      }
    return { tree, vars, targets: targets as Target[] };
  }

  /** The settings in force, or undefined if there are problems. */
  settings(tree: Node, problems: Problems): Settings | undefined {
    const { system, guard } = this.rulebook;
    const before = problems.added;
    return guard(() => {
      const given = readValue(tree, this.shape, [], problems) as Settings;
      if (problems.added > before) return undefined;
      const section = (key: "setup" | "rules") => {
        const schema = system[key];
        return schema ? validated(schema, given[key], child(tree, key) ?? tree, [key], problems) : {};
      };
      const [setup, rules] = [section("setup"), section("rules")];
      if (!setup || !rules) return undefined;
      for (const { path, message } of system.check?.({ setup, rules }) ?? []) addAtPath(tree, path, message, problems);
      if (problems.added > before) return undefined;
      if (this.shape.transforms) return withDefaults(given, settingsShape(system)) as Settings;
      return system.complete?.({ setup, rules }) ?? { setup, rules };
    });
  }
}

import { type Settings, worded } from "../engine/model/system.ts";
import { distinct, type Term } from "../stats/result.ts";
import { singular, spaced } from "../words.ts";
import type { Rulebook } from "./rulebook.ts";
import { asKind, type Shape, settingsShape } from "./schema/shape.ts";
import type { Node } from "./syntax/node.ts";
import { formatPath, type Path, parsePath } from "./syntax/paths.ts";

/** A scenario's `labels`, by a metric's name or a setting's path. */
export type Labels = Map<string, { label: string; of: "metric" | "setting" }>;

/** What a variant knows of names besides its system's declarations. */
export interface Naming {
  labels: Labels;
  /** By variable, the one setting to which it is given whole. */
  standsFor: Map<string, Path>;
}

/** The part of a case that its labels come from. */
interface Named {
  at: Record<string, unknown>;
  rulebook: Rulebook;
  settings: Settings;
  naming: Naming;
}

/** A variable that is given whole leaves its own node in the tree. */
export function settingsGivenBy({ tree, vars }: { tree: Node; vars: ReadonlyMap<string, Node> }): Map<string, Path> {
  const places = (node: Node, wanted: Node, path: Path): Path[] => {
    if (node === wanted) return [path];
    if (node.kind === "list")
      return node.items.flatMap((item, index) => places(item, wanted, [...path, `${index + 1}`]));
    return node.kind === "map" ? node.entries.flatMap(({ key, value }) => places(value, wanted, [...path, key])) : [];
  };
  const uses = [...vars].map(([name, node]) => [name, places(tree, node, [])] as const);
  return new Map(uses.flatMap(([name, paths]) => (paths.length === 1 ? [[name, paths[0]]] : [])));
}

/** A setting's label without the skill or the phase that it belongs to: "starting rating". */
export const fieldLabel = (shape: Shape | undefined, key: string, settings: Settings): string =>
  worded(shape?.label, settings) ?? spaced(key);

function declaredTerm({ rulebook, settings }: Named, [section, ...path]: Path): Term {
  let shape = asKind(settingsShape(rulebook.system), "object")?.fields.get(section);
  const [owners, places]: string[][] = [[], []];
  /** The words for the setting reached so far. A list's item or a map's entry has none of its own. */
  let words = "";
  for (const key of path) {
    const [list, map] = [shape && asKind(shape, "list"), shape && asKind(shape, "map")];
    shape = list?.item ?? map?.item ?? (shape && asKind(shape, "object")?.fields.get(key));
    const declared = worded(shape?.label, settings);
    if (list) places.push(`${declared ?? singular(words)} ${key}`);
    else if (map) owners.push(key);
    words = list ? "" : (declared ?? (map ? "" : `${words} ${spaced(key)}`.trim()));
    if (shape && asKind(shape, "map")) words = key === path.at(-1) ? words : "";
  }
  const [what, where] = [[...owners, words].join(" ").trim(), places.join(", ")];
  return {
    label: what && where ? `${what} (${where})` : what || where || section,
    unit: worded(shape?.unit, settings),
    signed: shape?.signed || undefined,
  };
}

/** How a setting or a variable is spoken of in one case. A variable that stands for one setting takes its words. */
export function settingTerm(one: Named, path: Path): Term {
  const { labels, standsFor } = one.naming;
  const setting = path[0] === "vars" ? standsFor.get(path[1]) : undefined;
  const usual = setting
    ? settingTerm(one, setting)
    : path[0] === "vars"
      ? { label: spaced(path[1]) }
      : declaredTerm(one, path);
  return { ...usual, label: labels.get(formatPath(path))?.label ?? usual.label };
}

/** What a case's result keeps of all this. */
export function termsOf(one: Named): Record<string, Term> | undefined {
  const swept = Object.keys(one.at).map((path) => [path, settingTerm(one, parsePath(path) ?? [path])]);
  const metrics = [...one.naming.labels].flatMap(([name, { label, of }]) =>
    of === "metric" ? [[name, { label }]] : [],
  );
  return swept.length + metrics.length > 0 ? Object.fromEntries([...swept, ...metrics]) : undefined;
}

/** One term for a swept setting. Where the cases have different words for it, its key covers them all. */
export function sweptTerm(cases: readonly { terms?: Record<string, Term> }[], path: string): Term {
  const key = spaced((parsePath(path) ?? [path]).slice(1).slice(-2).join(" "));
  const terms = cases.flatMap(({ terms }) => terms?.[path] ?? []);
  const labels = distinct(terms.map(({ label }) => label)).filter((label) => label !== key);
  return {
    label: labels.length === 1 ? labels[0] : key,
    unit: terms.find(({ unit }) => unit)?.unit,
    signed: terms.some(({ signed }) => signed),
  };
}

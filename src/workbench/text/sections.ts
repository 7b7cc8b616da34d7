import { isMap, isSeq, type ParsedNode } from "yaml";
import { sectionOf } from "./home.ts";
import { nestedEntry, spelledOut } from "./literal.ts";
import { childOf, childrenOf, rootOf, type Spot, spotsOf } from "./locate.ts";
import { type Project, withText } from "./project.ts";
import { inserted, removed, replaced } from "./splice.ts";

/** One of the things under a top-level key: a target, a question, a metric or a label. */
export interface Entry {
  /** Absent in a list. */
  key?: string;
  node: ParsedNode | null;
  spot: Spot;
}

function entriesAt(spot: Spot | undefined, section: string): Entry[] {
  if (!spot) return [];
  const entryOf = (its: Spot, key?: string) => ({ key, node: its.node, spot: its });
  if (isSeq(spot.node)) return spot.node.items.map((_, index) => entryOf(spotsOf(spot, [`${index + 1}`])[0]));
  const hasNames = isMap(spot.node) && ["metrics", "labels"].includes(section);
  return hasNames ? childrenOf(spot).map(([key, its]) => entryOf(its, key)) : [entryOf(spot)];
}

/** The entries that a scenario has under a key, in its own file or one that it extends. */
export const entriesOf = (project: Project, section: string): Entry[] =>
  entriesAt(sectionOf(project, section)?.spot, section).filter(({ node }) => spelledOut(node) !== "null");

export const entryText = ({ key, node }: Entry): string =>
  key === undefined ? spelledOut(node) : nestedEntry([key], spelledOut(node));

/** The project without some entries of a section. Only the scenario's own file changes. */
export function withoutEntries(
  project: Project,
  section: string,
  goes: (entry: Entry, index: number) => boolean,
): Project {
  const entries = entriesOf(project, section);
  const kept = entries.filter((entry, index) => !goes(entry, index));
  if (kept.length === entries.length) return project;
  const text = project.files[project.main];
  const root = rootOf(text);
  const own = childOf(root, section);
  const edited = (next: string) => withText(project, project.main, next);
  if (own && kept.length === 0)
    return edited(childOf(root, "extends") ? replaced(text, own, "null") : removed(text, own));
  if (own) {
    const without = (so: string, index: number) =>
      removed(so, entriesAt(childOf(rootOf(so), section), section)[index].spot);
    return edited(entries.reduceRight((so, entry, index) => (kept.includes(entry) ? so : without(so, index)), text));
  }
  // A file's section replaces the one that it extends.
  const inner = kept.map(entryText).join(", ");
  const value = kept.length === 0 ? "null" : kept[0].key === undefined ? `[${inner}]` : `{ ${inner} }`;
  return isMap(root.node) ? edited(inserted(text, root.node, `${section}: ${value}`)) : project;
}

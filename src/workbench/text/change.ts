import { isMap, isSeq } from "yaml";
import { formatPath, type Path, parsePath, samePath } from "../../scenario/syntax/paths.ts";
import { homeOf, sectionOf } from "./home.ts";
import { withoutMentions } from "./left-out.ts";
import { plainItems, withItems } from "./list.ts";
import { literal, nestedEntry, spelledOut } from "./literal.ts";
import { aliasesInto, childOf, childrenOf, rootOf, type Spot, scalarText } from "./locate.ts";
import { type Project, withText } from "./project.ts";
import { inserted, removed, replaced, spliced } from "./splice.ts";

/** What the reader has done at a control: its path, and the text typed there. */
export type Change = [path: string, text: string];

/** The text of a change that takes an item out of its list or map. */
export const REMOVE = "null";

/** The text of a change that empties an optional box. */
export const CLEAR = "~";

/** Starts the text of a change that puts an item into a list, ahead of the one at its path. */
export const INSERT = "- ";

export const isInsertion = ([path, text]: Change): boolean => /\.\d+$/.test(path) && text.startsWith(`${INSERT}{`);

const SETTINGS = /^(system|extends|vars|setup|rules)\b/i;

/** Writes a value at a spot, adding whatever keys lead to it. */
function writeAt(text: string, spot: Spot, value: string): string {
  const { node, rest, within } = spot;
  if (rest.length === 0) return replaced(text, spot, value);
  if (isSeq(node)) return inserted(text, node, value);
  if (!isMap(node)) return replaced(text, spot, `{ ${nestedEntry(rest, value)} }`);
  if (within || node.flow || rest.length === 1) return inserted(text, node, nestedEntry(rest, value));
  // A new section is a block, and settings stay together.
  const last = SETTINGS.test(rest[0]) ? childrenOf(spot).findLastIndex(([key]) => SETTINGS.test(key)) : -1;
  return inserted(text, node, `${rest[0]}:\n  ${nestedEntry(rest.slice(1), value)}`, last < 0 ? undefined : last);
}

/** Makes `path: value` the last entry of `set`, in place of those that it overrules. */
function writeUnderSet(project: Project, path: Path, value: string): string {
  let text = project.files[project.main];
  const inherited = childOf(rootOf(text), "set") ? undefined : sectionOf(project, "set");
  // A file's `set` replaces the one that it extends.
  for (const [key, { node }] of childrenOf(inherited?.spot)) text = appendToSet(text, key, spelledOut(node));
  const isOverruled = ([key]: [string, Spot]) => {
    const other = parsePath(key) ?? [];
    return samePath(value === "true" ? other : other.slice(0, path.length), path);
  };
  const overruled = () => childrenOf(childOf(rootOf(text), "set")).find(isOverruled);
  for (let entry = overruled(); entry; entry = overruled()) {
    // An alias to an entry that goes is given the value that it had.
    const [alias] = aliasesInto(entry[1].node);
    text = alias ? spliced(text, alias.range[0], alias.range[1], spelledOut(alias)) : removed(text, entry[1]);
  }
  return appendToSet(text, formatPath(path), value);
}

function appendToSet(text: string, key: string, value: string): string {
  const root = rootOf(text);
  const set = childOf(root, "set");
  return writeAt(text, set ? { ...set, rest: [key] } : { ...root, rest: ["set", key] }, value);
}

/** The project with one setting changed in every case. Comments and layout stay as they were. */
export function withValue(project: Project, path: Path, value: string): Project {
  const text = project.files[project.main];
  const home = homeOf(project, path);
  const edited = (next: string) => withText(project, project.main, next);
  if (!home) return edited(writeUnderSet(project, path, value));
  const isThere = home.rest.length === 0;
  // A teacher who is switched on keeps her fee.
  if (isThere && value === "true" && isMap(home.node)) return project;
  if (isThere && isSeq(home.node) && home.node.items.length > 0 && value.startsWith("[")) {
    const items = plainItems(value);
    // A list of maps comes from a page with every default filled in, and must not replace the author's.
    if (!items) return edited(writeUnderSet(project, path, value));
    return edited(withItems(text, (next) => homeOf(edited(next), path), items));
  }
  // An entry of a map may also come from a file beneath, and then it takes a null to remove it.
  const isOnlyHere = isSeq(home.within?.holder) || !childOf(rootOf(text), "extends");
  return edited(isThere && isOnlyHere && value === REMOVE ? removed(text, home) : writeAt(text, home, value));
}

function withInserted(project: Project, path: Path, item: string): Project {
  const list = homeOf(project, path.slice(0, -1));
  if (!isSeq(list?.node) || list.rest.length > 0) return project;
  const before = Math.max(0, Math.min(Number(path.at(-1)) - 1, list.node.items.length));
  return withText(project, project.main, inserted(project.files[project.main], list.node, item, before - 1));
}

function withCleared(project: Project, path: Path): Project {
  const isUnwritten = homeOf(project, path)?.rest.length && !sectionOf(project, "extends");
  return isUnwritten ? project : withValue(project, path, REMOVE);
}

function withChange(project: Project, change: Change): Project {
  const [path, text] = [parsePath(change[0]) ?? [change[0]], change[1]];
  if (text === CLEAR) return withCleared(project, path);
  if (isInsertion(change)) return withInserted(project, path, literal(text.slice(INSERT.length)));
  const next = withValue(project, path, literal(text));
  if (text !== REMOVE || path.length <= 2) return next;
  // A null that is typed over one plain value removes no item.
  return scalarText(homeOf(project, path)?.node) === undefined ? withoutMentions(next, path) : next;
}

export const withChanges = (project: Project, changes: readonly Change[]): Project =>
  changes.reduce(withChange, project);

/** The project with a top-level key, such as `trials`, set. */
export function withKey(project: Project, key: string, value: string): Project {
  const text = project.files[project.main];
  const root = rootOf(text);
  return withText(project, project.main, writeAt(text, childOf(root, key) ?? { ...root, rest: [key] }, value));
}

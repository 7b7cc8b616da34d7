import { formatPath, parsePath } from "../../scenario/syntax/paths.ts";
import { spaced } from "../../words.ts";
import { allParts, type Control, itemLabel, type Part, type Section } from "../controls.ts";
import { type Change, CLEAR, isInsertion, REMOVE } from "../text/change.ts";

/** The controls and collections of a panel, by path. */
export type Parts = ReadonlyMap<string, Part>;

export const partsIn = (sections: readonly Section[] = []): Parts =>
  new Map(allParts(sections.flatMap(({ parts }) => parts)).map((part) => [part.path, part]));

const itemsIn = (parts: Parts) => [...parts.values()].flatMap((part) => (part.kind === "control" ? [] : part.items));

/** A control's label, with the skill or the phase that it belongs to: "Starting rating (Sword)". */
export function controlName({ path, label }: Control, parts: Parts): string {
  const owners = itemsIn(parts).filter((item) => path.startsWith(`${item.path}.`));
  return owners.length > 0 ? `${label} (${owners.map((item) => item.label).join(", ")})` : label;
}

/** The label of whatever the panel has at a path. */
export function partName(path: string, parts: Parts): string | undefined {
  const part = parts.get(path);
  return part?.kind === "control" ? controlName(part, parts) : part?.label;
}

function moveOf(control: Control, parts: Parts, from: string | undefined, to: string): string {
  const name = controlName(control, parts);
  if (control.on !== undefined) return `${name} ${to === "false" ? "off" : "on"}`;
  if ([REMOVE, CLEAR, ""].includes(to)) return `${name} cleared`;
  return from ? `${name} from ${from} to ${to}` : `${name} ${to}`;
}

const shiftsItems = (change: Change) => isInsertion(change) || (change[1] === REMOVE && /\.\d+$/.test(change[0]));

/** What the controls have done, in the game's words. */
export function changesInWords(changes: readonly Change[], original: Parts, present: Parts): string[] {
  const parts: Parts = new Map([...present, ...original]);
  return changes.flatMap(([path, text], index) => {
    const keys = parsePath(path) ?? [path];
    const [key, holder, part] = [keys[keys.length - 1], parts.get(formatPath(keys.slice(0, -1))), parts.get(path)];
    // An item that is put into a list, or taken out, gives the paths of those after it to others.
    const hasShifted = changes
      .slice(0, index)
      .some((earlier) => shiftsItems(earlier) && path.startsWith(earlier[0].replace(/\d+$/, "")));
    const was = original.get(path);
    if (holder && holder.kind !== "control" && (text === REMOVE || !was || isInsertion([path, text])))
      return `${itemLabel(holder, key)} ${text === REMOVE ? "removed" : "added"}`;
    if (!part) return `${spaced(key)} ${text}`;
    if (part.kind !== "control" || changes.slice(index + 1).some(([later]) => later === path)) return [];
    const from = was?.kind === "control" && !hasShifted ? was.value : undefined;
    return from === text ? [] : moveOf(part, parts, from, text);
  });
}

/** How the settings of one panel differ from those of another, however they came to. */
export function differencesInWords(before: Parts, now: Parts): string[] {
  const onlyIn = (these: Parts, those: Parts) =>
    [...these.values()].flatMap((part) => {
      const other = those.get(part.path);
      if (part.kind === "control" || !other || other.kind === "control") return [];
      return part.items.filter(({ path }) => !other.items.some((item) => item.path === path));
    });
  const moves = [...now.values()].flatMap((part) => {
    const old = before.get(part.path);
    const hasMoved = part.kind === "control" && old?.kind === "control" && old.value !== part.value;
    return hasMoved ? moveOf(part, now, old.value, part.value) : [];
  });
  return [
    ...onlyIn(now, before).map(({ label }) => `${label} added`),
    ...onlyIn(before, now).map(({ label }) => `${label} removed`),
    ...moves,
  ];
}

import { formatPath, parsePath } from "../../../scenario/syntax/paths.ts";
import { matching, singular } from "../../../words.ts";
import type { Collection, Part } from "../../controls.ts";
import type { Change } from "../../text/change.ts";
import { isWithin } from "./places.ts";

// A box such as a skill's `category` names an entry of a map of bonuses, `categories`. A new name that is typed there
// is added to the map, and leaves it again when the box is typed over.

const NO_BONUS = "0";

const lastKey = (path: string) => parsePath(path)?.at(-1) ?? "";
const entryPath = (map: Collection, name: string) => `${map.path}.${formatPath([name.trim()])}`;

/** The map whose entries the control at `path` names. */
export const mapNamedAt = (path: string, parts: Iterable<Part>): Collection | undefined =>
  [...parts].find(
    (part): part is Collection =>
      part.kind === "map" &&
      part.whole !== undefined &&
      part.blank[0]?.[0] === "" &&
      singular(lastKey(part.path)) === lastKey(path),
  );

/** The change that adds a name to the map as it first was, unless the name is there already. */
export function entryFor(map: Collection, name: string, changes: readonly Change[]): Change[] {
  const names = [...map.items.map(({ path }) => path), ...changes.map(([path]) => path)];
  return name.trim() === "" || matching(entryPath(map, name), names) ? [] : [[entryPath(map, name), NO_BONUS]];
}

/** The entry that came with the change at `index`, if nothing else has come to use it. */
export function entryOf(map: Collection, changes: readonly Change[], index: number): Change | undefined {
  if (index < 1) return undefined;
  const [entry, [, name]] = [changes[index - 1], changes[index]];
  const uses = changes.filter(([path, text]) => text === name || isWithin(path, entry[0]));
  return entry[0] === entryPath(map, name) && entry[1] === NO_BONUS && uses.length === 2 ? entry : undefined;
}

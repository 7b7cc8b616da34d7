import { isMap, isSeq } from "yaml";
import { LIMITS } from "../../limits.ts";
import type { Path } from "../../scenario/syntax/paths.ts";
import { samePath } from "../../scenario/syntax/paths.ts";
import { aliasesInto, childOf, childrenOf, isVacant, rootOf, type Spot, scalarText, spotsOf } from "./locate.ts";
import { type Project, resolveName, textIn } from "./project.ts";

/** A top-level key as the scenario has it, from its own file or from the nearest that it extends. */
export function sectionOf(project: Project, key: string): { spot: Spot; text: string } | undefined {
  for (let name = project.main, depth = 0; depth <= LIMITS.extendsDepth; depth++) {
    const text = textIn(project, name) ?? "";
    const root = rootOf(text);
    const [spot, parent] = [childOf(root, key), scalarText(childOf(root, "extends")?.node)];
    if (spot) return { spot, text };
    if (!parent) break;
    name = resolveName(parent, name);
  }
  return undefined;
}

const written = (from: Spot | undefined, path: Path) =>
  isMap(from?.node) ? spotsOf(from, path).filter((spot) => !isVacant(spot)) : [];

/** Whether the spot holds the path itself, or is a map or a list to which it can be added. */
function canTake({ node, rest, tangled }: Spot): boolean {
  if (tangled) return false;
  if (rest.length === 0) return aliasesInto(node).length === 0;
  if (isSeq(node)) return rest.length === 1 && Number(rest[0]) === node.items.length + 1;
  // A number is a place in a list that is written elsewhere, if at all.
  return !rest.some((key) => /^\d+$/.test(key)) && (isMap(node) || /^(true|yes|)$/i.test(scalarText(node) ?? "no"));
}

/** The one place under `from` that decides a path. */
function onlySpot(from: Spot, path: Path): Spot | undefined {
  const spots = spotsOf(from, path).sort((a, b) => a.rest.length - b.rest.length);
  const deciding = spots.filter((spot) => !isVacant(spot));
  return deciding.length > 1 ? undefined : [deciding[0] ?? spots[0]].find(canTake);
}

/**
 * Where in the scenario's own file a value for `path` would reach every case, as `--set` does. Undefined if a variant,
 * the sweep or an alias stands in the way, so that it needs an entry of its own under `set`.
 */
export function homeOf(project: Project, path: Path): Spot | undefined {
  const root = rootOf(project.files[project.main]);
  const set = sectionOf(project, "set")?.spot;
  if (written(set, path).length > 0) {
    const own = childOf(root, "set");
    return own && onlySpot(own, path);
  }
  const home = onlySpot(root, path);
  if (!home || samePath(path.slice(0, 1), ["expect"])) return home;
  // To write setup.teacher.fee anew would also give a teacher to the variants that have none.
  const reach = home.rest.length > 0 ? path.slice(0, 2) : path;
  const isVariable = samePath(path.slice(0, 1), ["vars"]);
  const outranks = (variant: Spot) =>
    written(variant, reach).length > 0 || (!isVariable && ["system", "extends"].some((key) => childOf(variant, key)));
  const variants = childrenOf(sectionOf(project, "variants")?.spot).map(([, variant]) => variant);
  const isAlias = ({ node }: Spot) => !isMap(node) && scalarText(node) === undefined;
  const isSwept = written(sectionOf(project, "sweep")?.spot, reach).length > 0;
  return isSwept || variants.some((variant) => isAlias(variant) || outranks(variant)) ? undefined : home;
}

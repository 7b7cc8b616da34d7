import { type Place, placeText } from "../../place.ts";
import { matching, quoted } from "../../words.ts";
import { invalid, type Problems, type Reason, unknownName } from "../problems.ts";
import { branchOf } from "../schema/branches.ts";
import { asKind, type Shape } from "../schema/shape.ts";
import { spelledList } from "../schema/spelled-list.ts";
import {
  child,
  type Entry,
  entriesOf,
  isEmpty,
  isNull,
  type Mapping,
  mapping,
  type Node,
  nodeOf,
} from "../syntax/node.ts";
import { formatPath, type Path, parsePath } from "../syntax/paths.ts";
import { booleanOf, numberIn } from "../syntax/scalars.ts";
import { noteNewName } from "./twins.ts";
import { resolved, useOf, type Vars } from "./vars.ts";

export interface Context {
  problems: Problems;
  /** Without them, `$names` stay as they are. */
  vars?: Vars;
  /** The whole tree that this layer goes on top of. */
  beneath?: Node;
}

/** A list as people write one: in brackets, as `d20, d12`, or as its only item. */
function itemsOf(node: Node, item: Shape): Node[] {
  if (node.kind === "list") return node.items;
  if (node.kind === "map" || asKind(item, "object")) return [node];
  // PowerShell turns the commas of `--set rules.ladder=20,12` into spaces.
  const isSpaced = item.kind === "number" && /^d?\d+( d?[1-9]\d*)+$/i.test(node.text);
  return node.text.split(isSpaced ? " " : ",").map((text) => ({ ...node, text: text.trim() }));
}

/** What is there now, or else the default. */
const standing = (base: Node | undefined, shape: Shape, at: Place) =>
  base ?? (shape.default === undefined ? undefined : nodeOf(shape.default, at));

const namesBeneath = ({ beneath }: Context, path: Path) => entriesOf(path.reduce(child, beneath)).map(({ key }) => key);

/** In a union of objects, a change of branch leaves behind the old keys that the new branch lacks. */
function inOneBranch(base: Node | undefined, map: Mapping, shape: Shape): Mapping {
  const object = asKind(shape, "object");
  if (!object?.branches) return map;
  const own = map.entries.filter((entry) => !entriesOf(base).includes(entry));
  const branch = branchOf(object, mapping(own, map.at));
  const isLeft = (entry: Entry) => !own.includes(entry) && branch?.fields.has(entry.key) === false;
  return mapping(
    map.entries.filter((entry) => !isLeft(entry)),
    map.at,
  );
}

/** Puts entries on top of a map, keeping each key's place. */
class MapBuilder {
  private readonly entries: Map<string, Entry>;

  constructor(
    base: Node | undefined,
    private readonly at: Place,
  ) {
    this.entries = new Map(entriesOf(base).map((entry) => [entry.key, entry]));
  }

  get keys(): string[] {
    return [...this.entries.keys()];
  }

  change(key: string, at: Place, changed: (old: Node | undefined) => Node | undefined): void {
    const value = changed(this.entries.get(key)?.value);
    if (value) this.entries.set(key, { key, at, value });
    else this.entries.delete(key);
  }

  node(): Mapping {
    return mapping([...this.entries.values()], this.at);
  }
}

function overlayMap(base: Node | undefined, top: Mapping, shape: Shape, path: Path, context: Context): Node {
  const fields = asKind(shape, "object")?.fields;
  const names = [...(fields?.keys() ?? [])];
  const map = new MapBuilder(base, top.at);
  const seen = new Map<string, Entry>();
  const beneath = namesBeneath(context, path);
  for (const entry of top.entries) {
    const { key, at, value } = entry;
    if (!fields) {
      const { item } = asKind(shape, "map") as Shape & { kind: "map" };
      noteNewName(key, at, path, beneath, false, context.problems);
      const isNew = (old?: Node) => !old && isNull(value) && item.kind === "object";
      map.change(key, at, (old) => (isNew(old) ? mapping([], at) : overlay(old, value, item, [...path, key], context)));
      continue;
    }
    const [first, ...rest] = matching(key, names) ? [key] : (parsePath(key) ?? [key]);
    const name = matching(first, names);
    const twin = seen.get(formatPath([name ?? first, ...rest]));
    if (name === undefined) context.problems.add(at, formatPath(path), unknownName("key", first, names));
    else if (twin)
      context.problems.add(
        at,
        formatPath([...path, name]),
        `duplicate key: ${quoted(twin.key)} at ${placeText(twin.at)} is the same setting.`,
      );
    else map.change(name, at, (old) => assign(old, rest, value, fields.get(name) as Shape, [...path, name], context));
    seen.set(formatPath([name ?? first, ...rest]), entry);
  }
  return inOneBranch(base, map.node(), shape);
}

/**
 * `top` on top of `base`, with keys in their declared spelling and variables resolved. Maps merge, and
 * anything else replaces. Undefined means that the default applies.
 */
export function overlay(
  base: Node | undefined,
  given: Node,
  shape: Shape,
  path: Path,
  context: Context,
): Node | undefined {
  const { vars, problems } = context;
  const top =
    vars && shape.format !== "expression"
      ? problems.during(() => resolved(given, vars, formatPath(path), useOf(shape)))
      : given;
  if (!top) return base;
  const holdsKeys = asKind(shape, "object") ?? asKind(shape, "map");
  if (isEmpty(top) && holdsKeys) return base ?? (shape.required ? mapping([], top.at) : undefined);
  // A setting with no default of its own, as in a later phase, has no other way back to "none".
  if (isNull(top))
    return shape.nullable && shape.default === undefined && path.some((key) => /^\d+$/.test(key)) ? top : undefined;

  if (holdsKeys && top.kind === "map") return overlayMap(base, top, shape, path, context);
  if (top.kind === "scalar" && asKind(shape, "object") && !asKind(shape, "boolean")) {
    const switched = booleanOf(top);
    if (switched) return base?.kind === "map" ? base : mapping([], top.at);
    if (switched === false && shape.kind === "object" && !shape.required && shape.default === undefined)
      return undefined;
  }
  const list = shape.kind === "list" || top.kind !== "scalar" ? asKind(shape, "list") : undefined;
  if (!list || (!vars && top.kind === "scalar" && top.text.startsWith("$"))) return top;
  const spelled = shape.format === "list" ? problems.during(() => spelledList(top)) : top;
  if (!spelled) return base;
  const items = itemsOf(spelled, list.item).map(
    (item, index) => overlay(undefined, item, list.item, [...path, String(index + 1)], context) ?? item,
  );
  return { kind: "list", items, at: top.at };
}

/** Like `overlay`, for a value that belongs further down, at `rest`. */
export function assign(
  base: Node | undefined,
  rest: Path,
  value: Node,
  shape: Shape,
  path: Path,
  context: Context,
): Node | undefined {
  if (rest.length === 0) return overlay(base, value, shape, path, context);
  const [segment, ...further] = rest;
  const here = formatPath(path);
  const list = asKind(shape, "list");
  if (list) {
    const old = standing(base, shape, value.at);
    const items = old?.kind === "list" ? [...old.items] : [];
    const index = (numberIn(segment) ?? 0) - 1;
    if (items[index])
      items[index] = assign(items[index], further, value, list.item, [...path, segment], context) ?? value;
    else
      context.problems.add(
        value.at,
        here,
        `there is no item ${quoted(segment)}: the list has ${items.length}, counted from 1.`,
      );
    return { kind: "list", items, at: old?.at ?? value.at };
  }
  const fields = asKind(shape, "object")?.fields;
  const old = asKind(shape, "object")?.branches ? standing(base, shape, value.at) : base;
  const map = new MapBuilder(old, base?.at ?? value.at);
  const name = fields ? matching(segment, [...fields.keys()]) : (matching(segment, map.keys) ?? segment);
  const inner = fields ? fields.get(name ?? "") : asKind(shape, "map")?.item;
  if (!fields) noteNewName(name ?? segment, value.at, path, namesBeneath(context, path), true, context.problems);
  if (name !== undefined && inner)
    map.change(name, value.at, (held) => assign(held, further, value, inner, [...path, name], context));
  else {
    context.problems.add(
      value.at,
      here,
      fields
        ? unknownName("key", segment, [...fields.keys()])
        : `it is a plain value, with no ${quoted(segment)} inside.`,
    );
    return base;
  }
  return inOneBranch(old, map.node(), shape);
}

/** A setting or a variable that a path names, in its declared spelling. */
export interface Found {
  path: Path;
  /** A variable has none. */
  shape?: Shape;
}

/** Why a path leads nowhere. If a name is missing from a map of names, `within` is that map. */
export type Missing = Reason & { within?: { path: Path; names: string[] } };

/** The setting at `typed` in these settings, or why they have none. */
export function find(root: Node | undefined, rootShape: Shape, typed: Path): Found | Missing {
  let [node, shape] = [root, rootShape];
  const path: Path = [];
  for (const segment of typed) {
    node = standing(node, shape, "");
    const fields = asKind(shape, "object")?.fields;
    const list = asKind(shape, "list");
    const here = formatPath(path);
    let keys = fields ? [...fields.keys()] : entriesOf(node).map(({ key }) => key);
    if (list) keys = node?.kind === "list" ? node.items.map((_, index) => String(index + 1)) : [];
    const key = matching(segment, keys);
    if (key === undefined) {
      const { code, message } = unknownName(list ? "item" : fields ? "key" : "name", segment, keys);
      const within = asKind(shape, "map") && { path, names: keys };
      return { code, message: here ? `in ${here}, ${message}` : message, within };
    }
    if (fields && node?.kind !== "map" && !shape.required) return invalid(`${here} is off, so it has no ${key}.`);
    const inner = fields?.get(key) ?? (list ?? asKind(shape, "map"))?.item;
    if (!inner) return invalid(`${here} is a plain value.`);
    node =
      node?.kind === "list" ? node.items[Number(key) - 1] : entriesOf(node).find((entry) => entry.key === key)?.value;
    shape = inner;
    path.push(key);
  }
  return { path, shape };
}

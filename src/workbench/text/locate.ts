import {
  type Alias,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type ParsedNode,
  parseDocument,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { type Path, parsePath } from "../../scenario/syntax/paths.ts";
import { withPlainSpaces } from "../../scenario/syntax/yaml.ts";
import { fold } from "../../words.ts";

/** Where a search for a path ended in a YAML text. */
export interface Spot {
  node: ParsedNode | null;
  /** The map or list that holds the node, and its place there. The root has none. */
  within?: { parent: Spot; holder: YAMLMap.Parsed | YAMLSeq.Parsed; index: number };
  /** What is left of the path. */
  rest: Path;
  /** Editing it would not do: an alias shares it, or its key names only a part of what was sought. */
  tangled?: boolean;
}

/** One change asks about the same text several times, and a slider starts from the same text at each move. */
let last: { text: string; node: Spot["node"] } | undefined;

/** The node that each alias stands for, and the aliases of each node that has any. */
const [targets, aliases] = [new WeakMap<Node, Node>(), new WeakMap<Node, Alias[]>()];

export function rootOf(text: string): Spot {
  if (last?.text !== text) {
    const document = parseDocument(withPlainSpaces(text), { schema: "failsafe", uniqueKeys: false });
    const anchors = new Map<string, Node>();
    visit(document, {
      Value: (_, node) => void (node.anchor && anchors.set(node.anchor, node)),
      Alias(_, alias, holders) {
        const target = anchors.get(alias.source);
        if (!target || holders.includes(target)) return;
        targets.set(alias, target);
        aliases.set(target, [...(aliases.get(target) ?? []), alias]);
      },
    });
    last = { text, node: document.contents };
  }
  return { node: last.node, rest: [] };
}

/** The node itself, or what it is an alias to. */
export const resolved = (node: unknown): unknown => (isAlias(node) ? targets.get(node) : node);

const isShared = (node: Node | null) => node !== null && aliases.has(node);

/** The aliases elsewhere that stand for a node or for a part of it. They would dangle if it went. */
export function aliasesInto(node: ParsedNode | null): Alias.Parsed[] {
  if (!node) return [];
  const found: Alias.Parsed[] = [];
  visit(node, { Value: (_, part) => void found.push(...((aliases.get(part) ?? []) as Alias.Parsed[])) });
  return found.filter(({ range }) => range[0] >= node.range[1]);
}

export const scalarText = (node: unknown): string | undefined =>
  isScalar(node) ? String(node.value ?? "") : undefined;

/** Each value of a map, with its key. */
export function childrenOf(parent: Spot | undefined): [key: string, spot: Spot][] {
  const holder = parent?.node;
  if (!parent || !isMap(holder)) return [];
  return holder.items.map(({ key, value }, index) => [
    scalarText(key) ?? "",
    { node: value, within: { parent, holder, index }, rest: [], tangled: parent.tangled || isShared(holder) },
  ]);
}

export const childOf = (parent: Spot | undefined, key: string): Spot | undefined =>
  childrenOf(parent).find(([each]) => fold(each) === fold(key))?.[1];

/** Whether the spot is a map that says nothing of the path, and so could take it. */
export const isVacant = ({ node, rest, tangled }: Spot): boolean => isMap(node) && rest.length > 0 && !tangled;

/** Every place under `from` that writes `path`, a part of it, or something that holds it. */
export function spotsOf(from: Spot, path: Path): Spot[] {
  const { node } = from;
  const tangled = from.tangled || isShared(node);
  const here = { ...from, rest: path, tangled };
  if (path.length === 0) return [here];
  if (isSeq(node)) {
    const index = Number(path[0]) - 1;
    const within = { parent: from, holder: node, index };
    return node.items[index] ? spotsOf({ node: node.items[index], within, rest: [], tangled }, path.slice(1)) : [here];
  }
  const found = childrenOf(from).flatMap(([key, child]): Spot[] => {
    if (key === "<<") return [{ ...child, tangled: true }];
    const keys = fold(key) === fold(path[0]) ? [key] : (parsePath(key) ?? [key]);
    if (keys.some((part, index) => index < path.length && fold(part) !== fold(path[index]))) return [];
    return keys.length > path.length ? [{ ...child, tangled: true }] : spotsOf(child, path.slice(keys.length));
  });
  return found.length > 0 ? found : [here];
}

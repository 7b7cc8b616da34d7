import type { Node } from "./node.ts";

const contents = (node: Node): unknown =>
  node.kind === "map"
    ? node.entries.map(({ key, value }) => [key, contents(value)])
    : node.kind === "list"
      ? node.items.map(contents)
      : node.kind === "scalar" && node.text;

const known = new WeakMap<Node, string>();

/** A short name for what a node holds, wherever it is written. It is the 32-bit FNV-1a hash. */
export function digestOf(node: Node): string {
  if (!known.has(node)) {
    let hash = 0x811c9dc5;
    for (const letter of JSON.stringify(contents(node))) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
    known.set(node, (hash >>> 0).toString(16).padStart(8, "0"));
  }
  return known.get(node) as string;
}

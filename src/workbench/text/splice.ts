import { isCollection, isMap, isPair, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from "yaml";
import type { Spot } from "./locate.ts";
import { tokensOf } from "./tokens.ts";

// Edits to a YAML text that keep every comment, and leave the rest as it was. The yaml library's own would set the
// file anew.

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
type Range = [from: number, to: number];

export const spliced = (text: string, from: number, to: number, insert = "") =>
  text.slice(0, from) + insert + text.slice(to);
const lineStart = (text: string, offset: number) => text.slice(0, offset).lastIndexOf("\n") + 1;
const lineEnd = (text: string, offset: number) => offset + text.slice(offset).search(/\r?\n|$/);
const columnOf = (text: string, offset: number) => offset - lineStart(text, offset);
const isBlock = (node: ParsedNode | null): node is Collection => isCollection(node) && !node.flow;

/** A line break, and the spaces that lead to the column of `offset`. */
const breakTo = (text: string, offset: number) =>
  (text.includes("\r\n") ? "\r\n" : "\n") + " ".repeat(columnOf(text, offset));

const commentsIn = (text: string, [start, end]: Range): string[] =>
  tokensOf(text)
    .filter(({ type, from }) => type === "comment" && from >= start && from < end)
    .map(({ from, to }) => text.slice(from, to));

/** Where an item begins: at its dash, or else at its key or value, with any anchor or tag of theirs. */
function startOf(text: string, holder: Collection, index: number): number {
  const item = holder.items[index];
  let start = (isPair(item) ? item.key : item).range[0];
  const before = tokensOf(text).filter(({ from }) => from < start);
  if (isSeq(holder) && !holder.flow) return before.findLast(({ type }) => type === "seq-item-ind")?.from ?? start;
  // In a block, an anchor on an earlier line is the whole map's.
  const earliest = holder.flow ? holder.range[0] : lineStart(text, start);
  for (const { type, from } of before.reverse()) {
    if (from < earliest || !(type === "anchor" || type === "tag" || type === "explicit-key-ind")) break;
    start = from;
  }
  return start;
}

/** Where an item's own text ends. The range of a block goes on over the blank lines and comments after it. */
function endOf(text: string, holder: Collection, index: number): number {
  const item = holder.items[index];
  const node = isPair(item) ? (item.value ?? item.key) : item;
  return isBlock(node) ? endOf(text, node, node.items.length - 1) : text.slice(0, node.range[1]).trimEnd().length;
}

/** An item's text. In a block, that takes in the rest of its last line, and comments indented beneath it. */
function rangeOf(text: string, holder: Collection, index: number): Range {
  const [from, to] = [startOf(text, holder, index), endOf(text, holder, index)];
  if (holder.flow) return [from, to];
  const end = lineEnd(text, to);
  const beneath = new RegExp(`^(\\s*\\n {${columnOf(text, from) + 1},}#.*)*`);
  return [from, end + (beneath.exec(text.slice(end))?.[0].length ?? 0)];
}

/** Puts `insert` in place of a range. The comments that were there follow it, on lines that start with `newLine`. */
function keepingComments(text: string, [from, to]: Range, insert: string, newLine: string): string {
  const comments = commentsIn(text, [from, to]);
  if (comments.length === 0) return spliced(text, from, to, insert);
  const wasOnFirstLine = commentsIn(text, [from, Math.min(to, lineEnd(text, from))]).length > 0;
  const gap = insert === "" && /\s/.test(text[from - 1] ?? " ") ? "" : wasOnFirstLine ? " " : newLine;
  return spliced(text, from, to, insert + gap + comments.join(newLine) + (to < lineEnd(text, to) ? newLine : ""));
}

/** Writes a value of one line in place of the one at a spot. */
export function replaced(text: string, { node, within }: Spot, value: string): string {
  if (!within) return text;
  const { holder, index } = within;
  const [from, to] = rangeOf(text, holder, index);
  const newLine = breakTo(text, from);
  const fitsTag = !node?.tag || (isMap(node) ? /^\{/ : isSeq(node) ? /^\[/ : /^[^[{]/).test(value);
  if (node && !isBlock(node) && node.range[0] < node.range[1] && fitsTag)
    return keepingComments(text, [node.range[0], endOf(text, holder, index)], value, newLine);
  const item = holder.items[index];
  const lead = isPair(item) ? `${text.slice(from, item.key.range[1]).replace(/^\? +/, "")}: ` : holder.flow ? "" : "- ";
  return keepingComments(text, [from, to], `${lead}${node?.anchor ? `&${node.anchor} ` : ""}${value}`, newLine);
}

/** Writes `entry` in place of an item of a block. Comments that the entry does not bring along go above it. */
export function rewritten(text: string, { holder, index }: NonNullable<Spot["within"]>, entry: string): string {
  const [from, to] = rangeOf(text, holder, index);
  const brought = commentsIn(entry, [0, entry.length]);
  const others = commentsIn(text, [from, to]).filter((comment) => !brought.includes(comment));
  return spliced(text, from, to, [...others, ...entry.split("\n")].join(breakTo(text, from)));
}

/** Adds `item` to a map or a list, after the item at `after`, or first if that is -1. For a map, it is `key: value`. */
export function inserted(text: string, holder: Collection, item: string, after = holder.items.length - 1): string {
  const [start, end] = holder.range;
  if (holder.items.length === 0) {
    const filled = isMap(holder) ? `{ ${item} }` : `[${item}]`;
    if (commentsIn(text, [start, end]).length === 0) return spliced(text, start, end, filled);
    return spliced(text, start + 1, start + 1, ` ${item} `);
  }
  const [from, to] = rangeOf(text, holder, Math.max(after, 0));
  const newLine = breakTo(text, from);
  const [own, gap] = holder.flow
    ? [item, ", "]
    : [`${isSeq(holder) ? "- " : ""}${item}`.replaceAll("\n", newLine), newLine];
  if (after < 0) return spliced(text, from, from, own + gap);
  // In [a: 1], the map has no braces of its own.
  const isBare = holder.flow && isMap(holder) && text[start] !== "{";
  return isBare ? spliced(text, from, to, `{ ${text.slice(from, to)}, ${own} }`) : spliced(text, to, to, gap + own);
}

export function removed(text: string, { within }: Spot): string {
  if (!within) return text;
  const { parent, holder, index } = within;
  if (holder.items.length === 1) return replaced(text, parent, isMap(holder) ? "{}" : "[]");
  const [from, to] = rangeOf(text, holder, index);
  const cut = (range: Range) => keepingComments(text, range, "", breakTo(text, from));
  const startsLine = text.slice(lineStart(text, from), from).trim() === "";
  if (!holder.flow && startsLine)
    return commentsIn(text, [from, to]).length > 0
      ? cut([from, to])
      : spliced(text, lineStart(text, from), `${text}\n`.indexOf("\n", to) + 1);
  return index < holder.items.length - 1
    ? cut([from, startOf(text, holder, index + 1)])
    : cut([endOf(text, holder, index - 1), to]);
}

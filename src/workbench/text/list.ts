import { isScalar, isSeq } from "yaml";
import { rootOf, type Spot, scalarText, spotsOf } from "./locate.ts";
import { inserted, removed, replaced } from "./splice.ts";

/** The items of a YAML list of plain values, each as it is written. Undefined for anything else. */
export function plainItems(value: string): string[] | undefined {
  const { node } = rootOf(value);
  const isPlain = isSeq(node) && node.items.every(isScalar);
  return isPlain ? node.items.map(({ range }) => value.slice(range[0], range[1])) : undefined;
}

/**
 * Makes a list hold `items`, one edit at a time, so that it keeps its style and each comment stays by its item. `find`
 * gives the list in a text.
 */
export function withItems(start: string, find: (text: string) => Spot | undefined, items: string[]): string {
  let [text, index] = [start, 0];
  for (let list = find(text); list && isSeq(list.node); list = find(text)) {
    const [old, wanted] = [list.node.items.slice(index).map((item) => scalarText(item) ?? ""), items.slice(index)];
    const [spot] = spotsOf(list, [`${index + 1}`]);
    if (old.length === 0 && wanted.length === 0) break;
    if (old[0] === wanted[0]) index++;
    else if (old.length > wanted.length && (wanted.length === 0 || old.includes(wanted[0]))) {
      const shorter = removed(text, spot);
      // Only in a text with mistakes is there nothing to take out.
      if (shorter === text) break;
      text = shorter;
    } else {
      const isNew = old.length < wanted.length && (old.length === 0 || wanted.includes(old[0]));
      text = isNew ? inserted(text, list.node, wanted[0], index - 1) : replaced(text, spot, wanted[0]);
      index++;
    }
  }
  return text;
}

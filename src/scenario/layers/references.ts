import { placeIn } from "../../language/source.ts";
import { fold, isSameName } from "../../words.ts";
import type { Scalar } from "../syntax/node.ts";

/** A `$name` in some text. */
export interface Reference {
  offset: number;
  /** As it was written, with its `$`. */
  text: string;
  /** The declared variable that it names, if any. */
  name?: string;
  inQuotes?: boolean;
}

const WORD = /[\p{L}\p{M}\p{N}_]/u;
const LONGEST_NAME = 200;

/** The longest declared name at the start of `rest`. Spelling is as free as in keys, but `x - 1` is never `x1`. */
function referenceAt(rest: string, names: readonly string[]): Omit<Reference, "offset"> {
  for (let end = Math.min(rest.length, LONGEST_NAME); end > 0; end--) {
    const typed = rest.slice(0, end);
    if (WORD.test(rest.charAt(end)) || /[\s-]$/.test(typed)) continue;
    const isLoose = !/-\s*\d|\s-|-\s/.test(typed);
    const name =
      names.find((one) => one === typed.trim()) ??
      names.find((one) => (isLoose ? fold(one) === fold(typed) : isSameName(one, typed)));
    if (name !== undefined) return { text: `$${typed}`, name };
  }
  return { text: `$${/^\s*[\p{L}\p{M}\p{N}_]*(-\p{L}[\p{L}\p{M}\p{N}_]*)*/u.exec(rest)?.[0]}` };
}

/** In a comment there are none, and between quotes only those that are declared. */
export function referencesIn(text: string, names: readonly string[]): Reference[] {
  const found: Reference[] = [];
  let inQuotes = false;
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset];
    if (character === "\n" || /["“”]/.test(character)) inQuotes = character !== "\n" && !inQuotes;
    else if (character === "#" && !inQuotes) offset = `${text}\n`.indexOf("\n", offset);
    else if (character === "$") {
      const reference = referenceAt(text.slice(offset + 1, offset + 2 + LONGEST_NAME).split("\n")[0], names);
      if (reference.name !== undefined || !inQuotes) found.push({ ...reference, offset, inQuotes });
      offset += reference.text.length - 1;
    }
  }
  return found;
}

/** The node with other text for some of its own, in rising order. What stays keeps its place in the file. */
export function withReplacements(node: Scalar, replacements: (Reference & { by: string })[]): Scalar {
  const { at, stretches: old = [] } = node;
  const stretches: NonNullable<Scalar["stretches"]> = [];
  let [text, from] = ["", 0];
  const keep = (to: number) => {
    const starts = [from, ...old.map(({ offset }) => offset).filter((offset) => offset > from && offset <= to)];
    for (const start of starts) stretches.push({ offset: text.length + start - from, at: placeIn(node, start) });
    text += node.text.slice(from, to);
  };
  for (const { offset, text: typed, by, inQuotes } of replacements) {
    keep(offset);
    from = offset + typed.length;
    // Brackets keep `2$x` from becoming 25.
    const touches = /[\p{L}\p{N}_.$]/u.test(node.text.charAt(offset - 1) + node.text.charAt(from));
    text += touches && !inQuotes ? `(${by})` : by;
  }
  keep(node.text.length);
  return { kind: "scalar", text, at, quoted: node.quoted, stretches: typeof at === "string" ? undefined : stretches };
}

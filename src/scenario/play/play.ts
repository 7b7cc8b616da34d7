import type { Scalar as Value } from "../../language/syntax/tree.ts";
import type { Scalar } from "../syntax/node.ts";
import type { AIMS } from "./keys.ts";

/** A case's `play`, as written. Plain data, so that it can cross threads. */
export interface Play {
  choose: { decision: string; source: Scalar }[];
  objective?: { aim: (typeof AIMS)[number]; source: Scalar };
  /** By name, with the `$`. */
  vars: [string, Value][];
}

/** The fixed decisions as a result stores them, with each variable replaced by its value. */
export function choicesOf({ choose, vars }: Play): Record<string, string> | undefined {
  const longestFirst = vars.toSorted(([a], [b]) => b.length - a.length);
  const filled = (text: string) =>
    text.replace(/\$[^$]*/g, (part) => {
      const known = longestFirst.find(([name]) => part.toLowerCase().startsWith(name.toLowerCase()));
      return known ? `${known[1]}${part.slice(known[0].length)}` : part;
    });
  const pairs = choose.map(({ decision, source }) => [decision, filled(source.text.trim())]);
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/** The same, with more decisions fixed by these expressions. */
export const withChosen = (play: Play, more: Record<string, string>): Play => ({
  ...play,
  choose: [
    ...play.choose,
    ...Object.entries(more).map(([decision, text]) => ({
      decision,
      source: { kind: "scalar" as const, text, at: "" },
    })),
  ],
});

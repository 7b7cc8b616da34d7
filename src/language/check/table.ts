import { isSameName, matching, quoted, unknownWord } from "../../words.ts";
import type { Faces } from "../pool.ts";
import { cited, mistake } from "../source.ts";
import type { Expression, Row } from "../syntax/tree.ts";
import { asType, type Checked } from "./checked.ts";

type Heading = NonNullable<Row<Expression, string>["heading"]>;

/** What two headings both hold, in words. */
function overlap(a: string | Faces, b: string | Faces): string | undefined {
  if (typeof a === "string" || typeof b === "string")
    return typeof a === "string" && typeof b === "string" && isSameName(a, b) ? quoted(a) : undefined;
  const [least, most] = [Math.max(a.least, b.least), Math.min(a.most, b.most)];
  return least > most ? undefined : String(least > -Infinity ? least : most);
}

/** A table's value and its rows' headings. Refuses rows that run backward, overlap or cannot hold the value. */
export function checkedTable(
  given: Checked,
  rows: Row<Expression, string>[],
): { value: Checked; headings: (Heading | undefined)[] } {
  const first = rows[0].heading?.[0];
  const ofWords = given.type === "word" || (given.type === "any" && typeof first === "string");
  const value = asType(given, ofWords ? "word" : "number");
  const options = value.kind === "read" ? value.variable.options : undefined;
  const earlier: { held: Heading[0]; row: Row<Expression, string> }[] = [];
  const headings = rows.map((row) =>
    row.heading?.map((typed) => {
      if (ofWords !== (typeof typed === "string"))
        mistake(
          row,
          `${cited(value)} is a ${ofWords ? "word, so its rows are headed by words in quotes" : "number, so its rows are headed by numbers"}.`,
        );
      const held =
        typeof typed === "string" && options
          ? (matching(typed, options) ?? mistake(row, unknownWord("word", typed, options)))
          : typed;
      if (typeof held !== "string" && held.least > held.most)
        mistake(
          row,
          `the range in ${cited(row)} runs backward.${/\b00\s*[-–—.]/.test(row.text) ? " `00` is always 100, so for the low end write 0 or 1." : ""} Write its lowest number first, and a top face in full, as in 6-10.`,
        );
      for (const other of earlier) {
        const both = overlap(other.held, held);
        if (both)
          mistake(
            row,
            other.row === row
              ? `${cited(row)} holds ${both} twice.`
              : `the rows ${cited(other.row)} and ${cited(row)} both hold ${both}.`,
          );
      }
      earlier.push({ held, row });
      return held;
    }),
  );
  return { value, headings };
}

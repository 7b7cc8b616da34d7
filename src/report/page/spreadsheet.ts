import { csvOf } from "../csv.ts";
import type { PageTable } from "../tables/page-table.ts";

/** A file's name has so many words of its title, and more where it takes more to tell it from another. */
const FEWEST_WORDS = 6;
const LONGEST_NAME = 100;

/**
 * A table as a file to download. That has no title, so its rows name their case. Without the byte-order mark, Excel
 * misreads accents.
 */
export function spreadsheetOf({ head, rows, ofCase }: PageTable): string {
  const named = ofCase && { head: ["Case", ...head], rows: rows.map((row) => [ofCase, ...row]) };
  return `\uFEFF${csvOf(named || { head, rows })}`;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/(?:[\p{L}\p{M}\p{N}]|(?<=\d)\.(?=\d))+/gu) ?? [];

function stemOf({ title = "", ofCase }: PageTable, titles: string[][]): string {
  const words = wordsOf(title);
  const toCase = ofCase ? wordsOf(title.slice(0, title.lastIndexOf(ofCase) + ofCase.length)).length : 0;
  const toDifference = titles.map((other) => words.findIndex((word, index) => word !== other[index]) + 1);
  const count = Math.max(FEWEST_WORDS, toCase, ...toDifference);
  return words.slice(0, count).join("-").slice(0, LONGEST_NAME) || "figures";
}

/** A different name for each of an article's tables. */
export function namesOfTables(tables: readonly PageTable[]): string[] {
  const titles = tables.map(({ title = "" }) => wordsOf(title));
  const stems = tables.map((table) => stemOf(table, titles));
  return stems.map((stem, index) => (stems.indexOf(stem) < index ? `${stem}-table-${index + 1}` : stem));
}

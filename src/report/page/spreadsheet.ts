import type { Table } from "../article.ts";
import { csvOf } from "../csv.ts";

/** A table as a file to download. Without the byte-order mark, Excel misreads accents. */
export const spreadsheetOf = (table: Table): string => `\uFEFF${csvOf(table)}`;

/** Some words as the stem of a file's name. */
const stemOf = (words: string): string =>
  (words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, 6).join("-").slice(0, 60);

/** A different name for each of an article's tables. */
export function namesOfTables(tables: readonly Table[]): string[] {
  const stems = tables.map(({ title = "" }) => stemOf(title) || "figures");
  return stems.map((stem, index) => (stems.indexOf(stem) < index ? `${stem}-${index + 1}` : stem));
}

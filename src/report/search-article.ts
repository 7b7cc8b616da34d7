import type { Article, Table } from "./article.ts";

/** Below this width, settings' names beside the results would leave those little room. */
export const NARROW = 500;

/** What a sensitivity analysis or a tuning has to say. */
export interface SearchArticle extends Article {
  /** Its tables again, for a screen on which the settings' columns would push the results out of view. */
  narrowTables?: Table[];
}

/** A table with its first `count` columns made into one, which has a name for each row. */
export const folded = (table: Table, count: number, head: string, names: readonly string[]): Table => ({
  ...table,
  head: [head, ...table.head.slice(count)],
  rows: table.rows.map((row, index) => [names[index], ...row.slice(count)]),
});

import type { Table } from "../article.ts";

/** One of the spreadsheets of a report's folder. */
export interface Sheet {
  file: string;
  table: Table;
}

/** A table, with what a page needs for its downloads. */
export interface PageTable extends Table {
  /** The case that it is about, as its title names it. */
  ofCase?: string;
  /** The spreadsheets to offer under it. */
  sheets?: Sheet[];
}

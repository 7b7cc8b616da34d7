import type { TopLevelSpec } from "vega-lite";

/** A figure keeps its number beside its text, for spreadsheets. */
export type Cell = string | { text: string; value: number | null };

export interface Table {
  title?: string;
  head: string[];
  rows: Cell[][];
  /** Goes under it: what it leaves out, and where to find that. */
  note?: string;
  /** It was asked for whole, so no medium may cut it short. */
  whole?: boolean;
}

/** What a chart shows, whatever its words. */
export interface Topic {
  kind:
    | "sweep"
    | "heat-map"
    | "ranges"
    | "ranges-at-the-end"
    | "distribution"
    | "finished"
    | "drift"
    | "time-and-money"
    | "frontier"
    | "policy"
    | "split"
    | "ways-to-play"
    | "odds"
    | "ahead"
    | "time-by"
    | "tornado"
    | "candidates";
  /** The metric or the measure, where a report may have this kind for several. */
  of?: string;
}

export interface Chart extends Topic {
  /** A safe file name, unique within a report. */
  id: string;
  title: string;
  spec: TopLevelSpec;
  /** The numbers that it draws. */
  table: Table;
}

/** What a command has to say, in the one form that the terminal, Markdown and the page all show. */
export interface Article {
  title: string;
  /** The answer, in a sentence or two. */
  answer: string;
  findings: string[];
  tables: Table[];
  /** Settings to paste, as YAML. */
  snippet?: string;
  /** How the figures were found. */
  method: string;
}

export const textOf = (cell: Cell): string => (typeof cell === "string" ? cell : cell.text);

/** Whether each column holds figures, and so is set to the right. */
export const figureColumns = ({ head, rows }: Table): boolean[] =>
  head.map((_, column) => rows.some((row) => typeof row[column] === "object"));

/** The same table without the columns that are empty in every row. */
export function withoutEmptyColumns(table: Table): Table {
  const used = table.head.map((_, column) => table.rows.some((row) => textOf(row[column]) !== ""));
  const kept = <T>(cells: T[]) => cells.filter((_, column) => used[column]);
  return { ...table, head: kept(table.head), rows: table.rows.map(kept) };
}

/** Text with control characters made harmless, for terminals, XML and CI logs alike. */
export const printable = (text: string): string =>
  text
    .replace(/[\t\r\n]+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u2028\u2029\ufffe\uffff]/gu, "\ufffd");

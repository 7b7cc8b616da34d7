import { settingText } from "../../analysis/answer/axes.ts";
import { noDifference } from "../../analysis/answer/phrases.ts";
import { axesOf } from "../../analysis/facts/axes.ts";
import { gapOf, has, type Subject } from "../../analysis/facts/subject.ts";
import { isPercentage } from "../../stats/format.ts";
import { type CaseResult, distinct } from "../../stats/result.ts";
import { spokenGap } from "../../stats/spoken.ts";
import { capitalized, grouped } from "../../words.ts";
import { type Cell, type Table, textOf } from "../article.ts";
import { unfinishedCell } from "../cells.ts";
import { figureCell, headingOf } from "./columns.ts";
import { columnsThatFit, type Excerpt, MOST_ROWS, namesLeftOut, spacedOut } from "./fit.ts";
import type { Listing } from "./listed-metrics.ts";
import { quantileCells } from "./spread-table.ts";

interface Column {
  head: string;
  cell(one: CaseResult): Cell;
  /** What to call it if there is no room. */
  label?: string;
  /** It is worth a further table. */
  isKey?: boolean;
}

export const axisCell = (value: unknown, term: Parameters<typeof settingText>[1]): Cell =>
  typeof value === "number" ? { text: settingText(value, term), value } : settingText(value, term);

/** The columns that say which case a row is. */
export function namingColumns(cases: readonly CaseResult[]): Column[] {
  const axes = axesOf(cases).filter(({ size }) => size > 1);
  const byVariant = axes.length === 0 || distinct(cases.map(({ variant }) => variant)).length > 1;
  return [
    ...(byVariant ? [{ head: "Variant", cell: ({ variant }: CaseResult) => variant }] : []),
    ...axes.map((axis) => ({
      head: capitalized(axis.label),
      cell: ({ at }: CaseResult) => axisCell(at[axis.path], axis),
    })),
  ];
}

function changeCell(subject: Subject, one: CaseResult, first: CaseResult): Cell {
  if (one === first || !has(subject, one) || !has(subject, first)) return "";
  const gap = gapOf(subject, one, first);
  if (gap.inDoubt) return "not clear";
  if (gap.sign === 0) return { text: noDifference([gap]) === "no difference" ? "none" : "not clear", value: gap.value };
  const size = spokenGap(gap, subject, true, 1);
  return { text: `${gap.sign > 0 ? "+" : "-"}${size}${isPercentage(subject) ? " points" : ""}`, value: gap.value };
}

function columnsOf(cases: CaseResult[], { key: [lead, ...key], further }: Listing, isSwept: boolean): Column[] {
  const column = (subject: Subject, isKey: boolean): Column => ({
    head: headingOf(subject),
    cell: (one) => figureCell(subject, one, true),
    label: subject.label,
    isKey,
  });
  const range = (one: CaseResult): string => {
    const [low, , high] = has(lead, one) ? quantileCells(lead, one).map(textOf) : [];
    return low && low !== high ? `${low} to ${high}` : "";
  };
  return [
    column(lead, true),
    ...(isSwept ? [] : [{ head: "Change", cell: (one: CaseResult) => changeCell(lead, one, cases[0]), isKey: true }]),
    { head: "Nine in ten", cell: range, isKey: true },
    ...(lead.odds && lead.role ? [] : [{ head: "Unfinished", cell: unfinishedCell, isKey: true }]),
    ...key.map((subject) => column(subject, true)),
    ...further.map((subject) => column(subject, false)),
  ].filter(({ cell }) => cases.some((one) => cell(one) !== ""));
}

/** A row for each case. Key columns that pass the screen's edge go on in further tables, while there is room. */
export function caseTable(all: CaseResult[], listing: Listing, isSwept: boolean): Excerpt {
  const cases = isSwept ? spacedOut(all, MOST_ROWS) : all.slice(0, MOST_ROWS);
  const names = namingColumns(all);
  const tableOf = (columns: Column[], title: string): Table => ({
    title,
    head: columns.map(({ head }) => head),
    rows: cases.map((one) => columns.map(({ cell }) => cell(one))),
  });
  const tables: Table[] = [];
  let waiting = columnsOf(cases, listing, isSwept);
  while (tables.length === 0 || (waiting[0]?.isKey && (tables.length + 1) * (cases.length + 6) <= MOST_ROWS)) {
    const count = Math.max(1, columnsThatFit(tableOf([...names, ...waiting.slice(0, 25)], "")) - names.length);
    tables.push(
      tableOf(
        [...names, ...waiting.slice(0, count)],
        tables.length === 0 ? "Means in each case" : `Means in each case (${tables.length + 1})`,
      ),
    );
    waiting = waiting.slice(count);
  }
  const rows =
    cases.length < all.length ? [`${grouped(all.length - cases.length)} of the ${grouped(all.length)} cases`] : [];
  return { tables, leftOut: [...rows, ...namesLeftOut(waiting.map(({ label, head }) => label ?? `"${head}"`))] };
}

import { pointText } from "../../analysis/answer/axes.ts";
import type { Question } from "../../analysis/facts/question.ts";
import { distinct, leadingPoint, type Result } from "../../stats/result.ts";
import { listed } from "../../words.ts";
import type { Table } from "../article.ts";
import { summaryTable } from "../csv.ts";
import { caseTable } from "./case-table.ts";
import { conditionNotes } from "./caveats.ts";
import { annotated, columnsThatFit, type Excerpt, MOST_ROWS, namesLeftOut, withColumns } from "./fit.ts";
import { FOLLOW_UPS, followUpSheets } from "./follow-ups.ts";
import { fullTable } from "./full-table.ts";
import { listingOf } from "./listed-metrics.ts";
import type { PageTable, Sheet } from "./page-table.ts";
import { playTables } from "./play-tables.ts";
import { spreadTable } from "./spread-table.ts";
import { sweepGrids } from "./sweep-grids.ts";
import { worthTable } from "./worth-table.ts";

/** `brief` fits a screen or two, `full` has everything, and a `page` has the one and then the other. */
export type Detail = "brief" | "full" | "page";

/** A page lists everything only up to so many figures. */
const MOST_ON_A_PAGE = 500;

/** `idle` names metrics that are left out as they say nothing. That is worth a note only beside others that do. */
type Part = (result: Result, question: Question) => Excerpt & { idle?: string[] };

const figures: Part = ({ cases }, question) => {
  const listing = listingOf(cases, question);
  const { axes } = question;
  const isGrid = axes.length > 1 || (axes.length === 1 && distinct(cases.map(({ variant }) => variant)).length > 1);
  const { tables, leftOut } =
    cases.length === 1
      ? spreadTable(cases[0], listing)
      : isGrid
        ? sweepGrids(cases, question, listing)
        : caseTable(cases, listing, axes.length > 0);
  const [first, ...others] = tables;
  const note = [first.note, ...conditionNotes(cases)].filter((part) => part).join(" ") || undefined;
  return { tables: [{ ...first, note }, ...others], leftOut, idle: listing.idle.map(({ label }) => label) };
};

/** Time against money, at the point that the answer opens with. */
const worth: Part = (result, { subjects: [lead], cost, axes }) => {
  const point = leadingPoint(result.cases);
  const table = lead.role === "time" && cost ? worthTable(result, point.slice(0, MOST_ROWS / 4)) : undefined;
  if (!table) return { tables: [], leftOut: [] };
  const fitting = Math.max(3, columnsThatFit(table));
  const title = axes.length > 0 ? `${table.title} At ${pointText(axes, point[0])}` : table.title;
  const isPart = axes.length > 0 || point.length > MOST_ROWS / 4;
  return {
    tables: [withColumns({ ...table, title }, (column) => column < fitting)],
    leftOut: [
      ...(isPart ? ["worth in the other cases"] : []),
      ...namesLeftOut(table.head.slice(fitting).map((head) => `"${head}"`)),
    ],
  };
};

/** The last table offers the spreadsheets, since notes and charts send the reader to them. */
function withSheets(tables: Table[], sheets: Sheet[]): PageTable[] {
  return tables.map((table, index) => (index === tables.length - 1 ? { ...table, sheets } : table));
}

export function resultTables(result: Result, question: Question, detail: Detail): PageTable[] {
  const everything = () =>
    [
      fullTable(result),
      ([question.subjects[0], ...question.unranked].some(({ role }) => role === "time") && worthTable(result)) || [],
    ].flat();
  const allAdvice = () => playTables(result.cases, true).tables;
  if (detail === "full") return [...followUpSheets(result).map(({ table }) => table), ...allAdvice(), ...everything()];
  const followUps = FOLLOW_UPS.map((followUp) => ({ ...followUp, ...followUp.brief(result) }));
  const [advice, main, weighed] = [playTables(result.cases, false), figures(result, question), worth(result, question)];
  const excerpts: Excerpt[] = [...followUps, advice, main, weighed];
  const idle = namesLeftOut(main.idle ?? [], " (constant or repeated)");
  const leftOut = excerpts.flatMap((excerpt) => excerpt.leftOut);
  const brief = {
    tables: excerpts.flatMap(({ tables }) => tables),
    leftOut: main.leftOut.length > 0 ? [...leftOut, ...idle] : leftOut,
  };
  if (detail === "brief") return annotated(brief, "--detail full shows everything.");
  const cut = followUps.filter((followUp) => followUp.leftOut.length > 0);
  const count = result.cases.reduce((sum, { metrics }) => sum + Object.keys(metrics).length, 0);
  const uncut = followUpSheets(result)
    .filter(({ key }) => cut.some((followUp) => followUp.key === key))
    .map(({ file, table }) => ({ file, table }));
  const sheets: Sheet[] = [{ file: "summary.csv", table: summaryTable(result) }, ...uncut];
  if (count > MOST_ON_A_PAGE) {
    const files = sheets.map(({ file }) => file);
    const note = `${listed(files, "and")} ${files.length > 1 ? "have" : "has"} every figure.`;
    return withSheets(annotated(brief, note), sheets);
  }
  const tables = [
    ...annotated(brief, "The rest is below."),
    ...uncut.map(({ table }) => table),
    ...([...main.leftOut, ...weighed.leftOut, ...idle].length > 0 ? everything() : []),
    ...(advice.leftOut.length > 0 ? allAdvice() : []),
  ];
  return withSheets(tables, sheets);
}

import { valueOn } from "../../analysis/answer/axes.ts";
import type { Axis } from "../../analysis/facts/axes.ts";
import type { Question } from "../../analysis/facts/question.ts";
import { has, type Subject } from "../../analysis/facts/subject.ts";
import { type CaseResult, distinct, groupBy } from "../../stats/result.ts";
import { capitalized, grouped } from "../../words.ts";
import type { Cell, Table } from "../article.ts";
import { axisCell } from "./case-table.ts";
import { figureCell, headingOf } from "./columns.ts";
import { columnsThatFit, type Excerpt, MOST_ROWS, namesLeftOut, spacedOut } from "./fit.ts";
import { panelsOf } from "./grids.ts";
import type { Listing } from "./listed-metrics.ts";

const MOST_GRID_ROWS = 25;
/** The lines that a grid takes besides its rows. */
const FRAME = 6;

/** What a grid's rows or columns are. */
interface Side {
  label: string;
  key(one: CaseResult): string;
  cell(one: CaseResult): Cell;
}

const VARIANTS: Side = { label: "", key: ({ variant }) => variant, cell: ({ variant }) => variant };
const sideOf = (axis: Axis): Side => ({
  label: capitalized(axis.label),
  key: (one) => valueOn(axis, one),
  cell: ({ at }) => axisCell(at[axis.path], axis),
});

/** As much of one figure as fits, evenly thinned, and how many cases that shows. */
function gridOf(subject: Subject, cases: CaseResult[], down: Side, across: Side): { table: Table; shown: number } {
  const rows = spacedOut([...groupBy(cases, down.key).values()], MOST_GRID_ROWS).map(
    (row) => new Map(row.map((one) => [across.key(one), one])),
  );
  const every = distinct(cases.map(across.key));
  const corner = [down.label, across.label].filter((label) => label).join(" \\ ");
  for (let most = Math.min(every.length, 24); ; most--) {
    const columns = across === VARIANTS ? every.slice(0, most) : spacedOut(every, most);
    const cells = rows.map((row) => columns.map((key) => row.get(key)));
    const table = {
      head: [corner, ...columns],
      rows: rows.map((row, index) => [
        down.cell([...row.values()][0]),
        ...cells[index].map((one) => (one ? figureCell(subject, one) : "")),
      ]),
    };
    if (most <= 2 || columnsThatFit(table) > columns.length)
      return { table, shown: cells.flat().filter((one) => one).length };
  }
}

/** A sweep as grids of what the answer is about. */
export function sweepGrids(
  all: CaseResult[],
  { subjects, unranked, cost, axes }: Question,
  { key, further }: Listing,
): Excerpt {
  const [down, across = VARIANTS] = axes.map(sideOf);
  const excerpt: Excerpt = { tables: [], leftOut: [] };
  const missing: Subject[] = [];
  let lines = 0;
  for (const subject of [...key, ...further]) {
    const cases = all.filter((one) => has(subject, one) || figureCell(subject, one) !== "");
    const panels = [...(axes.length > 1 ? panelsOf(cases, axes) : [["", cases] as const])];
    const isWanted =
      [...subjects, ...unranked, cost].some((told) => told?.figure === subject.figure) &&
      lines + panels.length * (FRAME + axes[0].size) <= MOST_ROWS;
    if (subject !== key[0] && !isWanted) {
      missing.push(subject);
      continue;
    }
    let shown = 0;
    for (const [panel, its] of panels) {
      if (lines > MOST_ROWS) break;
      const [upright, turned] = [gridOf(subject, its, down, across), gridOf(subject, its, across, down)];
      const { table, shown: count } = turned.shown > upright.shown ? turned : upright;
      excerpt.tables.push({
        ...table,
        title: `${headingOf(subject)}${subject.odds || subject.figure.stat !== "mean" ? "" : ", on average"}${panel && `: ${panel}`}`,
      });
      [shown, lines] = [shown + count, lines + FRAME + table.rows.length];
    }
    if (shown < cases.length)
      excerpt.leftOut.push(`${grouped(cases.length - shown)} of the ${grouped(cases.length)} cases`);
  }
  return {
    ...excerpt,
    leftOut: [
      ...distinct(excerpt.leftOut),
      ...namesLeftOut([...(key[0].odds ? [] : ["the spreads"]), ...missing.map(({ label }) => label)]),
    ],
  };
}

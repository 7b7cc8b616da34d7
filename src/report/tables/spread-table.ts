import type { Subject } from "../../analysis/facts/subject.ts";
import { isPlainMean } from "../../stats/figure.ts";
import { type CaseResult, own } from "../../stats/result.ts";
import { type Cell, textOf, withoutEmptyColumns } from "../article.ts";
import { plainCell, unfinishedCell } from "../cells.ts";
import { figureCell, headingOf } from "./columns.ts";
import { type Excerpt, MOST_ROWS, namesLeftOut } from "./fit.ts";
import type { Listing } from "./listed-metrics.ts";

export function quantileCells(
  { name, odds, figure, ofFinishers }: Subject,
  { metrics, unfinished }: CaseResult,
): Cell[] {
  const whole = isPlainMean(figure) && !odds ? own(metrics, name) : undefined;
  const summary = ofFinishers && unfinished > 0 ? whole?.finishers : whole;
  return [summary?.p5, summary?.p50, summary?.p95].map((value) => plainCell(value));
}

/** One case, with a row for each metric. */
export function spreadTable(one: CaseResult, { key, further }: Listing): Excerpt {
  const all = [...key, ...further];
  const rows = all
    .slice(0, MOST_ROWS)
    .map((subject): Cell[] => [headingOf(subject), figureCell(subject, one, true), ...quantileCells(subject, one)]);
  const isMean = all.every(({ figure }) => figure.stat === "mean");
  const table = withoutEmptyColumns({
    title: "Means and spreads",
    head: ["Metric", isMean ? "Mean" : "Mean, or as named", "5%", "Median", "95%"],
    rows,
  });
  const unfinished = textOf(unfinishedCell(one));
  const note = unfinished ? `${unfinished} do not finish.` : undefined;
  return { tables: [{ ...table, note }], leftOut: namesLeftOut(all.slice(MOST_ROWS).map(({ label }) => label)) };
}

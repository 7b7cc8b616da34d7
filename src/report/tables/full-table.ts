import { meanSubject } from "../../analysis/facts/subject.ts";
import { exactly, meanOf, percent, withMargin } from "../../stats/format.ts";
import { clearSign } from "../../stats/intervals.ts";
import type { Comparison, Result } from "../../stats/result.ts";
import { type Cell, type Table, withoutEmptyColumns } from "../article.ts";
import { estimateCell, plainCell, unfinishedCell } from "../cells.ts";
import { namingColumns } from "./case-table.ts";
import { unmetNotes } from "./caveats.ts";
import { headingOf } from "./columns.ts";
import { quantileCells } from "./spread-table.ts";

function differenceCell(comparison: Comparison | undefined, odds: boolean): Cell {
  if (!comparison) return "";
  const { difference: value, ci95: interval } = comparison;
  if (clearSign(interval) === 0 || Math.abs(value) < 1e-6)
    return { text: interval[1] - interval[0] < 1e-4 ? "same" : "no clear difference", value };
  return { text: `${value > 0 ? "+" : ""}${withMargin({ value, interval }, { odds })}`, value };
}

/** Every metric of every case. */
export function fullTable({ cases, comparisons }: Result): Table {
  const compared = new Map(comparisons.map((one) => [`${one.case}\n${one.metric}`, one]));
  const names = cases.length > 1 ? namingColumns(cases) : [];
  const rows = cases.flatMap((one) =>
    Object.entries(one.metrics).map(([metric, summary], index): Cell[] => {
      const subject = meanSubject([one], metric);
      return [
        ...names.map(({ cell }) => cell(one)),
        headingOf(subject),
        estimateCell(meanOf(summary), subject),
        summary.exact === undefined || one.trials === null ? "" : estimateCell(exactly(summary.exact), subject),
        ...quantileCells(subject, one),
        plainCell(summary.given, percent),
        differenceCell(compared.get(`${one.name}\n${metric}`), subject.odds),
        index === 0 ? unfinishedCell(one) : "",
      ];
    }),
  );
  const head = [
    ...names.map(({ head }) => head),
    "Metric",
    "Mean",
    "Exact",
    "5%",
    "Median",
    "95%",
    "Meet its condition",
    "Against the first",
    "Unfinished",
  ];
  return withoutEmptyColumns({
    title: "Every figure",
    head,
    rows,
    note: unmetNotes(cases).join(" ") || undefined,
    whole: true,
  });
}

import { stringify } from "csv-stringify/browser/esm/sync";
import type { Result, Summary } from "../stats/result.ts";
import { type Cell, printable, type Table } from "./article.ts";
import { numberCell, settingCell } from "./cells.ts";

export function csvOf({ head, rows }: Table): string {
  const field = (cell: Cell) => (typeof cell === "string" ? printable(cell) : cell.value);
  const heading = (text: string) => (String(Number(text)) === text ? Number(text) : printable(text));
  return stringify([head.map(heading), ...rows.map((row) => row.map(field))], { escape_formulas: true });
}

const FIGURES = ["mean", "sd", "se", "exact", "min", "p5", "p25", "p50", "p75", "p95", "p99", "max"] as const;

/** One row for each metric of each case, with every digit. A metric whose `given` is not met has no figures. */
export function summaryTable({ cases }: Result): Table {
  const paths = Object.keys(cases[0].at);
  const hasGiven = cases.some(
    ({ metrics, unmet }) => unmet || Object.values(metrics).some(({ given }) => given !== undefined),
  );
  return {
    head: [
      "case",
      "variant",
      ...paths,
      "metric",
      ...FIGURES,
      "ci95_low",
      "ci95_high",
      "unfinished",
      "capped",
      "method",
      "trials",
      ...(hasGiven ? ["given"] : []),
    ],
    rows: cases.flatMap(({ name, variant, at, metrics, unmet = {}, unfinished, capped, method, trials }) => {
      const summaries: [string, Partial<Summary>][] = [
        ...Object.entries(metrics),
        ...Object.keys(unmet).map((metric): [string, Partial<Summary>] => [metric, { given: 0 }]),
      ];
      return summaries.map(([metric, summary]) => [
        name,
        variant,
        ...paths.map((path) => settingCell(at[path])),
        metric,
        ...[...FIGURES.map((figure) => summary[figure]), summary.ci95?.[0], summary.ci95?.[1], unfinished, capped].map(
          numberCell,
        ),
        method,
        numberCell(trials),
        ...(hasGiven ? [numberCell(summary.given)] : []),
      ]);
    }),
  };
}

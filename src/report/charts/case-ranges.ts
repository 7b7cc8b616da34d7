import { caseNamer } from "../../analysis/answer/axes.ts";
import { scaleOf } from "../../stats/format.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, own } from "../../stats/result.ts";
import { capitalized, grouped, spaced } from "../../words.ts";
import type { Chart } from "../article.ts";
import { type Canvas, metricTitle } from "./frame.ts";
import { cutShortNote, rangesChart } from "./ranges.ts";

const MOST_ROWS = 400;

/** One metric with a row for each case. */
export function caseRanges(width: number, cases: CaseResult[], metric: string, where = ""): Chart {
  const having = cases.filter(({ metrics }) => own(metrics, metric));
  const name = caseNamer(having, ({ variant }) => variant);
  const ranged = having
    .slice(0, MOST_ROWS)
    .map((one) => ({ row: name(one), series: "", summary: one.metrics[metric] }));
  const some =
    having.length > MOST_ROWS
      ? `The first ${MOST_ROWS} of ${grouped(having.length)} cases; summary.csv has them all.`
      : "";
  const title = metricTitle(having, metric);
  return rangesChart(width, ranged, title, scaleOf(having, metric), {
    kind: "ranges",
    of: metric,
    title: `${title}, case by case`,
    subtitle: `${where}${some}${cutShortNote(having, metric)}`.trim(),
  });
}

/** One measure with a row for each track. */
export function trackRanges({ width, cases }: Canvas, metrics: string[], where: string): Chart {
  const tracked = metrics.map((name) => metricOf(cases, name));
  const ranged = tracked.flatMap(({ name, label }) =>
    cases.flatMap(({ variant, metrics }) =>
      own(metrics, name) ? [{ row: label, series: variant, summary: metrics[name] }] : [],
    ),
  );
  const measure = capitalized(spaced(tracked[0].measure));
  return rangesChart(width, ranged, measure, scaleOf(cases, metrics[0]), {
    kind: "ranges-at-the-end",
    of: tracked[0].measure,
    title: `${measure} at the end`,
    subtitle: where.trim(),
  });
}

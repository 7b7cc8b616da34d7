import type { MetricDescriptor } from "../../engine/model/metrics/descriptor.ts";
import { bestMean, gapBetween, sureSign } from "../../stats/compare.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, linesAlong, own } from "../../stats/result.ts";

/** Which way one swept setting moves a metric. */
export interface Trend {
  path: string;
  metric: MetricDescriptor;
  numeric: boolean;
  /** The directions, 1 or -1, in which it clearly moves anywhere. */
  signs: number[];
  /** The first line of cases along which it clearly moves, in rising order. */
  line?: CaseResult[];
}

const direction = (from: CaseResult, to: CaseResult, metric: string) =>
  sureSign(gapBetween(to.metrics[metric], from.metrics[metric]));

export function trendAlong(cases: readonly CaseResult[], path: string, metric: string): Trend | undefined {
  const having = cases.filter(({ metrics }) => own(metrics, metric));
  const numeric = having.every(({ at }) => typeof at[path] === "number");
  const lines = linesAlong(having, path).filter((line) => line.length > 1);
  if (lines.length === 0) return undefined;
  const mean = (one: CaseResult) => bestMean(one.metrics[metric]).value;
  for (const line of lines)
    line.sort((a, b) => (numeric ? Number(a.at[path]) - Number(b.at[path]) : mean(a) - mean(b)));

  const signsIn = (line: CaseResult[]) => [
    direction(line[0], line[line.length - 1], metric),
    ...line.slice(1).map((one, index) => direction(line[index], one, metric)),
  ];
  const signs = distinct(lines.flatMap(signsIn)).filter((sign) => sign !== 0);
  const line = lines.find((candidate) => signsIn(candidate).some((sign) => sign !== 0));
  return { path, metric: metricOf(having, metric), numeric, signs, line };
}

import { pointText } from "../../analysis/answer/axes.ts";
import { axesOf } from "../../analysis/facts/axes.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, leadingPoint, own, type Result } from "../../stats/result.ts";
import type { Chart } from "../article.ts";
import { keyMetrics } from "../tables/listed-metrics.ts";
import { caseRanges, trackRanges } from "./case-ranges.ts";
import { distributionChart } from "./distribution.ts";
import { driftChart } from "./drift.ts";
import { finishedChart } from "./finished.ts";
import { type Canvas, CHART_WIDTH, coveredNote, numbered, PALETTE } from "./frame.ts";
import { heatMap } from "./heat-map.ts";
import { sweepChart } from "./sweep.ts";
import { timeAndMoneyChart } from "./time-and-money.ts";

const MOST_OWN_METRICS = 4;

/** The metrics whose distribution is drawn. */
export function spreadMetrics(cases: readonly CaseResult[]): string[] {
  const { about } = cases[0];
  return distinct([about.time ?? about.headline, ...(about.own ?? []).slice(0, MOST_OWN_METRICS)]);
}

/** The headline measure of each track, where there are many. */
function manyTracks(canvas: Canvas, where: string): Chart | undefined {
  const { cases } = canvas;
  const { measure } = metricOf(cases, cases[0].about.headline);
  const tracked = distinct(cases.flatMap(keyMetrics))
    .map((name) => metricOf(cases, name))
    .filter((one) => one.track !== undefined && one.measure === measure);
  return tracked.length < 5
    ? undefined
    : trackRanges(
        canvas,
        tracked.map(({ name }) => name),
        where,
      );
}

/** Chooses charts by the shape of a result alone, so that any system gets them. */
export function chartsByShape({ cases }: Result, width = CHART_WIDTH, before: CaseResult[] = []): Chart[] {
  const point = leadingPoint(cases);
  const { about, at } = point[0];
  const axes = Object.keys(at).length;

  const crowded = point.length > PALETTE.length;

  const overviewOf = (metric: string) => {
    if (axes > 1) return heatMap({ width, cases, before }, metric);
    if (axes === 1 && !crowded) return sweepChart({ width, cases, before }, metric);
    return point.filter(({ metrics }) => own(metrics, metric)).length > 4
      ? caseRanges(width, cases, metric)
      : undefined;
  };
  const overview = numbered(
    distinct([about.headline, ...(about.own ?? []).slice(0, MOST_OWN_METRICS)]).map(overviewOf),
  );

  const where = axes > 0 ? `At ${pointText(axesOf(cases), point[0])}. ` : "";
  const some = `${where}${crowded ? `The first ${PALETTE.length} of ${point.length} variants; summary.csv has them all. ` : ""}`;
  const canvas: Canvas = { width, cases: point.slice(0, PALETTE.length), before };
  const [main, ...others] = numbered(
    spreadMetrics(cases).map((metric) => distributionChart(canvas, metric, some + coveredNote(canvas.cases, metric))),
  );
  const finished = finishedChart(canvas, some + coveredNote(canvas.cases, about.unit));
  const details = about.goal
    ? about.headline === about.time
      ? [main, finished]
      : [finished, main]
    : [driftChart(canvas, some), manyTracks(canvas, some) ?? main];
  const charts = [...overview, ...details, ...others, timeAndMoneyChart({ width, cases: point, before }, where)].filter(
    (chart) => chart !== undefined,
  );
  return charts.length > 0 ? charts : [caseRanges(width, cases, about.headline)];
}

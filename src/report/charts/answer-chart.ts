import { pointText } from "../../analysis/answer/axes.ts";
import type { Question } from "../../analysis/facts/question.ts";
import { figureIn, has, ranked, type Subject } from "../../analysis/facts/subject.ts";
import { isPlainMean } from "../../stats/figure.ts";
import { type CaseResult, distinct, leadingPoint, own } from "../../stats/result.ts";
import type { Chart } from "../article.ts";
import { titleOf } from "../tables/columns.ts";
import { caseRanges, trackRanges } from "./case-ranges.ts";
import { distributionChart } from "./distribution.ts";
import { driftChart } from "./drift.ts";
import { finishedChart } from "./finished.ts";
import { type Canvas, PALETTE } from "./frame.ts";
import { heatMap } from "./heat-map.ts";
import { sweepChart } from "./sweep.ts";
import { timeAndMoneyChart } from "./time-and-money.ts";

/** Charts draw the means of metrics, so any other figure is handed to them as one. */
function asMetric(subject: Subject, cases: CaseResult[]): [metric: string, cases: CaseResult[]] {
  const having = cases.filter((one) => has(subject, one));
  if (isPlainMean(subject.figure) && having.every(({ metrics }) => own(metrics, subject.name)))
    return [subject.name, having];
  const name = titleOf(subject);
  const about = { own: [name], odds: subject.odds ? [name] : [], units: subject.unit ? { [name]: subject.unit } : {} };
  const drawn = having.map((one): CaseResult => {
    const { value: mean, interval: ci95 } = figureIn(subject, one);
    return {
      ...one,
      capped: 0,
      unfinished: 0,
      about: { ...one.about, ...about },
      metrics: { [name]: { mean, ci95, sd: 0, se: 0, max: mean } },
    };
  });
  return [name, drawn];
}

function ofOneCase(canvas: Canvas, subjects: Subject[]): Chart | undefined {
  const [lead] = subjects;
  const [one] = canvas.cases;
  if (one.about.goal && lead.odds && lead.role) return finishedChart(canvas, "");
  if (!own(one.curves, lead.name) || one.about.goal || one.about.steps === 1)
    return distributionChart(canvas, lead.name, "");
  const tracks = new Set(subjects.map(({ track, name }) => track ?? name));
  const curves = Object.entries(one.curves ?? {}).filter(
    ([name]) => tracks.has(name) || tracks.has(name.slice(0, name.lastIndexOf("."))),
  );
  return driftChart({ ...canvas, cases: [{ ...one, curves: Object.fromEntries(curves) }] }, "");
}

/** The chart that shows what the answer says. */
export function answerChart(
  { form, subjects, cost, cases: all, axes }: Question,
  width: number,
  earlier: CaseResult[],
): Chart | undefined {
  const [lead] = subjects;
  const swept = all.map((one) => ({ ...one, at: Object.fromEntries(axes.map(({ path }) => [path, one.at[path]])) }));
  const [metric, cases] = asMetric(lead, swept);
  const canvas = { width, cases, before: asMetric(lead, earlier)[1] };
  const inOrder = (some: CaseResult[], where = "") =>
    caseRanges(
      width,
      asMetric(
        lead,
        ranked(
          lead,
          some.filter((one) => has(lead, one)),
        ),
      )[1],
      metric,
      where,
    );
  if (form === "figure") return ofOneCase({ width, cases: all, before: earlier }, subjects) ?? inOrder(swept);
  if (axes.length > 1) return heatMap(canvas, metric);
  if (axes.length === 1 && form !== "ranking") {
    const point = leadingPoint(swept);
    return distinct(cases.map(({ variant }) => variant)).length <= PALETTE.length
      ? sweepChart(canvas, metric)
      : inOrder(point, `At ${pointText(axes, point[0])}. `);
  }
  const tracks = subjects.filter(
    ({ track, measure, figure }) => track !== undefined && measure === lead.measure && isPlainMean(figure),
  );
  if (tracks.length > 1 && axes.length === 0 && all.length <= PALETTE.length)
    return trackRanges(
      { ...canvas, cases: all },
      tracks.map(({ name }) => name),
      "",
    );
  const isBargain = form === "verdict" && cost && lead.role === "time" && isPlainMean(lead.figure);
  return (isBargain && timeAndMoneyChart({ ...canvas, cases: all }, "")) || inOrder(swept);
}

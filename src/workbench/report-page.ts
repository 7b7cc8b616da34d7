import { questionOf } from "../analysis/facts/question.ts";
import type { Chart } from "../report/article.ts";
import { spreadMetrics } from "../report/charts/charts-by-shape.ts";
import { RAREST } from "../report/charts/distribution.ts";
import { CHART_WIDTH } from "../report/charts/frame.ts";
import { resultCharts } from "../report/charts/result-charts.ts";
import { svgOf } from "../report/charts/view.ts";
import type { Baggage } from "../report/page/document.tsx";
import { type Drawn, type Page, pageHtml } from "../report/page/static-page.tsx";
import { resultArticle } from "../report/result-article.ts";
import { leadingPoint, type Result, slimmed } from "../stats/result.ts";
import type { AnalysisPage, RunPage, WorkerSource } from "./protocol.ts";

/** Above this, a page holds its static charts and no script. */
const MOST_EMBEDDED_CASES = 5000;

/** The bytes that a report keeps within, if it can, so that it is easy to mail. */
const BUDGET = 2_000_000;

export const PHONE_WIDTH = 340;

/** The built pieces of a page. */
export interface Assets {
  style: string;
  app: string;
  engine: WorkerSource;
}

export interface ReportPage {
  html: string;
  drawn: Drawn[];
}

/** A result with only what the page's words and charts read. */
export function forPage(result: Result): Result {
  const question = questionOf(result);
  const alone = question.form === "figure" ? question : undefined;
  const drawn = new Set([...leadingPoint(result.cases), ...(alone?.cases ?? [])]);
  const spread = [...spreadMetrics(result.cases), ...(alone ? [alone.subjects[0].name] : [])];
  const short = (share: number) => Number(share.toPrecision(5));
  const cases = result.cases.map((one) => {
    const slim = slimmed(one);
    if (!drawn.has(one)) return slim;
    for (const name of spread.filter((metric) => Object.hasOwn(one.metrics, metric)))
      slim.metrics[name].histogram = one.metrics[name].histogram
        ?.filter(([, share]) => share > RAREST)
        .map(([value, share]) => [value, short(share)]);
    const curves = Object.entries(one.curves ?? {}).map(([name, curve]) => [
      name,
      curve.map(({ sd: _, ...point }) => ({ ...point, mean: short(point.mean) })),
    ]);
    return { ...slim, curves: Object.fromEntries(curves) };
  });
  return { ...result, cases };
}

/** A page with its charts drawn for a desktop and, if there is room, again for a phone that runs no script. */
async function pageOf(
  page: Omit<Page, "drawn">,
  baggage: Baggage,
  chartsAt: (width: number) => Chart[],
): Promise<ReportPage> {
  const drawn: Drawn[] = [];
  for (const chart of chartsAt(CHART_WIDTH)) drawn.push({ chart, svg: await svgOf(chart.spec) });
  const html = pageHtml({ ...page, drawn }, baggage);
  const fits = (text: string) => new Blob([text]).size < BUDGET;
  if (!fits(html)) return { drawn, html: [pageHtml({ ...page, drawn, isCramped: true }, baggage)].find(fits) ?? html };
  for (const [index, { spec }] of chartsAt(PHONE_WIDTH).entries()) drawn[index].narrow = await svgOf(spec);
  return { drawn, html: [pageHtml({ ...page, drawn }, baggage)].find(fits) ?? html };
}

/** A run's report page. The command writes it, and the studio downloads it. */
export function runPage(data: RunPage, { style, app, engine }: Assets): Promise<ReportPage> {
  const { result, project } = data;
  const baggage: Baggage =
    result.cases.length > MOST_EMBEDDED_CASES
      ? { style, json: {}, scripts: {} }
      : { style, json: { data: { ...data, result: forPage(result) }, ...(project && { engine }) }, scripts: { app } };
  return pageOf({ ...data, article: resultArticle(result) }, baggage, (width) => resultCharts(result, width));
}

/** The report page of a sensitivity analysis or a tuning. */
export function analysisPage(data: AnalysisPage, { style, app }: Assets): Promise<ReportPage> {
  const chartsAt = (width: number) => data.charts.flatMap(([its, chart]) => (its === width ? [chart] : []));
  return pageOf({ ...data, targets: [], notes: [] }, { style, json: { data }, scripts: { app } }, chartsAt);
}

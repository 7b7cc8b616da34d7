import { questionOf } from "../../analysis/facts/question.ts";
import type { Result } from "../../stats/result.ts";
import type { Chart } from "../article.ts";
import { aheadChart } from "./ahead.ts";
import { answerChart } from "./answer-chart.ts";
import { chartsByShape } from "./charts-by-shape.ts";
import { CHART_WIDTH } from "./frame.ts";
import { oddsChart } from "./odds.ts";
import { policyCharts } from "./policy.ts";
import { splitChart } from "./split.ts";
import { frontierCharts } from "./time-and-money.ts";
import { timeByChart } from "./time-by.ts";
import { waysToPlayChart } from "./ways-to-play.ts";

/** A report's charts: first those of follow-up questions and of best play, then the one that shows the answer. Where that is one of the usual ones, it keeps its id. */
export function resultCharts(result: Result, width = CHART_WIDTH, earlier?: Result): Chart[] {
  const usual = chartsByShape(result, width, earlier?.cases);
  const lead = answerChart(questionOf(result), width, earlier?.cases ?? []);
  const first = [
    oddsChart(result, width, earlier),
    aheadChart(result, width),
    timeByChart(result, width),
    splitChart(result.cases, width),
    ...policyCharts(result.cases, width),
    waysToPlayChart(result.cases, width),
    ...frontierCharts(result.cases, width),
  ].filter((chart) => chart !== undefined);
  if (!lead) return [...first, ...usual];
  const twin = usual.find(
    ({ kind, of, table }) => kind === lead.kind && of === lead.of && table.rows.length === lead.table.rows.length,
  );
  return [...first, { ...lead, id: twin?.id ?? "answer" }, ...usual.filter((chart) => chart !== twin)];
}

import { questionOf } from "../../analysis/answer/question.ts";
import type { Result } from "../../stats/result.ts";
import type { Chart } from "../article.ts";
import { answerChart } from "./answer-chart.ts";
import { chartsByShape } from "./charts-by-shape.ts";
import { CHART_WIDTH } from "./frame.ts";
import { policyCharts } from "./policy.ts";
import { frontierCharts } from "./time-and-money.ts";

/** A report's charts: first those of best play, and the one that shows the answer. Where that is one of the usual ones, it keeps its id. */
export function resultCharts(result: Result, width = CHART_WIDTH, earlier?: Result): Chart[] {
  const usual = chartsByShape(result, width, earlier?.cases);
  const lead = answerChart(questionOf(result), width, earlier?.cases ?? []);
  const play = [...policyCharts(result.cases, width), ...frontierCharts(result.cases, width)];
  if (!lead) return [...play, ...usual];
  const twin = usual.find(
    ({ kind, of, table }) => kind === lead.kind && of === lead.of && table.rows.length === lead.table.rows.length,
  );
  return [...play, { ...lead, id: twin?.id ?? "answer" }, ...usual.filter((chart) => chart !== twin)];
}

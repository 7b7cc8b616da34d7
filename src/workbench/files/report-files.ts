import type { Article, Chart, Table } from "../../report/article.ts";
import { CHART_WIDTH } from "../../report/charts/frame.ts";
import { csvOf, summaryTable } from "../../report/csv.ts";
import { notesOf } from "../../report/result-article.ts";
import { followUpSheets } from "../../report/tables/follow-ups.ts";
import type { Result } from "../../stats/result.ts";
import { analysisPage, PHONE_WIDTH, type ReportPage, runPage } from "../report-page.ts";
import { builtAssets } from "./assets.ts";
import type { PageBundle } from "./page-bundle.ts";

const filesOf = ({ html, drawn }: ReportPage, json: string, csv: string) =>
  new Map([
    ...drawn.flatMap(({ chart, svg }): [string, string][] => [
      [`${chart.id}.vl.json`, `${JSON.stringify(chart.spec)}\n`],
      [`${chart.id}.svg`, svg],
    ]),
    ["result.json", json],
    ["summary.csv", csv],
    ["index.html", html],
  ]);

/** The files of a run's report. `json` is the result's text. */
export async function runReport(
  result: Result,
  json: string,
  bundle: PageBundle,
  command: string,
): Promise<Map<string, string>> {
  const { project, rules, targets = [] } = bundle;
  const notes = [...notesOf(result).map(({ text }) => text), ...(bundle.static ? [bundle.static] : [])];
  const page = await runPage({ kind: "run", result, targets, notes, command, project }, builtAssets(rules));
  const sheets = followUpSheets(result).map(({ file, table }): [string, string] => [file, csvOf(table)]);
  return new Map([...filesOf(page, json, csvOf(summaryTable(result))), ...sheets]);
}

/** The files of a report on a sensitivity analysis or a tuning. */
export async function analysisReport(
  { article, table, chartAt }: { article: Article; table: Table; chartAt(width: number): Chart },
  json: string,
  command: string,
): Promise<Map<string, string>> {
  const charts = [CHART_WIDTH, 520, PHONE_WIDTH].map((width): [number, Chart] => [width, chartAt(width)]);
  const page = await analysisPage({ kind: "analysis", article, charts, command }, builtAssets());
  return filesOf(page, json, csvOf(table));
}

import { sensitivity, sensitivityQuery } from "../../analysis/search/sensitivity.ts";
import { aboutGame } from "../../engine/model/metrics/about.ts";
import { tornadoChart } from "../../report/charts/analysis-charts.ts";
import { notchTable, sensitivityArticle, sensitivityMethod } from "../../report/sensitivity-article.ts";
import { gameOfCase } from "../../scenario/case.ts";
import { loadScenario } from "../inputs.ts";
import {
  FIGURE_OPTIONS,
  figureOf,
  type Given,
  METHOD_OPTIONS,
  PRECISION_OPTION,
  REPORT_OPTIONS,
  SCENARIO_OPTIONS,
  text,
} from "../options.ts";
import { commandLine, publishAnalysis, reportFolder, usualFolder } from "../publish.ts";
import { firstCase, working } from "../terminal.ts";

export const options = {
  ...FIGURE_OPTIONS,
  ...METHOD_OPTIONS,
  trials: text("Trials for each notch [100,000]"),
  ...PRECISION_OPTION,
  ...SCENARIO_OPTIONS,
  ...REPORT_OPTIONS,
};

export async function handler(given: Given<typeof options> & { file: string }): Promise<void> {
  const scenario = loadScenario(given.file, given);
  const one = firstCase(scenario, given);
  const figure = figureOf(given.metric ?? aboutGame(gameOfCase(one)).headline, given, { cases: [one] });
  const folder = reportFolder(given, usualFolder(given.file, "sensitivity"));
  const query = sensitivityQuery(scenario);
  const found = await working(given, ({ evaluate }) => sensitivity(one, figure, query, evaluate));
  const article = sensitivityArticle(found, scenario.title, sensitivityMethod(found, query));
  await publishAnalysis(given, folder, commandLine("sensitivity", given.file, given), {
    json: found,
    article,
    table: notchTable(found, true),
    chartAt: (width) => tornadoChart(found, width),
  });
}

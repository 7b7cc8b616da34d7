import { queryOf } from "../../analysis/run/run.ts";
import { type Aim, tune } from "../../analysis/search/tune.ts";
import { targetIn } from "../../analysis/search/typed.ts";
import { Refusal } from "../../errors.ts";
import { tuningChart } from "../../report/charts/analysis-charts.ts";
import { tuningArticle, tuningMethod, tuningSheet } from "../../report/tuning-article.ts";
import type { Scenario } from "../../scenario/scenario.ts";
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
  texts,
} from "../options.ts";
import { commandLine, publishAnalysis, reportFolder, usualFolder } from "../publish.ts";
import { working } from "../terminal.ts";
import { axesToVary, rejoined } from "../vary.ts";

export const options = {
  vary: texts("PATH=VALUES to try, such as rules.range=1..4 or setup.hours=4,8; may be repeated"),
  ...FIGURE_OPTIONS,
  target: text("The value that --metric should come closest to"),
  maximize: text("Rank those that meet `expect` by this metric, highest first"),
  minimize: text("The same, lowest first"),
  ...METHOD_OPTIONS,
  ...PRECISION_OPTION,
  ...SCENARIO_OPTIONS,
  ...REPORT_OPTIONS,
};

type Arguments = Given<typeof options> & { file: string; more?: string[] };

function aimOf(given: Arguments, scenario: Scenario): Aim {
  const { metric, target, maximize, minimize } = given;
  const first = { cases: scenario.cases.slice(0, 1) };
  if ([target, maximize, minimize].filter((aim) => aim !== undefined).length > 1)
    throw new Refusal("Give only one of --target, --maximize and --minimize.");
  if ((metric === undefined) !== (target === undefined)) throw new Refusal("--metric and --target go together.");
  if (metric !== undefined && target !== undefined) {
    const figure = figureOf(metric, given, first);
    return { figure, target: targetIn(target, "--target", figure, first.cases[0]) };
  }
  if (maximize !== undefined) return { figure: figureOf(maximize, given, first, "--maximize"), sense: 1 };
  if (minimize !== undefined) return { figure: figureOf(minimize, given, first, "--minimize"), sense: -1 };
  if (scenario.expect.length === 0)
    throw new Refusal("There is nothing to tune towards. Give --metric and --target, or add `expect` to the scenario.");
  return {};
}

export async function handler(given: Arguments): Promise<number> {
  const vary = rejoined([...(given.vary ?? []), ...(given.more ?? [])]);
  if (vary.length === 0) throw new Refusal("Say what to try with --vary, such as --vary rules.range=1..4.");
  const scenario = loadScenario(given.file, given);
  const axes = axesToVary(vary, scenario);
  const aim = aimOf(given, scenario);
  const folder = reportFolder(given, usualFolder(given.file, "tune"));
  const query = queryOf(scenario, "auto");
  const tuning = await working(given, ({ evaluate }) => tune(scenario, axes, aim, query, evaluate));
  await publishAnalysis(given, folder, commandLine("tune", given.file, { ...given, vary }), {
    json: tuning,
    article: tuningArticle(tuning, scenario.title, tuningMethod(tuning, query)),
    table: tuningSheet(tuning),
    chartAt: (width) => tuningChart(tuning, width),
  });
  return aim.target === undefined && !tuning.candidates.some(({ met }) => met) ? 1 : 0;
}

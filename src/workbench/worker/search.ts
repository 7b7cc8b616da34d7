import type { Evaluate } from "../../analysis/evaluate.ts";
import { queryOf } from "../../analysis/run/run.ts";
import { sensitivity, sensitivityQuery } from "../../analysis/search/sensitivity.ts";
import { type Aim, tune } from "../../analysis/search/tune.ts";
import { asList, targetIn } from "../../analysis/search/typed.ts";
import { Refusal } from "../../errors.ts";
import { tornadoChart, tuningChart } from "../../report/charts/analysis-charts.ts";
import { CHART_WIDTH } from "../../report/charts/frame.ts";
import { sensitivityArticle, sensitivityMethod } from "../../report/sensitivity-article.ts";
import { tuningArticle, tuningMethod } from "../../report/tuning-article.ts";
import { figureNamed } from "../../scenario/expectations.ts";
import { axisOf } from "../../scenario/layers/sweep.ts";
import { refuse } from "../../scenario/problems.ts";
import { namesOf, type Scenario, withSettings } from "../../scenario/scenario.ts";
import { nodeOf } from "../../scenario/syntax/node.ts";
import { parseYaml } from "../../scenario/syntax/yaml.ts";
import { grouped, plural } from "../../words.ts";
import { MOST_CASES } from "../limits.ts";
import type { Found, Reading, Search } from "../protocol.ts";
import { nodeLiteral } from "../text/literal.ts";
import type { Loaded } from "./scenario.ts";

type TuneSearch = Extract<Search, { kind: "tune" }>;

/** The studio's report can have any width, down to a phone's. */
const WIDTHS = Array.from({ length: 12 }, (_, narrower) => CHART_WIDTH - 40 * narrower);

/** The place of what was typed into the form. */
const FORM = "the form";

function read({ cases }: Scenario, { case: name, metric, stat, t }: Reading) {
  const one = cases.find((each) => each.name === name) ?? refuse(FORM, "", `there is no longer a case "${name}".`);
  const figure = figureNamed(metric, stat, t, namesOf([one]));
  return { one, figure: typeof figure === "string" ? refuse(FORM, "", figure) : figure };
}

function aimOf(scenario: Scenario, aim: TuneSearch["aim"]): Aim {
  if (!aim) {
    if (scenario.expect.length > 0) return {};
    throw new Refusal("The scenario has no target that applies. Choose a figure, or add one under `expect`.");
  }
  const { one, figure } = read(scenario, aim.reading);
  if (typeof aim.want === "string") return { figure, case: one.name, sense: aim.want === "highest" ? 1 : -1 };
  return { figure, case: one.name, target: targetIn(aim.want.closestTo, FORM, figure, one) };
}

function axesIn({ vary }: TuneSearch) {
  const axes = vary.map(([key, values]) => axisOf({ key, at: FORM, value: parseYaml(asList(values), FORM, false) }));
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > MOST_CASES)
    throw new Refusal(
      `That makes ${grouped(count)} candidates, and a page tries ${grouped(MOST_CASES)} at most. Take larger steps, or fewer settings.`,
    );
  return axes;
}

/** Answers a search as the command does. */
export async function search(asked: Search, loaded: Loaded, evaluate: Evaluate): Promise<Found> {
  // Read afresh, it has the file's own trials and precision in place of those of a page's report.
  const scenario = withSettings(loaded.scenario, []);
  const { title } = scenario;
  if (asked.kind === "sensitivity") {
    const { one, figure } = read(scenario, asked.reading);
    const query = sensitivityQuery(scenario);
    const found = await sensitivity(one, figure, query, evaluate);
    return {
      article: sensitivityArticle(found, title, sensitivityMethod(found, query)),
      charts: WIDTHS.map((width) => [width, tornadoChart(found, width)]),
    };
  }
  const query = queryOf(scenario, "auto");
  const tuning = await tune(scenario, axesIn(asked), aimOf(scenario, asked.aim), query, evaluate);
  const article = tuningArticle(tuning, title, tuningMethod(tuning, query));
  const { length: lapsed } = loaded.lapsed;
  if (lapsed > 0 && tuning.target === undefined)
    article.findings.push(`This leaves out ${plural(lapsed, "target")} marked as not applicable.`);
  return {
    article,
    charts: WIDTHS.map((width) => [width, tuningChart(tuning, width)]),
    winner: Object.entries(tuning.candidates[0].at).map(([path, value]) => [path, nodeLiteral(nodeOf(value, ""))]),
  };
}

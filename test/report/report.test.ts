import { readdirSync } from "node:fs";
import { logger } from "vega";
import { expect, test } from "vitest";
import { queryOf } from "../../src/analysis/run/run.ts";
import { sensitivity } from "../../src/analysis/search/sensitivity.ts";
import { charts as libraryCharts } from "../../src/index.ts";
import type { Chart } from "../../src/report/article.ts";
import { tornadoChart } from "../../src/report/charts/analysis-charts.ts";
import { resultCharts } from "../../src/report/charts/result-charts.ts";
import { svgOf } from "../../src/report/charts/view.ts";
import { csvOf } from "../../src/report/csv.ts";
import { MARKUPS } from "../../src/report/formats.ts";
import { loadScenarioFile } from "../../src/scenario/files/load.ts";
import { AWKWARD } from "../support/awkward.ts";
import { evaluate, fromData, resultOf } from "../support/scenarios.ts";

async function expectClean({ id, spec }: Chart, width: number): Promise<void> {
  const complaints: unknown[] = [];
  const svg = await svgOf(
    spec,
    logger(2, undefined, (_, __, message) => complaints.push(message)),
  );
  expect(complaints, id).toEqual([]);
  expect(svg, id).not.toMatch(/NaN|undefined|…<|<script|<b>/);
  expect(Number(/width="(\d+)/.exec(svg)?.[1]), id).toBeLessThan(width * 1.12);
}

const shipped = readdirSync("scenarios").filter((name) => name.endsWith(".yaml"));
const scenarios = [
  ...shipped.map((name) => [name, () => ({ ...loadScenarioFile(`scenarios/${name}`), trials: 2000 })] as const),
  ...Object.entries(AWKWARD).map(([name, data]) => [name, () => fromData(data)] as const),
];

test.each(scenarios)("the charts of %s draw without warnings, and fit wide and narrow", async (_, scenario) => {
  const result = await resultOf(scenario());
  for (const [width, earlier] of [
    [720, undefined],
    [360, result],
  ] as const) {
    const charts = resultCharts(result, width, earlier);
    expect(charts.length).toBeGreaterThan(0);
    for (const chart of charts) await expectClean(chart, width);
  }
});

test("a tornado draws without warnings", async () => {
  const scenario = fromData({ system: "step-die" });
  await expectClean(
    tornadoChart(
      await sensitivity(scenario.cases[0], { metric: "days", stat: "mean" }, queryOf(scenario, "auto"), evaluate),
    ),
    720,
  );
});

test.each([
  ["teacher-or-alone", ["sweep", "distribution", "finished", "time-and-money"]],
  ["con-odds-map", ["heat-map"]],
  ["when-to-hire", ["policy", "ways-to-play", "finished", "distribution"]],
  ["veteran", ["answer", "drift", "distribution", "distribution-2"]],
])("%s gets the charts %j", async (name, ids) => {
  const result = await resultOf({ ...loadScenarioFile(`scenarios/${name}.yaml`), trials: 2000 });
  expect(libraryCharts(result).map(({ id }) => id)).toEqual(ids);
});

test("users' text stays text in every table format", () => {
  const table = { head: ["name", "n"], rows: [["=a|<b>[b]*\u001b\n@x", { text: "-1", value: -1 }]] };
  expect(csvOf(table)).toBe("name,n\n'=a|<b>[b]*\ufffd @x,-1\n");
  expect(MARKUPS.markdown.table(table)).toContain("| =a\\|&lt;b&gt;\\[b\\]\\*\ufffd &#64;x | -1 |");
  expect(MARKUPS.bbcode.table(table)).toContain("[td]=a|<b>[\u200bb]*\ufffd @x[/td]");
  expect(MARKUPS.table.table(table)).toContain("│ =a|<b>[b]*\ufffd @x │ -1 │");
});

import { expect, test } from "vitest";
import { queryOf } from "../../src/analysis/run/run.ts";
import { sensitivity } from "../../src/analysis/search/sensitivity.ts";
import { tornadoChart } from "../../src/report/charts/analysis-charts.ts";
import { csvOf } from "../../src/report/csv.ts";
import { MARKUPS } from "../../src/report/formats.ts";
import { AWKWARD } from "../support/awkward.ts";
import { expectClean, expectCleanCharts } from "../support/clean-charts.ts";
import { evaluate, fromData, resultOf } from "../support/scenarios.ts";

test.each(Object.entries(AWKWARD))("the charts of %s draw without warnings, and fit wide and narrow", async (_, data) =>
  expectCleanCharts(await resultOf(fromData(data))),
);

test("a tornado draws without warnings", async () => {
  const scenario = fromData({ system: "step-die" });
  await expectClean(
    tornadoChart(
      await sensitivity(scenario.cases[0], { metric: "days", stat: "mean" }, queryOf(scenario, "auto"), evaluate),
    ),
    720,
  );
});

test("users' text stays text in every table format", () => {
  const table = { head: ["name", "n"], rows: [["=a|<b>[b]*\u001b\n@x", { text: "-1", value: -1 }]] };
  expect(csvOf(table)).toBe("name,n\n'=a|<b>[b]*\ufffd @x,-1\n");
  expect(MARKUPS.markdown.table(table)).toContain("| =a\\|&lt;b&gt;\\[b\\]\\*\ufffd &#64;x | -1 |");
  expect(MARKUPS.bbcode.table(table)).toContain("[td]=a|<b>[\u200bb]*\ufffd @x[/td]");
  expect(MARKUPS.table.table(table)).toContain("│ =a|<b>[b]*\ufffd @x │ -1 │");
});

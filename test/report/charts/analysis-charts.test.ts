import { expect, test } from "vitest";
import { tornadoChart, tuningChart } from "../../../src/report/charts/analysis-charts.ts";
import { plotted } from "../../support/plotted.ts";
import { MEAN_DAYS, sensitivityOf, tuned } from "../../support/questions.ts";

test("a tornado's bars run from the base figure to each notch's, the largest on top", async () => {
  // 2 + (9 + 1) / 2 = 7 days. A wreck shortens no voyage that arrives, so it has no bar.
  const { spec } = tornadoChart(await sensitivityOf({ setup: { die: 9, delay: 2 } }));
  expect(plotted(spec, "bar", ["y", "x2", "x", "color"])).toEqual([
    ["Delay (2)", 7, 6, "a notch down"],
    ["Delay (2)", 7, 8, "a notch up"],
    ["Die (9)", 7, 6.5, "a notch down"],
    ["Die (9)", 7, 7.5, "a notch up"],
  ]);
  // Each bar ends in the setting's new value.
  expect([0, 1].map((side) => plotted(spec, "text", ["text"], side).join())).toEqual(["3,10", "1,8"]);
  expect(plotted(spec, "rule", ["x"])).toEqual([[7]]);
});

test("candidates are drawn best first, beside the target", async () => {
  const { spec } = tuningChart(await tuned({}, { "setup.die": [3, 9, 11] }, { figure: MEAN_DAYS, target: 5 }));
  expect(plotted(spec, "circle", ["y", "x", "color"])).toEqual([
    ["die 9", 5, "meets the aim"],
    ["die 11", 6, "misses it"],
    ["die 3", 2, "misses it"],
  ]);
  expect(plotted(spec, "rule", ["x"])).toEqual([[5]]);
});

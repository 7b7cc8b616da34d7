import { expect, test } from "vitest";
import { csvOf, summaryTable } from "../../src/report/csv.ts";
import { articleText, MARKUPS } from "../../src/report/formats.ts";
import { gridsOf } from "../../src/report/tables/grids.ts";
import { exactly } from "../../src/stats/format.ts";
import { variants, voyages } from "../support/by-hand.ts";
import { MEAN_DAYS } from "../support/questions.ts";
import { rowsOf } from "../support/tables.ts";

test("each figure of a spreadsheet's row stands under its own name", async () => {
  const csv = csvOf(summaryTable(await voyages({ setup: { die: 100 }, sweep: { "setup.delay": [0, 100] } })));
  const [head, , , late] = csv.split("\n").map((line) => line.split(","));
  const row = Object.fromEntries(head.map((name, column) => [name, Number(late[column] || NaN)]));
  expect(row).toMatchObject({ "setup.delay": 100, mean: 150.5, exact: 150.5, se: 0, unfinished: 0, capped: 0 });
  expect(row).toMatchObject({ min: 101, p5: 105, p25: 125, p50: 150, p75: 175, p95: 195, p99: 199, max: 200 });
  // The variance of a dN is (N² − 1) / 12.
  expect(row).toMatchObject({ sd: expect.closeTo(Math.sqrt(9999 / 12), 8), ci95_low: 150.5, ci95_high: 150.5 });
});

test("a grid has the first swept setting down and the second across, and marks what a cap cuts short", async () => {
  const sweep = { "setup.die": [3, 5], "setup.delay": [0, 10] };
  const { cases } = await voyages({ sweep, ...variants({ free: {}, capped: { cap: 12 } }) });
  const grids = gridsOf(
    cases,
    cases.map(({ metrics }) => exactly(metrics.days.mean)),
    MEAN_DAYS,
  );
  expect(grids.map(({ title }) => title?.split(":")[0])).toEqual(["free", "capped"]);
  // Capped at 12, 10 + 1d3 averages (11 + 12 × 2) / 3, and 10 + 1d5 (11 + 12 × 4) / 5.
  expect(grids.map(rowsOf)).toEqual([
    [
      { "die \\ delay": "3", 0: "2", 10: "12" },
      { "die \\ delay": "5", 0: "3", 10: "13" },
    ],
    [
      { "die \\ delay": "3", 0: "2", 10: "11.67*" },
      { "die \\ delay": "5", 0: "3", 10: "11.8*" },
    ],
  ]);
});

const table = { title: "Ships", head: ["Name", "Days"], rows: [["sloop", { text: "2", value: 2 }]] };

test.each(Object.entries(MARKUPS))("the %s format leaves out no part of an article", (_, markup) => {
  const parts = { title: "Title", answer: "Answer", findings: ["One", "Two"], snippet: "die: 3", method: "Method" };
  expect(articleText({ ...parts, tables: [table] }, markup)).toMatch(
    /Title.*Answer.*One.*Two.*Ships.*Name.*Days.*sloop.*2.*die: 3.*Method/s,
  );
});

test("figures are set to the right, and names to the left", () => {
  expect(MARKUPS.markdown.table(table)).toContain("| Name | Days |\n| --- | --: |\n| sloop | 2 |");
  expect(MARKUPS.table.table(table)).toMatch(/│ Name {2}│ Days │.*│ sloop │ {4}2 │/s);
});

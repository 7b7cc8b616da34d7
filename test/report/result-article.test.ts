import { expect, test } from "vitest";
import { buildScenario, type Result, run } from "../../src/index.ts";
import { resultCharts } from "../../src/report/charts/result-charts.ts";
import { articleText, MARKUPS } from "../../src/report/formats.ts";
import { resultArticle } from "../../src/report/result-article.ts";
import { variants, voyages } from "../support/by-hand.ts";
import { rowsOf } from "../support/tables.ts";

const brief = async (result: Promise<Result>) => resultArticle(await result, "brief").tables;
const tables = async (result: Promise<Result>) => (await brief(result)).map(rowsOf);

test("each percentile stands in its own column", async () => {
  // 1d100 days, and 2 gp a day.
  const [figures] = await tables(voyages({ setup: { die: 100, wage: 2 } }));
  expect(figures).toEqual([
    { Metric: "Days", Mean: "50.5", "5%": "5", Median: "50", "95%": "95" },
    { Metric: "Gold (gp)", Mean: "101", "5%": "10", Median: "100", "95%": "190" },
  ]);
});

test("each variant has a row, and its gap from the first has the right sign", async () => {
  // Days: 5, then 2 and 9. Gold: 5 × 2 = 10, then 2 × 8 = 16 and 1 + 9 × 1 = 10.
  const ships = { barge: { die: 9, wage: 2 }, sloop: { die: 3, wage: 8 }, raft: { die: 17, wage: 1, fee: 1 } };
  const [figures] = await tables(voyages(variants(ships)));
  expect(figures.map((row) => [row.Variant, row.Days, row.Change, row["Gold (gp)"]])).toEqual([
    ["barge", "5", "", "10"],
    ["sloop", "2", "-3", "16"],
    ["raft", "9", "+4", "10"],
  ]);
});

test("a sweep of two settings is a grid", async () => {
  const [grid] = await tables(voyages({ sweep: { "setup.die": [3, 5], "setup.delay": [0, 10] } }));
  expect(grid).toEqual([
    { "Die \\ Delay": "3", 0: "2", 10: "12" },
    { "Die \\ Delay": "5", 0: "3", 10: "13" },
  ]);
});

test("a large sweep fits two screens, says what it leaves out, and is whole in full", async () => {
  const result = await voyages({ setup: { wage: 1 }, sweep: { "setup.die": "1..8", "setup.delay": "0..39" } });
  const text = articleText(resultArticle(result, "brief"), MARKUPS.table);
  expect(text.split("\n").length).toBeLessThan(80);
  expect(Math.max(...text.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(100);
  expect(text.replaceAll("\n", " ")).toMatch(/Left out: \d+ of the 320 cases.*--detail full/);
  expect(articleText(resultArticle(result, "full"), MARKUPS.table).match(/Gold \(gp\)/g)).toHaveLength(320);
});

test("what is constant or repeats another metric is not listed, and needs no note", async () => {
  const [table] = await brief(run(buildScenario({ system: "step-die", method: "exact" }), { workers: 1 }));
  expect(rowsOf(table).map(({ Metric }) => Metric)).toEqual(["Days", "Gold (gp)"]);
  expect(table.note).toBeUndefined();
});

test("one variant's odds are a percentage, whatever another counts under that name", async () => {
  // Alone at 50%, the test passes 30 times in 100, and 3d6 beats 10 half the time.
  const keys = {
    system: "characteristic",
    method: "exact",
    ask: "gained",
    setup: { value: 10, skill: 50, maxAttempts: 1 },
  };
  const twice = { setup: { gains: 2, maxAttempts: 9 }, rules: { lockout: false } };
  const [rows] = await tables(run(buildScenario({ ...keys, variants: { twice, once: {} } }), { workers: 1 }));
  expect(Object.values(rows[1]).slice(0, 2)).toEqual(["once", "15%"]);
});

test("in full, a sampled mean has its margin, and the exact one beside it", async () => {
  // 1d100 has an sd of √(9999 / 12) = 28.87, so the margin is 1.96 × 28.87 / √10,000 = 0.57.
  const result = await voyages({ setup: { die: 100 }, method: "simulate", trials: 10_000, seed: "tide" });
  const { tables, method } = resultArticle(result, "full");
  expect(rowsOf(tables[0])[0]).toMatchObject({
    Mean: `${result.cases[0].metrics.days.mean.toFixed(1)} ± 0.6`,
    Exact: "50.5",
  });
  expect(method).toMatch(/10,000 trials.*"tide".*95%/);
  expect(resultArticle(await voyages()).method).toMatch(/exactly/);
});

test("the table of worth gives time saved, its price, the race and the break-even fee", async () => {
  // The barge takes 1d4 days at 10 gp: 2.5 days, 25 gp. The sloop takes 1d2 at 10 gp, and a fee of 16: 1.5 days, 31 gp.
  // It is first in (3 + 2) / 8 of the pairs, and costs the same at a fee of 25 − 15 = 10.
  // The raft takes 1d4 + 2 days, so 4.5 days and 45 gp, and is first only with a 1 against a 4.
  const ships = variants({ barge: {}, sloop: { die: 2, fee: 16 }, raft: { delay: 2 } });
  const [, worth] = await tables(voyages({ setup: { wage: 10 }, ...ships }));
  expect(Object.keys(worth[0])).toEqual([
    "Variant",
    "Days saved",
    "Extra gp",
    "Break-even fee",
    "Finishes first",
    "Gp a day saved",
    "Beaten by",
  ]);
  expect(worth.map(Object.values)).toEqual([
    ["sloop", "1", "6", "10", "62.5%", "6", ""],
    ["raft", "-2", "20", "none", "6.3%", "", "barge"],
  ]);
});

test("a page's first chart draws the figure that was asked for", async () => {
  // The 95th percentiles of a d20 and a d100.
  const [{ spec }] = resultCharts(
    await voyages({ ask: { metric: "days", stat: "p95" }, sweep: { "setup.die": [20, 100] } }),
  );
  expect(Reflect.get(spec.data ?? {}, "values")).toMatchObject([
    { x: 20, mean: 19 },
    { x: 100, mean: 95 },
  ]);
});

test("where nothing is left to chance, every figure is listed", async () => {
  const [rows] = await tables(
    run(buildScenario({ system: "step-die", method: "exact", rules: { ladder: [1] } }), { workers: 1 }),
  );
  expect(rows.map(({ Mean }) => Mean)).toEqual(["2", "4", "8", "1"]);
});

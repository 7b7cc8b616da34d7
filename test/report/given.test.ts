import { expect, test } from "vitest";
import { baselineText, parseBaseline } from "../../src/analysis/check/baseline.ts";
import { check } from "../../src/analysis/check/check.ts";
import { resultCharts } from "../../src/report/charts/result-charts.ts";
import { svgOf } from "../../src/report/charts/view.ts";
import { summaryTable } from "../../src/report/csv.ts";
import { diffSummary } from "../../src/report/diff-text.ts";
import { evidenceOf } from "../../src/report/evidence.ts";
import { resultArticle } from "../../src/report/result-article.ts";
import { sensitivityArticle } from "../../src/report/sensitivity-article.ts";
import { tuningArticle } from "../../src/report/tuning-article.ts";
import { checked, scenarioWith, sensitivityOf, tuned } from "../support/questions.ts";
import { evaluate, resultOf } from "../support/scenarios.ts";
import { rowsOf } from "../support/tables.ts";

// A d4 is never late. A d5 is late by 1 in 20%, and a d8 by 2.5 on average in half.
const LATE = { method: "exact", metrics: { late: { is: "days - 4", given: "days > 4" } } };
const BIG = { metric: "late", stat: "mean" } as const;

test("tables give the share that meets the condition, and an empty cell where none does", async () => {
  const result = await resultOf(scenarioWith({ ...LATE, ask: "late", sweep: { "setup.die": [4, 5, 8] } }));
  const [table] = resultArticle(result, "brief").tables;
  expect(rowsOf(table).map((row) => row.Late)).toEqual(["", "1 (of 20%)", "2.5 (of 50%)"]);
  expect(table.note).toContain('"late" has no figures in 1 of the 3 cases, as no campaign can meet its condition.');
  const rows = rowsOf(summaryTable(result)).filter(({ metric }) => metric === "late");
  expect(rows.map(({ mean, given }) => `${mean}|${given}`)).toEqual(["|0", "1|0.2", "2.5|0.5"]);
});

test.each([
  { variants: { short: { "setup.die": 4 }, long: { "setup.die": 8 } } },
  { variants: { long: { "setup.die": 8 }, short: { "setup.die": 4 } } },
  { variants: { long: { "setup.die": 8 }, short: { "setup.die": 4 } }, sweep: { "setup.wage": [1, 2] } },
  { sweep: { "setup.die": [4, 8], "setup.delay": [0, 1] } },
  { sweep: { "setup.die": [3, 4] } },
  { setup: { die: 4 } },
])("no table or chart invents a figure: %j", async (keys) => {
  for (const ask of ["late", { odds: "late" }, { metric: "late", stat: "p90" }]) {
    const result = await resultOf(scenarioWith({ ...LATE, ...keys, ask }));
    const drawn = await Promise.all(resultCharts(result).map(({ spec }) => svgOf(spec)));
    expect(JSON.stringify([resultArticle(result).tables.map(rowsOf), drawn])).not.toMatch(/NaN|undefined/);
  }
});

test("a target fails where no campaign can meet the condition", async () => {
  const { expectations } = await checked({
    ...LATE,
    sweep: { "setup.die": [8, 4] },
    expect: [{ metric: "late", atMost: 9 }],
  });
  expect(expectations[0].cases.map(({ status }) => status)).toEqual(["fail", "pass"]);
  expect(evidenceOf(expectations[0])).toContain("For die 4, it has no figure, as no campaign can meet its condition.");
});

test("a target is inconclusive where no trial met it, after every look", async () => {
  const { expectations } = await checked({
    system: { steps: 1, state: { x: 0 }, step: "x = 12d6" },
    method: "roll",
    trials: 10,
    metrics: { best: { is: "x", given: "x == 72" } },
    expect: [{ metric: "best", atMost: 99 }],
  });
  expect(expectations[0].cases[0]).toMatchObject({ status: "inconclusive", trials: 640 });
  expect(evidenceOf(expectations[0])).toContain("no trial met its condition");
});

test("a baseline says why a figure has gone", async () => {
  const scenario = (die: number) => scenarioWith({ ...LATE, setup: { die }, baseline: { tolerance: "50%" } });
  const [{ results }] = await check([{ scenario: scenario(5) }], evaluate);
  const baseline = parseBaseline(baselineText(results), "");
  const [{ status, baseline: diff }] = await check([{ scenario: scenario(4), baseline }], evaluate);
  expect([status, diff && diffSummary(diff)]).toEqual(["fail", expect.stringContaining("late has no figure now")]);
});

test("a candidate without a figure wins nothing", async () => {
  const dice = { "setup.die": [4, 8, 5] };
  const order = async (...question: Parameters<typeof tuned>) =>
    (await tuned(...question)).candidates.map(({ at }) => at["setup.die"]);
  expect(await order(LATE, dice, { figure: BIG, sense: -1 })).toEqual([5, 8, 4]);
  expect(await order(LATE, dice, { figure: BIG, sense: 1 })).toEqual([8, 5, 4]);
  expect(await order({ ...LATE, expect: [{ metric: "late", atLeast: 3 }] }, dice)).toEqual([8, 5, 4]);
  const none = await tuned(LATE, { "setup.die": [3, 4] }, { figure: BIG, target: 1 });
  expect(tuningArticle(none, "", "").answer).toMatch(/^No candidate has a figure/);
});

test("sensitivity names the notch that leaves no figure, and refuses a case that has none", async () => {
  const { findings } = sensitivityArticle(await sensitivityOf({ ...LATE, setup: { die: 5 } }, "late"), "", "");
  expect(findings).toContainEqual(expect.stringMatching(/^With die 4\b.*, its condition is not met/));
  await expect(sensitivityOf({ ...LATE, setup: { die: 4 } }, "late")).rejects.toThrow("no campaign can meet");
});

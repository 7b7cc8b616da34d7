import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { charts } from "../src/index.ts";
import { textOf } from "../src/report/article.ts";
import { resultCharts } from "../src/report/charts/result-charts.ts";
import { resultArticle } from "../src/report/result-article.ts";
import { loadScenarioFile } from "../src/scenario/files/load.ts";
import type { Result } from "../src/stats/result.ts";
import { forPage } from "../src/workbench/report-page.ts";
import { expectCleanCharts } from "./support/clean-charts.ts";
import { resultOf } from "./support/scenarios.ts";

const NAMES = readdirSync("scenarios").flatMap((file) => /(.+)\.yaml$/.exec(file)?.[1] ?? []);

const results = new Map<string, Result>();

/** Each is run once for all these tests. */
async function resultFor(name: string): Promise<Result> {
  const result = results.get(name) ?? (await resultOf({ ...loadScenarioFile(`scenarios/${name}.yaml`), trials: 2000 }));
  results.set(name, result);
  return result;
}

test.each([
  // Taught, the d20 takes 400/76 days at 22 gp in place of 10 at 2 gp: 20.2 gp a day saved. The d6: (39.6 − 6) / 1.2 = 28.
  ["time-or-money", /^The first days saved cost about 20 gp each, and the last about 28\./],
  [
    "keep-hero-points",
    /^The habit is nearly as good as best play: always spend Hero Points\. .* 2\.15 on average, against 2\.21 /,
  ],
  [
    "kung-fu-or-official",
    /^Talent and difficulty matter far more for "Kung Fu", where Sword .*runs from 53% to 82%, than for "official" \(83% to 91%\)/,
  ],
  ["crafting", /^Only from bonus 9 up: at 9, "rushed" finishes in 20 days instead of 21, for 27 gp instead of 29\./],
  [
    "min-maxer",
    /A failure is priced at 3,000 silver\. .* hire the teacher with a skill of (more than 57|at least 58)%/,
  ],
  [
    "split-four-kf",
    /^Each season, pay first for Sword\b.*Shield.*Ride.*Bow.*Lore.*Sing \([^)]+\)\. That brings mean rating to 5\d/,
  ],
])("%s answers its title", async (name, words) => {
  expect((await resultFor(name)).answer).toMatch(words);
});

test.each(NAMES)("the charts of %s draw without warnings, and fit wide and narrow", async (name) =>
  expectCleanCharts(await resultFor(name)),
);

test.each([
  ["teacher-or-alone", ["sweep", "distribution", "finished", "time-and-money"]],
  ["con-odds-map", ["heat-map"]],
  ["when-to-hire", ["policy", "ways-to-play", "finished", "distribution"]],
  ["veteran", ["answer", "drift", "distribution", "distribution-2"]],
])("%s gets the charts %j", async (name, ids) => {
  expect(charts(await resultFor(name)).map(({ id }) => id)).toEqual(ids);
});

function shown(result: Result) {
  const { tables, ...words } = resultArticle(result);
  return {
    words,
    tables: tables.map(({ rows, ...rest }) => ({ ...rest, rows: rows.map((row) => row.map(textOf)) })),
    charts: resultCharts(result).map(({ spec, table }) => [spec.description, table.rows.length]),
  };
}

test.each(NAMES)(
  "the part of its result that the page of %s holds gives the same words, tables and charts",
  async (name) => {
    const result = await resultFor(name);
    expect(shown(JSON.parse(JSON.stringify(forPage(result))))).toEqual(shown(result));
  },
);

import { describe, expect, test } from "vitest";
import { type Cell, type Table, textOf } from "../../src/report/article.ts";
import { resultCharts } from "../../src/report/charts/result-charts.ts";
import { svgOf } from "../../src/report/charts/view.ts";
import { csvOf } from "../../src/report/csv.ts";
import { resultArticle } from "../../src/report/result-article.ts";
import { followUpSheets } from "../../src/report/tables/follow-ups.ts";
import { groupsOf } from "../../src/report/tables/groups.ts";
import { plotted } from "../support/plotted.ts";
import { fromText, resultOf } from "../support/scenarios.ts";
import { rowsOf } from "../support/tables.ts";

const solved = (text: string) => resultOf(fromText(`method: exact\n${text}`));
const roll = (dice: string, more = "") =>
  `system: { rules: { n: 1 }, steps: 1, state: { x: 0 }, step: "x = ${dice}" }\n${more}\n`;
const tablesOf = async (text: string) => resultArticle(await solved(text), "brief").tables;
const numberIn = (cell: Cell) => (typeof cell === "string" ? Number.NaN : cell.value);
const figuresOf = ({ rows }: Table) => rows.map((row) => row.slice(1).map(numberIn));
const near = (rows: number[][]) => rows.map((row) => row.map((value) => expect.closeTo(value, 8)));

describe("the odds of each result", () => {
  const ODDS = "ask: { odds: x }";

  test("are those of the binomial, in the table and in the first chart", async () => {
    const result = await solved(roll("5d10cs>=8", ODDS));
    const exactly = [1, 5, 10, 10, 5, 1].map((ways, hits) => ways * 0.3 ** hits * 0.7 ** (5 - hits));
    const sum = (from: number, to: number) => exactly.slice(from, to).reduce((a, b) => a + b);
    const [table] = resultArticle(result, "brief").tables;
    expect(table.head).toEqual(["X", "Exactly", "At least", "At most"]);
    expect(figuresOf(table)).toEqual(near(exactly.map((one, hits) => [one, sum(hits, 6), sum(0, hits + 1)])));
    const charts = resultCharts(result);
    expect(plotted(charts[0].spec, "line", ["x", "y"])).toEqual(near(exactly.map((_, hits) => [hits, sum(hits, 6)])));
    expect(charts.map(({ kind }) => kind)).toEqual(["odds", "distribution"]);
  });

  test("have no axis label that cannot occur", async () => {
    for (const { spec } of resultCharts(await solved(roll("2d10cs>=8", ODDS)))) {
      const labels = [...(await svgOf(spec)).matchAll(/>([−-]?[\d.]+)<\/text>/g)].map(([, text]) => text);
      expect(labels).toEqual(["0", "1", "2"]);
    }
  });

  test("keep the digits of a tiny chance", async () => {
    // 1 in 6⁸ = 1,679,616.
    expect(rowsOf((await tablesOf(roll("8d6", ODDS)))[0]).at(-1)).toMatchObject({ X: "48", "At least": "0.00006%" });
  });

  test("are grouped when long, but not in the spreadsheet", async () => {
    const result = await solved(roll("d1000", ODDS));
    const [table] = resultArticle(result, "brief").tables;
    const ranges = table.rows.map(([cell]) => textOf(cell).replaceAll(",", "").split(" to ").map(Number));
    const expected = ranges.map(([from, to = from]) => [(to - from + 1) / 1000, (1001 - from) / 1000, to / 1000]);
    expect(figuresOf(table)).toEqual(near(expected));
    expect(expected.reduce((sum, [share]) => sum + share, 0)).toBeCloseTo(1, 9);
    expect(table.note).toContain("The 1,000 values are grouped");
    const [{ file, table: sheet }] = followUpSheets(result);
    const lines = csvOf(sheet).trim().split("\n");
    expect([file, lines.length, lines[250]]).toEqual(["odds.csv", 1001, "250,0.001,0.751,0.25"]);
  });

  test("of several cases stand side by side, over the values of all", async () => {
    const result = await solved(roll("(n)d2", `${ODDS}\nsweep: { rules.n: [1, 2] }`));
    const columns = resultArticle(result, "brief")
      .tables.slice(0, 3)
      .map((table) => figuresOf(table).join(" "));
    expect(columns).toEqual(["1,1 0.5,1 0,0.75 0,0.25", "0.5,0 0.5,0.25 0,0.5 0,0.25", "0.5,0 1,0.25 1,0.75 1,1"]);
    expect(plotted(resultCharts(result)[0].spec, "line", ["color", "x", "y"])).toContainEqual(["n 2", 3, 0.75]);
  });

  test("are never 0% where a tail was only cut short", async () => {
    const result = await solved(
      "system: step-die\nask: { odds: days }\nvariants: { slow: {}, quick: { setup.modifier: 5 } }",
    );
    expect(rowsOf(resultArticle(result, "brief").tables[0]).at(-1)?.quick).toBe("<0.00000001%");
  });

  test("say how many cases they leave out", async () => {
    const result = await solved(roll("d2 + n", `${ODDS}\nsweep: { rules.n: 1..30 }`));
    const { tables } = resultArticle(result, "brief");
    expect(tables.at(-1)?.note).toContain(`the odds in ${31 - tables[0].head.length} of the 30 cases`);
    expect(resultCharts(result)[0].spec.description).toMatch(/These are \d of the 30 cases/);
  });

  test.each([
    [Array.from({ length: 500 }, (_, index) => index - 250), -200, 100],
    [Array.from({ length: 500 }, (_, index) => 1.05 ** index), 1, 1000],
    [Array.from({ length: 99 }, (_, index) => index / 10), 3, 3],
  ])("groups hold every value once, in order (%#)", (values, low, high) => {
    const groups = groupsOf(values, 24, low, high);
    expect(groups.flat()).toEqual(values);
    expect(groups.length).toBeLessThanOrEqual(24);
  });
});

describe("who ends ahead", () => {
  test("is counted over all pairs", async () => {
    // Of the 24 pairs of a d6 and a d4, the d6 is higher in 14 and level in 4.
    const result = await solved(
      roll("d(n)", "ask: { ahead: x }\nvariants: { d4: { rules.n: 4 }, d6: { rules.n: 6 } }"),
    );
    const [table] = resultArticle(result, "brief").tables;
    expect(table.head).toEqual(["Variant", "Higher", "Level", "Lower"]);
    expect(figuresOf(table)).toEqual(near([[14 / 24, 4 / 24, 6 / 24]]));
    expect(plotted(resultCharts(result)[0].spec, "bar", ["x", "x2"])).toEqual(
      near([
        [0, 14 / 24],
        [14 / 24, 18 / 24],
        [18 / 24, 1],
      ]),
    );
  });

  test("is a race where there is a goal", async () => {
    const [table] = await tablesOf(
      "system: step-die\nask: { ahead: days }\nvariants: { gifted: { setup.modifier: 3 }, novice: {} }",
    );
    expect(rowsOf(table)).toEqual([{ Variant: "novice", Sooner: "3.8%", Level: "0.42%", Later: "95.8%" }]);
  });
});

describe("where the time goes", () => {
  // A die of N sides takes N days, and the last is passed twice.
  const TIME_BY = "system: step-die\nask: { timeBy: die }\n";
  const [DICE, DAYS] = [
    [20, 12, 10, 8, 6, 4],
    [20, 12, 10, 8, 6, 8],
  ];

  test("follows the ladder down", async () => {
    const result = await solved(TIME_BY);
    const [table] = resultArticle(result, "brief").tables;
    expect(table.rows.map((row) => row.map(numberIn))).toEqual(
      near(DICE.map((die, rung) => [die, DAYS[rung], DAYS[rung] / 64])),
    );
    expect(plotted(resultCharts(result)[0].spec, "bar", ["y", "x"])).toEqual(
      DICE.map((die, rung) => [`Die ${die}`, expect.closeTo(DAYS[rung], 8)]),
    );
  });

  test("keeps that order where the first case skips some rungs", async () => {
    const [table] = await tablesOf(`${TIME_BY}variants: { gifted: { setup.modifier: 3 }, novice: {} }`);
    expect(table.rows.map((row) => row.map(numberIn))).toEqual(
      near(DICE.map((die, rung) => [die, rung < 3 ? 0 : DAYS[rung], DAYS[rung]])),
    );
  });

  test("has a margin where it is rolled", async () => {
    const result = await resultOf(fromText(`${TIME_BY}method: roll\ntrials: 400`));
    // The days on a d20 have an sd of √380, so the margin is 1.96 × 19.5 / 20.
    expect(rowsOf(resultArticle(result, "brief").tables[0])[0]["Mean days"]).toMatch(/^\d\d ± 2$/);
  });

  test("is grouped when long", async () => {
    const [table] = await tablesOf('system: { steps: 100, state: { x: 0 }, step: "x += 1" }\nask: { timeBy: x }');
    expect(rowsOf(table)[1]).toEqual({ X: "5 to 9", "Mean steps": "5", "Share of the time": "5%" });
    expect(table.note).toContain("The 100 values are grouped");
  });
});

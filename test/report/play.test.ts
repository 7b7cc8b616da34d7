import { expect, test } from "vitest";
import { check } from "../../src/analysis/check/check.ts";
import { replay } from "../../src/analysis/explain/explain.ts";
import { textOf } from "../../src/report/article.ts";
import { resultCharts } from "../../src/report/charts/result-charts.ts";
import { resultArticle } from "../../src/report/result-article.ts";
import { evaluate, fromText, resultOf } from "../support/scenarios.ts";

// Alone, a die of N sides takes N days at 2 gp. A teacher at 20 gp halves that on a short day, and is worth it at a price
// p for a day where (22 + p) / 2 < 2 + p, that is above 18. On a long day the teacher's reroll takes N / 2 days to
// N² / (4N − 4), which pays on the d20 above 20.2, on the d12 above 22, and on the d10 above 23.
const PRICED = `
method: exact
system: step-die
setup: { teacher: { fee: 20 }, hours: 8 }
vars: { price: 23.5 }
play: { minimize: gold + $price * days, choose: { hours: 8 } }
`;

test("the advice names the dice, and says what it is worth", async () => {
  const result = await resultOf(fromText(PRICED));
  // Taught: 400/76 + 144/44 + 100/36 = 11.31 days at 45.5. Alone: 4 + 3 + 8 days at 25.5. Always taught, 64/28 + 36/20 more at 45.5.
  expect(result.answer).toContain(
    "That brings gold + 23.5 × days to 905 gp on average, against 897 with best play. To get 897, hire the teacher on the d20, d12 and d10; otherwise go on alone.",
  );
  expect(resultArticle(result, "brief").tables[0].rows.map((row) => row.map(textOf))).toEqual([
    ["d20, d12 and d10", "Hire the teacher", "100%"],
    ["d8 and d6", "Go on alone", "100%"],
  ]);
});

test("a sweep of the price draws the frontier", async () => {
  const [chart] = resultCharts(await resultOf(fromText(`${PRICED}sweep: { vars.price: [0, 21] }`)));
  const taught = 400 / 76;
  expect([chart.id, chart.table.rows.map((row) => row.slice(1).map((cell) => Object(cell).value))]).toEqual([
    "frontier",
    [
      [36, 72],
      [expect.closeTo(26 + taught, 8), expect.closeTo(52 + 22 * taught, 8)],
    ],
  ]);
});

// Keeping a d6 ends the game. With two days to come a reroll is worth 4.25, and with one 3.5.
const KEEP = `
method: exact
system:
  unit: days
  steps: 3
  state: { score: 0 }
  step: |
    roll = d6
    if choose("keep", true, false): score = roll
  done: score > 0
play: { maximize: score }
`;

test("where the choice turns on the days left, a chart shows it", async () => {
  const [chart] = resultCharts(await resultOf(fromText(KEEP)));
  expect(chart.id).toBe("policy");
  expect(chart.table.rows.map((row) => row.slice(0, 4).map(textOf).join("|")).sort()).toEqual([
    'When roll is 1 to 3|1|2|Say no to "keep"',
    'When roll is 1 to 3|3|3|Say yes to "keep"',
    'When roll is 4|1|1|Say no to "keep"',
    'When roll is 4|2|3|Say yes to "keep"',
    'When roll is 5 or 6|1|3|Say yes to "keep"',
  ]);
});

test("a diary says what the other option was worth", () => {
  const { diary } = replay(fromText(KEEP).cases[0], [4, 4]);
  expect(diary).toEqual([
    expect.stringContaining('(to say yes to "keep" is 0.25 worse)'),
    expect.stringContaining('(to say no to "keep" is 0.5 worse)'),
  ]);
});

test("a target on a case with an exploit fails, though the habit meets it", async () => {
  const scenario = fromText(`
system: { state: { won: false }, metrics: { gold: {} }, done: won, step: "if choose(\\"beg\\", false, true): gold += 1\\nelse: won = true" }
play: { maximize: gold }
expect: [{ metric: objective, atMost: 5 }]`);
  expect((await check([{ scenario }], evaluate))[0].status).toBe("fail");
});

test("the chance of finishing is told once where it is the objective", async () => {
  const { answer } = await resultOf(
    fromText(
      KEEP.replace("true, false): score = roll", "false, true) and roll > 4: score = roll").replace(
        "maximize: score",
        "maximize: finished",
      ),
    ),
  );
  // 1 − (2/3)³ = 19/27.
  expect(answer.match(/70%/g)).toHaveLength(1);
});

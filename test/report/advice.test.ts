import { expect, test } from "vitest";
import { parse } from "yaml";
import { resultCharts } from "../../src/report/charts/result-charts.ts";
import { resultArticle } from "../../src/report/result-article.ts";
import { plotted } from "../support/plotted.ts";
import { fromData, resultOf } from "../support/scenarios.ts";
import { rowsOf } from "../support/tables.ts";

// Keeping a d6 ends the game. The habit keeps the first, for 3.5. With three days, best play gets 14/3.
const keep = (steps: number, options = "true, false") => ({
  method: "exact",
  system: {
    unit: "days",
    steps,
    state: { score: 0 },
    step: `roll = d6\nif choose("keep", ${options}): score = roll`,
    done: "score > 0",
  },
  play: { maximize: "score" },
});

test("the rule of thumb, pasted as it is printed, gets what its bar shows", async () => {
  const result = await resultOf(fromData(keep(3)));
  const pasted = await resultOf(fromData({ ...keep(3), ...parse(resultArticle(result).snippet ?? "") }));
  const chart = resultCharts(result).find(({ kind }) => kind === "ways-to-play");
  expect(plotted(chart?.spec ?? {}, "bar", ["y", "x"])).toEqual([
    ["By habit", 3.5],
    ["By the rule of thumb", expect.closeTo(pasted.cases[0].metrics.score.mean, 9)],
    ["With best play", expect.closeTo(14 / 3, 9)],
  ]);
});

test("nothing is printed to paste where the habit is best", async () => {
  expect(resultArticle(await resultOf(fromData(keep(1)))).snippet).toBeUndefined();
});

test("a choice keeps its colour, whichever is met first", async () => {
  for (const [steps, options] of [
    [2, "true, false"],
    [5, "false, true"],
  ] as const) {
    const [{ spec }] = resultCharts(await resultOf(fromData(keep(steps, options))));
    const { domain, range } = Object(spec).encoding.color.scale;
    expect(range[domain.indexOf('Say yes to "keep"')]).toBe("#0072b2");
  }
});

test("a long table keeps the dear rows, and says what the others are worth", async () => {
  // Taking gains the roll if it is odd, and loses it if it is even. The habit is to pass, which is right for the even.
  const result = await resultOf(
    fromData({
      method: "exact",
      system: {
        steps: 1,
        state: { gain: 0 },
        step: 'roll = d100\nif choose("take", false, true): gain = roll if roll > 2 * floor(roll / 2) else -roll',
      },
      play: { maximize: "gain" },
    }),
  );
  const table = resultArticle(result, "brief").tables.find(({ head }) => head.includes("Do"));
  expect(table && rowsOf(table).map((row) => Number(row.Roll))).toEqual(
    Array.from({ length: 40 }, (_, row) => 21 + 2 * row),
  );
  // 1 + 3 + … + 19 = 100, each in 1 of 100.
  expect(table?.note).toBe(
    'Where there is no row, play by habit: say no to "take". Leaving out the 60 rows that matter least makes gain worse by about 1.',
  );
});

test("a table that cannot settle the choice says what it gets", async () => {
  const result = await resultOf(fromData(keep(3)));
  Object.assign(result.cases[0].play ?? {}, { asPrinted: 4.5 });
  expect(resultArticle(result, "brief").tables[0].note).toContain("brings score to 4.5, where best play gets 4.667");
});

test("a price changes the plan in a step, at the price where both plans do as well", async () => {
  const result = await resultOf(
    fromData({
      method: "exact",
      system: "step-die",
      setup: { teacher: { fee: 20 }, hours: 8 },
      vars: { price: 0 },
      play: { minimize: "gold + $price * days" },
      sweep: { "vars.price": [0, 21] },
    }),
  );
  // On the d20 a teacher takes 400/76 days at 22 gp, in place of 10 at 2.
  const taught = 400 / 76;
  const price = (22 * taught - 20) / (10 - taught);
  const [frontier, sweep] = resultCharts(result);
  expect(plotted(frontier.spec, "text", ["text"])).toEqual([[`${Math.round(price)} gp`]]);
  expect(plotted(sweep.spec, "line", ["x", "y"])).toEqual([
    [0, 36],
    [expect.closeTo(price, 6), expect.closeTo(26 + taught, 2)],
    [21, expect.closeTo(26 + taught, 2)],
  ]);
  expect(JSON.stringify(sweep.spec)).toContain("step-after");
  expect(plotted(sweep.spec, "circle", ["x"])).toEqual([[0], [21]]);
});

test("a fixed plan is spelled out for every skill, and gets its figure when it is pasted", async () => {
  const skills = { Axe: { rating: 60, tries: 2 }, Bow: { rating: 30, tries: 2 }, Cup: { rating: 20, tries: 2 } };
  const base = {
    system: "kung-fu",
    trials: 2000,
    setup: { seasons: 4, life: 23, skills },
    metrics: { all: { of: "*.rating", take: "mean" } },
  };
  const result = await resultOf(fromData({ ...base, play: { maximize: "all" } }));
  const { tables, snippet = "" } = resultArticle(result, "brief");
  const { setup } = parse(snippet);
  expect(rowsOf(tables[0]).map((row) => [row.Paid, row.For, row["In the best fixed plan"].split(",")[0]])).toEqual(
    Object.keys(skills).map((name, place) => [["1st", "2nd", "3rd"][place], name, setup.skills[name].plan]),
  );
  const { fixedPlan, given = [] } = result.cases[0].play?.shared ?? {};
  const [{ metrics }] = (await resultOf(fromData({ ...base, variants: { fixed: { setup } } }))).cases;
  expect(Math.abs(metrics.all.mean - Number(fixedPlan?.value))).toBeLessThan(
    4 * Math.hypot(metrics.all.se, Number(fixedPlan?.se)),
  );
  const [chart] = resultCharts(result);
  expect([chart.id, plotted(chart.spec, "bar", ["x"]).flat()]).toEqual(["split", given.map(({ amount }) => amount)]);
});

test("a variant is not beaten by one that changes the rules", async () => {
  const rivals = (better: object) =>
    resultOf(
      fromData({
        method: "exact",
        system: "step-die",
        ask: { worth: "taught" },
        variants: { alone: {}, taught: { "setup.teacher.fee": 5 }, better },
      }),
    ).then((result) =>
      resultArticle(result, "brief")
        .tables.flatMap(rowsOf)
        .flatMap((row) => row["Beaten by"] || []),
    );
  expect(await rivals({ "setup.teacher.fee": 4 })).toEqual(["better"]);
  expect(await rivals({ "rules.range": 4 })).toEqual([]);
});

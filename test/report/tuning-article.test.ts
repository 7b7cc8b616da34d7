import { expect, test } from "vitest";
import { parse } from "yaml";
import { tuningArticle, tuningSheet } from "../../src/report/tuning-article.ts";
import { variants } from "../support/by-hand.ts";
import { MEAN_DAYS, tuned } from "../support/questions.ts";
import { rowsOf } from "../support/tables.ts";

const article = async (...question: Parameters<typeof tuned>) => tuningArticle(await tuned(...question), "", "");

// A d3, a d7, a d11 and a d19 average 2, 4, 6 and 10 days.
const DICE = { "setup.die": [3, 7, 11, 19] };
const between = (low: number, high: number) => ({ expect: [{ name: "Brisk", metric: "days", between: [low, high] }] });

test("those that meet the target come first, the most central on top, then the nearest misses", async () => {
  const { answer, tables, snippet } = await article(between(4, 7), DICE);
  expect(answer).toMatch(/2 of 4 .*die 11.* 6\b/);
  expect(rowsOf(tables[0]).map((row) => [row.Die, row.Brisk, row.Met])).toEqual([
    ["11", "6 days", "yes"],
    ["7", "4 days", "yes"],
    ["19", "10 days (too high)", "no"], // 3 over 7 is a smaller share than 2 under 4.
    ["3", "2 days (too low)", "no"],
  ]);
  expect(parse(snippet ?? "")).toEqual({ setup: { die: 11 } });
});

test("each target has its worst case, and the spreadsheet keeps paths and names", async () => {
  const expected = [
    { name: "Brisk", metric: "days", atMost: 5 },
    { name: "Slow", metric: "days", atLeast: 3 },
  ];
  const tuning = await tuned(
    { ...variants({ prompt: {}, late: { delay: 2 } }), expect: expected },
    { "setup.die": [3, 7] },
  );
  const [table] = tuningArticle(tuning, "", "").tables;
  expect(rowsOf(table).map((row) => [row.Die, row.Brisk, row.Slow])).toEqual([
    ["7", "6 days (too high)", "4 days"],
    ["3", "4 days", "2 days (too low)"],
  ]);
  expect(rowsOf(tuningSheet(tuning))[0]).toMatchObject({
    "setup.die": "7",
    "Mean days": "4",
    Misses: "Brisk",
    "Target 1": "6",
  });
});

test("if none meets it, the nearest is named with what it misses", async () => {
  expect((await article(between(20, 30), DICE)).answer).toMatch(/^No candidate.*die 19.*"Brisk".* 10 days, but/);
});

test("a target value gets the closest", async () => {
  expect((await article({}, DICE, { figure: MEAN_DAYS, target: 9 })).answer).toMatch(/closest to 9\b.*die 19.* 10\b/);
});

test("beside a target value, the table says how near counts as met", async () => {
  const { tables } = await article({}, DICE, { figure: MEAN_DAYS, target: 6.05 });
  expect(rowsOf(tables[0]).map((row) => row["Met (within 1%)"])).toEqual(["yes", "no", "no", "no"]);
});

test("a ratio is labelled as a ratio", async () => {
  const target = { metric: "days", variant: "late", ratioTo: "prompt", atMost: 1.1 };
  // (10 + 1) / 10 on a d19.
  const { answer } = await article({ ...variants({ prompt: {}, late: { delay: 1 } }), expect: [target] }, DICE);
  expect(answer).toMatch(/1 of 4 .*die 19.* is 1\.1 times that for "prompt"/);
});

test("a long list says how much it leaves out", async () => {
  const [{ title, rows }] = (await article(between(4, 7), { "setup.die": "1..20" })).tables;
  expect(title).toContain(`${rows.length} of 20`);
});

test("the settings to paste keep a place in a list", async () => {
  const { snippet } = await article(
    { system: "step-die" },
    { "rules.ladder.1": [20, 30] },
    { figure: MEAN_DAYS, sense: 1 },
  );
  expect(parse(snippet ?? "")).toEqual({ rules: { "ladder.1": 30 } });
});

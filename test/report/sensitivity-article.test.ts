import { expect, test } from "vitest";
import { notchTable, sensitivityArticle } from "../../src/report/sensitivity-article.ts";
import { sensitivityOf } from "../support/questions.ts";
import { rowsOf } from "../support/tables.ts";

const article = async (keys: object, metric?: string) => sensitivityArticle(await sensitivityOf(keys, metric), "", "");

test("each notch has its figure and its signed change, the largest first", async () => {
  // Gold is fee + wage × (delay + (die + 1) / 2) = 2 × 5 = 10. A wreck saves gold only by sinking 1 ship in 9.
  const { answer, tables, findings } = await article({ setup: { die: 9, wage: 2 } }, "gold");
  expect(answer).toMatch(/cost: 10 gp.*wage from 2 to 1 makes it 5 gp/);
  expect(rowsOf(tables[0]).map((row) => [row.Setting, row.From, row.To, row["Mean cost (gp)"], row.Change])).toEqual([
    ["Wage", "2", "1", "5", "-5"],
    ["Wage", "2", "3", "15", "+5"],
    ["Delay", "0", "1", "12", "+2"],
    ["Die", "9", "8", "9", "-1"],
    ["Die", "9", "10", "11", "+1"],
    ["Fee", "0", "1", "11", "+1"],
  ]);
  expect(findings).toEqual([
    expect.stringMatching(/not ranked.* 100% now, 88\.9% with wrecks 1\./),
    expect.stringMatching(/changes nothing in cap\D+flags\.$/),
  ]);
});

test("the spreadsheet keeps paths and names", async () => {
  const [row] = rowsOf(notchTable(await sensitivityOf({ setup: { die: 9, wage: 2 } }, "gold"), true));
  expect(row).toMatchObject({ Setting: "setup.wage", "Mean gold (gp)": "5" });
});

test("a notch that puts the goal out of reach is told, and not ranked", async () => {
  const { findings, tables } = await article({ setup: { die: 1 } });
  expect(findings).toContainEqual(expect.stringMatching(/wrecks 1, the goal can never be reached/));
  expect(rowsOf(tables[0]).map((row) => row.Setting)).not.toContain("Wrecks");
});

test("a sampled change that chance explains is not given as a figure", async () => {
  // A notch moves the mean by 2.5 days at most, and the standard error is 29 / √100 = 2.9.
  const { answer, tables } = await article({ setup: { die: 99 }, method: "roll", trials: 100 });
  expect(new Set(rowsOf(tables[0]).map((row) => row.Change))).toEqual(new Set(["within noise"]));
  expect(answer).toMatch(/No setting clearly moves it/);
});

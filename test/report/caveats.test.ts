import { expect, test } from "vitest";
import { notesOf } from "../../src/report/result-article.ts";
import { sensitivityArticle } from "../../src/report/sensitivity-article.ts";
import { gridsOf } from "../../src/report/tables/grids.ts";
import { exactly } from "../../src/stats/format.ts";
import { voyages } from "../support/by-hand.ts";
import { MEAN_DAYS, sensitivityOf } from "../support/questions.ts";
import { rowsOf } from "../support/tables.ts";

test("a mean that a cap cuts short has a star and a key to it, and a median below the cap has neither", async () => {
  // A d4 capped at 3 averages (1 + 2 + 3 + 3) / 4.
  const { cases } = await voyages({ setup: { cap: 3 } });
  const [mean] = gridsOf(cases, [exactly(2.25)], MEAN_DAYS);
  const [median] = gridsOf(cases, [exactly(2)], { metric: "days", stat: "p50" });
  expect(JSON.stringify(mean)).toMatch(/\* cut short.*2\.25\*/);
  expect(JSON.stringify(median)).not.toContain("*");
});

test("only the notches that run into the cap are marked as cut short", async () => {
  // A d4 just fits a cap of 4 days. A lower cap only stops voyages, so it is not ranked.
  const { tables } = sensitivityArticle(await sensitivityOf({ setup: { cap: 4 } }), "", "");
  const marked = rowsOf(tables[0]).filter((row) => /cut short/.test(row.Note));
  expect(marked.map((row) => `${row.From} to ${row.To}`).sort()).toEqual(["0 to 1", "4 to 5"]);
});

test("a cap is left to the findings, and not repeated among the notes", async () => {
  const result = await voyages({ setup: { cap: 3 } });
  expect([result.findings, notesOf(result)]).toEqual([[{ kind: "cap", text: expect.stringContaining("25%") }], []]);
  expect(result.cases[0].notes).toEqual([]);
});

test("a sampled mean that is far from the exact one is a warning, whatever the notes say", async () => {
  const result = await voyages({ method: "simulate", trials: 10_000 });
  result.cases[0].metrics.days.exact = 9;
  expect(notesOf(result)).toEqual([
    { isWarning: true, text: expect.stringMatching(/mean of days .* exact one \(9\)/) },
  ]);
});

test("one figure alone says how far it may be off, if it is sampled", async () => {
  const { cases } = await voyages({});
  const noteOn = (interval: [number, number]) =>
    gridsOf(cases, [{ value: 3, interval }], { metric: "days", stat: "p90" })[0].note;
  expect([noteOn([2, 5]), noteOn([3, 3])]).toEqual(["A sampled figure may be off by up to about 2 days.", undefined]);
});

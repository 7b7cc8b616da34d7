import { expect, test } from "vitest";
import { drawableBehind, movesInWords } from "../../src/report/changes.ts";
import { variants, voyages } from "../support/by-hand.ts";

const moves = async (before: object, now: object) => movesInWords(await voyages(before), await voyages(now));

test("a change is told from old to new, with its direction, and the headline first", async () => {
  // 5 days at 2 gp, then 4 days at 10 gp.
  expect(await moves({ setup: { die: 9, wage: 2 } }, { setup: { die: 7, wage: 10 } })).toEqual([
    "The time falls by 1 day, from 5 days to 4.",
    "The cost rises by 30 gp, from 10 gp to 40.",
  ]);
});

test("the largest moves are told, and the rest are counted", async () => {
  const late = (delays: number[]) => variants(Object.fromEntries(delays.map((delay, at) => [`v${at}`, { delay }])));
  const told = await moves(late([0, 0, 0, 0, 0, 0]), late([1, 6, 2, 5, 3, 4]));
  expect(told.map((line) => line.split('"')[1] ?? line)).toEqual(["v1", "v3", "v5", "v4", "2 more figures moved."]);
});

test("cases that were not there before are not said to be unchanged", async () => {
  const before = await voyages(variants({ a: {}, b: {} }));
  const renamed = await voyages(variants({ c: {}, d: {} }));
  const longer = await voyages(variants({ a: {}, c: { delay: 9 } }));
  expect(movesInWords(before, renamed)).toEqual([expect.stringContaining("nothing to compare")]);
  expect(movesInWords(before, longer)).toEqual([
    "The changes make no clear difference to the figures that can be compared.",
    "There is nothing earlier to compare with 1 new case.",
  ]);
  expect([renamed, longer].map((now) => drawableBehind(before, now)?.cases.length)).toEqual([undefined, 1]);
});

test("other dice alone are no change", async () => {
  const sampled = (seed: string) => ({ method: "simulate", trials: 1000, seed });
  expect(await moves(sampled("a"), sampled("b"))).toEqual([expect.stringContaining("no clear difference")]);
});

import { expect, test } from "vitest";
import { variants, voyages } from "../../support/by-hand.ts";

// The barge takes 1d4 days at 10 gp a day: 2.5 days and 25 gp.
const against = (other: object) => voyages({ setup: { wage: 10 }, ask: "days", ...variants({ barge: {}, other }) });

test("time saved has a price, and the race is counted pair by pair", async () => {
  // 1d2 days and a fee of 16: 1.5 days and 31 gp. Of 8 pairs of rolls, it wins 3 + 2 and ties 2.
  const { worth, comparisons } = await against({ die: 2, fee: 16 });
  expect(worth).toMatchObject([
    { timeSaved: 1, extraCost: 6, price: 6, finishesFirst: 5 / 8, finishesTogether: 2 / 8, breakEvenFee: 10 },
  ]);
  expect(comparisons).toMatchObject([
    { case: "other", against: "barge", metric: "days", difference: -1, ci95: [-1, -1], ratio: 0.6 },
    { case: "other", against: "barge", metric: "gold", difference: 6, ci95: [6, 6], ratio: 1.24 },
  ]);
});

test("one who never finishes never wins the race", async () => {
  // Only a 1 or a 2 arrives. Of 16 pairs they win 3 + 2 and tie 2, although a wreck ends on day 1.
  expect((await against({ wrecks: 2 })).worth).toMatchObject([{ finishesFirst: 5 / 16, finishesTogether: 2 / 16 }]);
});

test.each([
  ["slower and dearer", { delay: 1 }, '"other" is beaten by "barge"'],
  ["as fast, and dearer", { fee: 1 }, '"other" is beaten by "barge"'],
  ["faster and cheaper", { die: 2 }, '"barge" is beaten by "other"'],
  ["faster but dearer", { die: 2, fee: 16 }, undefined],
  ["slower but cheaper", { delay: 1, wage: 1 }, undefined],
  ["the same", {}, undefined],
  // (1 + 2 + 1 + 1) / 4 = 1.25 days and 12.5 gp, but only because half sink.
  ["faster and cheaper, but less likely to finish", { wrecks: 2 }, undefined],
])("who is beaten, if the other is %s", async (_, other, words) => {
  const { findings, worth } = await against(other);
  expect(findings.find(({ kind }) => kind === "beaten")?.text.match(/"\w+" is beaten by "\w+"/)?.[0]).toBe(words);
  expect(worth[0].beatenBy).toBe(words?.startsWith('"other"') ? "barge" : undefined);
});

test("a finding says why a variant is beaten", async () => {
  expect((await against({ delay: 1 })).findings.map(({ text }) => text)).toEqual([
    '"other" is beaten by "barge", which is faster (2.5 days against 3.5) and costs less (25 gp against 35).',
  ]);
});

test("variants are compared within each point of a sweep", async () => {
  // A d3 averages 2 days, against 3 for a d5 and 5 for a d9.
  const { worth } = await voyages({
    vars: { die: 5 },
    ...variants({ barge: { die: "$die" }, sloop: { die: 3 } }),
    sweep: { "vars.die": [5, 9] },
  });
  expect(worth.map(({ timeSaved }) => timeSaved)).toEqual([1, 3]);
});

import { expect, test } from "vitest";
import { BLOCK } from "../../src/engine/model/totals.ts";
import { variants, voyages } from "../support/by-hand.ts";

// A comparison's interval takes its two sides to be independent, so cases that are alike must not roll alike.
test.each([
  ["variants", "simulate", variants({ a: {}, b: {}, c: {} })],
  ["variants", "roll", variants({ a: {}, b: {}, c: {} })],
  ["points of a sweep", "simulate", { sweep: { "setup.flags": [1, 2, 3] } }],
  ["points of a sweep", "roll", { sweep: { "setup.flags": [1, 2, 3] } }],
])("%s have dice of their own under %s", async (_, method, keys) => {
  const { cases } = await voyages({ setup: { die: 20 }, method, trials: 500, ...keys });
  expect(new Set(cases.map(({ metrics }) => JSON.stringify(metrics.days.histogram))).size).toBe(3);
});

test.each(["simulate", "roll"])("a second block does not repeat the first under %s", async (method) => {
  const shares = async (trials: number) => (await voyages({ method, trials })).cases[0].metrics.days.histogram;
  expect(await shares(2 * BLOCK)).not.toEqual(await shares(BLOCK));
});

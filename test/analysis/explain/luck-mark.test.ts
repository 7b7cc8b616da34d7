import { expect, test } from "vitest";
import { tell } from "../../../src/analysis/explain/explain.ts";
import { LANTERN } from "../../support/failing-rules.ts";
import { scenarioWith } from "../../support/questions.ts";
import { evaluate, fromText } from "../../support/scenarios.ts";

// A d100 of days. Faces up to 60 arrive, the cap stops 61 to 80, and the rest sink on day 1.
const [voyage] = scenarioWith({ setup: { die: 100, cap: 60, wrecks: 20 } }).cases;

test.each([
  [50, /^50% of campaigns take 50 days or fewer/, /^Finished: days 50/],
  [70, /^40% of campaigns do not finish within 60 days/, /^Unfinished at the cap/],
  [95, /^40% of campaigns do not finish/, /^Stopped unfinished/],
])("at percentile %d, the unfinished come last", async (percentile, mark, end) => {
  const { about, outcome } = await tell(voyage, "1", percentile, evaluate);
  expect(about).toMatch(mark);
  expect(outcome).toMatch(end);
});

test.each([
  // On a d12, (11/12)^7 = 54% outlast 7 turns, (11/12)^8 = 49.9% outlast 8, and 18% outlast 20.
  [50, /^50% of campaigns last 8 turns or more/, /^Finished: turns 8/],
  [5, /^5% of campaigns last 20 turns or more/, /^Unfinished at the cap/],
])("where longer is better, percentile %d takes the cap as luck", async (percentile, mark, end) => {
  const [lantern] = fromText(`${LANTERN}\nsetup: { die: 12, cap: 20 }`).cases;
  const { about, outcome } = await tell(lantern, "1", percentile, evaluate);
  expect(about).toMatch(mark);
  expect(outcome).toMatch(end);
});

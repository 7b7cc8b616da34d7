import { expect, test } from "vitest";
import { replay, tell } from "../../../src/analysis/explain/explain.ts";
import { firstStepOdds } from "../../../src/analysis/explain/odds.ts";
import coins from "../../support/coins.ts";
import { scenarioWith } from "../../support/questions.ts";
import { evaluate, fromText } from "../../support/scenarios.ts";

const caseWith = (keys: object) => scenarioWith(keys).cases[0];
const tossing = (weeks: number) => caseWith({ system: coins, setup: { weeks } });

test.each([
  // A 3 is 3 days at 2 gp, after a fee of 10.
  [{}, "Finished: days 3, gold 16."],
  [{ cap: 2 }, "Unfinished at the cap: days 2, gold 14."],
  [{ wrecks: 2 }, "Stopped unfinished: days 1, gold 12."],
])("with %j, a replay ends in %s", (setup, outcome) => {
  expect(replay(caseWith({ setup: { wage: 2, fee: 10, ...setup } }), [3]).outcome).toBe(outcome);
});

test("a diary gives each step's face and what it changed, and the dice that were left over", () => {
  expect(replay(tossing(3), [2, 3, 1, 4])).toMatchObject({
    diary: ["Week 1: d4 shows 2, score 0 → 1", "Week 2: d4 shows 3, nothing", "Week 3: d4 shows 1, score 1 → 2"],
    outcome: "In the end: score 2.",
    notes: [expect.stringMatching(/needed: 4\.$/)],
  });
});

test("a diary whose dice run out stops there, with no figures", () => {
  const { diary, metrics } = replay(tossing(3), [2]);
  expect([diary, metrics]).toEqual([["Week 1: d4 shows 2, score 0 → 1"], undefined]);
});

test("the unlucky player is slow to a goal and, without one, low in score", async () => {
  const slow = await tell(caseWith({ setup: { die: 20 } }), "s", 95, evaluate);
  expect(slow).toMatchObject({ metrics: { days: 19 }, about: expect.stringMatching(/95%.* 19 days or fewer/) });
  // Of six coins, 1 in 64 shows no heads and 7 in 64 at most one.
  const low = await tell(tossing(6), "s", 95, evaluate);
  expect(low).toMatchObject({ metrics: { score: 1 }, about: expect.stringMatching(/95%.* 1 or more/) });
});

test("the first step's outcomes have their chances and costs, the likeliest first", () => {
  expect(firstStepOdds(caseWith({ system: coins, setup: { chance: 1 } }))).toMatchObject([
    { chance: 0.75, outcome: "nothing changes" },
    { chance: 0.25, outcome: "score 0 → 1" },
  ]);
  expect(firstStepOdds(caseWith({ setup: { die: 1, wage: 2, fee: 10 } }))).toMatchObject([{ counts: { gold: 12 } }]);
});

test("the step die's rungs are counted from 1, as its clauses count them", () => {
  const outcomes = firstStepOdds(fromText("system: step-die").cases[0]);
  expect(outcomes[1]).toMatchObject({ chance: 0.05, outcome: expect.stringContaining("rung 1 → 2") });
});

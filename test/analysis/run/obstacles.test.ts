import { expect, test } from "vitest";
import { fromText, resultOf } from "../../support/scenarios.ts";

const counting = (steps: string) =>
  `system: { unit: days, setup: { limit: 5 }, state: { xp: 0 }, step: xp += 1, done: xp >= 10, steps: ${steps} }`;

test.each([
  ["system: step-die\nsetup: { purse: 3 }", /within reach with purse above the present 3/],
  [
    "system: characteristic\nsetup: { dice: 4d6+12, value: 26, skill: 40, maximum: 21 }",
    /within reach with species' maximum above the present 21/,
  ],
  [counting("limit"), /within reach with limit above the present 5\.$/],
  [counting("5"), /gets there within the cap of 5 days\.$/],
])("what stops the goal of %j is named", async (text, words) => {
  const { findings } = await resultOf(fromText(`${text}\ntrials: 1000`));
  expect(findings[0]).toEqual({ kind: "unreachable", text: expect.stringMatching(words) });
});

import { expect, test } from "vitest";
import { neighbours, plainSettingsOf } from "../../src/analysis/settings.ts";
import { ruleFile } from "../support/rule-text.ts";
import { fromText } from "../support/scenarios.ts";

test.each([
  [1000, 20, [15, 25]],
  [99, 5000, [4500, 5500]],
  [3, 3, [2, 4]],
])("a setting declared as %d and set to %d has the neighbours %j", (declared, value, expected) => {
  const file = ruleFile(
    "x += fee",
    `steps: 1\nstate: { x: 0 }\nrules: { fee: ${declared} }`,
    `rules: { fee: ${value} }`,
  );
  expect(plainSettingsOf(fromText(file).cases[0]).map(neighbours)).toEqual([expected]);
});

import { expect, test } from "vitest";
import type { Result } from "../../../src/index.ts";
import { tosses, variants, voyages } from "../../support/by-hand.ts";
import { ruleFile } from "../../support/rule-text.ts";
import { fromText, resultOf } from "../../support/scenarios.ts";

const found = async (result: Promise<Result>, kind: string) =>
  (await result).findings.filter((finding) => finding.kind === kind).map(({ text }) => text);

test("a plain scenario has no findings", async () => {
  expect((await voyages({ setup: { die: 6, wage: 1 } })).findings).toEqual([]);
});

test("a cap is told with the share that it stops in the worst case", async () => {
  // A cap of 6 stops 2 faces of a d8, 4 of a d10, and none of a d4.
  const result = voyages({ setup: { cap: 6 }, ...variants({ d4: {}, d8: { die: 8 }, d10: { die: 10 } }) });
  expect(await found(result, "cap")).toEqual([expect.stringMatching(/6 days.* 40% .*"d10".* 2 /)]);
});

test("a goal out of reach is told for its case alone", async () => {
  const [text] = await found(voyages(variants({ sound: {}, doomed: { wrecks: 4 } })), "unreachable");
  expect(text).toMatch(/never.*"doomed"/);
  expect(text).not.toMatch(/sound/);
});

test("a wait that may never end is told with its share", async () => {
  // Two coins show two heads in 1 of 4 cases.
  const asking = (ask: string) =>
    tosses({ setup: { weeks: 2 }, metrics: { wait: { firstTime: "score", atLeast: 2 } }, ask });
  expect(await found(asking("score"), "never")).toEqual([expect.stringMatching(/"wait".* 75% /)]);
  expect(await found(asking("wait"), "never"), "the answer has said it").toEqual([]);
});

test("a rule's own finding is one sentence with its share, even if it is typed with a full stop", async () => {
  const file = ruleFile(
    "x = d4\nburnt = x == 1",
    "steps: 1\nstate: { x: 0, burnt: false }\nmetrics: { burnt: { finding: The forge burns down. } }",
    "method: exact",
  );
  expect(await found(resultOf(fromText(file)), "event")).toEqual(["The forge burns down in 25% of campaigns."]);
});

test("only a setting that changes nothing is said to have no effect", async () => {
  expect(await found(voyages({ setup: { die: 6, wage: 2, flags: 3 } }), "no-effect")).toEqual([
    expect.stringMatching(/^The setting "flags" has no effect/),
  ]);
});

test.each([
  // (die + 1) / 2, whatever order the sweep is written in.
  [{ "setup.die": [9, 3, 5] }, /die lifts.* 2 days at 3 to 5 at 9/],
  [{ "setup.wage": [1, 2] }, /wage makes no difference/],
])("the trend along %j has the right direction and ends", async (sweep, words) => {
  expect(
    await found(voyages({ sweep, ask: { worth: "b" }, ...variants({ a: {}, b: { delay: 1 } }) }), "trend"),
  ).toEqual([expect.stringMatching(words)]);
  expect(await found(voyages({ sweep }), "trend"), "the answer has said it").toEqual([]);
});

test("a trend that turns is not called a rise or a fall", async () => {
  // A d$x takes 1, 2 and 3.5 days. A d2 after a delay of 6 − $x takes 6.5, 4.5 and 1.5.
  const result = voyages({
    vars: { x: 1 },
    ask: { worth: "falling" },
    ...variants({ rising: { die: "$x" }, falling: { die: 2, delay: "6 - $x" } }),
    sweep: { "vars.x": [1, 3, 6] },
  });
  expect(await found(result, "trend")).toEqual([expect.stringContaining("both ways")]);
});

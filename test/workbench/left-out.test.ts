import { expect, test } from "vitest";
import { withChanges } from "../../src/workbench/text/change.ts";
import { leftOut, withoutTargets } from "../../src/workbench/text/left-out.ts";

const SETUP = "setup: { categories: { Ride: 5 }, skills: { Aid: { rating: 1 }, First Aid: {}, Ride: {} } }\n";
const SECTIONS = `ask: [twice, First Aid.rating]
metrics:
  high: { chance: Ride.rating > 5 and Aid.rating > 5 }
  twice: { of: high, party: 2, take: sum }
  high tide: { is: Ride.rating }
labels: { Aid.peak: best, setup.skills.Aid.rating: start, high tide: tide }
controls: [setup.skills.Aid]
`;

test.each([
  ["its own file", { "s.yaml": SETUP + SECTIONS }],
  ["a file that it extends", { "s.yaml": `extends: b.yaml\n${SETUP}`, "b.yaml": SECTIONS }],
])("a removed item takes along what names it in %s, and nothing else", (_, files) => {
  const project = { main: "s.yaml", files };
  const lostWith = (path: string) => leftOut(project, withChanges(project, [[path, "null"]]));
  expect(lostWith("setup.skills.Aid")).toEqual([
    'the metric "high"',
    'the metric "twice"',
    'the question about "twice"',
    'the label of "Aid.peak"',
    'the label of "setup.skills.Aid.rating"',
    'the control "setup.skills.Aid"',
  ]);
  expect(lostWith("setup.categories.Ride")).toEqual([]);
});

test("a target is left out of a file that inherits it", () => {
  const files = { "s.yaml": "extends: b.yaml\n", "b.yaml": "expect:\n  - { metric: a }\n  - { metric: b }\n" };
  const problem = { at: { file: "b.yaml", line: 2, column: 5 }, path: "", code: "invalid", message: "" } as const;
  expect(withoutTargets({ main: "s.yaml", files }, [problem]).files).toEqual({
    ...files,
    "s.yaml": "extends: b.yaml\nexpect: [{ metric: b }]\n",
  });
});

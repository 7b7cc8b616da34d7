import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { articleText, MARKUPS } from "../../src/report/formats.ts";
import { refuse } from "../../src/scenario/problems.ts";
import type { Reply, Search } from "../../src/workbench/protocol.ts";
import { usualValues, valuesText } from "../../src/workbench/studio/questions/trial-values.ts";
import { session } from "../../src/workbench/worker/session.ts";
import { workspace } from "../support/command.ts";

const [CLERIC, MONTH] = ["cleric-medicine", "month-of-downtime"].map((name) =>
  readFileSync(`scenarios/${name}.yaml`, "utf8"),
);
const SAMPLED =
  "system: step-die\nmethod: simulate\nsetup: { abilities: { wis: 16 }, learn: [{ skill: Medicine }] }\ntitle: T\nvariants: { alone: {} }";
const space = workspace();

async function searched(text: string, search: Search) {
  const replies: Reply[] = [];
  const answer = session(
    (_, at) => refuse(at, "system", "no modules"),
    (reply) => replies.push(reply),
  );
  await answer({ id: 1, project: { main: "s.yaml", files: { "s.yaml": text } }, search });
  return {
    found: replies.find((reply) => reply.kind === "found")?.found,
    problems: replies.find((reply) => reply.kind === "problems")?.problems,
  };
}

const days = (name: string) => ({ case: name, metric: "days", stat: "mean" }) as const;
const RANGE: [string, string] = ["rules.range", "1..4 by 1"];

test.each<[string, string, Search]>([
  ["sensitivity --metric days", SAMPLED, { kind: "sensitivity", reading: days("alone") }],
  [
    "tune --vary rules.range=1..4 --vary rules.successes=1,2,3",
    MONTH,
    { kind: "tune", vary: [RANGE, ["rules.successes", "1,2, 3"]] },
  ],
  [
    "tune --vary rules.range=1..4 --metric days --target 11",
    SAMPLED,
    { kind: "tune", vary: [RANGE], aim: { reading: days("alone"), want: { closestTo: "11" } } },
  ],
  [
    "tune --vary rules.range=1..4 --maximize days",
    CLERIC,
    { kind: "tune", vary: [RANGE], aim: { reading: days("alone"), want: "highest" } },
  ],
])("the studio finds what `%s` does", async (line, text, search) => {
  const [command, ...options] = line.split(" ");
  space.write("s.yaml", text);
  const { found } = await searched(text, search);
  const { stdout } = await space.run(command, "s.yaml", ...options, "--format", "markdown", "--no-report");
  expect(found && articleText(found.article, MARKUPS.markdown)).toBe(stdout);
});

test("a tuning reads its figure from the case that was chosen", async () => {
  const aim = { reading: days("with a teacher"), want: "lowest" } as const;
  const { found } = await searched(CLERIC, { kind: "tune", vary: [["rules.range", "1, 2"]], aim });
  // Only the first keeps the worked example, which is about another case.
  expect(found).toMatchObject({
    article: { answer: expect.stringContaining('for "with a teacher"') },
    winner: [["rules.range", "1"]],
  });
});

test("a list is tried and written as one value", async () => {
  const ladder = valuesText(usualValues({ kind: "control", path: "", label: "", value: "20, 12, 4" }));
  const { found } = await searched(MONTH, { kind: "tune", vary: [["rules.ladder", ladder]] });
  expect(found?.winner).toEqual([["rules.ladder", "[20, 12, 4]"]]);
});

test.each<[[string, string][], RegExp]>([
  [[["rules.range", "1, banana"]], /banana/],
  [[RANGE, ["setup.level", "1..1000"]], /4,000 candidates/],
])("trying %j is refused, with no word of the command line", async (vary, message) => {
  const { problems } = await searched(MONTH, { kind: "tune", vary });
  expect(problems?.[0].message).toMatch(message);
  expect(JSON.stringify(problems)).not.toContain("--");
});

test.each([
  ["2", { min: 1, max: 4, step: 1 }, "1..4 by 1"],
  ["43", { min: 0, max: 100, step: 1 }, "3..98 by 5"],
  ["0.25", { min: 0, max: 1, step: 0.01 }, "0..1 by 0.05"],
  ["5000", { min: 0, max: 10_000, step: 1 }, "0..10000 by 500"],
])("a slider at %s is tried in round steps that pass through it", (value, slider, text) => {
  expect(valuesText(usualValues({ kind: "control", path: "", label: "", value, slider }))).toBe(text);
});

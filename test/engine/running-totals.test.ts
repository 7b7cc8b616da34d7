import { expect, test } from "vitest";
import { planOf } from "../../src/engine/plan/plan.ts";
import { Prepared } from "../../src/engine/plan/prepared.ts";
import { gameOfCase } from "../../src/scenario/case.ts";
import { refusalOf, ruleFile, solved } from "../support/rule-text.ts";
import { fromText } from "../support/scenarios.ts";

const KEYS = "state: { x: 3, y: 0, calm: true }\nmetrics: { gold: }\nsteps: 5";

test.each([
  "repeat d3:\n  if d2 == 1: x += d4\n  else: y -= 1",
  "if calm: x += d4 * t\ncalm = d3 > 1\ngold += d2\ny += 1",
  "x += d3\nif y < 2: y += d2",
  "x += y + d2\ny += d2",
  "x -= d2\nif d4 == 1: x = 0",
  "x += x\ny += d2",
])("a step has the same odds as one that looks at its totals: %s", async (step) => {
  const [plain, looking] = await Promise.all(
    [step, `if x + y > 999: calm = false\n${step}`].map((text) => solved(ruleFile(text, KEYS))),
  );
  expect(plain.metrics).toEqual(looking.metrics);
});

test("totals that a step only adds to cost little to explore", () => {
  const workOf = (first: string) => {
    const file = ruleFile(`${first}\nrepeat 6:\n  if d2 == 1: x += 1\n  else: y += 1`, KEYS);
    const prepared = new Prepared(gameOfCase(fromText(file).cases[0]));
    planOf(prepared, { method: "exact", trials: 1 });
    return prepared.allowance.spent;
  };
  expect(workOf("calm = true")).toBeLessThan(workOf("calm = x + y < 999") / 3);
});

test("a total is held to the limit on numbers", async () => {
  expect(await refusalOf(ruleFile("x += 400000000000000 + d2", KEYS))).toMatch(/passed the limit/);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import type { PlayResult } from "../../../src/engine/plan/result.ts";
import { comparisonsIn } from "../../../src/engine/solve/policy/decision-tree.ts";
import { ruleFile, solved } from "../../support/rule-text.ts";

const ONE_BET = "metrics: { gold: }\nsteps: 1";
const playOf = async (file: string) => (await solved(file)).play as PlayResult;

/** A file's rule of thumb, which must get what it says when it is pasted back. */
async function checkedThumb(step: string, keys: string, aim: string, metric: string) {
  const play = await playOf(ruleFile(step, keys, `play: { ${aim}: ${metric} }`));
  const { choose, value, trees } = play.ruleOfThumb as NonNullable<PlayResult["ruleOfThumb"]>;
  const pasted = await solved(ruleFile(step, keys, `play: { choose: ${JSON.stringify(choose)} }`));
  const sense = aim === "maximize" ? 1 : -1;
  expect(pasted.metrics[metric].mean).toBeCloseTo(value, 9);
  if (play.habit !== null) expect(sense * (value - play.habit)).toBeGreaterThanOrEqual(0);
  const comparisons = Object.values(trees).reduce((sum, tree) => sum + comparisonsIn(tree), 0);
  expect(comparisons).toBeLessThanOrEqual(6);
  return { play, choose, value, comparisons };
}

test("an order of training needs no comparison, and what the goal needs is no false choice", async () => {
  const step = `what = choose("train", "sword" if sword < 3, "footwork" if footwork < 2, "riposte" if sword >= 3 and footwork >= 2)
if what == "sword":
  if d6 + footwork >= 6: sword += 1
else if what == "footwork":
  if d6 >= 4: footwork += 1
else if d6 >= 6: riposte += 1`;
  const { play, choose, value } = await checkedThumb(
    step,
    "state: { sword: 0, footwork: 0, riposte: 0 }\ndone: riposte >= 2",
    "minimize",
    "steps",
  );
  expect([choose, value, play.habit, play.neverTaken]).toEqual([{ train: '["footwork"]' }, 22, 34, []]);
});

test("a rare, dear situation counts in the rule and stays in the table", async () => {
  const step =
    'roll = 4d6\nif not choose("run", false, true): gold += -10000 if roll == 4 else (5 if roll <= 20 else -5)';
  const { play, choose, value } = await checkedThumb(step, ONE_BET, "maximize", "gold");
  // Best play stays on 1,260 of 1,296 rolls.
  expect(play.value).toBeCloseTo((5 * 1260) / 1296, 9);
  expect([choose, value]).toEqual([{ run: "roll <= 4" }, expect.closeTo((5 * 1225) / 1296, 9)]);
  expect([play.policy.map(({ when, choice }) => [when.roll, choice]), play.asPrinted]).toEqual([
    [
      [[4, 4], true],
      [[5, 20], false],
      [[21, 24], true],
    ],
    undefined,
  ]);
});

test("rows that are each rare but matter together are all kept", async () => {
  const step = 'a = d100\nb = d20\nif choose("take", false, true): gold += 1 if a <= 50 or (a + b) mod 2 == 0 else -1';
  const { play, value } = await checkedThumb(step, ONE_BET, "maximize", "gold");
  const worth = play.policy.reduce((sum, row) => sum + Number(row.worth), 0);
  expect([play.value, worth, play.asPrinted]).toEqual([0.75, expect.closeTo(0.75, 4), undefined]);
  expect(value).toBeGreaterThanOrEqual(0.5);
});

test("a tiny gain is still a gain", async () => {
  const { choose, value } = await checkedThumb(
    'n = choose("dice", 10, 6)\nhit = (n)d6 == 6 * n',
    "state: { hit: false }\nsteps: 1",
    "maximize",
    "hit",
  );
  expect([choose, value * 6 ** 6]).toEqual([{ dice: "6" }, expect.closeTo(1, 9)]);
});

test("the habit stands where it is best, and is replaced where it never ends", async () => {
  const step = (options: string) => `if choose("work", ${options}): x += d2`;
  const keys = "state: { x: 0 }\ndone: x >= 3";
  expect((await checkedThumb(step("true, false"), keys, "minimize", "steps")).choose).toEqual({});
  expect((await checkedThumb(step("false, true"), keys, "minimize", "steps")).choose).toEqual({ work: "true" });
});

test("an option may be something that the player sees, and two such may be compared", async () => {
  const bold = 'stake = choose("stake", 1..purse)\ngold += stake\npurse = d20';
  expect(
    (await checkedThumb(bold, "state: { purse: 5 }\nmetrics: { gold: }\nsteps: 3", "maximize", "gold")).choose.stake,
  ).toContain("purse");
  const { comparisons, value, play } = await checkedThumb(
    'a = d20\nb = d20\ngold += b if choose("swap", false, true) else a',
    ONE_BET,
    "maximize",
    "gold",
  );
  expect([comparisons, value]).toEqual([1, play.value]);
});

test("a list under `play.choose` is an order of preference", async () => {
  const file = ruleFile(
    'x += 1 if choose("go", "walk", "ride" if x < 1, "fly" if x == 1) == "walk" else 0.5',
    "state: { x: 0 }\nsteps: 4",
    "play: { choose: { go: [fly, ride] } }",
  );
  expect((await solved(file)).metrics.x.mean).toBe(2.5);
});

test("a generated rule's thumb gets what it says, and wins nine tenths of the gain if it is short", async () => {
  const amount = fc.constantFrom("1", "2", "-1", "x", "roll", "3 - x", "roll - 2", "x * roll - 3", "t - 2");
  const offer = fc.constantFrom("", " if x > 0", " if roll != 2", " if x < 2");
  const property = fc.asyncProperty(
    fc.tuple(amount, amount, amount, offer, offer),
    async ([a, b, c, second, third]) => {
      const step = `roll = d4\ntable choose("way", "a", "b"${second}, "c"${third}):\n  "a": gold += ${a}\n  "b":\n    gold += ${b}\n    x = max(0, x - 1)\n  "c":\n    gold += ${c}\n    x += d2\ngold += roll / 2`;
      const { play, value, comparisons } = await checkedThumb(
        step,
        "state: { x: 1 }\nmetrics: { gold: }\nsteps: 4",
        "maximize",
        "gold",
      );
      expect(value).toBeLessThanOrEqual(Number(play.value) + 1e-9);
      if (comparisons < 2)
        expect(value - Number(play.habit), step).toBeGreaterThanOrEqual(
          0.9 * (Number(play.value) - Number(play.habit)) - 1e-9,
        );
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

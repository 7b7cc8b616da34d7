import { expect, test } from "vitest";
import { replay } from "../../../src/analysis/explain/explain.ts";
import type { Model, Track } from "../../../src/engine/model/system.ts";
import { defineSystem, z } from "../../../src/index.ts";
import { textOf } from "../../../src/report/article.ts";
import { resultArticle } from "../../../src/report/result-article.ts";
import { situationInWords } from "../../../src/stats/play-words.ts";
import { fromData, fromText, resultOf } from "../../support/scenarios.ts";

const rule = (keys: string, step: string[], play: string) =>
  fromText(`method: exact\nsystem: { ${keys}, step: ${JSON.stringify(step.join("\n"))} }\nplay: { ${play} }`);
const rowsOf = async (...given: Parameters<typeof rule>) =>
  (await resultOf(rule(...given))).cases[0].play?.policy.map(({ when, choice }) => [when, choice]);

function module(track: Partial<Track<{ x: number }>> & { steps?: number }) {
  const model = () => ({
    steps: 1,
    start: () => ({ x: 0 }),
    step() {},
    measure: ({ x }: { x: number }) => ({ x }),
    ...track,
  });
  const system = defineSystem({
    name: "module",
    unit: "days",
    setup: z.object({}),
    model: model as () => Model<{ x: number }>,
  });
  return resultOf(fromData({ system, method: "exact", play: { maximize: "x" } }));
}

test("a row never gives a tied option in place of the one played", async () => {
  // Resting is free, so it ties with working everywhere. It only gets anywhere at 1.
  const step = ['if choose("act", "work", "rest") == "work":', "  x += 1", "  gold += 1", "else if x == 1: x += 1"];
  expect(await rowsOf("state: { x: 0 }, metrics: { gold: {} }, done: x == 3", step, "minimize: gold")).toEqual([
    [{ x: [0, 0] }, "work"],
    [{ x: [1, 1] }, "rest"],
    [{ x: [2, 2] }, "work"],
  ]);
});

const REROLL = 'if choose("reroll", false, true): x = d6';

test.each([
  ["written twice", [REROLL, REROLL]],
  ["in a loop", ["repeat 2:", `  ${REROLL}`]],
])("a decision that is %s is told apart by its turn", async (_, step) => {
  // With a reroll still to come, a 4 is given up for 4.25.
  const { answer, cases } = await resultOf(rule("state: { x: 0 }, steps: 1", ["x = d6", ...step], "maximize: x"));
  expect(cases[0].play?.hidden).toBeUndefined();
  const [{ play, about }] = cases;
  const rerolls = play?.policy.filter(({ choice }) => choice).map((row) => situationInWords(row, play, about));
  expect(rerolls).toEqual(["when x is 1 to 3", "when x is 4 the 1st time that it is asked"]);
  expect(answer).toMatch(/^Say yes to "reroll" when x is at most 3;.* 4\.63 on average.* Best play gets 4\.67/);
});

test("the state that decides is named, and not the steps at which it happens to hold", async () => {
  const scenario = fromText(`
method: exact
system: step-die
setup: { teacher: { fee: 5 } }
change:
  state: { tired: false }
  after: |
    if tired and taught: gold += 50
    tired = taught
play: { minimize: gold + 20 * days }`);
  const rows = (await resultOf(scenario)).cases[0].play?.policy ?? [];
  expect(rows.map(({ when, choice }) => [when, choice])).toEqual([
    [{ "change.tired": false }, true],
    [{ "change.tired": true }, false],
  ]);
});

test("a decision in `finish` is at the end, and not on a day after the last", async () => {
  const redo: Track<{ x: number }>["step"] = (state, dice, turn) => {
    if (turn.choose("redo", [false, true], { x: state.x })) state.x = dice.roll(6);
  };
  const result = await module({ steps: 2, step: redo, finish: redo });
  expect(resultArticle(result, "brief").tables[0].rows.map((row) => row.slice(0, 3).map(textOf).join("|"))).toContain(
    '4|the end|Say no to "redo"',
  );
});

test("an objective keeps its constant in words, and is told once", async () => {
  const { answer } = await resultOf(rule("state: { x: 0 }, steps: 1", [REROLL], "maximize: x + 10"));
  expect(answer).toContain("That brings x + 10 to 13.5");
  expect(answer).not.toContain("Objective");
});

test("a diary of decisions still tells what changes", () => {
  const { diary } = replay(rule("state: { x: 0 }, steps: 1", [REROLL], "maximize: x").cases[0], [5]);
  expect(diary).toEqual([expect.stringMatching(/decides to .* d6 shows 5, x 0 → 5$/)]);
});

test("an exploit's diary shows the loop, however much luck it takes to get there", async () => {
  const step = [
    "if x == 0: x = 1 if d1000 + d100 == 2 else 2",
    'else if choose("farm", false, true): gold += 1',
    "else: x = 2",
  ];
  const { cases } = await resultOf(
    rule("state: { x: 0 }, metrics: { gold: {} }, done: x == 2", step, "maximize: gold"),
  );
  expect(cases[0].play?.exploit?.slice(0, 2)).toEqual([
    expect.stringContaining("x 0 → 1"),
    'Step 1: decides to say yes to "farm", gold +1',
  ]);
});

test.each(["done: over", "steps: 5"])("a fair bet is neither an exploit nor worth taking, with %s", async (end) => {
  const step = ['if choose("bet", false, true): gold += 3000 * (2d6) - 21000', "else: over = true"];
  for (const aim of ["minimize", "maximize"])
    expect(await rowsOf(`state: { over: false }, metrics: { gold: {} }, ${end}`, step, `${aim}: gold`)).toEqual([
      [{}, false],
    ]);
});

test("a chance is not told as an average, or listed twice", async () => {
  const result = await resultOf(rule("state: { x: 0 }, steps: 2, done: x > 3", [REROLL], "maximize: finished"));
  expect(result.answer).toContain("the chance of finishing within 2 steps to 75%, as good");
  expect(resultArticle(result, "brief").tables[0].rows.filter((row) => textOf(row[1]).startsWith("75"))).toHaveLength(
    1,
  );
});

test("a rule in which every way of playing may go on for ever is refused as that", async () => {
  const step = ['if x == 0: x = d2 if choose("risk", true, false) else 2'];
  await expect(resultOf(rule("state: { x: 0 }, done: x == 1", step, "minimize: steps"))).rejects.toThrow(
    "no way of playing is sure to end",
  );
});

test("a local variable in a loop too long to follow path by path is refused", async () => {
  // Merged, every path seems to have seen a 1. Truly 1 − 0.95¹² of them have.
  const played = module({
    step(state, dice, turn) {
      let seen = 0;
      turn.repeat(dice, (dice, made) => {
        turn.choose("way", [1, 2]);
        if (dice.chance(1, 20)) seen = 1;
        return made < 11;
      });
      state.x = seen;
    },
  });
  await expect(played).rejects.toThrow("local variable");
}, 60_000);

test.each([
  [["way", 1, 2], "takes a name, a list of options"],
  [[[1, 2]], "takes a name, a list of options"],
  [["way", [1, 2], 4], "takes a name, a list of options"],
  [["way", [{ cost: 1 }, { cost: 2 }]], "can only be numbers"],
  [["way", [1, 2], { rolls: [3, 1] }], "can only be numbers"],
])("turn.choose given %j is refused", async (given, words) => {
  await expect(module({ step: (_, __, turn) => Reflect.apply(turn.choose, turn, given) })).rejects.toThrow(words);
});

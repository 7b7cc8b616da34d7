import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { defineSystem, z } from "../../../src/index.ts";
import { caseOf, fromData, fromText, resultOf } from "../../support/scenarios.ts";

const solved = async (text: string) => (await resultOf(fromText(`method: exact\n${text}`))).cases[0];

const references = readFileSync(new URL("best-play.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

describe.each(references)("$scenario.system, $scenario.play", ({ scenario, value, habit }) => {
  test("has the value that was computed apart", async () => {
    const { play, metrics } = await caseOf({ ...scenario, method: "exact" });
    expect(play?.value).toBeCloseTo(value, 7);
    expect(play?.habit).toBeCloseTo(habit, 7);
    expect(play?.bound).toBe(play?.value);
    expect(metrics.objective.mean).toBeCloseTo(value, 7);
  });

  test.each([
    ["simulate", 200_000],
    ["roll", 1000],
  ])("averages it in campaigns played by %s", async (method, trials) => {
    const { mean, se } = (await caseOf({ ...scenario, method, trials })).metrics.objective;
    expect(Math.abs(mean - value)).toBeLessThan(4.5 * se);
  });
});

const THREE_ROLLS = `
system:
  steps: 1
  state: { score: 0 }
  step: |
    roll = d6
    left = 2
    while left > 0 and choose("again", false, true):
      roll = d6
      left -= 1
    score = roll
`;

test("rolling a d6 up to three times is worth 14/3, by keeping a 5 and then a 4", async () => {
  const { play } = await solved(`${THREE_ROLLS}play: { maximize: score }`);
  expect([play?.value, play?.habit]).toEqual([expect.closeTo(14 / 3, 10), 3.5]);
  // Half of the second rolls are 1 to 3, and two thirds of campaigns make one.
  const again = play?.policy.filter(({ choice }) => choice);
  expect(again).toMatchObject([
    { decision: "again", when: { roll: [1, 3] }, choice: true, share: expect.closeTo(1 / 2 + 1 / 6 / 2, 9) },
    { decision: "again", when: { roll: [4, 4], left: [2, 2] }, choice: true, share: expect.closeTo(1 / 6, 9) },
  ]);
});

test("a fixed habit is followed, and an option that is not on offer is refused", async () => {
  // Rerolling 1 to 3 twice at most: (5 + (5 + 3.5) / 2) / 2.
  const { metrics, play } = await solved(`${THREE_ROLLS}play: { choose: { again: roll <= 3 } }`);
  expect([metrics.score.mean, play]).toEqual([4.625, undefined]);
  await expect(solved(`${THREE_ROLLS}play: { choose: { again: 3 } }`)).rejects.toThrow(
    "the options are false and true",
  );
  expect(() => fromText(`${THREE_ROLLS}play: { choose: { agian: true } }`)).toThrow('Did you mean "again"');
});

test("a policy cannot peek at a die still to come", async () => {
  const guess = "system: { steps: 1, state: { won: false }, step: 'won = choose(\"call\", 1, 2, 3) == d3' }\n";
  expect((await solved(`${guess}play: { maximize: won }`)).play?.value).toBeCloseTo(1 / 3, 10);
});

test("a loop that the player may keep up for as long as the dice allow is solved", async () => {
  // Each push wins 1 with a chance of 1/2 and otherwise loses all, so from 0 one push is best, and from 1 a second is no gain.
  const { play } = await solved(`
system:
  steps: 1
  state: { pot: 0 }
  step: |
    while choose("push", false, true):
      if d2 == 1:
        pot = 0
        break
      pot += 1
play: { maximize: pot }`);
  expect(play?.value).toBeCloseTo(0.5, 10);
});

test("a module that hides the roll is still solved, and told of", async () => {
  const system = defineSystem({
    name: "hidden",
    unit: "rolls",
    setup: z.object({}),
    model: () => ({
      steps: 1,
      start: () => ({ score: 0 }),
      step(state, dice, turn) {
        const roll = dice.roll(6);
        state.score = turn.choose("again", [false, true]) ? dice.roll(6) : roll;
      },
      measure: ({ score }) => ({ score }),
    }),
  });
  const { cases, findings } = await resultOf(fromData({ system, method: "exact", play: { maximize: "score" } }));
  expect([cases[0].metrics.score.mean, cases[0].play?.hidden]).toEqual([4.25, ["again"]]);
  expect(findings[0].text).toContain("does not show");
});

describe("with a goal and no cap", () => {
  const rule = (body: string, options: string) => `
system:
  state: { won: false }
  metrics: { gold: {} }
  step: |
    act = choose("act", ${options})
    if act == "try":
      gold += 1
      won = d4 == 4
    ${body}
  done: won
`;

  test("waiting for ever for nothing is no plan, though it is the habit", async () => {
    const { play, metrics } = await solved(`${rule("", '"wait", "try"')}play: { minimize: gold }`);
    expect([play?.value, play?.habit, metrics.steps.mean]).toEqual([4, null, 4]);
  });

  test("a loop that pays is an exploit, and the figures are the habit's", async () => {
    const text = `method: exact\n${rule('if act == "beg": gold -= 1', '"try", "beg"')}play: { minimize: gold }`;
    const { cases, findings } = await resultOf(fromText(text));
    expect([cases[0].play?.value, cases[0].metrics.gold.mean, findings[0].kind]).toEqual([null, 4, "exploit"]);
    expect(cases[0].play?.exploit?.join("\n")).toContain("beg");
  });
});

test("giving up, and an option that is never taken, are findings", async () => {
  const { findings } = await resultOf(
    fromText(`
method: exact
system: characteristic
setup: { value: 8, skill: 43, maxAttempts: 3, teacher: { skill: 80, teaching: 57 } }
play: { minimize: silver }`),
  );
  expect(findings.slice(0, 2).map(({ kind }) => kind)).toEqual(["gives-up", "false-choice"]);
  expect(findings[0].text).toContain("unfinished");
});

test("a purse pays for days, and for the teacher while it can", async () => {
  // 7 gp buys a taught day (4 gp), then one alone (2 gp), and no more.
  const { metrics, unfinished, capped } = await solved("system: step-die\nsetup: { teacher: true, purse: 7 }");
  expect([metrics.days.mean, metrics.gold.mean, unfinished, capped]).toEqual([2, 6, 1, 0]);
});

test("an objective replaces an inherited one, and takes variables", async () => {
  const { cases } = await resultOf(
    fromText(`
method: exact
system: step-die
setup: { teacher: { fee: 5 } }
vars: { price: 0 }
play: { maximize: days }
variants: { priced: { play.minimize: $price * days + gold }, none: { play: null } }
sweep: { vars.price: [0, 100] }`),
  );
  // Alone, 64 days at 2 gp. Always taught, 28 days at 7 gp and 8 at 2 gp.
  expect(cases.map(({ play }) => play?.value)).toEqual([128, undefined, 3600 + 212, undefined]);
});

test.each([
  ["system: step-die\nplay: { minimize: gold * days }", "is not a sum"],
  ["system: step-die\nplay: { minimize: golds }", 'Did you mean "gold"'],
  ["system: step-die\nplay: { minimize: gold, maximize: days }", "not both"],
  ["system: step-die\nmetrics: { most: { of: '*', take: max } }\nplay: { minimize: most }", "not a sum or a mean"],
  ["system: experience-roll\nplay: { maximize: Skill.rating }", "no decisions"],
  [
    "system: { steps: 9, state: { x: 0 }, step: 'x = 30 * x + d30 + choose(\"c\", 0, 1)' }\nplay: { maximize: x }",
    "best play cannot be found",
  ],
])("%j is refused", async (text, cause) => {
  await expect((async () => solved(text))()).rejects.toThrow(cause);
});

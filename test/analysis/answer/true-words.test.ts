import { describe, expect, test } from "vitest";
import { exactly } from "../../../src/stats/format.ts";
import { spoken } from "../../../src/stats/spoken.ts";
import { variants, voyages } from "../../support/by-hand.ts";
import * as rules from "../../support/misleading.ts";
import { fromText, resultOf } from "../../support/scenarios.ts";

const TEXTS = { ...rules };
const run = (text: string) => resultOf(fromText(text, { "runequest-3.yaml": rules.RUNEQUEST }));
const answer = async (text: string) => (await run(text)).answer;

test.each([
  // Yes wins in 3 of 4 and loses in 1 of 4. Best play skips the losses.
  [
    "NEARLY_ALWAYS",
    /^Always say yes to "take"\. That brings gold to 0\.5 on average, against 0 by habit.* Best play gets 0\.75 /,
  ],
  // 4d6 is 4 in 1 of 1,296, and over 20 in 35. Running on a 4 alone gets 5 × (1,260 − 35) / 1,296.
  [
    "RARE_DISASTER",
    /^Say yes to "run" when roll is at most 4; otherwise say no .* 4\.73 on average.* Best play gets 4\.86 /,
  ],
  ["RARE_DELAY", /^It nearly always takes 3 days\.$/],
  ["HALF_THE_LUCK", /^About the same pace, with half the luck: nine in ten take 44 to 89 days .* against 29 to 114 /],
  [
    "MOVING_MIDDLE",
    /^Raising n from 1 to 3 matters for "b", where x rises from 2 to 9, but not for "a", "d" or "e"; the table has the other one\./,
  ],
  [
    "NO_UNIT",
    /^"Improvement Rolls" cannot be compared with "teacher" and "solo", as the metric "weeks" has no unit there\./,
  ],
  // Footwork takes 2 × 2 weeks, Sword then 3 × 2, and Riposte 2 × 6. Sword first takes 3 × 6.
  [
    "PREREQUISITES",
    /^Choose footwork for "train" whenever you can, and otherwise keep to the habit\. .* 22 weeks on average, as good as any play, against 34 /,
  ],
  [
    "SPECIES",
    /^At above 0, the time is between 4\.1 weeks .* At above 6 it is between 8\.8 weeks .* as the table shows\.$/,
  ],
  ["TALENT", /^A head start of 15 points stays 15 for "RQ III", and grows to 32 for "Kung Fu"\./],
  // 6⁶ = 46,656 and 6¹⁰ = 60,466,176.
  [
    "TINY_GAIN",
    /^Always choose 6 .* 1 in 47,000, as good as any play, against 1 in 60 million by habit .*: 1,296 times as likely\.$/,
  ],
  // 6¹² = 2,176,782,336 and 6⁸ = 1,679,616.
  ["TINY_ODDS", /1 in 2\.2 billion for "twelve" against 1 in 1\.7 million for "eight": 1,296 times less likely\.$/],
  ["TROUGH", /rises from 5 to 9 at n 2, then falls to -20 at n 3, then rises to 6\.$/],
  ["TWO_RULES", /^The time is 2\.8 days for "new rule" against 4\.4 for "old rule"/],
  ["WATCHES", / after 1 watch\.$/],
] as const)("%s is told truly", async (name, words) => {
  const { answer, findings, worth } = await run(TEXTS[name]);
  expect(answer).toMatch(words);
  const kinds = findings.map(({ kind }) => kind);
  expect(
    kinds.filter((kind) => kind === "beaten" || kind === "trend" || (kind === "false-choice" && name !== "TINY_GAIN")),
  ).toEqual([]);
  expect(worth.filter(({ beatenBy }) => beatenBy)).toEqual([]);
});

test.each([
  [1 / 46_656, "1 in 47,000"],
  [1 / 999_999, "1 in 1 million"],
  [1e-20, "1 in a trillion or less"],
  [0.0002, "0.02%"],
  [0, "0%"],
])("a chance of %d is %s", (chance, words) => {
  expect(spoken(exactly(chance), { odds: true })).toBe(words);
});

test("there is no ratio against a case that does not finish", async () => {
  const against = (cap: number) => voyages({ ask: "days", ...variants({ quick: { die: 3 }, slow: { die: 19, cap } }) });
  const [whole, stopped] = [await against(19), await against(15)];
  expect([whole.answer, whole.comparisons[0].ratio]).toEqual([expect.stringContaining("5 times as long"), 5]);
  expect([stopped.answer, stopped.comparisons[0].ratio]).toEqual([expect.not.stringContaining("times"), null]);
});

describe("a roll", () => {
  const POOL = 'method: exact\nsystem: { steps: 1, rules: { n: 5 }, state: { hits: 0 }, step: "hits = (n)d10cs>=8" }\n';

  test("opens with its odds", async () => {
    // Binomial(5, 0.3): 1 − 0.7⁵ = 0.832, then 0.472 and 0.163.
    const { answer, odds } = await run(POOL);
    expect(answer).toBe("At least 1: 83%. At least 2: 47%. At least 3: 16%. Hits average 1.5.");
    expect(odds?.[0].values.map(({ value }) => value)).toEqual([0, 1, 2, 3, 4, 5]);
  });

  test("unless it asks otherwise", async () => {
    expect(await run(`${POOL}ask: hits`)).toMatchObject({
      answer: expect.stringMatching(/^Hits average/),
      odds: undefined,
    });
  });

  test("gives each variant's, where one cannot reach the value too", async () => {
    expect(await answer(`${POOL}variants: { five: {}, one: { rules.n: 1 } }`)).toMatch(
      /^At least 1: 83% for "five" and 30% for "one"\. At least 2: 47% and 0%\./,
    );
  });

  test("says who ends higher", async () => {
    // One die each: 0.3 × 0.7 either way.
    expect(await answer(`${POOL}rules: { n: 1 }\nvariants: { a: {}, b: {} }\nask: { ahead: hits }`)).toMatch(
      /^In hits, a character of "b" ends higher than one of "a" in 21% of pairs, level in 58%, and lower in 21%\./,
    );
  });
});

describe("a follow-up on the step die", () => {
  const asked = (text: string) =>
    answer(`system: step-die\n${text}${text.includes("method") ? "" : "\nmethod: exact"}`);

  test.each([
    [
      "ask: { timeBy: die }",
      /^A campaign spends on average 20 days at die 20, 12 at die 12, 10 at die 10, 8 at die 8, 6 at die 6 and 8 at die 4\./,
    ],
    [
      "variants: { gifted: { setup.modifier: 3 }, novice: {} }\nask: { ahead: days }",
      /^A character of "novice" finishes before one of "gifted" in 3\.8% of pairs, level in 0\.4\d?%, and later in 96%\./,
    ],
    [
      "metrics: { left: { is: days - 30, given: days > 30 } }\nask: left",
      /^Left averages 36\.5.* "left" counts only the 94% of campaigns that meet its condition\.$/,
    ],
    [
      // One success on the d4 comes later than day 2 in 9 of 16 campaigns, and on the d2 in 1 of 4.
      "rules: { successes: 1 }\nvariants: { d4: { rules.ladder: [4] }, d2: { rules.ladder: [2] } }\nmetrics: { left: { is: days - 2, given: days > 2 } }",
      /"left" counts only the campaigns that meet its condition: from 25% for "d2" to 56% for "d4"\.$/,
    ],
    [
      "rules: { successes: 1, ladder: [4] }\nmetrics: { quick: { chance: days <= 2 } }\nask: { odds: quick }",
      /^The chance of "quick" is 44%\.$/,
    ],
    [
      "metrics: { soon: { is: days, given: days < 3 } }\nask: soon",
      /^"soon" has no figures, as no campaign can meet its condition\./,
    ],
    [
      "metrics: { soon: { is: days, given: days < 8 } }\nask: soon\nmethod: roll\ntrials: 100",
      /^"soon" has no figures, as no trial met its condition\./,
    ],
    [
      "metrics: { soon: { is: days, given: days < 3 } }\nask: soon\nvariants: { novice: {}, gifted: { setup.modifier: 5 } }",
      /^For "gifted", soon is 2\b.* "soon" has no figures for "novice", as no campaign/,
    ],
    [
      "variants: { a: {}, b: { system: { unit: days, state: { x: 0 }, step: x += 1, done: x > 2 } } }\nask: { timeBy: die }",
      /The time could not be split as asked for "b"\./,
    ],
  ])("%j", async (text, words) => {
    expect(await asked(text)).toMatch(words);
  });
});

describe("a rule of thumb", () => {
  const bet = (wins: string, die = "d20") =>
    answer(`
method: exact
system:
  steps: 1
  metrics: { gold: {} }
  step: |
    roll = ${die}
    if choose("bet", false, true): gold += 1 if ${wins} else -1
play: { maximize: gold }
ask: gold`);

  test.each([
    ["roll >= 4 and roll <= 7", "d10", "when roll is 4 to 7;"],
    ["roll >= 6 and roll <= 15", "d20", "when roll is more than 5 but at most 15;"],
    ["roll >= 7", "d10", "when roll is at least 7;"],
    ["roll != 3", "d6", "when roll is anything but 3;"],
  ])("merges the tests for %s", async (wins, die, words) => {
    expect(await bet(wins, die)).toContain(`Say yes to "bet" ${words} otherwise say no to "bet".`);
  });

  test("is the habit where that is as good", async () => {
    expect(await bet("roll > 20")).toMatch(/^The habit is as good as best play: always say no to "bet"\./);
  });
});

test("a roll under best play leads with what is aimed at", async () => {
  // The better of a d4 and a d6 is 6 only if the d6 is.
  const text = await answer(`
method: exact
system:
  steps: 1
  state: { a: d4, b: d6, best: 0 }
  step: best = a if choose("first", true, false) else b
play: { maximize: best }`);
  expect(text).toMatch(/best is at least 2 is 96%\..* At least 6: 17%\./);
});

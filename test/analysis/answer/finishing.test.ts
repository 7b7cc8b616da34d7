import { describe, expect, test } from "vitest";
import { textOf } from "../../../src/report/article.ts";
import { resultArticle } from "../../../src/report/result-article.ts";
import { shareAmong } from "../../../src/stats/figure.ts";
import { spoken } from "../../../src/stats/spoken.ts";
import { fromText, resultOf } from "../../support/scenarios.ts";

const run = (text: string) => resultOf(fromText(text));
const findings = async (text: string) => (await run(`method: exact\n${text}`)).findings.map(({ text }) => text);

describe("a chance of finishing", () => {
  test("is the exact one beside a sample, in the answer and the table", async () => {
    // The purse pays for seven days, and each must succeed: 1 in 20 × 12 × 10 × 8 × 6 × 4 × 4 = 1,843,200.
    const result = await run("system: step-die\nsetup: { purse: 14 }\ntrials: 1000");
    const [table] = resultArticle(result, "brief").tables;
    expect(result.cases[0]).toMatchObject({
      unfinished: 1,
      exactShares: { unfinished: expect.closeTo(1 - 1 / 1_843_200, 11), capped: 0 },
    });
    expect(result.answer).toMatch(/^The chance of finishing is 1 in 1\.8 million\./);
    expect(table.rows[0].slice(0, 2).map(textOf)).toEqual(["Chance of finishing", "1 in 1.84 million"]);
    expect(table.note).toMatch(/^>99\.99% do not finish\./);
  });

  test.each([
    [250, 300, /^Only if you accept the risk/],
    [400, 100, /^Only if a day is worth/],
  ])("with a purse of %d, gives an exact run's verdict from %d trials", async (purse, trials, verdict) => {
    const file = `system: step-die\nsetup: { purse: ${purse} }\nask: { worth: t }\nvariants: { a: {}, t: { setup.teacher.fee: 3 } }\n`;
    const [sampled, exact] = await Promise.all(
      [`trials: ${trials}`, "method: exact"].map(async (how) => (await run(file + how)).answer.split(". ")[0]),
    );
    expect(exact).toMatch(verdict);
    expect(sampled).toBe(exact);
  });

  // With no hits in n trials, Wilson's interval ends at 3.84 / (n + 3.84).
  test.each([
    [0, 100, "<4%"],
    [1, 100, ">96%"],
    [1, 1000, ">99.6%"],
    [0, 1_000_000, "<0.01%"],
    [0, null, "0%"],
    [1, null, "100%"],
  ])("of %d in %s trials is said as %s", (share, trials, words) => {
    expect(spoken(shareAmong(share, trials), { odds: true })).toBe(words);
  });
});

describe("a goal that some choices miss", () => {
  const quitting = (options: string) => `system:
  unit: days
  state: { x: 0, quit: false }
  step: |
    if choose("quit", ${options}): quit = true
    else: x += 1
  done: x >= 3
  stuck: quit
`;

  test("is not out of reach because best play gives it up", async () => {
    expect(await findings(`${quitting("false, true")}play: { minimize: days }`)).toEqual([
      expect.stringMatching(/^Best play wins by not finishing: 100% .* against 0% by habit/),
    ]);
  });

  test("is out of the habit's reach alone", async () => {
    expect(await findings(quitting("true, false"))).toEqual([
      "The goal can never be reached with these choices: no fall of the dice gets there.",
    ]);
  });

  test("makes no false choice of the option that would finish, where the habit goes broke too", async () => {
    const poor = "system: step-die\nsetup: { teacher: { fee: 5 }, purse: 250 }\n";
    expect(await findings(`${poor}play: { minimize: days }`)).toEqual([
      expect.stringMatching(/^Best play may owe its figure to failing: 28% .* \+ 500 \* unfinished\.$/),
    ]);
    expect((await findings(`${poor}play: { minimize: days + 500 * unfinished }`)).join()).not.toContain("failing");
  });
});

test("nothing that is spent has a ratio against a case that gets stuck", async () => {
  const { comparisons } = await run(
    "system: step-die\nmethod: exact\nvariants: { rich: {}, poor: { setup.purse: 100 } }",
  );
  expect(comparisons.filter(({ ratio }) => ratio !== null).map(({ metric }) => metric)).toEqual(["learned"]);
});

import { describe, expect, test } from "vitest";
import { movesInWords } from "../../../src/report/changes.ts";
import { resultCharts } from "../../../src/report/charts/result-charts.ts";
import { resultArticle } from "../../../src/report/result-article.ts";
import { variants, voyages } from "../../support/by-hand.ts";
import { LANTERN, RISKY } from "../../support/failing-rules.ts";
import { fromText, resultOf } from "../../support/scenarios.ts";
import { rowsOf } from "../../support/tables.ts";

const run = (text: string) => resultOf(fromText(text));
const PRAISE = /fast|saves|Yes|finishes in|pays for itself|time falls|cost falls|days less/;

describe.each(["exact", "simulate"])("by %s", (method) => {
  const risky = (text: string) => run(`${RISKY}\nmethod: ${method}\ntrials: 200000\n${text}`);

  test.each([
    ["a: {}, b: { rules.risk: 40 }", /^No: the chance of finishing is 96% .* average 100 days in each case/],
    ["a: {}, b: { rules.risk: 5 }", /^No: the chance of finishing is 99\.5%/],
    [
      "a: {}, b: { rules: { risk: 40, pace: 2 } }",
      /^Only if you accept the risk: .* 50 days for "b" and 100 days for "a"/,
    ],
    ["a: {}, b: { rules: { risk: 5, pace: 2 } }", /^Yes.* finishes in 50 days instead of 100.* do not finish/],
    ["a: { rules.risk: 100 }, b: {}", /^Yes: the chance of finishing is 100% for "b" against 90%/],
    // 200 gp against 0.9 × 100 + 0.1 × 1.
    ["a: { rules.risk: 100 }, b: { rules.fee: 2 }", /^Only if that is worth 110 gp to you/],
    ["a: { rules.risk: 100 }, b: { rules: { risk: 100, pace: 2 } }", /^Yes: .* 90% for both/],
    // As many die, but sooner.
    ["a: { rules: { risk: 100, day: 90 } }, b: { rules.risk: 100 }", /^(No|Not clearly): .* 100 days in each case/],
  ])("the verdict on { %s }", async (both, words) => {
    expect((await risky(`ask: { worth: b }\nvariants: { ${both} }`)).answer).toMatch(words);
  });

  test.each([
    "variants: { a: {}, b: { rules.risk: 40 } }",
    "ask: { rank: days }\nvariants: { a: {}, b: { rules.risk: 40 }, c: { rules.risk: 900 } }",
    "ask: { rank: gold }\nvariants: { a: {}, b: { rules.risk: 40 } }",
    "ask: days\nsweep: { rules.risk: [0, 20, 40] }",
    "ask: gold\nsweep: { rules.risk: [0, 40], rules.day: [1, 50] }",
    "ask: { metric: days, stat: p25 }\nvariants: { a: {}, b: { rules.risk: 400 } }",
    "metrics: { all: { of: days, party: 3, take: sum } }\nvariants: { a: {}, b: { rules.risk: 40 } }",
    "ask: days\nrules: { risk: 40 }",
  ])("the odds lead, and deaths earn no praise, in %j", async (text) => {
    const { answer, findings } = await risky(text);
    expect(answer).toMatch(/^(With [^,]*, t|T)he chance of finishing/);
    expect([answer, ...findings.map(({ text }) => text)].join(" ")).not.toMatch(/lowers|beaten/);
    expect(answer).not.toMatch(PRAISE);
  });
});

test("the fields count campaigns as they stood, and those who finish have their own", async () => {
  // Faces 1 to 50 arrive, in 25.5 days. The other half sink on day 1: 13.25 days in all.
  const { cases, worth } = await voyages(
    variants({ a: { die: 100, wage: 1 }, b: { die: 100, wage: 1, wrecks: 50, fee: 60 } }),
  );
  expect(cases[1].metrics.days).toMatchObject({ mean: 13.25, finishers: { mean: 25.5, p50: 25, max: 50 } });
  expect(cases[0].metrics.days.finishers).toBeUndefined();
  expect(worth[0]).toMatchObject({ timeSaved: 37.25, timeInDoubt: true, price: undefined });
});

test("a few deaths beat nobody", async () => {
  const { worth } = await run(`${RISKY}\nmethod: exact\nvariants: { a: { rules.risk: 1 }, b: {} }`);
  expect(worth[0]).toMatchObject({ timeInDoubt: true, costInDoubt: true, beatenBy: undefined });
});

test("a mean that a cap holds down is not ranked ahead, however few it stops", async () => {
  // Alone, the d1000 averages 500.5 days. Capped at 995 it stops 0.5%.
  const result = await voyages({
    ask: { rank: "days" },
    ...variants({ a: { die: 1000 }, b: { die: 1000, cap: 995 } }),
  });
  expect(result.answer).toMatch(/^The chance of finishing is highest for "a".* 501 days for "a" and 498 days for "b"/);
});

test("a price is still compared where the cap stops both alike", async () => {
  const alike = { die: 100, cap: 98, wage: 1 };
  const { answer } = await voyages({ ask: "gold", ...variants({ a: alike, b: { ...alike, fee: 10 } }) });
  expect(answer).toMatch(/^The cost is .*: 10 gp more/);
});

test("a change that adds deaths is not told as a fall in time", async () => {
  const [safe, deadly] = [
    await run(`${RISKY}\nmethod: exact`),
    await run(`${RISKY}\nmethod: exact\nrules: { risk: 40 }`),
  ];
  expect(movesInWords(safe, deadly)).toEqual([
    "The chance of finishing falls by 4 points, from 100% to 96%.",
    'The chance of "dead" rises by 4 points, from 0% to 4%.',
  ]);
  expect(movesInWords(deadly, safe)).toEqual([
    "The chance of finishing rises by 4 points, from 96% to 100%.",
    'The chance of "dead" falls by 4 points, from 4% to 0%.',
  ]);
});

describe("where longer is better", () => {
  const lights = (lantern: string, more = "") =>
    run(`${LANTERN}\nmethod: exact\n${more}\nvariants: { torch: {}, lantern: { setup: ${lantern} } }`);

  test("the longer light gains, and beats the other", async () => {
    const result = await lights("{ die: 12 }");
    expect(rowsOf(resultArticle(result).tables[1])).toEqual([
      { Variant: "lantern", "Turns gained": "8", "Extra gp": "0" },
    ]);
    expect(JSON.stringify(resultCharts(result))).toContain("further right is better");
    expect((await lights("{ die: 2 }")).worth[0].beatenBy).toBe("torch");
  });

  test("to outlast the cap is no failure", async () => {
    // 12 × (1 − (11/12)^20) = 9.9.
    expect((await lights("{ die: 12, cap: 20 }")).answer).toMatch(/^The time it lasts is at least 9\.9 turns/);
  });

  test("a light that the cap holds down is not ranked behind", async () => {
    const { answer } = await lights("{ die: 12, cap: 3 }", "ask: { worth: lantern }");
    expect(answer).toMatch(/^The time it lasts is 4 turns for "torch" and at least 2\.8 .* too soon to show/);
  });
});

import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import type { Checked } from "../../src/analysis/check/check.ts";
import { annotations, junitXml } from "../../src/report/check-ci.ts";
import { checkText } from "../../src/report/check-text.ts";
import { MARKUPS } from "../../src/report/formats.ts";
import { variants } from "../support/by-hand.ts";
import { checked, checkedChange } from "../support/questions.ts";

const asFiles = async (found: Promise<Checked>) => [{ ...(await found), file: "s.yaml", title: "Voyage" }];
const text = async (found: Promise<Checked>) => checkText(await asFiles(found), MARKUPS.table).replace(/\s+/g, " ");

// A d3, a d9 and a d19 average 2, 5 and 10 days.
const sweep = { "setup.die": [3, 9, 19] };
const days = (demand: object) => checked({ sweep, expect: [{ metric: "days", ...demand }] });

test.each([
  [
    { atMost: 12 },
    /pass: For die 19, the mean time is 10 days, and should be at most 12 days\. It holds in all 3 cases/,
  ],
  [{ atLeast: 1 }, /pass: For die 3, the mean time is 2 days, and should be at least 1 day\. It holds in all 3 cases/],
  [{ between: [3, 4] }, /FAIL: For die 19, .* 10 days, but should be between 3 days and 4 days\. It misses in all 3/],
  [
    { name: "Brisk", stat: "p50", atMost: 9 },
    /FAIL: Brisk\. For die 19, the median time is 10 days, .* 1 of the 3 cases\. See /,
  ],
  // 18 of a d19's faces are the first to make 90%.
  [{ stat: "p90", atMost: 9 }, /For die 19, the 90th percentile of the time is 18 days/],
  [
    { along: "setup.die", trend: "never-rises" },
    /FAIL: The mean time rises by 5 days from die 9 to 19, but should never rise with die/,
  ],
  // Of a d19, 3 faces arrive by day 3.
  [
    { metric: "finished", t: 3, atLeast: "50%" },
    /FAIL: For die 19, the chance of finishing by day 3 is 16%, but should be at least 50%/,
  ],
])("%j is told with its worst case", async (demand, words) => {
  expect(await text(days(demand))).toMatch(words);
});

// The exact mean of a d4 is 2.5, so no number of trials can settle the last.
const mixed = () =>
  checked({
    method: "roll",
    trials: 200,
    expect: [
      { name: "Loose", metric: "days", atMost: 9 },
      { name: "Looser", metric: "days", atMost: 10 },
      { name: "Tight, 100%: no", metric: "days", atMost: 1.5 },
      { name: "On the edge", metric: "days", atMost: 2.5 },
    ],
  });

test("verdicts are counted by kind, and a sampled one gives its interval and its trials", async () => {
  const all = await text(mixed());
  expect(all).toMatch(/^s\.yaml: FAIL .* 2 passed, 1 failed, 1 inconclusive\. To settle/);
  expect(all).toMatch(/INCONCLUSIVE: On the edge\. .*\(2\.4\d* days to 2\.5\d* days, after 12,800 trials\)/);
  expect(await text(days({ atMost: 12 }))).toMatch(/ 1 passed, 0 failed, 0 inconclusive\. $/);
});

test("CI hears of a failure as a failure, and of an open question as something else", async () => {
  const files = await asFiles(mixed());
  const xml = junitXml(files);
  expect(xml).toMatch(/<testsuites [^>]*tests="4" failures="1" errors="1"/);
  expect(xml).toMatch(/name="[^"]*Tight[^>]*><failure .*name="[^"]*On the edge[^>]*><error /);
  expect(annotations(files).trim().split("\n")).toEqual([
    expect.stringMatching(
      /^::error .*title=Tight%2C 100%25%3A no::The mean time is 2\..* but should be at most 1\.5 days/,
    ),
    expect.stringMatching(/^::warning .*title=On the edge::/),
  ]);
});

test("JUnit is well formed whatever a target is called, and gives each name back", async () => {
  const [file] = await asFiles(mixed());
  const names = ["", "true", `<a href="b">&amp; 'c' ]]>`, "__proto__"];
  const expectations = names.map((name, index) => ({ ...file.expectations[index], name }));
  const [parser, read] = [new SaxesParser(), [] as string[]];
  parser.on("opentag", ({ name, attributes }) => name === "testcase" && read.push(attributes.name));
  parser.write(junitXml([{ ...file, expectations }])).close();
  expect(read).toEqual(names);
});

test.each([
  // A d39 averages 20 days.
  [59, /FAIL: baseline: die changed; mean days 20 → 30; .*39 → 59.*\+50% . BEYOND 10%.*--update/],
  [37, /pass: baseline: die changed; mean days 20 → 19; .*39 → 37.*-5% . within 10%/],
  [39, /pass: baseline: nothing moved 1 passed/],
])("a move from a d39 to a d%i is told old before new", async (die, words) => {
  expect(await text(checkedChange({ setup: { die: 39 } }, { setup: { die } }))).toMatch(words);
});

test("the move that fails is told before one that passes", async () => {
  const ships = (a: number, b: number) => variants({ a: { die: a }, b: { die: b } });
  expect(await text(checkedChange(ships(39, 9), ships(41, 19)))).toMatch(/baseline: die changed; mean days 5 → 10;/);
});

test("what was added is told from what was removed", async () => {
  const slowest = { metrics: { slowest: { of: "days", party: 2, take: "max" } } };
  expect(await text(checkedChange({}, slowest))).toMatch(/slowest new metric/);
  expect(await text(checkedChange(slowest, {}))).toMatch(/slowest metric removed/);
  expect(await text(checkedChange(variants({ a: {} }), variants({ b: {} })))).toMatch(/added: b; case removed: a/);
});

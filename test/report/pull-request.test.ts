import { expect, test } from "vitest";
import type { Checked } from "../../src/analysis/check/check.ts";
import { type CheckedFile, checkText } from "../../src/report/check-text.ts";
import { evidenceOf } from "../../src/report/evidence.ts";
import { MARKUPS } from "../../src/report/formats.ts";
import { variants } from "../support/by-hand.ts";
import { checked, checkedChange } from "../support/questions.ts";

const markdown = async (found: Promise<Checked>, more: Partial<CheckedFile> = {}) =>
  checkText([{ ...(await found), file: "s.yaml", title: "Voyage", ...more }], MARKUPS.markdown);
const leadOf = (text: string) => text.slice(0, text.indexOf("<details>"));

// A d3, a d9 and a d19 average 2, 5 and 10 days, and each gains 2.
const sweep = { "setup.die": [3, 9, 19] };
const delayed = () => checkedChange({ sweep }, { sweep, setup: { delay: 2 } });

test("the lead says what changed and who feels it most and least, and the tables are folded away", async () => {
  const text = await markdown(delayed());
  expect(leadOf(text)).toContain(
    "Changing delay from 0 to 2 slows die 3 most, by 100% (2 → 4 days), and die 19 least, by 20% (10 → 12 days).",
  );
  expect(leadOf(text)).toMatch(/Balance: FAIL.*--update/s);
  expect(leadOf(text)).not.toContain("|");
  expect(text).toMatch(/<details>.*\| die 9 \| mean days \| 5 → 7 \|.*<\/details>/s);
});

test("a die that joins a list is told as one", async () => {
  const ladder = (dice: number[]) => ({
    system: "step-die",
    rules: { ladder: dice },
    sweep: { "setup.modifier": [0, 4] },
  });
  const text = await markdown(checkedChange(ladder([20, 12, 10, 8, 6, 4]), ladder([20, 16, 12, 10, 8, 6, 4])));
  expect(leadOf(text)).toContain("Adding a d16 to the ladder slows");
});

test("winners are told beside losers, and cases that stay are counted", async () => {
  const ships = (a: number, b: number) => variants({ a: { die: a }, b: { die: b }, c: {} });
  expect(leadOf(await markdown(checkedChange(ships(3, 19), ships(7, 9))))).toMatch(
    /slows "a" by 100% \(2 → 4 days\), but speeds up "b" by 50% \(10 → 5 days\)\. In 1 other case/,
  );
});

test("against another version a change is no failure, but a missed target still is", async () => {
  const text = await markdown(delayed(), { against: "main" });
  expect(text).toMatch(/^## Balance: changed.*0 failed.*1 scenario changed from main/s);
  expect(text).not.toMatch(/FAIL|BEYOND|--update/);
  const missed = checkedChange({}, { setup: { delay: 2 }, expect: [{ metric: "days", atMost: 3 }] });
  expect(leadOf(await markdown(missed, { against: "main" }))).toMatch(
    /Balance: FAIL.*FAIL: The mean time is 4.5 days, but should be at most 3 days/s,
  );
});

test("a new scenario is told as new", async () => {
  const text = await markdown(checked({ expect: [{ metric: "days", atMost: 3 }] }), { against: "main", isNew: true });
  expect(leadOf(text)).toContain("s.yaml: This scenario is new.");
});

test("a snippet's fence cannot be closed from inside, nor a fold by a file's name", async () => {
  expect(MARKUPS.markdown.code("a: 1\n")).toBe("```yaml\na: 1\n```");
  expect(MARKUPS.markdown.code("a: |\n  ```\n")).toMatch(/^````yaml\n.*\n````$/s);
  expect(await markdown(delayed(), { file: "</summary>.yaml" })).toContain(
    "<summary>&lt;/summary&gt;.yaml: FAIL</summary>",
  );
});

// A d27 at 3 gp a day: 14 days and 42 gp, and 23 of 27 are home by day 23.
test.each([
  [{ metric: "finished", t: 23, atLeast: "80%" }, "is 85%, and should be at least 80%"],
  [{ metric: "finished", t: 23, atMost: "85%" }, "is 85.2%, but should be at most 85%"],
  [{ metric: "gold", atMost: 50 }, "42 gp"],
  [{ metric: "days", stat: "p5", atMost: 5 }, "2 days"],
  [
    { metric: "days", variant: "b", minus: "a", atMost: 5 },
    'is 1 day more than for "a", and should be at most 5 days more',
  ],
  [
    { metric: "days", variant: "b", ratioTo: "a", atMost: 2 },
    'is 1.07 times that for "a", and should be at most 2 times',
  ],
  [{ metric: "days", ratioTo: "b", atMost: 0.9 }, 'is 93% of that for "b", but should be at most 90%'],
  [{ metric: "days", minus: "b", atMost: -2 }, 'is 1 day less than for "b", but should be at least 2 days less'],
  [{ metric: "days", minus: "b", atLeast: -2 }, "and should be at most 2 days less"],
  [
    { metric: "finished", t: 23, variant: "b", minus: "a", atMost: 0 },
    'is 3.7 points less than for "a", and should be no more',
  ],
])("the evidence for %j is %s", async (target, words) => {
  const ships = variants({ a: { die: 27, wage: 3 }, b: { die: 27, delay: 1 } });
  const { expectations } = await checked({ ...ships, expect: [{ variant: "a", ...target }] });
  expect(evidenceOf(expectations[0])).toContain(words);
});

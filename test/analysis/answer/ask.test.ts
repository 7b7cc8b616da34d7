import { expect, test } from "vitest";
import { tell } from "../../../src/analysis/explain/explain.ts";
import { buildScenario, loadScenario, run } from "../../../src/index.ts";
import { withRunner } from "../../../src/runner/pool.ts";
import type { Scenario } from "../../../src/scenario/scenario.ts";
import { tosses, voyages } from "../../support/by-hand.ts";

test.each([
  ["gold", "The cost averages 101 gp. Nine in ten are between 10 and 190 gp."],
  [{ metric: "Days", stat: "median" }, "The median time is 50 days."],
  [
    [
      { metric: "days", stat: "p95" },
      { metric: "finished", t: 30 },
    ],
    "The 95th percentile of the time is 95 days. The chance of finishing by day 30 is 30%.",
  ],
])("ask %j is answered", async (ask, words) => {
  expect((await voyages({ setup: { die: 100, wage: 2 }, ask })).answer).toBe(words);
});

test("a point on a curve is answered where a large sweep keeps no curves", async () => {
  const result = await tosses({ ask: { metric: "score", t: 2 }, sweep: { "setup.start": "0..100" } });
  expect(result.cases[0].curves).toBeUndefined();
  expect(result.answer).toBe("With start going from 0 to 100, score at week 2 rises from 1 to 101.");
});

test.each([
  [{ ask: "dayz" }, /Did you mean "days"/],
  [{ ask: { worth: "teacher" } }, /needs two `variants`/],
  [{ ask: { worth: "tacher" }, variants: { solo: {}, teacher: {} } }, /Did you mean "teacher"/],
  [{ ask: { stat: "p95" } }, /need a `metric`/],
  [{ ask: [] }, /give a metric/],
  [{ system: "experience-roll", ask: { metric: "Skill.rating", t: 21 } }, /ends at step 20/],
])("%j is refused", (keys, message) => {
  expect(() => buildScenario({ system: "step-die", ...keys })).toThrow(message);
});

const exact = (keys: object) => run(buildScenario({ method: "exact", ...keys }), { workers: 1 });
const student = { value: 8, skill: 43, teacher: { skill: 63 } };

test("unasked, a goal that is always reached is told in time and money", async () => {
  const { answer } = await exact({
    system: "characteristic",
    setup: { ...student, teacher: { skill: 100, teaching: 50 }, maxAttempts: 60 },
  });
  expect(answer).toMatch(/^It takes [\d.]+ weeks and \d+ silver on average/);
});

test("odds are not said to be cut short, but an outgrown teacher is told", async () => {
  const attempts = (maxAttempts: number) => exact({ system: "characteristic", setup: { ...student, maxAttempts } });
  expect(JSON.stringify(await attempts(1))).not.toMatch(/cut short|outgrown in/);
  expect((await attempts(3)).findings.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^The teacher is outgrown in/),
  ]);
});

test("readings are ranked by their effect, with no advice", async () => {
  // Alone the ladder takes 56 days, and each success on the d4 takes 4.
  const variants = {
    written: {},
    three: { "rules.successes": 3 },
    six: { "rules.successes": 6 },
    idle: { "rules.teacherBonus": 2 },
  };
  const { answer, findings } = await exact({ system: "step-die", variants });
  expect(answer).toBe(
    '"six" matters most: it moves the time from 64 days ("written") to 80. Next comes "three" (68). "idle" makes no difference to the time.',
  );
  expect(findings.map(({ kind }) => kind)).not.toContain("beaten");
});

test.each([
  // A teacher halves the 56 days above the d4, at 2 gp for each of the 28 that are left. At +4 only the d6 is above it.
  [
    "teacher-or-alone",
    /^Yes, at up to 2 gp a day: .* 36 days instead of 64, for the same 128 gp\..* same 28 days, and 56 gp as well.* 3 days at \+4, and nothing at \+5\.$/,
  ],
  [
    "step-die-or-downtime",
    /slower at .*\+0 \(64 days against 50\), about level at \+1, and twice as fast at \+4.* "250 days" is slowest throughout/,
  ],
  ["torches", /^It lasts 30 uses on average\..* unluckiest 5% only 14 or fewer/],
])("%s answers its title", async (name, words) => {
  expect((await run(loadScenario(`scenarios/${name}.yaml`), { method: "exact", workers: 1 })).answer).toMatch(words);
});

test("variants that count time in different units are each told in their own", async () => {
  const sure = { system: "experience-roll", setup: { target: 6 }, rules: { needs: "nothing", gain: 2 } };
  const { answer } = await exact({ variants: { sure, ladder: { system: "step-die" } } });
  expect(answer).toBe('For "sure", it always takes 3 rolls. By another measure, the time is 64 days for "ladder".');
});

test("a torch's unlucky campaign is a short one", async () => {
  const [one] = (loadScenario("scenarios/torches.yaml") as Scenario).cases;
  const story = await withRunner({ workers: 1 }, ({ evaluate }) => tell(one, "seed", 95, evaluate));
  expect(story.about).toMatch(/^95% of campaigns last 14 uses or more/);
});

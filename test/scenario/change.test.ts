import { describe, expect, test } from "vitest";
import * as z from "zod";
import { settingsOf } from "../../src/analysis/flat-settings.ts";
import { entryIn } from "../../src/cli/options.ts";
import { defineSystem } from "../../src/engine/model/system.ts";
import { played, refusalOf, solved } from "../support/rule-text.ts";
import { caseOf, fromText, resultOf } from "../support/scenarios.ts";

const block = (name: string, text: string) => `  ${name}: |\n${text.replace(/^/gm, "    ")}\n`;
/** The first clause's statements start at line 4, column 5. */
const changed = (system: string, clauses: Record<string, string>, rest = "") =>
  `system: ${system}\nchange:\n${Object.entries(clauses)
    .map(([name, text]) => block(name, text))
    .join("")}${rest}`;
const meanOf = async (file: string, metric: string) => (await solved(file)).metrics[metric].mean;

const SETBACK = "roll = (rolls)d(die)kh1\nsuccess = roll > die - faces\nif roll == 1 and rung > 1: rung -= 1";
const CEDRIC = "setup: { value: 8, skill: 43, maxAttempts: 6 }";
const sword = (skill: string, seasons = 1) => `setup: { seasons: ${seasons}, skills: { Sword: { ${skill} } } }`;

describe("step-die", () => {
  test("a 1 that sets you back is a walk on the ladder", async () => {
    // From a rung with n sides the next is reached in n days plus the time to climb back from the one before:
    // 20, 32, 42, 50 and 56 days, and then 4 + 56 for each of the two successes.
    const file = changed("step-die", { check: SETBACK }, "setup.maxDays: 100000");
    expect(await meanOf(file, "days")).toBeCloseTo(20 + 32 + 42 + 50 + 56 + 2 * 60, 6);
  });

  test("what a clause sets acts on the state as it leaves it", async () => {
    // Each day the clause moves one rung and the success another: rungs 1, 3, 5, then a mark on each day.
    const file = changed("step-die", { check: "success = true\nrung = min(6, rung + 1)" });
    expect(await meanOf(file, "days")).toBe(4);
  });

  test("marks from the day's end teach on that day, and its counts are added", async () => {
    const { metrics } = await solved(changed("step-die", { after: "marks += 5\ngold += 1d6\nhours -= 1" }));
    expect([metrics.days.mean, metrics.gold.mean, metrics.hours.mean]).toEqual([1, 5.5, 3]);
  });

  test("gold that a clause counts comes out of the purse", async () => {
    const file = (purse: number) =>
      changed("step-die", { check: "success = true\ngold += 3" }, `setup: { purse: ${purse} }`);
    // Seven days at 2 + 3 gp. With 34 gp the last day's own 2 gp are paid, but not the clause's 3.
    expect(await solved(file(35))).toMatchObject({ unfinished: 0, metrics: { gold: { mean: 35 } } });
    expect(await solved(file(34))).toMatchObject({ unfinished: 1, capped: 0, metrics: { gold: { mean: 32 } } });
  });

  test("own state lasts from day to day, and is a metric", async () => {
    const file = changed(
      "step-die",
      { check: "idle += 1\nsuccess = idle == patience\nif success: idle = 0\nbegun = true" },
      "  state: { idle: 0, patience: $wait + level, begun: no }\nvars: { wait: 2 }",
    );
    const { metrics, about } = await solved(file);
    expect([metrics.days.mean, metrics.patience.mean, metrics.begun.mean]).toEqual([21, 3, 1]);
    expect(about.odds).toContain("begun");
  });

  test("the diary tells a silent clause by its changes", () => {
    const { diary } = played(changed("step-die", { check: `${SETBACK}\nif roll == 1: gold += 5` }), [20, 1]);
    expect(diary).toEqual([
      "Day 1: d20 shows 20, down to the d12",
      "Day 2: d12 shows 1, rung 2 → 1, gold +5",
      ...diary.slice(2),
    ]);
  });
});

describe("characteristic", () => {
  test("a 99 or 00 that costs a point", async () => {
    const ways = (attempt: number, value: number, skill: number): number => {
      if (attempt === 6) return value;
      let beats = 0;
      for (let n = 0; n < 216; n++) if ((n % 6) + (Math.floor(n / 6) % 6) + Math.floor(n / 36) + 3 > value) beats++;
      const gain = ((skill - 20) / 100) * (beats / 216);
      const onward = (now: number) => ways(attempt + 1, now, skill + 1);
      return gain * (value + 1) + 0.02 * onward(value - 1) + (0.98 - gain) * onward(value);
    };
    const test = "roll = d100\nsuccess = roll <= chance\nif roll >= 99: value -= 1";
    expect(await meanOf(changed("characteristic", { test }, CEDRIC), "value")).toBeCloseTo(ways(0, 8, 43), 10);
    expect(ways(0, 8, 43)).toBeCloseTo(8.641, 3);
  });

  test("a teacher is of use again once the skill has fallen", async () => {
    const setup = "setup: { value: 8, skill: 60, maxAttempts: 6, teacher: { skill: 80 } }";
    const file = changed("characteristic", { test: "success = false", failure: "skill += 1 if taught else -1" }, setup);
    expect(await meanOf(file, "taught")).toBe(3);
  });

  test("the attempt's end follows a gain and a failure alike, and pays from the purse", async () => {
    const clauses = {
      test: "success = true",
      increase: "total = 9 if skill > 43 else 0",
      after: "silver += 7 + raised",
    };
    const file = (purse: number) => changed("characteristic", clauses, `${CEDRIC}\nsetup.purse: ${purse}`);
    expect(await solved(file(15))).toMatchObject({ unfinished: 0, metrics: { silver: { mean: 15 } } });
    expect(await solved(file(14))).toMatchObject({ unfinished: 1, metrics: { silver: { mean: 7 } } });
  });
});

describe("kung-fu", () => {
  test("a loss leaves the peak, and a rating that passes the peak raises it", async () => {
    const ends = async (clauses: Record<string, string>, rules = "") => {
      const { metrics } = await solved(changed("kung-fu", clauses, `${sword("rating: 88")}\n${rules}`));
      return [metrics["Sword.rating"].mean, metrics["Sword.peak"].mean];
    };
    expect(await ends({ try: "gain = -3" })).toEqual([85, 88]);
    expect(await ends({ try: "gain = 0", after: "if took: rating += 5" })).toEqual([93, 93]);
    expect(await ends({ try: "gain = 7" }, "rules.potentialCap: hard")).toEqual([90, 90]);
  });

  test("each skill has its own state, which may start from its rating", async () => {
    const file = changed(
      "kung-fu",
      { atrophy: "idle += 1\nrating = first - idle * idle" },
      `  state: { idle: 0, first: rating }
setup: { seasons: 3, skills: { Sword: { rating: 50, plan: neglect, task: {} }, Ride: { rating: 30, plan: maintain } } }`,
    );
    const { metrics } = await solved(file);
    expect(["Sword.rating", "Sword.idle", "Ride.idle", "Ride.first"].map((name) => metrics[name].mean)).toEqual([
      41, 3, 0, 30,
    ]);
  });

  test("a clause with a loop and own state is solved as it is rolled", async () => {
    const clauses = { try: "gain = 0\nwhile d6 >= 5:\n  gain += 1\n  if d4 == 1: luck += 1" };
    const file = changed("kung-fu", clauses, `  state: { luck: 0 }\n${sword("rating: 50", 2)}`);
    for (const method of ["exact", "roll", "simulate"]) {
      const { metrics } = await solved(file, `method: ${method}\ntrials: 20000`);
      for (const [name, mean] of Object.entries({ "Sword.rating": 51, "Sword.luck": 0.25 }))
        expect(Math.abs(metrics[name].mean - mean)).toBeLessThan(4 * metrics[name].se + 1e-9);
    }
  });
});

test.each([
  ["kung-fu", `${sword("rating: 60, plan: neglect", 10)}\nrules.atrophyLoss: 1d3`, "Sword.rating", 55],
  ["kung-fu", `${sword("rating: 40, peak: 60, plan: refresh")}\nrules.refreshGain: d4`, "Sword.rating", 47.5],
  // At 40 the chance is 50: 3 criticals, 47 successes, 47 failures and 3 fumbles.
  ["kung-fu", `${sword("rating: 40")}\nrules.gains: { success: d6, failure: d2-1 }`, "Sword.rating", 42],
  ["characteristic", "setup: { value: 21, skill: 43, maxAttempts: 2 }\nrules.consolation: 2d4", "skill", 53],
])("%s takes dice for an amount: %s", async (system, rest, metric, mean) => {
  expect(await meanOf(`system: ${system}\n${rest}`, metric)).toBeCloseTo(mean, 10);
});

test("an amount that is a number stays one", async () => {
  const { rules } = await solved(`system: kung-fu\n${sword("")}\nrules: { atrophyLoss: "2", refreshGain: D3 }`);
  expect(rules).toMatchObject({ atrophyLoss: 2, refreshGain: "1d3", gains: { success: 2 } });
});

describe("layers", () => {
  const base = changed("step-die", { check: "success = true", after: "gold += $tip" }, "vars: { tip: 1 }");
  const goldOf = async (text: string, set = {}) => {
    const assignments = Object.entries(set).map(([path, value]) => ({
      path: path.split("."),
      value: entryIn(`${path}=${value}`, "--set").value,
    }));
    const { cases } = await resultOf(
      fromText(`extends: b.yaml\nmethod: exact\n${text}`, { "b.yaml": base }, { set: assignments }),
    );
    return cases.map(({ metrics }) => metrics.gold.mean);
  };

  test("clauses merge by name, and null restores the book's", async () => {
    const variants = "variants: { a: {}, b: { change.after: gold += 2 }, c: { change: { after: null } } }";
    expect(await goldOf(variants)).toEqual([21, 28, 14]);
  });

  test("a clause can be swept and set, and so can a variable in it", async () => {
    expect(await goldOf("sweep: { vars.tip: [0, 3] }")).toEqual([14, 35]);
    expect(await goldOf("sweep: { change.after: [gold += 2, gold -= 1] }")).toEqual([28, 7]);
    expect(await goldOf("", { "change.after": "if success: gold += 9\ngold -= 1" })).toEqual([70]);
    expect(await goldOf("", { "change.after": "null" })).toEqual([14]);
  });

  test("results and baselines hold a change only where it is given", async () => {
    const one = await solved(`${base}\nchange.state: { n: 3 }`);
    expect(one.change).toEqual({ check: "success = true", after: "gold += 1", state: { n: 3 } });
    expect(settingsOf(one).get("change.after")).toBe("gold += 1");
    expect(JSON.stringify(await solved("system: step-die"))).not.toContain('"change"');
  });
});

test("a clause that ignores an input of the original earns a note", async () => {
  const notesOf = async (check: string) => (await solved(changed("step-die", { check }))).notes.join();
  expect(await notesOf("success = d(die) > die - faces")).toContain("ignores `rolls` (2 with the teacher's reroll");
  expect(await notesOf("success = (rolls)d(die)kh1 > die - faces")).toBe("");
});

test.each([
  [
    changed("step-die", { check: "success = false\nif d(die) == 1: rung -= 1" }),
    /^s.yaml:5:21: .*leaves rung at 0, but rung must be a whole number from 1 to 6.*The state was: die 20, rung 0/,
  ],
  [changed("step-die", { check: "if d4 == 4: success = true" }), /"success" must be set/],
  [changed("step-die", { check: "success = d(dye) > 3" }), /^s.yaml:4:17: unknown name "dye". Did you mean "die"/],
  [changed("step-die", { check: "success = $long-one > dye" }, "vars: { long-one: 1 }"), /^s.yaml:4:27: unknown name/],
  [changed("step-die", { after: "gold += $tpi" }, "vars: { tip: 1 }"), /unknown variable "tpi"/],
  [changed("step-die", { after: "faces += 1" }), /can be read here, but not changed/],
  [changed("step-die", { after: "gold += costPerDya" }), /Did you mean "costPerDay"/],
  [changed("step-die", { after: "level += 1" }), /is a setting/],
  [changed("step-die", { after: "gold += teacher.fee" }), /has no value in this case/],
  [changed("step-die", { chek: "success = true" }), /unknown key "chek". Did you mean "check"/],
  [changed("step-die", {}, "  after:\n    if success: gold += 1"), /YAML split this text.*after: \|/],
  [changed("step-die", {}, "  state: { gold: 0 }"), /step-die uses the name "gold" already/],
  [changed("kung-fu", { try: "gain = 1 / 2" }, sword("")), /gain must be a whole number/],
  [changed("kung-fu", { try: "gain = -3" }, sword("rating: 2")), /^s.yaml:4:5: .*rating below 0.*rating 2/],
  [changed("kung-fu", { after: "peak -= 9" }, sword("rating: 20")), /peak at \d+, which is below the rating/],
  [changed("experience-roll", { roll: "x = 1" }), /experience-roll has no clauses/],
  [`system: kung-fu\n${sword("")}\nrules.atrophyLoss: 1d4-2`, /can fall below 0/],
  [`system: kung-fu\n${sword("")}\nrules.atrophyLoss: 20000`, /passes the limit/],
])("mistake %# is refused", async (file, words) => {
  expect(await refusalOf(file)).toMatch(words);
});

test("a module's own clause is played from its text until it is changed", async () => {
  const system = defineSystem({
    name: "climb",
    unit: "hours",
    setup: z.object({ top: z.number().default(3) }),
    clauses: {
      hour: {
        meaning: "An hour's climb",
        text: "if d4 == 4: height += 1",
        changes: { height: { type: "whole", min: 0, meaning: "Pitches climbed" } },
      },
    },
    model: ({ setup }, clauses) => ({
      start: () => ({ height: 0 }),
      step(state, dice, turn) {
        state.height = clauses.hour.play(state, dice, turn, { height: state.height }).height;
      },
      done: (state) => state.height >= setup.top,
      measure: (state) => state,
    }),
  });
  const change = { hour: "if d2 == 2 and d2 == 2: height = top\nrested = true", state: { rested: false } };
  expect((await caseOf({ system, method: "exact" })).metrics.hours.mean).toBeCloseTo(12, 8);
  const { metrics } = await caseOf({ system, method: "exact", change });
  expect(metrics.hours.mean).toBeCloseTo(4, 8);
  expect(Object.keys(metrics)).toEqual(["hours", "rested", "height"]);
});

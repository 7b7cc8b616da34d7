import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { clausesAsYaml } from "../../src/scenario/change/describe-clauses.ts";
import { BUILT_IN } from "../../src/systems/index.ts";
import { firstCaseOf, fromData } from "../support/scenarios.ts";

const whole = (min: number, max: number) => fc.integer({ min, max });
const oneOf = fc.constantFrom;
const some = <T>(fields: { [Key in keyof T]: fc.Arbitrary<T[Key]> }) => fc.record(fields, { requiredKeys: [] });
const amount = oneOf<number | string>(0, 1, 3, "1d3", "1d2-1");

const SETTINGS: Record<string, fc.Arbitrary<object>> = {
  "step-die": fc.record({
    setup: fc.record({
      level: whole(1, 20),
      modifier: whole(-1, 6),
      hours: oneOf(4, 8),
      teacher: fc.boolean(),
      maxDays: whole(1, 40),
      purse: oneOf(null, 15, 60),
      learn: oneOf(
        [{ language: "Orc" }],
        [{ language: "Orc", abandonAfter: 5, equipmentCost: 3 }, { language: "Elf" }],
      ),
    }),
    rules: some({
      ladder: oneOf([6, 4], [66, 2, 1], [3]),
      range: whole(0, 7),
      teacherOnLongDay: oneOf("reroll", "stack"),
      bonusesOnLastDie: fc.boolean(),
      afterSuccess: oneOf("stay", "restart"),
    }),
  }),
  characteristic: fc.record({
    setup: fc.record({
      characteristic: oneOf("CON", "INT", "CHA"),
      value: whole(3, 22),
      skill: whole(0, 130),
      teacher: fc.oneof(fc.constant(false), fc.record({ skill: whole(40, 140), teaching: whole(0, 90) })),
      heroPoints: whole(0, 3),
      gains: whole(1, 2),
      unlock: fc.record({ change: oneOf(-1, 1), weeks: whole(0, 3) }),
      maxAttempts: whole(1, 5),
      purse: oneOf(null, 300),
    }),
    rules: some({ consolation: amount, automatic: whole(0, 50), whenOutgrown: oneOf("solo", "stop", "continue") }),
  }),
  "kung-fu": fc.record({
    setup: fc.record({
      seasons: whole(1, 3),
      skills: fc.record({
        Sword: fc
          .record({
            rating: whole(0, 130),
            lost: whole(0, 2),
            floor: whole(0, 60),
            tries: oneOf(0.5, 1, 2),
            difficulty: whole(-60, 60),
            plan: oneOf("advance", "advance", "advance", "neglect", "refresh"),
          })
          .map(({ lost, ...skill }) => ({ ...skill, peak: skill.rating + lost })),
      }),
    }),
    rules: some({
      automatic: whole(0, 50),
      atrophyChance: whole(0, 100),
      atrophyLoss: amount,
      potentialCap: oneOf("soft", "hard"),
      failedDiscipline: oneOf("free", "wasted"),
      gains: fc.record({
        success: amount,
        critical: oneOf(4, "1d6"),
        criticalAtPotential: whole(5, 6),
        failure: amount,
      }),
    }),
  }),
};

test.each(Object.keys(SETTINGS))("the printed clauses of %s, pasted back, give the same figures", async (name) => {
  const { change } = parse(clausesAsYaml(BUILT_IN.get(name) as never));
  const property = fc.asyncProperty(SETTINGS[name], async (settings) => {
    const scenario = { system: name, method: "exact", ...settings };
    const [book, pasted] = [
      await firstCaseOf(fromData(scenario)),
      await firstCaseOf(fromData({ ...scenario, change })),
    ];
    expect(Object.keys(pasted.change ?? {})).toEqual(Object.keys(change));
    expect(pasted.notes).toEqual(book.notes);
    expect(pasted.unfinished).toBeCloseTo(book.unfinished, 10);
    for (const [metric, { mean, sd }] of Object.entries(book.metrics)) {
      expect(pasted.metrics[metric].mean).toBeCloseTo(mean, 7);
      expect(pasted.metrics[metric].sd).toBeCloseTo(sd, 6);
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 40 });
});

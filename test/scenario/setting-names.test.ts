import { describe, expect, test } from "vitest";
import * as z from "zod";
import { defineSystem } from "../../src/engine/model/system.ts";
import { caseOf } from "../support/scenarios.ts";

const IN_BOTH = "is a setting in both sections. Write setup.fee or rules.fee.";

const asText = (step: string, more: object = { setup: { fee: 2 } }) => ({
  rules: { fee: 3, bonus: 10 },
  state: { x: 0 },
  steps: 1,
  step,
  ...more,
});

const withClause = defineSystem({
  name: "fees",
  unit: "days",
  setup: z.object({ fee: z.number().default(2) }),
  rules: z.object({ fee: z.number().default(3), bonus: z.number().default(10) }),
  clauses: { day: { meaning: "A day", text: "x = 0", sets: { x: { type: "whole", meaning: "The result" } } } },
  model: (_, { day }) => ({
    steps: 1,
    start: () => ({ x: 0 }),
    step(state, dice, turn) {
      state.x = day.play(state, dice, turn, { x: 0 }).x;
    },
    measure: ({ x }) => ({ x }),
  }),
});

describe.each([
  ["a rule's text", (sum: string) => ({ system: asText(`x = ${sum}`) })],
  ["a changed clause", (sum: string) => ({ system: withClause, change: { day: `x = ${sum}` } })],
  [
    "play.choose",
    (sum: string) => ({
      system: asText('if not choose("pay", false, true): x = 33'),
      play: { choose: { pay: `${sum} != 33` } },
    }),
  ],
])("in %s", (_, scenario) => {
  test("a setting is read by its path, or by a name that only one section has", async () => {
    const { metrics } = await caseOf(scenario("setup.fee * bonus + rules.fee + rules.bonus"));
    expect(metrics.x.mean).toBe(33);
  });

  test("a name that both sections have is refused", async () => {
    await expect(caseOf(scenario("fee"))).rejects.toThrow(IN_BOTH);
  });
});

test("a member's setting counts as one of `setup`", async () => {
  const system = asText("x = fee", { each: { skills: { fee: 2 } } });
  await expect(caseOf({ system, setup: { skills: { Sword: {} } } })).rejects.toThrow(IN_BOTH);
});

test("play.choose reads inside a setting whose parts are not declared", async () => {
  const system = defineSystem({
    name: "table",
    unit: "days",
    setup: z.object({ table: z.any() }),
    decisions: { go: {} },
    model: () => ({
      steps: 1,
      start: () => ({ x: 0 }),
      step(state, _, turn) {
        state.x = turn.choose("go", [0, 1, 2]);
      },
      measure: ({ x }) => ({ x }),
    }),
  });
  const { metrics } = await caseOf({ system, setup: { table: { pick: 2 } }, play: { choose: { go: "table.pick" } } });
  expect(metrics.x.mean).toBe(2);
});

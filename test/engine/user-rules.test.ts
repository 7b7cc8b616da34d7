import { describe, expect, test } from "vitest";
import { type Dice, defineSystem, type Turn, z } from "../../src/index.ts";
import { caseOf } from "../support/scenarios.ts";

type Step = (state: { n: number }, dice: Dice, turn: Turn) => void;

const climb = (step: Step, more = {}) =>
  defineSystem({
    name: "climb",
    unit: "steps",
    setup: z.object({}),
    model: () => ({
      start: () => ({ n: 0 }),
      step,
      done: (state) => state.n >= 10,
      measure: ({ n }) => ({ n }),
      ...more,
    }),
  });

test("exploding dice are rolled with a note, and have no exact answer", async () => {
  const system = climb(
    (state, dice) => {
      for (let face = 6; face === 6; state.n += face) face = dice.roll(6);
    },
    { done: undefined, steps: 1 },
  );
  const { method, notes, metrics } = await caseOf({ system, trials: 40_000 });
  expect([method, notes[0]]).toEqual(["roll", expect.stringContaining("exploding dice")]);
  expect(Math.abs(metrics.n.mean - 4.2)).toBeLessThan(5 * metrics.n.se);
  await expect(caseOf({ system, method: "exact" })).rejects.toThrow("has no exact answer, because");
});

test("endless states are rolled with a note", async () => {
  const system = climb(
    (state, dice) => {
      state.n += dice.chance(1, 2) ? 1 : 0;
      Object.assign(state, { rolled: (Reflect.get(state, "rolled") * 7 + dice.roll(6)) % 1e9 });
    },
    { start: () => ({ n: 0, rolled: 0 }) },
  );
  const { method, notes, metrics } = await caseOf({ system, method: "auto", trials: 20_000 });
  expect([method, notes[0]]).toEqual(["roll", expect.stringContaining("values of rolled")]);
  expect(Math.abs(metrics.steps.mean - 20)).toBeLessThan(5 * metrics.steps.se);
});

test("a start that is one shared object is not worn out", async () => {
  const shared = { n: 0 };
  const system = climb((state) => void state.n++, { start: () => shared });
  expect((await caseOf({ system, method: "roll", trials: 3 })).metrics.steps.mean).toBe(10);
});

let hidden = 0;
const faults: [string, Step, string][] = [
  ["throws", () => JSON.parse("{"), "the rule threw an error"],
  ["yields NaN", (state) => void Object.assign(state, { n: Number.NaN }), "state.n became NaN"],
  ["nests its state", (state) => void Object.assign(state, { n: 10, list: [] }), "state.list became a list"],
  ["calls Math.random", (state) => void Object.assign(state, { n: state.n + Math.random() }), "Math.random"],
  [
    "keeps hidden state",
    (state) => void Object.assign(state, { n: state.n + (hidden++ % 7 === 0 ? 2 : 1) }),
    "nothing outside its state",
  ],
  ["never reaches its goal", () => {}, "1,000,000 steps"],
  [
    "rolls for ever",
    (_, dice) => {
      while (dice.roll(6) < 7);
    },
    "100,000 rolls",
  ],
  ["rolls a d0", (_, dice) => void dice.roll(0), "0 sides"],
  ["compares with NaN", (_, dice) => void dice.chance(Number.NaN, 6), "NaN"],
  ["counts what it has not declared", (_, __, turn) => turn.count("gold", 1), "without declaring it"],
  ["overspends", (_, __, turn) => turn.pool.spend(1), "that the pool lacks"],
];

describe.each(["simulate", "roll", "exact"])("with --method %s", (method) => {
  test.each(faults)("a rule that %s is refused by name", async (_, step, cause) => {
    await expect(caseOf({ system: climb(step), method, trials: 100 })).rejects.toThrow(new RegExp(`^climb.*${cause}`));
  });
});

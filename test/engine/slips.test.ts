import { describe, expect, test } from "vitest";
import { type Dice, defineSystem, type Turn, z } from "../../src/index.ts";
import { ruleFile, solved } from "../support/rule-text.ts";
import { preparedOf } from "../support/sampling.ts";
import { caseOf } from "../support/scenarios.ts";

type Step = (state: { n: number }, dice: Dice, turn: Turn<never>) => unknown;

const rule = (step: Step, more = {}) =>
  defineSystem({
    name: "rule",
    unit: "days",
    setup: z.object({}),
    metrics: { gold: { counted: true } },
    model: () => ({ steps: 1, start: () => ({ n: 0 }), step, measure: ({ n }) => ({ n }), ...more }),
  });

/** Heads in so many tosses, counted in a local variable. */
const heads =
  (tosses: number): Step =>
  (state, dice, turn) => {
    let hits = 0;
    turn.repeat(dice, (own, made) => {
      if (own.chance(1, 2)) hits++;
      return made < tosses - 1;
    });
    state.n = hits;
  };

/** The last of twelve rounds pays 1,000 once in 1,000, by way of a local variable. */
const rarePrize: Step = (state, dice, turn) => {
  let prize = 0;
  turn.repeat(dice, (own, made) => {
    prize = own.chance(1, 1000) ? 1000 : 0;
    return made < 11;
  });
  state.n = prize;
};

const withOuterDice: Step = (state, dice, turn) =>
  turn.repeat(dice, (_, made) => {
    state.n += dice.roll(2);
    return made < 2;
  });

const exploding: Step = (state, dice, turn) =>
  turn.repeat(dice, (own) => {
    const face = own.roll(6);
    state.n += face;
    return face === 6;
  });

const addsPhase: Step = (state, _, turn) => {
  state.n += (turn.phase as { bonus(): number }).bonus();
};

/** Two jobs join the state in either order, and the next step scores if the sword came first. */
const queue: Step = (state, dice) => {
  const [, first] = Object.keys(state);
  if (first) state.n = first === "sword" ? 1 : 0;
  else Object.assign(state, dice.chance(1, 2) ? { sword: true, lore: true } : { lore: true, sword: true });
};

const rightFigures: [string, ReturnType<typeof rule>, metric: string, mean: number][] = [
  ["a local variable in a loop", rule(heads(3)), "n", 1.5],
  ["a local variable in a loop too long to check path by path", rule(heads(11)), "n", 5.5],
  ["a round that rolls the step's dice", rule(withOuterDice), "n", 4.5],
  ["a loop that chance alone ends", rule(exploding), "n", 4.2],
  ["a function in a phase", rule(addsPhase, { steps: 4, phase: (t: number) => ({ bonus: () => t }) }), "n", 10],
  ["the order of the state's fields", rule(queue, { steps: 2 }), "n", 0.5],
  ["a tiny binary fraction", rule((_, __, turn) => turn.count("gold", 2 ** -30), { steps: 3 }), "gold", 3 * 2 ** -30],
  ["a billionth", rule((_, __, turn) => turn.count("gold", 1e-9), { steps: 3 }), "gold", 3e-9],
  ["a 365th a day", rule((_, __, turn) => turn.count("gold", 1 / 365), { steps: 3000 }), "gold", 3000 / 365],
  ["a tiny amount", rule((_, __, turn) => turn.count("gold", 0.00004), { steps: 3000 }), "gold", 0.12],
  ["sevenths by chance", rule((_, dice, turn) => turn.count("gold", dice.roll(6) / 7), { steps: 10 }), "gold", 5],
  ["a huge amount", rule((_, dice, turn) => turn.count("gold", dice.roll(2) * 1e15)), "gold", 1.5e15],
  [
    "thirds and sevenths on the way to a goal",
    rule(
      (state, dice, turn) => {
        if (dice.chance(1, 4)) state.n++;
        turn.count("gold", state.n ? 1 / 3 : 1 / 7);
      },
      { steps: 1000, done: ({ n }: { n: number }) => n > 0 },
    ),
    "gold",
    3 / 7 + 1 / 3,
  ],
];

const refusals: [string, ReturnType<typeof rule>, string][] = [
  ["a share for a chance", rule((_, dice) => dice.chance(0.35, 1)), "dice.chance(35, 100)"],
  ["shares for cuts", rule((_, dice) => dice.band(100, [0.05, 0.5])), "dice.chance(35, 100)"],
  ["a count and sides", rule((_, dice) => Reflect.apply(dice.roll, dice, [2, 6])), 'dice.sum("2d6")'],
  ["a new state", rule(({ n }) => ({ n: n + 1 })), "returns a new state"],
  ["an async step", rule(async () => {}), "not async"],
  ["the clock", rule((_, __, turn) => Reflect.get(turn, "t") > 5), "phase(t)"],
  ["a pool that is not there", rule((_, __, turn) => turn.pool.has(1)), "no `pool`"],
  ["a round with no return", rule((_, dice, turn) => turn.repeat(dice, (() => {}) as never)), "returned nothing"],
  ["a goal with no return", rule(() => {}, { done: () => {} }), "`done` returns nothing"],
  ["a goal that assigns", rule(() => {}, { done: (state: { n: number }) => (state.n = 3) }), "changes the state"],
  ["a bare number for a measure", rule(() => {}, { measure: () => 3 }), "numbers by name"],
];

describe.each(["exact", "simulate", "roll"])("with --method %s", (method) => {
  test.each(rightFigures)("%s gives the right mean", async (_, system, metric, truth) => {
    const { mean, se } = (await caseOf({ system, method, trials: 400 })).metrics[metric];
    expect(Math.abs(mean - truth)).toBeLessThanOrEqual(4.5 * se + 1e-9 * truth);
  });

  test.each([
    [2000, 3, {}],
    [5000, 3, { done: () => false }],
    [2_000_000, 3, {}],
    [5000, 7, {}],
    [100, 9, { done: () => false }],
  ])("counts of %i/%i that cancel are exactly 0", async (whole, shares, goal) => {
    const step: Step = (_, dice, turn) => turn.count("gold", dice.chance(1, shares + 1) ? -whole : whole / shares);
    const system = rule(step, { steps: shares + 1, ...goal });
    const { even } = (await caseOf({ system, method, trials: 4000, metrics: { even: { chance: "gold == 0" } } }))
      .metrics;
    // Exactly one of the steps pays out.
    expect(Math.abs(even.mean - (shares / (shares + 1)) ** shares)).toBeLessThanOrEqual(4.5 * even.se + 1e-9);
  });

  test.each(refusals)("%s is refused with the cause", async (_, system, cause) => {
    await expect(caseOf({ system, method, trials: 10 })).rejects.toThrow(cause);
  });
});

test("doubtful calls and keys earn a note", async () => {
  const { notes } = await caseOf({ system: rule((_, dice) => dice.chance(12.5, 100), { stepss: 3 }), method: "exact" });
  expect(notes).toEqual([
    expect.stringContaining('Did you mean "steps"'),
    expect.stringContaining("12.5 of 100 is 12%"),
  ]);
});

test("gains and losses that cancel have a mean of 0", async () => {
  const system = rule(
    (state, dice) => {
      state.n += dice.roll(7) - 4;
    },
    { steps: 9 },
  );
  expect((await caseOf({ system, method: "exact" })).metrics.n.mean).toBe(0);
});

test("a local variable that only a rare path sets gives the right mean", async () => {
  expect((await caseOf({ system: rule(rarePrize), method: "exact" })).metrics.n.mean).toBeCloseTo(1, 9);
});

test("memory that only a rare path sets is refused", async () => {
  let blessed = 0;
  const system = rule((state, dice) => {
    if (dice.chance(1, 100_000)) blessed = 1;
    state.n = blessed;
  });
  await expect(caseOf({ system, method: "exact" })).rejects.toThrow("nothing outside its state");
});

test("a goal that expects the time gets a note", async () => {
  const system = rule(() => {}, { done: (_: unknown, t: number) => t >= 1 });
  expect((await caseOf({ system, method: "exact" })).notes.join()).toContain("`done` takes a second argument");
});

test.each(["auto", undefined])(
  "a slow chain with no cap has exact means and odds under the method %s",
  async (asked) => {
    // A game ends once in 460,800, and one ending in five is a loss. A geometric wait has the variance (1 − p) / p².
    const system = rule(
      (state, dice, turn) => {
        turn.count("gold", 2);
        if (dice.chance(1, 460_800)) state.n = dice.chance(1, 5) ? -1 : 1;
      },
      { steps: undefined, done: ({ n }: { n: number }) => n > 0, stuck: ({ n }: { n: number }) => n < 0 },
    );
    const { method, metrics, unfinished, curves } = await caseOf({ system, method: asked });
    expect([method, metrics.days.mean, metrics.gold.mean, unfinished, curves]).toEqual([
      "exact",
      460_800,
      921_600,
      0.2,
      undefined,
    ]);
    expect(metrics.days.sd).toBeCloseTo(Math.sqrt(460_800 * 460_799), 4);
  },
);

test("a slow walk that goes back and forth is solved", async () => {
  // A fair walk, held at 0, first reaches N after N (N + 1) steps on average.
  const system = rule(
    (state, dice) => {
      state.n = Math.max(0, state.n + (dice.chance(1, 2) ? 1 : -1));
    },
    { steps: undefined, done: ({ n }: { n: number }) => n === 1500 },
  );
  expect((await caseOf({ system, method: "exact" })).metrics.days.mean).toBeCloseTo(1500 * 1501, 3);
});

test("a campaign of fixed length counts as finished in a sum", async () => {
  const { metrics } = await solved(ruleFile("x = d2", undefined, "metrics: { score: { is: x + 10 * finished } }"));
  expect(metrics.score.mean).toBe(11.5);
});

test("the range of a sum takes the far end of what it subtracts", () => {
  const prepared = preparedOf(ruleFile("x = d6", undefined, "metrics: { left: { is: 10 - x } }"));
  expect(prepared.ranges("thorough")?.at(-1)).toEqual([4, 10]);
});

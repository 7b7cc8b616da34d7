import fc from "fast-check";
import { expect, test } from "vitest";
import { histogramZ } from "../../bench/chi-square.ts";
import { rivals } from "../../bench/rivals.ts";
import { aliasTable } from "../../src/engine/simulate/alias.ts";
import { GENERATOR, NOISE } from "../../src/engine/simulate/layout.ts";
import { Machine } from "../../src/engine/simulate/machine.ts";
import { defineSystem, z } from "../../src/index.ts";
import { caseOf, firstCaseOf, fromData } from "../support/scenarios.ts";

test("every lane of the generator gives xoshiro128++'s reference sequence", () => {
  const machine = Machine.acquire();
  machine.claim(1);
  for (let word = 0; word < 16; word++) machine.words[GENERATOR / 4 + word] = (word >> 2) + 1;
  machine.kernels.makeNoise(96);
  // From the authors' C code, with the state 1, 2, 3, 4.
  const expected = [641, 1573767, 3222811527, 3517856514, 836907274, 4247214768];
  expect([...new Uint32Array(machine.words.buffer, NOISE, 24)]).toEqual(
    expected.flatMap((word) => [word, word, word, word]),
  );
});

test("an alias table gives each weight its share of all 2^32 draws", () => {
  fc.assert(
    fc.property(
      fc.array(fc.double({ min: 1e-12, max: 1, noNaN: true }), { minLength: 1, maxLength: 40 }),
      (weights) => {
        const { shift, cuts, aliases } = aliasTable(weights);
        const draws = cuts.map(() => 0);
        cuts.forEach((cut, column) => {
          const own = Math.max(0, cut - column * 2 ** shift);
          draws[column] += own;
          draws[aliases[column]] += 2 ** shift - own;
        });
        const total = weights.reduce((a, b) => a + b);
        for (const [index, got] of draws.entries())
          expect(Math.abs(got - ((weights[index] ?? 0) / total) * 2 ** 32)).toBeLessThan(1.01);
      },
    ),
    { seed: 4 },
  );
});

/** A goal with phases, a pool, negative counts, and more counters than two vectors hold. */
const trader = defineSystem({
  name: "trader",
  unit: "weeks",
  setup: z.object({ goal: z.boolean() }),
  metrics: Object.fromEntries([..."abcdefg"].map((name) => [name, { counted: true }])),
  model: ({ setup }) => ({
    steps: 12,
    pool: { size: (t) => (t < 4 ? 0 : 1), unit: 0.5 },
    start: () => ({ stock: 0 }),
    phase: (t) => (t < 6 ? 1 : 3),
    step(state, dice, turn) {
      for (const [index, name] of [..."abcdefg"].entries()) turn.count(name, (index - 2.5) * (state.stock + 1));
      if (dice.chance(turn.phase, 7) && turn.pool.has(0.5)) state.stock++;
    },
    done: setup.goal ? (state) => state.stock === 3 : undefined,
    measure: ({ stock }) => ({ stock }),
  }),
});

const cases = {
  "the default campaign": { system: "step-die" },
  "a cap that cuts waits short": { system: "step-die", setup: { maxDays: 41, teacher: { fee: 0.35 } } },
  "a cap that ends the opening's second draw": {
    system: "characteristic",
    setup: { value: 9, skill: 70, gains: 3, heroPoints: 3, maxAttempts: 6 },
    rules: { lockout: false },
  },
  "gold that overflows 32 bits": {
    system: "step-die",
    setup: { modifier: 3, teacher: { fee: 999999.9999 }, maxDays: 30 },
  },
  "several proficiencies": {
    system: "step-die",
    setup: {
      abilities: { int: 16 },
      learn: [{ language: "Orc", abandonAfter: 15, equipmentCost: 7 }, { skill: "Arcana" }],
    },
  },
  "an outgrown teacher": {
    system: "characteristic",
    setup: {
      value: 14,
      skill: 57,
      teacher: { skill: 80, teaching: 20 },
      heroPoints: 2,
      gains: 2,
      unlock: { change: -1, weeks: 1.5 },
    },
  },
  "phases, a task and varying kf": {
    system: "kung-fu",
    setup: {
      seasons: 12,
      skills: { A: { rating: 80, tries: 2.5, task: { combat: true } }, B: { rating: 20, peak: 26, refreshes: 5 } },
      phases: [
        { from: 5, life: 26 },
        { from: 9, life: 0 },
      ],
    },
    metrics: { best: { of: "*.rating", take: "max" }, wait: { firstTime: "A.rating", atLeast: 83, after: 2 } },
  },
  "twelve tries a season": {
    system: "kung-fu",
    setup: { seasons: 3, pow: 18, skills: { A: { rating: 70, tries: 12 } } },
    rules: { failedDiscipline: "wasted" },
  },
  "hundreds of outcomes in one step": { system: "experience-roll", setup: { rolls: 1 }, rules: { gain: "1d700" } },
  "a goal with phases and many counters": { system: trader, setup: { goal: true } },
  "a fixed length with many counters": { system: trader, setup: { goal: false } },
};

test.each(Object.entries(cases))("both samplers fit the exact histograms: %s", async (_, scenario) => {
  const exact = await caseOf({ ...scenario, method: "exact" });
  for (const [method, trials] of [
    ["simulate", 1_000_003],
    ["roll", 20_000],
  ] as const) {
    const sampled = await caseOf({ ...scenario, method, trials });
    expect(sampled.method).toBe(method);
    for (const [name, { histogram = [] }] of Object.entries(exact.metrics)) {
      const seen = sampled.metrics[name].histogram ?? [];
      if (histogram.length === 1) expect(seen, name).toEqual([[histogram[0][0], 1]]);
      else expect(histogramZ(seen, histogram, trials), `${method} ${name}`).toBeLessThan(4.5);
    }
  }
});

test("tracks that compete for a pool fit the same game solved as one track", async () => {
  const trials = 200_003;
  const exact = await caseOf({ system: rivals, setup: { together: true }, method: "exact" });
  const sampled = await caseOf({ system: rivals, setup: { together: false }, trials });
  expect(sampled.method).toBe("simulate");
  for (const name of ["second.bought", "fees", "thirds", "fortune"])
    expect(
      histogramZ(sampled.metrics[name].histogram ?? [], exact.metrics[name].histogram ?? [], trials),
      name,
    ).toBeLessThan(4.5);
});

test("so many tracks that a block is played in parts still give each trial its own dice", async () => {
  const skills = Object.fromEntries(
    Array.from({ length: 600 }, (_, index) => [`S${index}`, { rating: 50, plan: "neglect" }]),
  );
  const { metrics, trials } = await caseOf({ system: "kung-fu", setup: { seasons: 1, skills }, trials: 16_384 });
  expect(trials).toBe(16_384);
  // Each skill loses a point one time in four. Parts that repeated each other's dice would widen the spread of the means.
  const squares = Object.keys(skills).map((name) => (metrics[`${name}.rating`].mean - 49.75) ** 2 / (3 / 16 / 16_384));
  expect(Math.abs(squares.reduce((a, b) => a + b) - 600)).toBeLessThan(3 * Math.sqrt(2 * 600));
});

const skill = fc.record({
  rating: fc.integer({ min: 0, max: 110 }),
  plan: fc.constantFrom("neglect", "maintain", "refresh", "advance"),
  tries: fc.constantFrom(0.25, 1, 2, 3),
});
const anyScenario = fc.oneof(
  fc.record({
    system: fc.constant("step-die"),
    setup: fc.record({
      modifier: fc.integer({ min: -2, max: 7 }),
      hours: fc.constantFrom(4, 8),
      teacher: fc.boolean(),
      maxDays: fc.integer({ min: 1, max: 90 }),
    }),
    rules: fc.record({
      range: fc.integer({ min: 0, max: 5 }),
      afterSuccess: fc.constantFrom("stay", "restart"),
      bonusesOnLastDie: fc.boolean(),
    }),
  }),
  fc.record({
    system: fc.constant("characteristic"),
    setup: fc.record({
      value: fc.nat(22),
      skill: fc.nat(120),
      heroPoints: fc.nat(3),
      teacher: fc.oneof(fc.constant(false), fc.record({ skill: fc.nat(130) })),
    }),
    rules: fc.record({ whenOutgrown: fc.constantFrom("solo", "stop", "continue"), automatic: fc.nat(10) }),
  }),
  fc.record({
    system: fc.constant("kung-fu"),
    setup: fc.record({
      seasons: fc.nat(8),
      life: fc.constantFrom(0, 22, 24.5, 25.75, 30),
      skills: fc.record({ A: skill, B: skill, C: skill }),
    }),
    rules: fc.record({
      failedDiscipline: fc.constantFrom("free", "wasted"),
      potentialCap: fc.constantFrom("soft", "hard"),
    }),
  }),
  fc.record({
    system: fc.constant("experience-roll"),
    setup: fc.record({
      rating: fc.nat(100),
      rolls: fc.nat(25),
      target: fc.option(fc.nat(110), { nil: undefined, freq: 2 }),
    }),
    rules: fc.record({ gain: fc.constantFrom("1d6", "1d3-2", 2), roll: fc.constantFrom("1d100", "3d6") }),
  }),
);

test("any valid scenario runs, its shares sum to 1, and the three methods agree", async () => {
  await fc.assert(
    fc.asyncProperty(anyScenario, async (scenario) => {
      const best = await caseOf({ ...scenario, method: "auto", trials: 100_000 });
      for (const [method, trials] of [
        ["simulate", 20_000],
        ["roll", 1500],
      ] as const) {
        const { metrics } = await firstCaseOf(fromData({ ...scenario, method, trials, seed: method }));
        for (const [name, { mean, sd, se, min = 0, max = 0, histogram = [] }] of Object.entries(best.metrics)) {
          for (const shares of [histogram, metrics[name].histogram ?? []])
            expect(shares.reduce((sum, [, share]) => sum + share, 0)).toBeCloseTo(1, 9);
          const allowed = 5 * Math.hypot(se, sd / Math.sqrt(trials)) + (5 * (max - min)) / trials + 1e-9;
          expect(Math.abs(metrics[name].mean - mean), `${method} ${name}`).toBeLessThan(allowed);
        }
      }
    }),
    { seed: 5, numRuns: 80 },
  );
});

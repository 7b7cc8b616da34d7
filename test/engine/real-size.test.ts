import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget } from "../../src/engine/explore/budget.ts";
import { momentsOf } from "../../src/engine/model/histogram.ts";
import { errorOf, mergedWithin } from "../../src/engine/model/rounding.ts";
import { Tally } from "../../src/engine/model/tally.ts";
import type { Solution } from "../../src/engine/model/totals.ts";
import { planOf } from "../../src/engine/plan/plan.ts";
import { goalGraphOf } from "../../src/engine/solve/chain/goal-graph.ts";
import { Cycle } from "../../src/engine/solve/cycle.ts";
import { run } from "../../src/index.ts";
import { ruleFile } from "../support/rule-text.ts";
import { preparedOf } from "../support/sampling.ts";
import { firstCaseOf, fromText } from "../support/scenarios.ts";

const exact = async (file: string) => (await run(fromText(file), { method: "exact", workers: 1 })).cases[0];

/** A function that remembers its answers. */
function remembered<Inputs extends number[]>(work: (...inputs: Inputs) => number) {
  const known = new Map<string, number>();
  return (...inputs: Inputs): number => {
    const key = inputs.join();
    if (!known.has(key)) known.set(key, work(...inputs));
    return known.get(key) as number;
  };
}

test("best play over a long campaign is what plain recursion finds", async () => {
  const worth: (left: number, coin: number) => number = remembered((left: number, coin: number) => {
    if (left === 0) return 0;
    const earning = (worth(left - 1, coin + 1) + worth(left - 1, coin + 2) + worth(left - 1, coin + 3)) / 3;
    return coin >= 2 ? Math.max(earning, 2 + worth(left - 1, coin - 2)) : earning;
  });
  const step = 'if coin >= 2 and choose("study", false, true):\n  coin -= 2\n  lore += d3\nelse:\n  coin += d3';
  const file = `${ruleFile(step, "state: { lore: 0, coin: 0 }\nsteps: 70")}\nplay: { maximize: lore }`;
  expect((await exact(file)).metrics.lore.mean).toBeCloseTo(worth(70, 0), 8);
});

test("a slow walk through a large cycle of states takes as long as the gambler's ruin says", async () => {
  const file = ruleFile(
    "if d100 == 1:\n  x += 2 * d2 - 3\n  y = (y + d2) mod 40",
    "state: { x: 20, y: 0 }\nunit: days\ndone: x <= 0 or x >= 60",
  );
  expect((await exact(file)).metrics.days.mean / (100 * 20 * 40)).toBeCloseTo(1, 7);
});

test("a cycle too tangled to factor is still solved, both ways", () => {
  const size = 3001;
  const lines = Array.from({ length: size }, (_, node) => ({
    columns: [(node + 1) % size, (7 * node + 3) % size, (node * node + 11) % size].map((to) =>
      to === node ? (node + 2) % size : to,
    ),
    chances: [0.5, 0.3, 0.1],
  }));
  const cycle = new Cycle(lines, new Array<number>(size).fill(0.1), new Budget(Infinity));
  const rewards = Float64Array.from(lines.keys(), (node) => node % 5);
  const [totals, visits] = [rewards.slice(), new Float64Array(size).fill(1, 0, 1)];
  cycle.totals(totals);
  cycle.visits(visits);
  for (const [node, { columns, chances }] of lines.entries())
    expect(totals[node]).toBeCloseTo(
      columns.reduce((sum, to, at) => sum + chances[at] * totals[to], rewards[node]),
      10,
    );
  expect(visits.reduce((sum, times, node) => sum + times * rewards[node], 0)).toBeCloseTo(totals[0], 10);
});

test("a cycle whose nodes may stay where they are lasts as long as the gambler's ruin", () => {
  // Half the turns are passed, so ruin or 4 coins takes twice the usual 3, 4 and 3 turns.
  const lines = [[1], [0, 2], [1]].map((columns) => ({ columns, chances: columns.map(() => 0.25) }));
  const turns = new Float64Array(3).fill(1);
  new Cycle(lines, [0.25, 0, 0.25], new Budget(Infinity)).totals(turns);
  expect([...turns]).toEqual([6, 8, 6].map((mean) => expect.closeTo(mean, 12)));
});

test("a long ring with one way out is solved in work that grows only as its length does", () => {
  const size = 20_000;
  const exits = Array.from({ length: size }, (_, node) => (node === size - 1 ? 0.5 : 0));
  const lines = exits.map((exit, node) => ({
    columns: [(node + size - 1) % size, (node + 1) % size],
    chances: [(1 - exit) / 2, (1 - exit) / 2],
  }));
  const turns = new Float64Array(size).fill(1);
  new Cycle(lines, exits, new Budget(200 * size)).totals(turns);
  // From k nodes away, the way out is k (n − k) turns off. From there, T = 1 + (n − 1 + T) / 2.
  expect(turns[size / 2 - 1]).toBeCloseTo((size / 2) ** 2 + size + 1, 2);
});

// To go n steps up, at p up and q down, takes n / (p − q) steps, with a variance of 4npq / (p − q)³.
test.each([
  [75, 20, 60],
  [55, 100, 9900],
])("a walk that goes up %i times in 100 is solved, though bad luck has no bottom", (up, mean, variance) => {
  const prepared = preparedOf(ruleFile(`x += 1 if d100 <= ${up} else -1`, "state: { x: 0 }\ndone: x >= 10"));
  const { solution } = planOf(prepared, { method: "exact", trials: 1 });
  expect(momentsOf((solution as Solution).metrics[0])).toMatchObject({
    mean: expect.closeTo(mean, 8),
    variance: expect.closeTo(variance, 6),
  });
  expect(prepared.goalGraph().size).toBeLessThan(20_000);
});

test.each([
  [
    "that takes over 2,048 steps is followed to its end",
    "x += 1",
    { unfinished: 0, metrics: { steps: { mean: 3000 } } },
  ],
  ["that only great luck reaches is not called unreachable", "x = x + 1 if d2 == 2 else -1", { unfinished: 1 }],
])("a goal %s", async (_, step, result) => {
  const one = await firstCaseOf(
    fromText(ruleFile(step, "state: { x: 0 }\ndone: x == 3000\nstuck: x < 0", "trials: 100")),
  );
  expect(one).toMatchObject(result);
  expect(one.unreachable).not.toBe(true);
});

test("a walk that drifts away from its goal is refused", () => {
  const { game, chains } = preparedOf(ruleFile("x += 1 if d4 == 1 else -1", "state: { x: 0 }\ndone: x >= 2")).chains();
  expect(() => goalGraphOf({ ...game, steps: 5000 }, chains[0], new Budget(Infinity), Infinity)).toThrow(
    "can pass the limit of 5,000 steps",
  );
});

test("a second worker, sent what the first explored, plays the same best play", async () => {
  const step = 'if choose("train", false, true):\n  if d100 > skill: skill += 1\nelse if d20 <= skill: gold += d10';
  const scenario = fromText(`${ruleFile(step, "state: { gold: 0, skill: 5 }\nsteps: 40")}\nplay: { maximize: gold }`);
  expect(await run(scenario, { trials: 1e6, workers: 2 })).toEqual(await run(scenario, { trials: 1e6, workers: 1 }));
});

test("a campaign that is both done and stuck is done, by every method", async () => {
  const file = ruleFile("x += d2", "state: { x: 0 }\nsteps: 5\ndone: x >= 2\nstuck: x >= 2");
  for (const method of ["exact", "simulate", "roll"] as const)
    expect((await run(fromText(file), { method, trials: 200, workers: 1 })).cases[0].unfinished).toBe(0);
});

test.each(["exact", "simulate", "roll"] as const)(
  "one who is stuck ends it while an earlier one goes on, by %s",
  async (method) => {
    const file = ruleFile(
      "x += 1",
      "each: { party: { start: 0 } }\nstate: { x: start }\nunit: days\nsteps: 50\ndone: x == 9\nstuck: x == 12",
      "setup: { party: { A: { start: 0 }, B: { start: 10 } } }",
    );
    expect((await run(fromText(file), { method, trials: 100, workers: 1 })).cases[0].metrics.days.mean).toBe(2);
  },
);

test("pools that differ only in how many dice they keep are not mixed up", async () => {
  const { metrics } = await exact(ruleFile("x += 2d6kh(t)", "state: { x: 0 }\nsteps: 2"));
  expect(metrics.x.mean).toBeCloseTo(161 / 36 + 7, 9);
});

describe("a sample of too many values", () => {
  const tallied = (values: number[], most: number) => {
    const tally = new Tally(most);
    for (const value of values) tally.add(value, 1);
    return tally.histogram();
  };
  const samples = fc.array(
    fc.oneof(
      fc.integer({ min: 100, max: 900 }),
      fc.integer({ min: 1e5, max: 9e5 }).map((n) => n / 997),
    ),
    { minLength: 200, maxLength: 400 },
  );

  test("is rounded alike however it is dealt out, within the stated error, and keeps its mean", () => {
    fc.assert(
      fc.property(samples, fc.nat(200), (values, cut) => {
        const whole = tallied(values, 60);
        const joined = mergedWithin(tallied(values.slice(cut), 60), tallied(values.slice(0, cut), 60), 60);
        expect([joined.values, joined.weights]).toEqual([whole.values, whole.weights]);
        expect(momentsOf(joined).mean).toBeCloseTo(momentsOf(whole).mean, 11);
        expect(whole.values.length).toBeLessThanOrEqual(60);
        expect(momentsOf(whole).mean).toBeCloseTo(values.reduce((a, b) => a + b) / values.length, 9);
        const kept = whole.values.flatMap((value, index) => new Array<number>(whole.weights[index]).fill(value));
        for (const [index, value] of values.toSorted((a, b) => a - b).entries())
          expect(Math.abs(kept[index] / value - 1)).toBeLessThanOrEqual(errorOf(whole.rounding?.dropped ?? 0));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test("never lands a value on a round number that it was not", () => {
    const values = Array.from({ length: 500 }, (_, index) => 128 + (index + 1) / 1000);
    expect(tallied(values, 8).values[0]).toBeGreaterThan(128);
  });

  test("says how far its percentiles may be off, and is the same on any number of workers", async () => {
    const scenario = fromText(ruleFile("gold = gold * 1.01 + d1000", "state: { gold: 100 }\nsteps: 3"));
    const [one, two] = [
      await run(scenario, { trials: 1e5, workers: 1 }),
      await run(scenario, { trials: 1e5, workers: 2 }),
    ];
    expect(two).toEqual(one);
    const [{ notes, metrics }] = one.cases;
    expect(notes.join()).toMatch(/too many values of gold .* right to 1 part in [\d,]+\./);
    expect(Math.abs(metrics.gold.mean - (103.0301 + 500.5 * 3.0301))).toBeLessThan(4 * metrics.gold.se);
  });
});

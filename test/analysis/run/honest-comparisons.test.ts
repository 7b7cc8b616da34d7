import { expect, test } from "vitest";
import { variants, voyages } from "../../support/by-hand.ts";
import jackpot from "../../support/jackpot.ts";
import { fromData, resultOf } from "../../support/scenarios.ts";

test("twins whose exact means are known never differ, whatever their dice do", async () => {
  const twins = { system: "step-die", variants: { a: {}, b: {} }, trials: 20_000, seed: 11 };
  const { cases, comparisons, worth, findings } = await resultOf(fromData(twins));
  expect(cases[0].metrics.days.mean).not.toBe(cases[1].metrics.days.mean);
  expect(comparisons[0]).toMatchObject({ metric: "days", difference: 0, ci95: [0, 0], ratio: 1 });
  expect(worth[0]).toMatchObject({ timeSaved: 0, extraCost: 0, beatenBy: undefined });
  expect(findings).toEqual([]);
});

test("a difference that is lost in the noise is still found where it is exact", async () => {
  const { worth, comparisons } = await voyages({
    method: "simulate",
    trials: 100,
    ...variants({ a: { die: 100 }, b: { die: 101 } }),
  });
  expect(comparisons[0].difference).toBeCloseTo(0.5, 9);
  expect(worth[0].beatenBy).toBe("a");
});

test("a trend follows the exact means, though no trial shows it", async () => {
  const sweep = { "setup.prize": [10_000, 20_000] };
  const { answer } = await resultOf(fromData({ system: jackpot, setup: { andThen: 10 }, sweep, trials: 100 }));
  expect(answer).toMatch(/gold.* rises from 5.1 to 5.2/);
});

test.each(["exact", "simulate"])("a race with stragglers is run in weeks, not in attempts (%s)", async (method) => {
  const pace = (weeksPerAttempt: number) => ({ rules: { weeksPerAttempt } });
  const setup = { value: 10, skill: 60, maxAttempts: 3 };
  const { cases, worth } = await resultOf(
    fromData({ system: "characteristic", setup, variants: { slow: pace(8), quick: pace(1) }, method, trials: 100_000 }),
  );
  // Three quick attempts are over before one slow one, so the quick trainee is first whenever they gain at all.
  expect(cases[1].unfinished).toBeGreaterThan(0.01);
  expect(worth[0].finishesFirst).toBeCloseTo(1 - cases[1].unfinished, 8);
  expect(worth[0].finishesTogether).toBe(0);
});

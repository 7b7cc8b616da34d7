import { expect, test } from "vitest";
import { everyOutcome } from "../../../src/dice/every-outcome.ts";
import { ScriptedDice } from "../../../src/dice/scripted-dice.ts";
import type { Game } from "../../../src/engine/model/game.ts";
import { conditionsAt } from "../../../src/engine/model/game.ts";
import type { State } from "../../../src/engine/model/system.ts";
import { defineSystem, z } from "../../../src/index.ts";
import { gameOfCase } from "../../../src/scenario/case.ts";
import { caseOf, fromData } from "../../support/scenarios.ts";

/** The best total rating, over all joint states, all orders of turns and all plans and tries. */
function jointOptimum(game: Game): number {
  const known = new Map<string, number>();
  const ledger = game.ledger();
  function value(t: number, states: State[], waiting: number[], balance: number): number {
    if (t > game.steps) return states.reduce((sum, { rating }) => sum + Number(rating), 0);
    if (waiting.length === 0) return value(t + 1, states, [...states.keys()], game.balance(t + 1));
    const key = JSON.stringify([t, states.map(({ rating, peak }) => [rating, peak]), waiting, balance]);
    let best = known.get(key);
    if (best !== undefined) return best;
    best = -Infinity;
    for (const index of waiting)
      for (const outcomes of waysToPlay(index, t, states[index], balance)) {
        const rest = waiting.filter((other) => other !== index);
        const mean = outcomes.reduce(
          (sum, { state, chance, spent }) => sum + chance * value(t, states.with(index, state), rest, balance - spent),
          0,
        );
        best = Math.max(best, mean);
      }
    known.set(key, best);
    return best;
  }

  type Outcomes = { state: State; chance: number; spent: number }[];
  const ways = new Map<string, Outcomes[]>();
  function waysToPlay(index: number, t: number, from: State, balance: number): Outcomes[] {
    const key = `${index} ${from.rating} ${from.peak} ${balance}`;
    const found = ways.get(key) ?? [];
    if (found.length > 0) return found;
    const track = game.tracks[index];
    everyOutcome(
      (picker) => {
        const picks = new Map<string, number>();
        const outcomes: Outcomes = [];
        ledger.choose = (name, options) => {
          if (!picks.has(name)) picks.set(name, picker.roll(options.length) - 1);
          return options[picks.get(name) as number];
        };
        everyOutcome(
          (dice) => {
            const state = { ...from };
            track.step(state, dice, ledger.open(conditionsAt(game, track, t, balance)));
            return state;
          },
          (state, chance) => outcomes.push({ state, chance, spent: ledger.spent }),
        );
        return outcomes;
      },
      (outcomes) => found.push(outcomes),
    );
    ways.set(key, found);
    return found;
  }
  return value(
    1,
    game.tracks.map((track) => track.start(new ScriptedDice([])) as State),
    [...game.tracks.keys()],
    game.balance(1),
  );
}

const characters = {
  "a master and a novice": {
    seasons: 5,
    life: 24,
    skills: { A: { rating: 80, tries: 2 }, B: { rating: 30, tries: 2 } },
  },
  "two alike, on 1.25 KF": { seasons: 6, life: 24.75, skills: { A: { rating: 60 }, B: { rating: 50 } } },
  "three, one of them faded": {
    seasons: 3,
    life: 23.5,
    skills: { A: { rating: 75, tries: 3 }, B: { rating: 40, peak: 43 }, C: { rating: 20, tries: 2 } },
  },
};

test.each(Object.entries(characters))("best play wins 95%% of the possible gain: %s", async (_, setup) => {
  const scenario = { system: "kung-fu", setup, metrics: { total: { of: "*.rating", take: "sum" } } };
  const optimum = jointOptimum(gameOfCase(fromData(scenario).cases[0]));
  const { play, metrics } = await caseOf({ ...scenario, trials: 300_000, play: { maximize: "total" } });
  const { value, habit, bound } = play as { value: number; habit: number; bound: number };
  const noise = 4 * metrics.objective.se;
  expect(value).toBe(metrics.total.mean);
  expect(bound).toBeGreaterThanOrEqual(optimum - 1e-6);
  expect(value).toBeLessThan(optimum + noise);
  expect(value + noise - habit).toBeGreaterThan(0.95 * (optimum - habit));

  const rolled = (await caseOf({ ...scenario, method: "roll", trials: 1500, play: { maximize: "total" } })).metrics
    .total;
  expect(Math.abs(rolled.mean - value)).toBeLessThan(4.5 * rolled.se);
});

test("the fixed plan gives what is said of it, when its settings are pasted", async () => {
  const scenario = {
    system: "kung-fu",
    setup: characters["a master and a novice"],
    metrics: { total: { of: "*.rating", take: "sum" } },
    trials: 50_000,
  };
  const { fixedPlan } =
    (await caseOf({ ...scenario, play: { maximize: "total" } })).play?.shared ?? expect.unreachable();
  const set = Object.fromEntries(fixedPlan.choices.map(({ setting, choice }) => [setting?.join("."), choice]));
  const { mean, se } = (await caseOf({ ...scenario, set })).metrics.total;
  expect(fixedPlan.choices).not.toEqual([]);
  expect(Math.abs(mean - fixedPlan.value)).toBeLessThan(4.5 * Math.hypot(se, fixedPlan.se));
});

test("a budget's price is for a whole point, whatever the pool's unit", async () => {
  const system = defineSystem({
    name: "pupils",
    setup: z.object({}),
    unit: "days",
    metrics: { learned: { counted: true } },
    model: () => ({
      steps: 2,
      pool: { size: () => 1, unit: 0.25 },
      tracks: ["A", "B", "C"].map((name) => ({
        name,
        start: () => ({}),
        step(_, __, turn) {
          if (!turn.pool.has(1) || !turn.choose("lesson", [false, true])) return;
          turn.pool.spend(1);
          turn.count("learned", 3);
        },
      })),
    }),
  });
  const { play } = await caseOf({ system, trials: 100, play: { maximize: "learned" } });
  // One more point a day is one more lesson on each of two days.
  expect(play?.shared?.price).toBeCloseTo(6, 1);
});

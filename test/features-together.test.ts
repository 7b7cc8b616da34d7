import { describe, expect, test } from "vitest";
import { replay } from "../src/analysis/explain/explain.ts";
import { defineSystem, type Model, type Result, z } from "../src/index.ts";
import { Runner } from "../src/runner/runner.ts";
import { mergeShards, runShard } from "../src/runner/shards.ts";
import { inlineExecutor } from "../src/runner/task.ts";
import { fromData, resultOf } from "./support/scenarios.ts";

// One game, written three ways: six attempts alone at two points of CON, with four Hero Points to make up a short roll.

const text = {
  unit: "attempts",
  steps: 6,
  state: { value: 12, skill: 60, gained: 0, heroPoints: 0 },
  metrics: { weeks: {} },
  step: `weeks += 2
if d100 <= skill - 20:
  lacking = max(0, value + 1 - 3d6)
  if lacking == 0 or (lacking <= 4 - heroPoints and choose("heroPoints", true, false)):
    heroPoints += lacking
    value += 1
    gained += 1
    end step
skill += 1`,
  done: "gained == 2",
};

const module = defineSystem({
  name: "module",
  unit: "attempts",
  setup: z.object({}),
  metrics: { weeks: { counted: true } },
  decisions: { heroPoints: {} },
  clauses: { increase: { meaning: "The roll", text: "total = 3d6", sets: { total: { meaning: "Its total" } } } },
  model: (_, { increase }): Model<{ value: number; skill: number; gained: number; heroPoints: number }> => ({
    steps: 6,
    start: () => ({ value: 12, skill: 60, gained: 0, heroPoints: 0 }),
    step(state, dice, turn) {
      turn.count("weeks", 2);
      const passes = dice.chance(state.skill - 20, 100);
      const lacking = passes ? Math.max(0, state.value + 1 - increase.play(state, dice, turn, { total: 0 }).total) : 99;
      if (lacking === 0 || (lacking <= 4 - state.heroPoints && turn.choose("heroPoints", [true, false], { lacking }))) {
        state.heroPoints += lacking;
        state.value++;
        state.gained++;
      } else state.skill++;
    },
    done: (state) => state.gained === 2,
    measure: (state) => ({ ...state }),
  }),
});

const builtIn = {
  system: "characteristic",
  setup: { value: 12, skill: 60, heroPoints: 4, gains: 2, maxAttempts: 6 },
  rules: { lockout: false },
};

const SYSTEMS = {
  "built in": builtIn,
  "built in, with a changed clause": { ...builtIn, change: { increase: "total = dice + bonus" } },
  text: { system: text },
  module: { system: module },
  "module, with a changed clause": { system: module, change: { increase: "total = 0\nrepeat 3: total += d6" } },
};

const OWN_METRICS = {
  "first gain": { firstTime: "gained >= 1" },
  "a month in": { firstTime: "weeks >= 4 and skill > 60" },
  thrifty: { chance: "finished and heroPoints <= 1" },
  worth: { is: "10 * gained - weeks" },
};

type Decide = (lacking: number, t: number, spend: number, keep: number) => boolean;

const PLAYS: Record<string, { play?: object; decide: Decide }> = {
  habit: { decide: () => true },
  "a fixed choice": {
    play: { choose: { heroPoints: "lacking <= 1 or t >= 5" } },
    decide: (lacking, t) => lacking <= 1 || t >= 5,
  },
  "an objective": { play: { maximize: "gained" }, decide: (_lacking, _t, spend, keep) => spend >= keep - 1e-12 },
};

const TOTALS = Array.from(
  { length: 216 },
  (_, way) => 3 + (way % 6) + (Math.floor(way / 6) % 6) + Math.floor(way / 36),
);

/** The means of gained, weeks, the two waits and thrift, by plain recursion over every attempt. */
function expected(decide: Decide): number[] {
  const known = new Map<string, number[]>();
  function from(taken: number, skill: number, gained: number, spent: number): number[] {
    if (gained === 2 || taken === 6) return [gained, 0, 0, 0, +(gained === 2 && spent <= 1)];
    const key = [taken, skill, gained, spent].join();
    if (known.has(key)) return known.get(key) as number[];
    const [fails, passes] = [from(taken + 1, skill + 1, gained, spent), (skill - 20) / 100];
    const now = [0, 2, +(gained === 0), +(taken < 2 || skill === 60), 0];
    const means = now.map((added, index) => added + (1 - passes) * fails[index]);
    for (const total of TOTALS) {
      const lacking = Math.max(0, 13 + gained - total);
      const raised = lacking <= 4 - spent && from(taken + 1, skill, gained + 1, spent + lacking);
      const next = raised && (lacking === 0 || decide(lacking, taken + 1, raised[0], fails[0])) ? raised : fails;
      for (const [index, mean] of next.entries()) means[index] += (passes / 216) * mean;
    }
    known.set(key, means);
    return means;
  }
  return from(0, 60, 0, 0);
}

const combinations = Object.keys(SYSTEMS).flatMap((system) =>
  Object.keys(PLAYS).flatMap((play) => [false, true].map((own) => [system, play, own] as const)),
);

describe.each(combinations)("%s, by %s, own metrics %s", (system, play, own) => {
  const scenario = (keys: object) =>
    fromData({
      ...SYSTEMS[system as keyof typeof SYSTEMS],
      play: PLAYS[play].play,
      metrics: own ? OWN_METRICS : undefined,
      ...keys,
    });
  const [gained, weeks, first, month, thrifty] = expected(PLAYS[play].decide);
  const means = {
    gained,
    weeks,
    ...(own && { "first gain": first, "a month in": month, thrifty, worth: 10 * gained - weeks }),
  };

  function expectMeans({ cases: [{ metrics }] }: Result, trials: number) {
    for (const [name, mean] of Object.entries(means))
      expect(Math.abs(metrics[name].mean - mean), name).toBeLessThan(
        (4.5 * metrics[name].sd) / Math.sqrt(trials) + 1e-9,
      );
  }

  test.each([
    ["exact", Infinity],
    ["auto", Infinity],
    ["roll", 12_000],
  ])("%s", async (method, trials) => {
    const result = await resultOf(scenario({ method, trials: 12_000 }));
    expect(result.cases[0].method).toBe(method === "roll" ? "roll" : "exact");
    expectMeans(result, trials);
  });

  test("simulate, whole and in shards", async () => {
    const sampled = scenario({ trials: 40_000 });
    const whole = await resultOf(sampled);
    expectMeans(whole, 40_000);
    const files = [];
    for (const index of [1, 2]) {
      const shard = await runShard(sampled, new Runner(inlineExecutor()), [index, 2], false, [], null);
      files.push({ file: `${index}`, data: JSON.parse(JSON.stringify(shard)) });
    }
    expect(JSON.stringify(mergeShards(files).result)).toBe(JSON.stringify(whole));
  });

  test("a diary", () => {
    // The first roll is four short. Every later test fails.
    const { metrics, diary } = replay(scenario({}).cases[0], [1, 3, 3, 3, 99, 99, 99, 99, 99]);
    expect(metrics?.heroPoints).toBe(play === "a fixed choice" ? 0 : 4);
    expect(diary.join().includes("decides to")).toBe(play === "an objective");
  });
});

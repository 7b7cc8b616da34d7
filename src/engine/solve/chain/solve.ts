import { TooLarge, unlessTooLarge } from "../../../errors.ts";
import { tail } from "../../../tail.ts";
import { Budget } from "../../explore/budget.ts";
import type { GoalNode } from "../../explore/goal-graph.ts";
import type { SparseModel } from "../../explore/sparse-model.ts";
import type { Game } from "../../model/game.ts";
import { denoised, type Histogram, isHistogram, type Moments, Tally } from "../../model/histogram.ts";
import type { Metric, Source } from "../../model/metrics/metrics.ts";
import { concluded, type Take, taken } from "../../model/metrics/own-metrics.ts";
import type { Outputs } from "../../model/outputs.ts";
import { COUNTER_PARTS } from "../../model/step/ledger.ts";
import { Accumulator, clockOf, derivedValue, type Solution } from "../../model/totals.ts";
import { backward } from "./backward.ts";
import { forward, TimedModel } from "./forward.ts";
import { jointly, type SolvedTrack, totalOver } from "./joint.ts";
import { payoffOf } from "./payoff.ts";
import { counted, type Reward, weighed } from "./reward.ts";
import { rewardDistribution } from "./reward-distribution.ts";

/** The arithmetic that a solution may cost: its main pass, and then each counter's distribution. */
const WORK = { means: [1.5e6, 0], figures: [1.5e8, 0], report: [1.5e8, 2e7] };
const BACKWARD_WORK = 2e7;
/** With no cap, trials that can pass this many steps get their means and odds, but no distribution over time. */
const LONGEST_FOLLOWED = 200_000;

/** The distribution of `take` over independent values. */
function across(parts: Histogram[], take: Take, budget: Budget): Histogram {
  return parts.reduce((a, b) => {
    budget.spend(a.values.length * b.values.length);
    const both = new Tally();
    for (let i = 0; i < a.values.length; i++)
      for (let j = 0; j < b.values.length; j++) {
        const chance = a.weights[i] * b.weights[j];
        if (chance >= tail.dust) both.add(concluded("sum", taken(take, a.values[i], b.values[j]), 1), chance);
      }
    return both.histogram();
  });
}

function mapped({ values, weights }: Histogram, change: (value: number) => number): Histogram {
  const tally = new Tally();
  for (const [index, value] of values.entries()) tally.add(change(value), weights[index]);
  return tally.histogram();
}

/** What is known of one track. */
interface Solved extends SolvedTrack {
  /** Of each reward. */
  moments: Moments[];
}

function overEnds({ model, ends }: Solved, read: (measures: number[]) => number): Histogram {
  const tally = new Tally();
  for (const [state, chance] of ends) tally.add(read(model.measures[state]), chance);
  return tally.histogram();
}

/** A metric that adds up a reward over all tracks. Each track has its own `Reward` function, in parts. */
function summed(tracks: Solved[], rewards: Reward[][], which: number, work: number, start = 0): Histogram | Moments {
  const budget = new Budget(work);
  const distribution = () => {
    const parts = tracks.map(({ timed, moments }, track) =>
      moments[which].variance === 0
        ? { values: [moments[which].mean], weights: [1] }
        : rewardDistribution(timed as TimedModel, rewards[track][which], budget),
    );
    return mapped(across(parts, "sum", budget), (added) => totalOver(tracks, which, added, start));
  };
  const isFollowed = tracks.every(({ timed, moments }) => timed || moments[which].variance === 0);
  const whole = isFollowed && unlessTooLarge(distribution);
  if (whole && !(whole instanceof TooLarge)) return whole;
  const sum = (field: keyof Moments, scale: number) =>
    tracks.reduce((total, { moments }) => total + moments[which][field] / scale, 0);
  return denoised({
    mean: start / COUNTER_PARTS + sum("mean", COUNTER_PARTS),
    variance: sum("variance", COUNTER_PARTS * COUNTER_PARTS),
  });
}

/** A metric that is worked out from others. One of a single metric, or a take of measures, needs no joint distribution. */
function derived(
  game: Game,
  metric: Metric,
  earlier: (Histogram | Moments)[],
  tracks: Solved[],
  budget: Budget,
): Histogram {
  const { source } = metric;
  const only = source.kind === "formula" && !game.goal && source.parts.length === 1 ? source.parts[0] : -1;
  const known = earlier[only];
  if (known && isHistogram(known))
    return mapped(known, (value) => derivedValue(metric, Object.assign([], { [only]: value }), true));
  if (source.kind !== "combination" || source.parts.some((part) => game.metrics[part].source.kind !== "measure"))
    return jointly(game, metric, tracks, budget);
  const { take, parts } = source;
  const byTrack = new Map<number, number[]>();
  for (const part of parts) {
    const from = game.metrics[part].source as Source & { kind: "measure" };
    byTrack.set(from.track, [...(byTrack.get(from.track) ?? []), from.measure]);
  }
  const each = [...byTrack].map(([track, keys]) =>
    overEnds(tracks[track], (measures) => keys.map((key) => measures[key]).reduce((a, b) => taken(take, a, b))),
  );
  return mapped(across(each, take, budget), (value) => concluded(take, value, parts.length));
}

/** A metric's distribution over the trials that reach the goal, if it can be had for so much work. */
function whenDone(solved: Solved, { source }: Metric, rewards: Reward[], work: number): Histogram | undefined {
  const { model, ends, timed } = solved;
  const isDone = (state: number) => model.standings[state] === "done";
  if (source.kind === "measure")
    return overEnds(
      { ...solved, ends: new Map([...ends].filter(([state]) => isDone(state))) },
      (all) => all[source.measure],
    );
  if (source.kind !== "counter" || !timed) return undefined;
  const parts = unlessTooLarge(() => rewardDistribution(timed, rewards[source.counter], new Budget(work), isDone));
  return parts instanceof TooLarge ? undefined : mapped(parts, (sum) => totalOver([solved], source.counter, sum));
}

/** So many sds past the mean, the chance that a trial still goes on is negligible. */
const TAIL_SDS = 45;

/** A goal with no cap, solved backward, if its trials are too long to follow step by step. */
function slowGoal(graph: GoalNode[], budget: Budget) {
  const solved = unlessTooLarge(() => backward(graph, new Budget(BACKWARD_WORK)));
  if (solved instanceof TooLarge) return undefined;
  const steps = solved.momentsOf(() => 1);
  const longest = steps.mean + TAIL_SDS * Math.sqrt(steps.variance);
  const work = longest * graph.reduce((sum, { outcomes }) => sum + outcomes.length, 4);
  const isSlow = longest > LONGEST_FOLLOWED || (longest > 10 * graph.length && !budget.affords(work));
  return isSlow ? { ...solved, steps } : undefined;
}

/** A goal with a cap, solved backward, if the cap is too far off to change its means. That is far quicker. */
function farFromCap(game: Game, model: SparseModel, graph: GoalNode[]) {
  const isCut = ({ state, outcomes }: GoalNode) => outcomes.length === 0 && model.standings[state] === "going";
  if (game.steps < 10 * graph.length || graph.some(isCut) || game.metrics.some(({ own }) => own)) return undefined;
  const solved = unlessTooLarge(() => backward(graph, new Budget(WORK.means[0])));
  if (solved instanceof TooLarge || !(solved.chanceOfPassing(game.steps) < 1e-17)) return undefined;
  return { ...solved, steps: solved.momentsOf(() => 1) };
}

/**
 * The exact answer. Throws `TooLarge`, with the reason, where there is none within the allowance of work. `graph` is
 * that of a game with a goal.
 */
export function solve(
  game: Game,
  models: SparseModel[],
  detail: Outputs["detail"] = "report",
  graph?: GoalNode[],
): Solution {
  const [work, counterWork] = WORK[detail];
  const curves = detail !== "means";
  const budget = new Budget(work);
  const accumulator = new Accumulator(curves ? game : { ...game, metrics: [] });
  const sums = game.metrics.flatMap(({ source }) => (source.kind === "sum" ? [source] : []));
  const rewards = models.map((model) => [
    ...game.counters.map((_, counter) => counted(counter)),
    ...sums.map((sum) => weighed(game, sum, model)),
  ]);
  const steps = new Tally();
  const tracks: Solved[] = [];
  const quick = graph && game.capped && !curves ? farFromCap(game, models[0], graph) : undefined;
  const slow = graph && !game.capped ? slowGoal(graph, budget) : quick;
  if (slow) {
    tracks.push({
      model: models[0],
      ends: slow.ends,
      moments: rewards[0].map(slow.momentsOf),
      moves: Math.ceil(slow.steps.mean),
      largest: models[0].largest,
    });
    for (const [state, chance] of slow.ends) accumulator.stopped(0, models[0].standings[state], chance);
  }
  let left: ConstructorParameters<typeof TimedModel>[2];
  for (const [index, model] of slow ? [] : models.entries()) {
    const timed = new TimedModel(game, model, left);
    const ends = new Map<number, number>();
    const pass = forward(timed, rewards[index], budget, {
      passed(state, t, chance) {
        if (curves && t <= game.steps) accumulator.passed(index, t, model.measures[state], chance);
      },
      ended(state, t, chance) {
        ends.set(state, (ends.get(state) ?? 0) + chance);
        if (!game.goal) return;
        if (!game.capped && model.standings[state] === "going") throw new TooLarge("its trials can be too long");
        steps.add(t, chance);
        accumulator.stopped(t, model.standings[state], chance);
      },
    });
    left = pass.left;
    tracks.push({
      model,
      timed,
      ends,
      moments: pass.moments,
      moves: pass.moves,
      largest: pass.largest.map((size, reward) => Math.max(size, model.largest[reward] ?? 0)),
    });
  }
  if (!game.goal) steps.add(game.steps, 1);

  const metrics: (Histogram | Moments)[] = [];
  for (const metric of game.metrics) {
    const { source } = metric;
    if (source.kind === "steps") metrics.push(slow?.steps ?? steps.histogram());
    else if (source.kind === "counter") metrics.push(summed(tracks, rewards, source.counter, counterWork));
    else if (source.kind === "measure") metrics.push(overEnds(tracks[source.track], (all) => all[source.measure]));
    else if (source.kind === "sum") {
      const start = models.reduce((total, model) => total + payoffOf(game, source, model, COUNTER_PARTS).atEnd(0), 0);
      metrics.push(summed(tracks, rewards, game.counters.length + sums.indexOf(source), counterWork, start));
    } else if (source.kind === "combination" && source.parts.length === 1) metrics.push(metrics[source.parts[0]]);
    else metrics.push(derived(game, metric, metrics, tracks, budget));
  }
  const totals = accumulator.totals();
  const clock = totals.unfinished > 0 ? game.metrics[clockOf(game)] : undefined;
  const arrivalTimes = clock && whenDone(tracks[0], clock, rewards[0], counterWork);
  const largestAmounts = game.metrics.map(({ source }) =>
    source.kind === "counter"
      ? Math.max(...models.flatMap(({ largest }) => largest.slice(2 * source.counter, 2 * source.counter + 2))) /
        COUNTER_PARTS
      : 0,
  );
  return {
    ...totals,
    largestAmounts,
    weight: totals.weight || 1,
    metrics,
    arrivalTimes,
    timeless: slow && !quick ? true : undefined,
  };
}

/** The first of `needed` for which the solution has only a mean and a variance. */
export function lackingDistribution(game: Game, solution: Solution, needed: readonly string[]): string | undefined {
  return game.metrics.find(({ name }, index) => needed.includes(name) && !isHistogram(solution.metrics[index]))?.name;
}

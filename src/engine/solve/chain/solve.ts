import { TooLarge, unlessTooLarge } from "../../../errors.ts";
import { tail } from "../../../tail.ts";
import { Budget } from "../../explore/budget.ts";
import type { Chain, ChainedGame } from "../../explore/chain.ts";
import { denoised, type Histogram, isHistogram, type Moments } from "../../model/histogram.ts";
import type { Metric, Source } from "../../model/metrics/metrics.ts";
import { concluded, type Take, taken } from "../../model/metrics/own-metrics.ts";
import type { WeightedSum } from "../../model/metrics/weighted-sum.ts";
import type { Outputs } from "../../model/outputs.ts";
import { COUNTER_PARTS, noteSize } from "../../model/step/ledger.ts";
import { Tally } from "../../model/tally.ts";
import { Accumulator, clockOf, derivedValue, type Solution } from "../../model/totals.ts";
import { Payoff } from "../payoff.ts";
import { backward } from "./backward.ts";
import { Ends } from "./ends.ts";
import { forward, TimedChain } from "./forward.ts";
import type { GoalGraph } from "./goal-graph.ts";
import { jointly, type SolvedTrack, totalOver } from "./joint.ts";
import { counted, type Reward, weighed } from "./reward.ts";
import { rewardDistribution } from "./reward-distribution.ts";

/** The steps of arithmetic that may go into each counter's distribution, and into those of metrics that read several. */
const EXTRAS = { means: [0, 1.5e6], figures: [0, 1.5e8], report: [2e7, 1.5e8] };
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

function overEnds({ ends }: Solved, read: (state: number) => number, states = ends.states): Histogram {
  const tally = new Tally();
  for (const state of states) tally.add(read(state), ends.chanceOf(state));
  return tally.histogram();
}

const measureOf =
  ({ chain }: Solved, measure: number) =>
  (state: number) =>
    chain.states.columns[measure][state];

/** A metric that adds up a reward over all tracks. Each track has its own `Reward` function, in parts. */
function summed(tracks: Solved[], rewards: Reward[][], which: number, work: number, start = 0): Histogram | Moments {
  const budget = new Budget(work);
  const distribution = () => {
    const parts = tracks.map(({ timed, moments }, track) =>
      moments[which].variance === 0
        ? { values: [moments[which].mean], weights: [1] }
        : rewardDistribution(timed as TimedChain, rewards[track][which], budget),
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
  game: ChainedGame,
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
    overEnds(tracks[track], (state) =>
      keys.map((key) => measureOf(tracks[track], key)(state)).reduce((a, b) => taken(take, a, b)),
    ),
  );
  return mapped(across(each, take, budget), (value) => concluded(take, value, parts.length));
}

/** A metric's distribution over the trials that reach the goal, if it can be had for so much work. */
function whenDone(solved: Solved, { source }: Metric, rewards: Reward[], work: number): Histogram | undefined {
  const { chain, ends, timed } = solved;
  const isDone = (state: number) => chain.states.standing(state) === "done";
  if (source.kind === "measure") return overEnds(solved, measureOf(solved, source.measure), ends.states.filter(isDone));
  if (source.kind !== "counter" || !timed) return undefined;
  const parts = unlessTooLarge(() => rewardDistribution(timed, rewards[source.counter], new Budget(work), isDone));
  return parts instanceof TooLarge ? undefined : mapped(parts, (sum) => totalOver([solved], source.counter, sum));
}

const isOneMetric = ({ terms, constant, finished }: WeightedSum) =>
  terms.length === 1 && terms[0].weight === 1 && constant === 0 && finished === 0;

/** So many sds past the mean, the chance that a trial still goes on is negligible. */
const TAIL_SDS = 45;

/** A goal with no cap, solved backward, if its trials are too long to follow step by step. */
function slowGoal(graph: GoalGraph, budget: Budget) {
  const solved = backward(graph, budget);
  const steps = solved.momentsOf(() => 1);
  const longest = steps.mean + TAIL_SDS * Math.sqrt(steps.variance);
  const work = longest * (2 * graph.rows.branches + 40 * graph.size);
  const isSlow = longest > LONGEST_FOLLOWED || (longest > 10 * graph.size && !budget.affords(work));
  return isSlow ? { ...solved, steps } : undefined;
}

/** A goal with a cap, solved backward, if the cap is too far off to change its means. That is far quicker. */
function farFromCap(game: ChainedGame, graph: GoalGraph, budget: Budget) {
  if (game.steps < 10 * graph.size || graph.cuts.length > 0 || graph.system.trap || game.metrics.some(({ own }) => own))
    return undefined;
  const solved = backward(graph, budget);
  return solved.chanceOfPassing(game.steps) < 1e-17 ? { ...solved, steps: solved.momentsOf(() => 1) } : undefined;
}

/** The largest gain and loss of each reward on any branch of a graph. */
function largestIn({ size, rows, state }: GoalGraph, rewards: Reward[]): number[] {
  const largest = rewards.flatMap(() => [0, 0]);
  for (const [index, reward] of rewards.entries())
    for (let node = 0; node < size; node++)
      for (
        let branch = rows.firstBranch[rows.firstChoice[node]];
        branch < rows.firstBranch[rows.firstChoice[node + 1]];
        branch++
      )
        noteSize(largest, index, reward(rows.price[branch], state[node], state[rows.next[branch]]));
  return largest;
}

/**
 * The exact answer. Throws `TooLarge`, with the reason, where there is none within the budget. A goal with no cap needs
 * its `graph`, and one with a cap may be quicker with it.
 */
export function solve(
  game: ChainedGame,
  chains: Chain[],
  budget: Budget,
  detail: Outputs["detail"] = "report",
  graph?: GoalGraph,
): Solution {
  const [counterWork, jointWork] = EXTRAS[detail];
  const curves = detail !== "means";
  const accumulator = new Accumulator(curves ? game : { ...game, metrics: [] }, true);
  const sums = game.metrics.flatMap(({ source }) => (source.kind === "sum" && !isOneMetric(source) ? [source] : []));
  const rewards = chains.map((chain, track) => [
    ...game.counters.map((_, counter) => counted(chain, counter)),
    ...sums.map((sum) => weighed(game, sum, chain, track)),
  ]);
  const steps = new Tally();
  const tracks: Solved[] = [];

  const quick = graph && game.capped && !curves ? farFromCap(game, graph, budget) : undefined;
  const slow = graph && !game.capped ? slowGoal(graph, budget) : quick;
  if (graph && slow) {
    const [{ ends }, [chain]] = [slow, chains];
    const [moments, largest] = [rewards[0].map(slow.momentsOf), largestIn(graph, rewards[0])];
    tracks.push({ chain, ends, moments, largest, moves: Math.ceil(slow.steps.mean) });
    for (const state of ends.states) accumulator.stopped(0, chain.states.standing(state), ends.chanceOf(state));
  }
  let visits = 0;
  let left: ConstructorParameters<typeof TimedChain>[2];
  for (const [index, chain] of slow ? [] : chains.entries()) {
    const timed = new TimedChain(game, chain, left);
    const ends = new Ends();
    const pass = forward(timed, rewards[index], budget, {
      passed(t, states, chances) {
        if (curves && t <= game.steps) accumulator.allPassed(index, t, chain.states.columns, states, chances);
      },
      ended(state, t, chance) {
        ends.add(state, chance);
        if (!game.goal) return;
        const standing = chain.states.standing(state);
        if (!game.capped && standing === "going") throw new TooLarge("its trials can be too long");
        steps.add(t, chance);
        accumulator.stopped(t, standing, chance);
      },
    });
    left = pass.left;
    visits = Math.max(visits, pass.visits);
    tracks.push({ ...pass, chain, timed, ends });
  }
  if (!game.goal) steps.add(game.steps, 1);

  const joint = new Budget(jointWork + 100 * tracks[0].ends.states.length);
  const metrics: (Histogram | Moments)[] = [];
  for (const metric of game.metrics) {
    const { source } = metric;
    if (source.kind === "steps") metrics.push(slow?.steps ?? steps.histogram());
    else if (source.kind === "counter") metrics.push(summed(tracks, rewards, source.counter, counterWork));
    else if (source.kind === "measure")
      metrics.push(overEnds(tracks[source.track], measureOf(tracks[source.track], source.measure)));
    else if (source.kind === "sum" && isOneMetric(source)) metrics.push(metrics[source.terms[0].metric]);
    else if (source.kind === "sum") {
      const start = chains.reduce(
        (total, chain, track) => total + new Payoff(game, source, chain, track, COUNTER_PARTS).atEnd(0),
        0,
      );
      metrics.push(summed(tracks, rewards, game.counters.length + sums.indexOf(source), counterWork, start));
    } else if (source.kind === "combination" && source.parts.length === 1) metrics.push(metrics[source.parts[0]]);
    else metrics.push(derived(game, metric, metrics, tracks, joint));
  }
  const totals = accumulator.totals();
  const clock = totals.unfinished > 0 ? game.metrics[clockOf(game)] : undefined;
  const arrivalTimes = clock && whenDone(tracks[0], clock, rewards[0], counterWork);
  const largestAmounts = game.metrics.map(({ source }) =>
    source.kind === "counter"
      ? Math.max(...tracks.flatMap(({ largest }) => largest.slice(2 * source.counter, 2 * source.counter + 2))) /
        COUNTER_PARTS
      : 0,
  );
  return {
    ...totals,
    largestAmounts,
    visits,
    weight: totals.weight || 1,
    metrics,
    arrivalTimes,
    timeless: slow && !quick ? true : undefined,
  };
}

/** The first of `needed` for which the solution has only a mean and a variance. */
export function lackingDistribution(
  game: ChainedGame,
  solution: Solution,
  needed: readonly string[],
): string | undefined {
  return game.metrics.find(({ name }, index) => needed.includes(name) && !isHistogram(solution.metrics[index]))?.name;
}

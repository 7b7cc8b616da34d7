import { TooLarge, unlessTooLarge } from "../../../errors.ts";
import { tail } from "../../../tail.ts";
import type { Budget } from "../../explore/budget.ts";
import type { Chain, ChainedGame } from "../../explore/chain.ts";
import type { Histogram } from "../../model/histogram.ts";
import { dependenciesOf } from "../../model/metrics/dependencies.ts";
import type { Metric } from "../../model/metrics/metrics.ts";
import { fromParts } from "../../model/step/ledger.ts";
import { Tally } from "../../model/tally.ts";
import { derivedValue } from "../../model/totals.ts";
import type { Ends } from "./ends.ts";
import type { TimedChain } from "./forward.ts";
import { packedCounters } from "./packed-counters.ts";
import { rewardEndings } from "./reward-distribution.ts";

/** A track with the chance of ending in each state. `timed` is absent if it was solved backward. */
export interface SolvedTrack {
  chain: Chain;
  ends: Ends;
  timed?: TimedChain;
  /** The most moves that a trial makes. */
  moves: number;
  /** Of each reward, the counters first: the largest gain and the largest loss of a move. */
  largest: number[];
}

/** The value of a reward that adds up to so many parts over all tracks, from `start`. */
export const totalOver = (tracks: SolvedTrack[], reward: number, parts: number, start = 0): number =>
  fromParts(
    start + parts,
    tracks.reduce((sum, { moves }) => sum + moves, 0),
    Math.abs(start) +
      Math.min(...[0, 1].map((side) => Math.max(...tracks.map(({ largest }) => largest[2 * reward + side] ?? 0)))),
  );

/** Hears of one way to end. `point` has a place for each metric that is followed, then 1 if the trial finished. */
type Keep = (point: number[], chance: number) => void;

/** What a point costs, against the budget's unit of one sum. */
const POINT_WORK = 40;

/** How one track ends. It gives 0 for what belongs to other tracks, so that the tracks' points add up. */
function endingsOf(
  game: ChainedGame,
  followed: number[],
  track: SolvedTrack,
  index: number,
  budget: Budget,
  keep: Keep,
): void {
  const { chain, timed } = track;
  const sources = followed.map((metric) => game.metrics[metric].source);
  const counters = sources.flatMap((source) => (source.kind === "counter" ? [source.counter] : []));
  const ended = (state: number, t: number, counts: number[], chance: number) => {
    const point = sources.map((source) => {
      if (source.kind === "measure") return source.track === index ? chain.states.columns[source.measure][state] : 0;
      return source.kind === "counter" ? counts[counters.indexOf(source.counter)] : index === 0 ? t : 0;
    });
    point.push(+(chain.states.standing(state) === "done"));
    budget.spend(POINT_WORK);
    keep(point, chance);
  };
  if (counters.length === 0 && !(game.goal && sources.some(({ kind }) => kind === "steps"))) {
    for (const state of track.ends.states) ended(state, game.steps, [], track.ends.chanceOf(state));
    return;
  }
  if (!timed) throw new TooLarge();
  const { reward, unpacked } = packedCounters(timed, counters, budget);
  rewardEndings(timed, reward, budget, (state, t, { values, weights }) => {
    for (const [i, value] of values.entries()) ended(state, Math.min(t, game.steps), unpacked(value), weights[i]);
  });
}

/** The distinct points of which `find` tells. */
function gathered(find: (keep: Keep) => void): { point: number[]; chance: number }[] {
  const points = new Map<string, { point: number[]; chance: number }>();
  find((point, chance) => {
    const key = point.join();
    const same = points.get(key);
    if (same) same.chance += chance;
    else points.set(key, { point, chance });
  });
  return [...points.values()];
}

/** The tracks are independent, so the joint distribution is the product of each track's. */
function distributionOf(game: ChainedGame, metric: number, tracks: SolvedTrack[], budget: Budget): Histogram {
  const { given, derived } = dependenciesOf(game.metrics, [metric]);
  const all = tracks
    .map((track, index) => (keep: Keep) => endingsOf(game, given, track, index, budget, keep))
    .reduce((earlier, next) => {
      const [these, those] = [gathered(earlier), gathered(next)];
      budget.spend(these.length * those.length * POINT_WORK);
      return (keep) => {
        for (const a of these)
          for (const b of those) {
            const chance = a.chance * b.chance;
            const sum = a.point.map((value, place) => value + b.point[place]);
            if (chance >= tail.dust) keep(sum, chance);
          }
      };
    });
  const tally = new Tally();
  const values = game.metrics.map(() => 0);
  all((point, chance) => {
    const finished = !game.goal || point[given.length] > 0;
    for (const [place, one] of given.entries()) {
      const { source } = game.metrics[one];
      values[one] = source.kind === "counter" ? totalOver(tracks, source.counter, point[place]) : point[place];
    }
    for (const one of derived) values[one] = derivedValue(game.metrics[one], values, finished);
    tally.add(values[metric], chance);
  });
  return tally.histogram();
}

/**
 * The distribution of a metric that is worked out from others, from the joint distribution of those that trials give
 * directly. Throws `TooLarge`.
 */
export function jointly(game: ChainedGame, metric: Metric, tracks: SolvedTrack[], budget: Budget): Histogram {
  const found = unlessTooLarge(() => distributionOf(game, game.metrics.indexOf(metric), tracks, budget));
  if (!(found instanceof TooLarge)) return found;
  throw new TooLarge(`what the metric "${metric.name}" reads can come out in too many ways together`);
}

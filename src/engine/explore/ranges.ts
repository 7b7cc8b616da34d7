import { TooLarge } from "../../errors.ts";
import { concluded, taken } from "../model/metrics/own-metrics.ts";
import { COUNTER_PARTS } from "../model/step/ledger.ts";
import { Budget } from "./budget.ts";
import { type Chain, type ChainedGame, outcomesOf } from "./chain.ts";
import type { Unrolled } from "./unrolled.ts";

/** No trial can end outside it. It may be wider than what trials can really reach, and without end. */
export type Range = [least: number, most: number];

/** The models may be a sampler's, so the search counts its own work, and leaves them room. */
const MOST_OUTCOMES = { quick: 5000, thorough: 2e6 };
const MOST_STATES = 12_000;

export type Search = keyof typeof MOST_OUTCOMES;

function widen(range: Range, value: number): void {
  if (value < range[0]) range[0] = value;
  if (value > range[1]) range[1] = value;
}

const rangeOf = (values: Float64Array): Range => [
  values.reduce((a, b) => Math.min(a, b)),
  values.reduce((a, b) => Math.max(a, b)),
];

/** Each metric's range, from its counters' and from the measures of the states of each track that can be `met`. */
function metricRanges(
  game: ChainedGame,
  models: Chain[],
  met: Iterable<number>[],
  steps: Range,
  counts: Range[],
): Range[] {
  const measureRange = (track: number, measure: number) =>
    rangeOf(Float64Array.from(met[track], (state) => models[track].states.columns[measure][state]));
  const ranges: Range[] = [];
  for (const { source, boolean } of game.metrics) {
    const end = (side: 0 | 1) => {
      if (source.kind === "steps") return steps[side];
      if (source.kind === "counter") return counts[source.counter][side] / COUNTER_PARTS;
      if (source.kind === "measure") return measureRange(source.track, source.measure)[side];
      if (source.kind === "wait") return side;
      if (source.kind === "formula") return (boolean ? [0, 1] : [-Infinity, Infinity])[side];
      if (source.kind === "sum")
        return source.terms.reduce(
          (sum, { metric, weight }) => sum + weight * ranges[metric][weight < 0 ? 1 - side : side],
          source.constant + (side ? Math.max : Math.min)(0, source.finished),
        );
      const parts = source.parts.map((part) => ranges[part][side]);
      return concluded(
        source.take,
        parts.reduce((a, b) => taken(source.take, a, b)),
        parts.length,
      );
    };
    ranges.push([end(0), end(1)]);
  }
  return ranges;
}

/** For a goal with a cap: as if a trial made its most extreme move at every step. */
export function goalRanges(game: ChainedGame, model: Chain, { rows, state, size }: Unrolled): Range[] {
  const counts = game.counters.map((_, counter): Range => {
    const range: Range = [0, 0];
    for (let branch = 0; branch < rows.branches; branch++)
      widen(range, model.prices.count(rows.price[branch], counter) * game.steps);
    return range;
  });
  return metricRanges(game, [model], [state.subarray(0, size)], [0, game.steps], counts);
}

/**
 * For a game of fixed length: follows each track to all that it can reach with any balance that the tracks before it
 * might leave, so it works where the pool ties their luck together. Throws `TooLarge` if that is too much.
 */
export function horizonRanges(game: ChainedGame, models: Chain[], search: Search): Range[] {
  const budget = new Budget(MOST_OUTCOMES[search]);
  const totals = game.counters.map((): Range => [0, 0]);
  const walks = models.map((model) => ({
    model,
    live: new Set(model.starts.keys()),
    met: new Set(model.starts.keys()),
  }));
  for (let t = 1; t <= game.steps + 1; t++) {
    const most = game.balance(t);
    let least = most;
    for (const walk of walks) {
      const { model, live, met } = walk;
      if (t > game.steps && !model.hasFinish) continue;
      const phase = model.phaseAt(t);
      const added = totals.map((): Range => [Infinity, -Infinity]);
      let mostSpend = 0;
      walk.live = new Set();
      for (const state of live)
        for (let balance = most; balance >= least; ) {
          const row = model.row(state, phase, balance);
          const outcomes = outcomesOf(model, row);
          for (const { next, spend, counts } of outcomes) {
            if (!walk.live.has(next)) met.add(next);
            walk.live.add(next);
            mostSpend = Math.max(mostSpend, spend);
            for (let counter = 0; counter < added.length; counter++) widen(added[counter], counts[counter]);
          }
          if (met.size > MOST_STATES) throw new TooLarge("it has too many states to search");
          budget.spend(outcomes.length);
          balance = model.rows.least[row] - 1;
        }
      least = Math.max(0, least - mostSpend);
      for (const [counter, [low, high]] of added.entries())
        totals[counter] = [totals[counter][0] + low, totals[counter][1] + high];
    }
  }
  return metricRanges(
    game,
    models,
    walks.map(({ met }) => met),
    [game.steps, game.steps],
    totals,
  );
}

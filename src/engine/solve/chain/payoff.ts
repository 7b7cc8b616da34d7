import type { SparseModel } from "../../explore/sparse-model.ts";
import type { Game } from "../../model/game.ts";
import type { WeightedSum } from "../../model/metrics/weighted-sum.ts";
import { COUNTER_PARTS } from "../../model/step/ledger.ts";

/** One track's part of a weighted sum of metrics. The parts of all tracks add up to the sum. */
export interface Payoff {
  /** For each step towards a goal. */
  step: number;
  ofCounts(counts: readonly number[]): number;
  /** For a trial that ends in this state. */
  atEnd(state: number): number;
}

/** `scale` multiplies it all: −1 turns a sum to minimize into one to maximize. */
export function payoffOf(game: Game, sum: WeightedSum, model: SparseModel, scale: number): Payoff {
  const isFirst = model.index === 0;
  const counters = game.counters.map(() => 0);
  const measures: [measure: number, weight: number][] = [];
  let step = 0;
  let { constant } = sum;
  for (const { metric, weight } of sum.terms) {
    const { source } = game.metrics[metric];
    if (source.kind === "counter") counters[source.counter] += (scale * weight) / COUNTER_PARTS;
    else if (source.kind === "steps" && game.goal) step += scale * weight;
    else if (source.kind === "steps") constant += weight * game.steps;
    else if (source.kind === "measure" && source.track === model.index) measures.push([source.measure, scale * weight]);
  }
  const ends: number[] = [];
  return {
    step,
    ofCounts(counts) {
      let total = 0;
      for (let counter = 0; counter < counters.length; counter++) total += counters[counter] * counts[counter];
      return total;
    },
    atEnd(state) {
      while (ends.length <= state) {
        const isFinished = !game.goal || model.standings[ends.length] === "done";
        const common = isFirst ? scale * (constant + (isFinished ? sum.finished : 0)) : 0;
        ends.push(
          measures.reduce((total, [measure, weight]) => total + weight * model.measures[ends.length][measure], common),
        );
      }
      return ends[state];
    },
  };
}

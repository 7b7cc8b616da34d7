import type { Outcome, SparseModel } from "../../explore/sparse-model.ts";
import type { Game } from "../../model/game.ts";
import type { WeightedSum } from "../../model/metrics/weighted-sum.ts";
import { COUNTER_PARTS } from "../../model/step/ledger.ts";
import { payoffOf } from "./payoff.ts";

/** Something that adds up over a trial: what an outcome adds to it, on the way from one state to another. */
export type Reward = (outcome: Outcome, from: number, to: number) => number;

export const counted =
  (counter: number): Reward =>
  ({ counts }) =>
    counts[counter];

/** How far an outcome moves a track's part of a weighted sum, in a counter's parts. */
export function weighed(game: Game, sum: WeightedSum, model: SparseModel): Reward {
  const { step, ofCounts, atEnd } = payoffOf(game, sum, model, COUNTER_PARTS);
  return ({ counts }, from, to) => step + ofCounts(counts) + (atEnd(to) - atEnd(from));
}

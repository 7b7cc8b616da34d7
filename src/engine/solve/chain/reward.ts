import type { Chain, ChainedGame } from "../../explore/chain.ts";
import type { WeightedSum } from "../../model/metrics/weighted-sum.ts";
import { COUNTER_PARTS } from "../../model/step/ledger.ts";
import { Payoff } from "../payoff.ts";

/** Something that adds up over a trial: what a branch with this price adds to it, on the way from one state to another. */
export interface Reward {
  (price: number, from: number, to: number): number;
  /** What a trial starts with in a state, beyond what it would in the first. */
  atStart?(state: number): number;
}

export const counted =
  ({ prices }: Chain, counter: number): Reward =>
  (price) =>
    prices.count(price, counter);

/** How far a branch moves a track's part of a weighted sum, in a counter's parts. */
export function weighed(game: ChainedGame, sum: WeightedSum, chain: Chain, track: number): Reward {
  const payoff = new Payoff(game, sum, chain, track, COUNTER_PARTS);
  const reward: Reward = (price, from, to) =>
    payoff.step + payoff.ofPrice(price) + (payoff.atEnd(to) - payoff.atEnd(from));
  reward.atStart = (state) => payoff.atEnd(state) - payoff.atEnd(0);
  return reward;
}

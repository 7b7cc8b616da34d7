import type { Chain, ChainedGame } from "../../explore/chain.ts";
import type { WeightedSum } from "../../model/metrics/weighted-sum.ts";
import { COUNTER_PARTS } from "../../model/step/ledger.ts";
import { Payoff } from "../payoff.ts";

/** Something that adds up over a trial: what a branch with this price adds to it, on the way from one state to another. */
export type Reward = (price: number, from: number, to: number) => number;

export const counted =
  ({ prices }: Chain, counter: number): Reward =>
  (price) =>
    prices.count(price, counter);

/** How far a branch moves a track's part of a weighted sum, in a counter's parts. */
export function weighed(game: ChainedGame, sum: WeightedSum, chain: Chain, track: number): Reward {
  const payoff = new Payoff(game, sum, chain, track, COUNTER_PARTS);
  return (price, from, to) => payoff.step + payoff.ofPrice(price) + (payoff.atEnd(to) - payoff.atEnd(from));
}

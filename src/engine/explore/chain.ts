import type { Game } from "../model/game.ts";
import type { MetricTable } from "../model/metrics/metrics.ts";
import type { Prices } from "./prices.ts";
import type { Rows } from "./rows.ts";
import type { States } from "./states.ts";

/** The phase of a track's `finish`. */
export const FINISH = 0;

/**
 * A track's steps in sparse rows, which are built when they are first asked for. The first states are the starts.
 * Other numbers follow the order of discovery, so nothing that reaches a result may depend on them. A row's branches are always in
 * the order of the dice.
 */
export interface Model {
  name?: string;
  hasFinish: boolean;
  /** Whether some steps have phases of their own. */
  isTimed: boolean;
  states: States;
  /** By state: the chance of starting there. */
  starts: number[];
  rows: Rows;
  prices: Prices;
  /** Equal for moves that are played alike. After the last step it is `FINISH`. */
  phaseAt(t: number): number;
  row(state: number, phase: number, balance: number): number;
}

/** A model with no open decisions. Row `r` has the branches from `rows.firstBranch[r]` up to the next row's. */
export type Chain = Model;

/** A game as those who read its chains see it. It has a chain for each of its tracks, and no waits besides. */
export type ChainedGame = MetricTable & Pick<Game, "capped" | "campaign" | "balance">;

/** A branch of a chain, for those who need few. */
export interface Outcome {
  chance: number;
  next: number;
  /** In the pool's units. */
  spend: number;
  /** In `COUNTER_PARTS`. */
  counts: number[];
}

export const outcomeOf = (prices: Prices, next: number, chance: number, price: number): Outcome => ({
  chance,
  next,
  spend: prices.spend(price),
  counts: prices.counts(price),
});

/** The branches of a choice. In a chain, that is a row. */
export function outcomesOf({ rows, prices }: Pick<Chain, "rows" | "prices">, choice: number): Outcome[] {
  const outcomes: Outcome[] = [];
  for (let branch = rows.firstBranch[choice]; branch < rows.firstBranch[choice + 1]; branch++)
    outcomes.push(outcomeOf(prices, rows.next[branch], rows.chance[branch], rows.price[branch]));
  return outcomes;
}

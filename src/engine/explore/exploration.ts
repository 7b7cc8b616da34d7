import type { Conditions, Ledger } from "../model/step/ledger.ts";
import type { GameTrack } from "../model/track.ts";
import type { Budget } from "./budget.ts";
import type { Prices } from "./prices.ts";
import type { States } from "./states.ts";
import type { StepGraph } from "./step-graph.ts";

/** What it takes to explore a track's steps. */
export interface Exploration {
  track: GameTrack;
  ledger: Ledger;
  states: States;
  prices: Prices;
  graph: StepGraph;
  budget: Budget;
  /** Whether decisions are left open. Otherwise each takes its first option. */
  isOpen: boolean;
  /** For a module: whether its loops change nothing but the state and the turn, are to be checked for that, or may not. */
  loops: "merged" | "checked" | "plain";
  /** For a user's module: whether it has a pool, which its contract depends on. */
  contract?: { hasPool: boolean };
}

/** Follows every path through one step from a state, into the graph. The ledger is left with the balances that it serves. */
export interface Paths {
  follow(state: number, conditions: Conditions): void;
}

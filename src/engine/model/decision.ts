import type { Manner } from "../../language/compile/ops.ts";
import type { State } from "./system.ts";

export type Option = State[string];

/** One call of `choose`. */
export interface Decision {
  /** With its track's or its member's name before it, if there is one. */
  name: string;
  options: readonly Option[];
  sees: State;
  /** The state as it stands, in mid-step. */
  state: State;
}

/** Makes the decisions of a step that no habit fixes. */
export interface Decider {
  /**
   * Gives the place of an option. Within one step from one state, `key` is equal for decisions that the player cannot
   * tell apart, so no policy can peek at dice still to come.
   */
  decide(key: Float64Array): number;
  /** Whether each round of a module's loop forgets how its state came about. */
  mergesLoops: boolean;
}

/** A diary's `say`. It tells a rule that has no lines of its own by its changes, so it must know which lines are not. */
export type Say = (text: string, manner?: Manner) => void;

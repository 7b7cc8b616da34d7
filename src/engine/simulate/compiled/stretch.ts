import type { Checked } from "../../../language/check/checked.ts";
import type { Op } from "../../../language/compile/ops.ts";
import type { Variable } from "../../../language/scope.ts";
import type { Board, LaneSet } from "./board.ts";
import type { EventDraws } from "./event-draws.ts";
import type { PoolDraws } from "./pool-draws.ts";
import type { Windows } from "./windows.ts";

/** What all the kernels of one sampler are written for. */
export interface Workshop {
  board: Board;
  draws: PoolDraws;
  events: EventDraws;
  windows: Windows;
  grain(variable: Variable): number;
  hasTwinWords: boolean;
  /** Whether a variable is read from outside the ops. */
  isKept(variable: Variable): boolean;
  /** Counts an amount that may have a fraction. */
  count(lane: number, counter: number, amount: number): void;
  blame(error: unknown, place: Op["place"], lane: number): unknown;
}

/** Deals lanes out by a condition. Those where it fails are dropped, unless there is a set for the `rest`. */
export interface Split {
  condition: Checked;
  place: Op["place"];
  taken: LaneSet;
  rest?: LaneSet;
}

/** Ops that one kernel plays in each lane of a set. They hold no loop, and every lane comes to their end. */
export interface Stretch {
  ops: Op[];
  split?: Split;
  lanes: LaneSet;
  /** Whether a variable's value matters at the start, and at the end. */
  isGiven(variable: Variable): boolean;
  isNeeded(variable: Variable): boolean;
  /** The address of the noise for some dice: 16 bits for each place in the set. */
  noiseOf(dice: Checked): number;
}

import type { Dice } from "../../dice/dice.ts";
import type { Roller } from "../../language/compile/runtime.ts";
import type { Codes } from "./codes.ts";
import type { Decision, Say } from "./decision.ts";
import type { Habits } from "./habits.ts";
import type { Ledger } from "./step/ledger.ts";
import type { State, Track } from "./system.ts";
import type { StagedStep } from "./text/staged-step.ts";

/** Where a track stands with its goal. A trial that ends while still `going` has hit the cap. */
export const STANDINGS = ["going", "done", "stuck"] as const;
export type Standing = (typeof STANDINGS)[number];

/** A track as the engine plays it, whether it was written as text or as a module. `Held` is its state in play. */
export interface GameTrack<Held = unknown> {
  name?: string;
  measures: string[];
  hasFinish: boolean;
  /** Whether a step depends on its number. Otherwise it depends on the time only through `phase`. */
  readsTime: boolean;
  phase?(t: number): unknown;
  start(dice: Roller, say?: Say): Held;
  /** Plays the step that the ledger is open for. */
  step(state: Held, dice: Dice, ledger: Ledger): void;
  standing(state: Held): Standing;
  /** Fills `values` in the order of `measures`. */
  measure(state: Held, values: Float64Array): void;
  /** The state's fields by name. */
  view(state: Held): State;

  /** A state is stored as a row of so many numbers, which are equal for equal states. `codes` holds what is no number. */
  width: number;
  codes: Codes;
  pack(state: Held, row: Float64Array): void;
  unpack(row: Float64Array): Held;
  /** What a decider's key stands for. */
  decisionAt(key: Float64Array): Decision;

  /** What the explorer reads: a module's code, or text in stages, with its decisions open or left to habit. */
  rule: { module: Track<State, unknown>; habits: Habits } | { staged(isOpen: boolean): StagedStep };
}

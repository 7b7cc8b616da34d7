import type { Dice } from "../../../dice/dice.ts";
import { everyOutcome, type PathDice } from "../../../dice/every-outcome.ts";
import type { AnyTrack } from "../game.ts";
import type { State } from "../system.ts";
import type { Ledger } from "./ledger.ts";
import { type Round, repeatPlainly } from "./repeat.ts";

/** All that a step depends on besides its state and dice. */
export interface Conditions {
  phase: unknown;
  /** What is left of the pool, in its units. */
  balance: number;
  /** This is the track's `finish`, after the last step. */
  finish?: boolean;
}

/** Plays one step on `state`, in place. What it counts is added to the ledger. */
export function playStep(track: AnyTrack, state: State, dice: Dice, ledger: Ledger, conditions: Conditions): void {
  ledger.phase = conditions.phase;
  ledger.balance = conditions.balance;
  ledger.spent = 0;
  if (conditions.finish) track.finish?.(state, dice, ledger);
  else track.step(state, dice, ledger);
}

/** A way to play `turn.repeat`. */
export type Loop = (dice: PathDice, round: Round, state: State) => number;

/** Plays a step with every fall of the dice. When `keep` hears of one, the ledger holds what it counted and spent. */
export function everyStepOutcome(
  track: AnyTrack,
  from: State,
  ledger: Ledger,
  conditions: Conditions,
  keep: (state: State, chance: number) => void,
  loop: Loop = repeatPlainly,
): void {
  let state: State;
  ledger.repeat = (dice, round) => loop(dice as PathDice, round, state);
  everyOutcome((dice) => {
    state = { ...from };
    ledger.clear();
    playStep(track, state, dice, ledger, conditions);
    return state;
  }, keep);
}

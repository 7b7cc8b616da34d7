import type { FaceDice } from "../dice/face-dice.ts";
import { type AnyTrack, endlessTrial, type Game, measured } from "./game.ts";
import { beat } from "./heartbeat.ts";
import type { Ledger } from "./ledger.ts";
import { stateKey } from "./state.ts";
import type { State } from "./system.ts";
import type { Ending, Standing } from "./totals.ts";

export function standingOf(track: AnyTrack, state: State): Standing {
  return track.done?.(state) ? "done" : track.stuck?.(state) ? "stuck" : "going";
}

/** Sees a track's state after step `t`, which is 0 at the start and `game.steps + 1` after `finish`. */
export type Witness = (track: number, t: number, state: State) => void;

function playToGoal(game: Game, state: State, dice: FaceDice, ledger: Ledger, witness?: Witness) {
  const [track] = game.tracks;
  const { steps } = game;
  const timed = track.phase !== undefined || game.campaign.pool !== undefined;
  let t = 0;
  for (; t < steps && !track.done?.(state) && !track.stuck?.(state); t++) {
    dice.rolls = 0;
    if (timed) ledger.open(track.phase?.(t + 1), game.balance(t + 1));
    track.step(state, dice, ledger);
    witness?.(0, t + 1, state);
    if ((t & 1023) === 1023) beat();
  }
  return t;
}

function playToHorizon(game: Game, states: State[], dice: FaceDice, ledger: Ledger, witness?: Witness) {
  const { tracks, steps } = game;
  for (let t = 1; t <= steps + 1; t++) {
    let balance = t <= steps ? game.balance(t) : 0;
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      if (t > steps && !track.finish) continue;
      dice.rolls = 0;
      ledger.open(track.phase?.(Math.min(t, Math.max(steps, 1))), balance);
      if (t <= steps) track.step(states[index], dice, ledger);
      else track.finish?.(states[index], dice, ledger);
      balance -= ledger.spent;
      witness?.(index, t, states[index]);
    }
    beat();
  }
  return steps;
}

/** Plays one trial, die by die. */
export function playTrial(game: Game, dice: FaceDice, ledger: Ledger, witness?: Witness): Ending {
  const { tracks } = game;
  const { counts } = ledger;
  for (let counter = 0; counter < counts.length; counter++) counts[counter] = 0;
  // A copy, because `start` may hand out the same object every time.
  const states = tracks.map((track) => ({ ...track.start() }));
  if (witness) for (const [index, state] of states.entries()) witness(index, 0, state);
  const steps = game.goal
    ? playToGoal(game, states[0], dice, ledger, witness)
    : playToHorizon(game, states, dice, ledger, witness);
  beat();
  for (const state of states) for (const field in state) if (!isPlain(state[field])) stateKey(state);
  const standing = game.goal ? standingOf(tracks[0], states[0]) : "done";
  if (standing === "going" && !game.capped) throw endlessTrial();
  return { steps, standing, counts, measures: states.map((state, index) => measured(game, index, state)) };
}

const isPlain = (value: unknown) => Number.isFinite(value) || typeof value === "boolean" || typeof value === "string";

import type { FaceDice } from "../../../dice/face-dice.ts";
import { type AnyTrack, EndlessTrial, type Game, measured } from "../game.ts";
import { beat } from "../heartbeat.ts";
import type { State } from "../system.ts";
import type { Ending, Standing } from "../totals.ts";
import type { Ledger } from "./ledger.ts";
import { playStep } from "./play-step.ts";
import { checkField } from "./state.ts";

export function standingOf(track: AnyTrack, state: State): Standing {
  return track.done?.(state) ? "done" : track.stuck?.(state) ? "stuck" : "going";
}

/** Sees a track's state after step `t`, which is 0 at the start and `game.steps + 1` after `finish`. */
export type StepObserver = (track: number, t: number, state: State) => void;

/** Plays one trial, die by die. */
type Player = () => Ending;

function goalPlayer(game: Game, dice: FaceDice, ledger: Ledger, observe?: StepObserver): Player {
  const { steps } = game;
  const track = game.tracks[0];
  const timed = track.phase !== undefined || game.campaign.pool !== undefined;
  const always = { phase: undefined, balance: 0 };
  return () => {
    ledger.clear();
    ledger.largest.fill(0);
    beat();
    const state = track.start();
    observe?.(0, 0, state);
    let t = 0;
    for (; t < steps && !track.done?.(state) && !track.stuck?.(state); t++) {
      dice.startStep();
      playStep(
        track,
        state,
        dice,
        ledger,
        timed ? { phase: track.phase?.(t + 1), balance: game.balance(t + 1) } : always,
      );
      observe?.(0, t + 1, state);
      if ((t & 1023) === 1023) beat();
    }
    const standing = standingOf(track, state);
    const measures = [lastMeasures(game, 0, state)];
    if (standing === "going" && !game.capped) throw new EndlessTrial();
    return { steps: t, standing, counts: ledger.counts, largest: ledger.largest, measures };
  };
}

function horizonPlayer(game: Game, dice: FaceDice, ledger: Ledger, observe?: StepObserver): Player {
  const { tracks, steps } = game;
  return () => {
    ledger.clear();
    ledger.largest.fill(0);
    const states = tracks.map((track) => track.start());
    for (const [index, state] of states.entries()) observe?.(index, 0, state);
    for (let t = 1; t <= steps + 1; t++) {
      let balance = t <= steps ? game.balance(t) : 0;
      const order = t <= steps || tracks.some(({ finish }) => finish) ? game.sharing?.order(t, states) : undefined;
      for (let place = 0; place < tracks.length; place++) {
        const index = order ? order[place] : place;
        const track = tracks[index];
        if (t > steps && !track.finish) continue;
        dice.startStep();
        const phase = track.phase?.(Math.min(t, Math.max(steps, 1)));
        playStep(track, states[index], dice, ledger, { phase, balance, finish: t > steps });
        balance -= ledger.spent;
        observe?.(index, t, states[index]);
      }
      beat();
    }
    const measures = states.map((state, index) => lastMeasures(game, index, state));
    return { steps, standing: "done", counts: ledger.counts, largest: ledger.largest, measures };
  };
}

/** A track's last measures, once its state is known to be sound. */
function lastMeasures(game: Game, track: number, state: State): number[] {
  for (const field in state) checkField(field, state[field]);
  return measured(game, track, state);
}

/** Make one for many trials: V8 can then treat the track, the dice and the ledger as constants. */
export const playerOf = (game: Game, dice: FaceDice, ledger: Ledger, observe?: StepObserver): Player =>
  (game.goal ? goalPlayer : horizonPlayer)(game, dice, ledger, observe);

import type { FaceDice } from "../../../dice/face-dice.ts";
import { EndlessTrial } from "../endless.ts";
import { conditionsAt, endingOf, type Game } from "../game.ts";
import { beat } from "../heartbeat.ts";
import type { Ending } from "../totals.ts";
import { countWaits, endWaits } from "../waits.ts";
import type { Ledger } from "./ledger.ts";

/** Sees a track's state after step `t`, which is 0 at the start and `game.steps + 1` after `finish`. */
export type StepObserver = (track: number, t: number, state: unknown) => void;

/**
 * Gives a function that plays one trial, die by die. Its ending holds until the next. Make one for many trials: V8 can
 * then treat the tracks, the dice and the ledger as constants.
 */
export function playerOf(game: Game, dice: FaceDice, ledger: Ledger, observe?: StepObserver): () => Ending {
  const { tracks, steps, goal, waits, policy } = game;
  const ending = { ...endingOf(game), counts: ledger.counts, largest: ledger.largest };
  const states: unknown[] = [];
  const moves = steps + (tracks.some(({ hasFinish }) => hasFinish) ? 1 : 0);

  function look(taken: number): void {
    ending.steps = taken;
    for (let track = 0; track < tracks.length; track++) tracks[track].measure(states[track], ending.measures[track]);
  }

  function move(t: number): void {
    let balance = game.balance(t);
    const order = policy?.order?.(t, states);
    for (let place = 0; place < tracks.length; place++) {
      const index = order ? order[place] : place;
      const track = tracks[index];
      if (t > steps && !track.hasFinish) continue;
      dice.startStep();
      ledger.open(conditionsAt(game, track, t, balance));
      ledger.decider = policy?.decider(index, states[index], t, ledger);
      track.step(states[index], dice, ledger);
      balance -= ledger.spent;
      observe?.(index, t, states[index]);
    }
  }

  return () => {
    ledger.clear();
    ending.waiting.fill(1);
    ending.standing = "going";
    beat();
    for (const [index, track] of tracks.entries()) {
      dice.startStep();
      states[index] = track.start(dice, ledger.say);
      observe?.(index, 0, states[index]);
    }
    let t = 0;
    for (; t < moves && (!goal || tracks[0].standing(states[0]) === "going"); t++) {
      if (t < steps && waits.length > 0 && ending.waiting.includes(1)) {
        look(t);
        countWaits(game, ending);
      }
      move(t + 1);
      if (!goal || (t & 1023) === 1023) beat();
    }
    // A module's state is looked over for what no state may hold.
    if (!game.trusted) for (const [index, track] of tracks.entries()) track.view(states[index]);
    ending.standing = goal ? tracks[0].standing(states[0]) : "done";
    look(Math.min(t, steps));
    if (ending.standing === "going" && !game.capped) throw new EndlessTrial();
    return endWaits(game, ending);
  };
}

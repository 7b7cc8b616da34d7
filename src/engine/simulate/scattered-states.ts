import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { TooLarge } from "../../errors.ts";
import { widestFields } from "../explore/widest-fields.ts";
import type { Game } from "../model/game.ts";
import { playerOf } from "../model/step/play.ts";
import { stateKey } from "../model/step/state.ts";
import type { State } from "../model/system.ts";

/** Rolled steps go on until they have found so many states. */
const NEW_STATES = 5000;
/** One long trial can find many states that all others then share, so none may find more than a part. */
const MOST_STEPS = NEW_STATES / 4;
/** The tracks of a rule in text differ only in their settings. */
const PROBED_TRACKS = 3;

/**
 * Throws `TooLarge` if a few rolled trials show that a track has more than so many states. That is quicker than trying
 * to list them. Among n draws from N equally likely states, about n² / 2N are repeats, and more if they are not equal.
 */
export function refuseScatteredStates(game: Game, mostStates: number): void {
  const mostRepeats = (NEW_STATES * NEW_STATES) / (2 * mostStates);
  for (const [index, track] of game.tracks.slice(0, PROBED_TRACKS).entries()) {
    const alone = {
      ...game,
      tracks: [track],
      measures: [game.measures[index]],
      steps: Math.min(game.steps, MOST_STEPS),
      capped: true,
    };
    const states = new Map<string, State>();
    let repeats = 0;
    const playTrial = playerOf(alone, new SeededDice(streamOf("scatter")), game.ledger(), (_track, t, state) => {
      const key = stateKey(state);
      // Every trial starts alike.
      if (t > 0 && states.has(key)) repeats++;
      states.set(key, { ...state });
    });
    for (let trial = 0; repeats < mostRepeats && trial < NEW_STATES; trial++) {
      if (states.size >= NEW_STATES)
        throw new TooLarge(`nearly every step finds a new state${widestFields([...states.values()])}`);
      playTrial();
    }
  }
}

import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import type { Game } from "../model/game.ts";
import { RowTable } from "../model/row-table.ts";
import { playerOf } from "../model/step/play.ts";

/** A pilot has at least so many trials, so a long campaign is cut short. */
const FEWEST_TRIALS = 32;
/** The tracks of a large game are much alike. */
const WATCHED_TRACKS = 3;

/** What a few rolled trials show of a game. */
export interface Pilot {
  /** For one trial: the steps of all its tracks, and the dice that it rolls. */
  steps: number;
  rolls: number;
  /** By track, for the first few: about the fewest states that it can have and that go on, and those that were met. */
  tracks: { states: number; met: RowTable }[];
}

class CountedDice extends SeededDice {
  rolls = 0;

  protected override face(sides: number): number {
    this.rolls++;
    return super.face(sides);
  }
}

/** Rolls trials, by habit, until they have taken so many steps and dice in all. */
export function pilotOf(game: Game, size: number): Pilot {
  const steps = Math.min(game.steps, Math.ceil(size / FEWEST_TRIALS / game.tracks.length));
  const dice = new CountedDice(streamOf("pilot"));
  const watched = game.tracks
    .slice(0, WATCHED_TRACKS)
    .map(({ width }) => ({ met: new RowTable(width), row: new Float64Array(width), times: [] as number[] }));
  let [taken, trials, cut] = [0, 0, 0];
  const playTrial = playerOf(
    { ...game, steps, capped: true, waits: [], policy: undefined },
    dice,
    game.ledger(),
    (track, t, state) => {
      taken += +(t > 0);
      if (track >= watched.length || t >= game.steps || game.tracks[track].standing(state) !== "going") return;
      const { met, row, times } = watched[track];
      game.tracks[track].pack(state, row);
      const id = met.idOf(row);
      times[id] = (times[id] ?? 0) + 1;
    },
  );
  for (; trials + taken + dice.rolls / 8 < size; trials++) cut += +(playTrial().standing === "going");
  // A campaign of fixed length goes on to its end. Of those with a goal, the ones that were cut end as often as the rest did.
  const scale =
    steps === game.steps
      ? 1
      : Math.min(game.steps / steps, game.goal ? trials / Math.max(0.5, trials - cut) : Infinity);
  const tracks = watched.map(({ met, times }) => {
    const [once, twice] = [1, 2].map((count) => times.filter((seen) => seen === count).length);
    // Chao's lower bound on the number of classes. The states of one trial are not met independently, so it is held down.
    return { met, states: met.size + (0.7 * once * once) / (2 * (twice + taken / trials + 1)) };
  });
  return { steps: (scale * taken) / trials, rolls: (scale * dice.rolls) / trials, tracks };
}

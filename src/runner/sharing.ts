import type { Query } from "../analysis/evaluate.ts";
import type { Game } from "../engine/model/game.ts";

/** How some cases use the threads. */
export interface Sharing {
  /** Fewer than there are, where each would need much memory. */
  threads: number;
  /** How many tasks are under way at once. */
  tasks: number;
  /** How long they run, in milliseconds: long enough that sending tallies costs little, and short enough to share out. */
  slice: number;
  /** Whether it is sure to need threads, so that they may as well start at once. */
  isLong: boolean;
}

/** Roughly what a thread holds for a track's tables, and for one step of a curve. */
const BYTES = { track: 100_000, point: 400 };
/** What all threads together may hold of those. */
const MOST_BYTES = 250e6;
/** So many steps of tracks take longer to sample than a thread takes to start. */
const LONG_RUN = 1e8;

/** For cases like this game. `loneTrials` are those of the only case, and 0 if there are more. */
export function sharingOf(game: Game, available: number, { method, pairing }: Query, loneTrials: number): Sharing {
  const { goal, steps, tracks, metrics } = game;
  const points = metrics.filter(({ curve }) => curve).length * steps;
  const fitting = Math.max(1, Math.floor(MOST_BYTES / (BYTES.track * tracks.length + BYTES.point * points)));
  const isSampled = (method === "simulate" || method === "roll") && !pairing;
  const isLong = isSampled && !goal && steps * tracks.length * loneTrials >= LONG_RUN;
  const threads = Math.min(available, fitting);
  return {
    threads,
    // A second task for each thread spares it a wait, but would be given to another thread if there could be one.
    tasks: threads < available ? threads : 2 * threads,
    slice: Math.max(400, points / 10),
    isLong,
  };
}

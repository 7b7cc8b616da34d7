import type { Game } from "../model/game.ts";
import type { Pilot } from "./pilot.ts";

// What each method may cost, in units of work that take about a nanosecond. A method that another can stand in for may
// cost a little whatever the trials, and a share of what that other would.

/** For an answer that nothing can stand in for. It is meant for what memory does not stop: a minute or two. */
export const MOST_WORK = 1e11;

/** Exact means beside sampled ones, and the bounds that stand in for those. */
export const CHECKING_WORK = 3e7;

/** A module's loops are followed path by path, which is right whatever they change, for up to this much. */
export const UNMERGED_WORK = 6e8;

/** The goal kernel's tables hold so many moves, each of which costs this much to write. */
export const GOAL_TABLES = { mostMoves: 600_000, work: 500 };

/** Text is quick to sample without tables, and a module is not. */
export const leastWork = ({ text }: Game, method: "tables" | "exact"): number =>
  text ? { tables: 4e7, exact: 2.5e8 }[method] : 2e9;

const SHARE = 0.3;

/** The share of what so many trials would cost without tables. Exploring runs cold, so the cost of text is put low. */
export const shareOfSampling =
  ({ text }: Game, trials: number) =>
  ({ steps, rolls }: Pilot): number =>
    Math.min(MOST_WORK, SHARE * trials * (text ? 30 + 2 * steps + rolls / 2 : 200 + 80 * steps + 10 * rolls));

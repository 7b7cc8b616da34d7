import type { Turn } from "../system.ts";

/** A turn that hands everything on to `turn`, but has a phase of its own. For a track that wraps another. */
export const forwardedTurn = (turn: Turn<unknown>, phase: unknown): Turn<unknown> => ({
  phase,
  pool: turn.pool,
  count: (metric, amount) => turn.count(metric, amount),
  repeat: (dice, round) => turn.repeat(dice, round),
  choose: (name, options, sees) => turn.choose(name, options, sees),
  say: turn.say,
});

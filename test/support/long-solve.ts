import { beat, noteStates } from "../../src/engine/model/heartbeat.ts";
import { defineSystem, z } from "../../src/rule-api.ts";

export const STATES_SO_FAR = 1_200_000;

/** A rule whose step acts as the engine does in a long solve, until that `isOver`. It fails if it never is. */
export const longSolve = (isOver: () => boolean) =>
  defineSystem({
    name: "long-solve",
    unit: "days",
    setup: z.object({}),
    model: () => ({
      start: () => ({ day: 0 }),
      step(state) {
        for (const giveUp = Date.now() + 30_000; !isOver(); beat()) {
          if (Date.now() > giveUp) throw new Error("nobody heard the solve");
          noteStates(STATES_SO_FAR);
        }
        state.day++;
      },
      done: ({ day }) => day === 1,
    }),
  });

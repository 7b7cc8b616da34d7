import { RuleFault } from "../../errors.ts";
import { listed, matching } from "../../words.ts";
import { decisionName, type Option, tellDecision } from "./decision.ts";
import type { AnyTrack } from "./game.ts";
import { forwardedTurn } from "./step/turn.ts";
import type { State } from "./system.ts";

/** A fixed way to make one decision. */
export interface Habit {
  readsTime: boolean;
  /** `t` is the step, if it reads the time. */
  pick(sees: State, options: readonly Option[], t: number): Option;
  /** Where the scenario gives it. */
  at: string;
}

const written = (option: Option) => JSON.stringify(option);

/** The same track with some decisions, by their full names, no longer left open. */
export function withHabits(track: AnyTrack, habits: ReadonlyMap<string, Habit>): AnyTrack {
  const isTimed = [...habits.values()].some(({ readsTime }) => readsTime);
  const played =
    (play: "step" | "finish"): AnyTrack["step"] =>
    (state, dice, turn) => {
      const [phase, t] = isTimed ? (turn.phase as [unknown, number]) : [turn.phase, 0];
      return track[play]?.(state, dice, {
        ...forwardedTurn(turn, phase),
        choose(name, options, sees = {}) {
          const decision = decisionName(track, name);
          const habit = habits.get(decision);
          if (!habit) return turn.choose(name, options, sees);
          const picked = habit.pick(sees, options, t);
          const words = options.filter((option) => typeof option === "string");
          const meant = typeof picked === "string" ? matching(picked, words) : picked;
          const option = options.find((offered) => offered === meant);
          if (option === undefined) {
            const seen = Object.entries(sees).map(([key, value]) => `${key} is ${written(value)}`);
            throw new RuleFault(
              `play.choose.${decision} (${habit.at}) gives ${written(picked)}, but the options are ${listed(options.map(written), "and")}${seen.length > 0 ? ` where ${listed(seen, "and")}` : ""}`,
            );
          }
          if (options.length > 1 && turn.say) tellDecision(turn, `chooses ${decision}: ${option}`);
          return option;
        },
      });
    };
  return {
    ...track,
    phase: isTimed ? (t) => [track.phase?.(t), t] : track.phase,
    step: played("step"),
    finish: track.finish && played("finish"),
  };
}

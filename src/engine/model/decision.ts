import type { Dice } from "../../dice/dice.ts";
import { RuleFault } from "../../errors.ts";
import type { AnyTrack } from "./game.ts";
import type { Ledger } from "./step/ledger.ts";
import { repeatPlainly } from "./step/repeat.ts";
import { stateKey } from "./step/state.ts";
import { forwardedTurn } from "./step/turn.ts";
import type { State, Turn } from "./system.ts";

export type Option = State[string];

/** One call of `turn.choose`. */
export interface Decision {
  /** With the track's name before it, if it has one. */
  name: string;
  options: readonly Option[];
  sees: State;
  /** The state as it stands, in mid-step. */
  state: State;
  /** All that has been rolled and chosen in this step, or as much as still matters. */
  history: string;
}

export const decisionName = (track: AnyTrack, name: string): string =>
  track.name === undefined ? name : `${track.name}.${name}`;

/** A diary's `say`. It tells a rule that has no lines of its own by its changes, so it must know which lines are not. */
export type Say = (text: string, isDecision?: boolean) => void;

export const tellDecision = ({ say }: { say?: Say }, text: string): void => say?.(text, true);

/** The same dice, telling each result. What a clause rolls is not told, as only its outcome is the same under all dice. */
function overheard(dice: Dice, hear: (result: unknown) => void): Dice {
  return new Proxy(dice, {
    get(real, key) {
      const member: unknown = Reflect.get(real, key);
      if (typeof member !== "function") return member;
      return (...args: unknown[]) => {
        const result: unknown = member.apply(real, args);
        hear(result);
        return result;
      };
    },
  });
}

/**
 * Plays a step with `decide` making its decisions, by the index of an option. A player knows no more than the
 * history, so no policy that is keyed by it can peek at dice still to come. Where loops are merged, a round's
 * history starts afresh from its state.
 */
export function playDeciding(
  track: AnyTrack,
  play: "step" | "finish",
  { state, dice, ledger, phase }: { state: State; dice: Dice; ledger: Ledger; phase: unknown },
  merges: boolean,
  decide: (decision: Decision) => number,
): void {
  let history = "";
  let current = dice;
  const hear = (result: unknown) => {
    history += ` ${Array.isArray(result) ? JSON.stringify(result) : result}`;
  };
  const inner: Turn<unknown> = {
    ...forwardedTurn(ledger, phase),
    choose(name, options, sees = {}) {
      if (!Array.isArray(options) || options.length === 0) throw new RuleFault(`the decision "${name}" has no option`);
      const index = options.length > 1 ? decide({ name: decisionName(track, name), options, sees, state, history }) : 0;
      hear(`#${index}`);
      return options[index];
    },
    repeat(handed, round) {
      if (!merges) return repeatPlainly(handed, round);
      const [before, outer] = [history, current];
      const restart = (mark: string, made: number) => {
        history = `${before} ${mark}${made} ${ledger.spent} ${stateKey(state)}`;
      };
      const made = ledger.repeat(outer, (own, made) => {
        current = own;
        restart("(", made);
        return round(overheard(own, hear), made);
      });
      current = outer;
      restart(")", made);
      return made;
    },
  };
  track[play]?.(state, overheard(dice, hear), inner);
}

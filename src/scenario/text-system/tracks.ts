import type { State, Track } from "../../engine/model/system.ts";
import { type Part, TRACK_TEXTS, type TrackText } from "../../engine/model/track-text.ts";
import { recordOf } from "../../language/compile/program.ts";
import type { Rule } from "./rule.ts";

/** The field that holds the number of steps taken, where a goal or a metric reads it. */
const TIME = "\0\0t";

export function trackOf(parts: TrackText, timed: Rule["timed"]): Track<State, number | undefined> {
  const values = { t: 0 };
  const reader = ({ text, binding }: Part) => {
    const evaluate = text.bind(binding);
    return (state: State) => evaluate(state, timed.state ? { t: state[TIME] } : values);
  };
  const turns = parts.turns.map(({ text, binding, unless }) => ({
    play: text.bind(binding),
    rests: unless && reader(unless),
  }));
  const goals = parts.goals.map(({ done, stuck }) => ({ done: reader(done), stuck: stuck && reader(stuck) }));
  const start = timed.state ? { ...parts.start, [TIME]: 0 } : parts.start;

  const track: Track<State, number | undefined> = {
    name: parts.name,
    start: () => ({ ...start }),
    phase: timed.steps ? (t) => t : undefined,
    step(state, dice, turn) {
      values.t = turn.phase ?? 0;
      if (timed.state) state[TIME] = values.t;
      if (turns.length === 1) turns[0].play(state, values, dice, turn);
      else
        turn.repeat(dice, (dice, made) => {
          const { play, rests } = turns[made];
          if (!rests?.(state)) play(state, values, dice, turn);
          return made + 1 < turns.length;
        });
    },
    done: goals[0] && ((state) => goals.every(({ done }) => done(state))),
    stuck: goals[0]?.stuck && ((state) => goals.some(({ done, stuck }) => stuck?.(state) && !done(state))),
    measure: recordOf(parts.measures.map((part) => ({ key: part.key, read: reader(part) }))),
  };
  // A policy needs to follow the dice, so a rule with decisions is always played as a track.
  if (parts.turns.every(({ text }) => text.decisions.length === 0)) TRACK_TEXTS.set(track, parts);
  return track;
}

import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { endingOf, type Game } from "../model/game.ts";
import { playerOf, type StepObserver } from "../model/step/play.ts";
import type { Accumulator, Sampler } from "../model/totals.ts";

/** The reference sampler: the rule itself, die by die. */
export function roller(game: Game): Sampler {
  let current: Accumulator;
  const { measures } = endingOf(game);
  const count: StepObserver = (track, t, state) => {
    if (t > game.steps) return;
    game.tracks[track].measure(state, measures[track]);
    current.passed(track, t, measures[track], 1);
  };
  const dice = new SeededDice(streamOf());
  const playTrial = playerOf(game, dice, game.ledger(), game.goal ? undefined : count);
  return {
    game,
    play(key, trials, totals) {
      current = totals;
      dice.reseed(streamOf(key));
      for (let trial = 0; trial < trials; trial++) totals.ended(playTrial(), 1);
    },
  };
}

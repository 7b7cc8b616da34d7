import { SeededDice } from "../dice/seeded-dice.ts";
import { streamOf } from "../dice/stream.ts";
import { type Game, measured } from "./game.ts";
import { playTrial, type Witness } from "./play.ts";
import type { Sampler } from "./totals.ts";

/** The reference sampler: the rule itself, die by die. */
export function roller(game: Game): Sampler {
  const ledger = game.ledger();
  return {
    play(key, trials, card) {
      const dice = new SeededDice(streamOf(key));
      const curves: Witness = (track, t, state) => {
        if (t <= game.steps) card.passed(track, t, measured(game, track, state), 1);
      };
      const witness = game.goal ? undefined : curves;
      for (let trial = 0; trial < trials; trial++) card.ended(playTrial(game, dice, ledger, witness), 1);
    },
  };
}

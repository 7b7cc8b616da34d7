import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { decisionName } from "./decision.ts";
import type { Game } from "./game.ts";
import { standingOf } from "./step/play.ts";
import { playStep } from "./step/play-step.ts";

const SEARCHED_STEPS = 20_000;

/** The full names of a game's decisions. Those of a module that declares none are found by playing it at random. */
export function decisionNames(game: Game): string[] {
  if (game.decisions.size > 0 || game.trusted) return [...game.decisions.keys()];
  const names = new Set<string>();
  const dice = new SeededDice(streamOf("decisions"));
  const ledger = game.ledger();
  for (const track of game.tracks) {
    ledger.choose = (name, options) => {
      names.add(decisionName(track, name));
      return options[dice.roll(options.length) - 1];
    };
    for (let step = 0, t = 1, state = track.start(); step < SEARCHED_STEPS / game.tracks.length; step++) {
      const finish = t > game.steps || standingOf(track, state) !== "going";
      const now = Math.max(1, Math.min(t, game.steps));
      dice.startStep();
      playStep(track, state, dice, ledger, { phase: track.phase?.(now), balance: game.balance(now), finish });
      [t, state] = finish ? [1, track.start()] : [t + 1, state];
    }
  }
  return [...names];
}

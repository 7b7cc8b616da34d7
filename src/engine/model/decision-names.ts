import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { conditionsAt, type Game } from "./game.ts";
import { metricName } from "./metrics/descriptor.ts";

const SEARCHED_STEPS = 20_000;

/** The full names of a game's decisions. Those of a module that declares none are found by playing it at random. */
export function decisionNames(game: Game): string[] {
  if (game.decisions.size > 0 || game.trusted) return [...game.decisions.keys()];
  const names = new Set<string>();
  const dice = new SeededDice(streamOf("decisions"));
  const ledger = game.ledger();
  for (const track of game.tracks) {
    ledger.choose = (name, options) => {
      names.add(metricName(track.name, name));
      return options[dice.roll(options.length) - 1];
    };
    for (let step = 0, t = 1, state = track.start(dice); step < SEARCHED_STEPS / game.tracks.length; step++) {
      const finish = t > game.steps || track.standing(state) !== "going";
      dice.startStep();
      track.step(state, dice, ledger.open(conditionsAt(game, track, finish ? game.steps + 1 : t, game.balance(t))));
      [t, state] = finish ? [1, track.start(dice)] : [t + 1, state];
    }
  }
  return [...names];
}

import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import type { Game } from "./game.ts";
import { playerOf } from "./step/play.ts";

const PROBED_STEPS = 20_000;
const MOST_TRIALS = 32;
/** If nothing goes short in so many trials, nothing is starved. */
const FIRST_TRIALS = 4;

/** For each track that the pool fails, the rough share of steps in which it asks and the others have left it nothing. */
export function starvation(game: Game): [track: string, share: number][] {
  if (!game.campaign.pool || game.goal || game.steps === 0) return [];
  const trials = Math.min(MOST_TRIALS, Math.ceil(PROBED_STEPS / (game.steps * game.tracks.length)));
  const dice = new SeededDice(streamOf("starvation"));
  const ledger = game.ledger();
  const starved = game.tracks.map(() => 0);
  const playTrial = playerOf(game, dice, ledger, (track, t) => {
    if (ledger.denied && ledger.spent === 0 && t <= game.steps && game.balance(t) > 0) starved[track]++;
    ledger.denied = false;
  });
  for (let trial = 0; trial < trials && (trial < FIRST_TRIALS || starved.some((steps) => steps > 0)); trial++)
    playTrial();
  return game.tracks.flatMap(({ name = "the track" }, track) =>
    starved[track] > 0 ? [[name, starved[track] / (trials * game.steps)] as [string, number]] : [],
  );
}

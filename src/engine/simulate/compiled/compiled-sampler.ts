import { EndlessTrial } from "../../model/endless.ts";
import { endingOf, type Game } from "../../model/game.ts";
import { beat } from "../../model/heartbeat.ts";
import { commonMeasures, ownMeasures, type TextRule } from "../../model/text/text-rule.ts";
import type { Accumulator, Sampler } from "../../model/totals.ts";
import { STANDINGS } from "../../model/track.ts";
import { endWaits } from "../../model/waits.ts";
import { TrialLoop } from "./trial-loop.ts";
import { Windows } from "./windows.ts";

/** A pilot lays the windows. It has so many trials, or fewer where they are long. */
const PILOT = { trials: 64, steps: 20_000 };
/** Trials between two beats. */
const RUN = 512;
/** No cell of a window can overflow within so many trials. */
const MOST_UNFLUSHED = 1e9;

/** Samples a rule in text by code that is written for it. It needs no tables of states, so it serves at any size. */
export function compiledSampler(game: Game, rule: TextRule): Sampler {
  const ledger = game.ledger();
  const ending = { ...endingOf(game), counts: ledger.counts, largest: ledger.largest };
  const places = game.tracks.flatMap(({ measures }, track) => measures.map((_, measure) => ({ track, measure })));
  const measures = new Float64Array(places.length);
  for (let track = 0, from = 0; track < game.tracks.length; from += game.tracks[track++].measures.length)
    ending.measures[track] = measures.subarray(from, from + game.tracks[track].measures.length);
  let current: Accumulator | undefined;
  let unflushed = 0;

  function ended(steps: number, standing: number): void {
    ending.steps = steps;
    ending.standing = STANDINGS[standing];
    if (standing === 0 && !game.capped) throw new EndlessTrial();
    current?.ended(endWaits(game, ending), 1, false);
  }

  const [{ length: own }, { length: members }] = [ownMeasures(rule), rule.members];
  const holders = [...ownMeasures(rule).map(() => members), ...commonMeasures(rule).map(() => 1)];
  function compiled(seen?: Windows["missed"]) {
    const windows = new Windows(holders, game.goal ? 1 : game.steps + 1, seen);
    const loop = new TrialLoop(game, rule, { ledger, measures, waiting: ending.waiting, windows, ended });
    return { windows, draws: loop.draws, play: loop.compiled() };
  }

  const pilot = compiled();
  pilot.draws.seed("pilot");
  for (let trial = 0, steps = 0; trial < PILOT.trials && steps < PILOT.steps; trial++, steps += ending.steps * members)
    pilot.play(1);
  const { windows, draws, play } = compiled(pilot.windows.missed);
  windows.talliesAt = (number, member, point) => {
    const { track, measure } = places[number < own ? member * own + number : (members - 1) * own + number];
    return current?.talliesAt(track, measure, game.goal ? game.steps : point) ?? [];
  };

  function flush(): void {
    if (unflushed > 0) windows.flush();
    unflushed = 0;
  }
  return {
    game,
    flush,
    play(key, trials, totals) {
      if (totals !== current || unflushed > MOST_UNFLUSHED) flush();
      current = totals;
      unflushed += trials;
      draws.seed(key);
      for (let played = 0; played < trials; played += RUN) {
        play(Math.min(RUN, trials - played));
        beat();
      }
    },
  };
}

import { type Stream, streamOf } from "../../../dice/stream.ts";
import type { Outcome } from "../../explore/chain.ts";
import { endingOf, type Game } from "../../model/game.ts";
import { beat } from "../../model/heartbeat.ts";
import { noteSize } from "../../model/step/ledger.ts";
import type { Ending, Sampler } from "../../model/totals.ts";
import { countWaits, endWaits } from "../../model/waits.ts";
import type { Sharing } from "./knapsack.ts";
import type { PricedTrack } from "./priced-track.ts";

/** Hears how a track's move `t` ended. Its start is move 0. */
export type MoveObserver = (track: number, t: number, outcome: Outcome) => void;

function picked(outcomes: Outcome[], draw: Stream): Outcome {
  let index = 0;
  for (let left = (draw() >>> 0) / 0x100000000; index < outcomes.length - 1; index++) {
    left -= outcomes[index].chance;
    if (left < 0) break;
  }
  return outcomes[index];
}

/** Plays trials from the tracks' rows. A move takes one draw whatever is chosen, so two ways of sharing can meet the same luck. */
export function sharedPlayer(
  game: Game,
  tracks: PricedTrack[],
  pool: number[],
  sharing: Sharing,
  observe?: MoveObserver,
) {
  const states = new Int32Array(tracks.length);
  const starts = tracks.map(({ model }) =>
    model.starts.map((chance, next): Outcome => ({ chance, next, spend: 0, counts: [] })),
  );
  const ending = endingOf(game);
  const { counts, largest } = ending;
  function look(taken: number) {
    ending.steps = taken;
    for (let track = 0; track < tracks.length; track++)
      tracks[track].model.states.measure(states[track], ending.measures[track]);
    return ending;
  }
  return (draw: Stream): Ending => {
    for (let track = 0; track < tracks.length; track++) {
      const start = starts[track].length > 1 ? picked(starts[track], draw) : starts[track][0];
      states[track] = start.next;
      observe?.(track, 0, start);
    }
    counts.fill(0);
    largest.fill(0);
    ending.waiting.fill(1);
    for (let t = 1; t < pool.length; t++) {
      if (game.waits.length > 0 && t <= game.steps) countWaits(game, look(t - 1));
      const order = sharing.open(t, states);
      for (let place = 0, balance = pool[t]; place < order.length; place++) {
        const outcome = picked(sharing.pick(place, balance).outcomes, draw);
        states[order[place]] = outcome.next;
        balance -= outcome.spend;
        for (let counter = 0; counter < counts.length; counter++) {
          counts[counter] += outcome.counts[counter];
          noteSize(largest, counter, outcome.counts[counter]);
        }
        observe?.(order[place], t, outcome);
      }
    }
    beat();
    return endWaits(game, look(game.steps));
  };
}

/** Samples tracks that share a pool by a policy, which no table of one track's rows can hold. */
export function sharedSampler(game: Game, tracks: PricedTrack[], pool: number[], sharing: Sharing): Sampler {
  /** By track, step and state. */
  const census = tracks.map(() => Array.from({ length: pool.length }, (): number[] => []));
  const playTrial = sharedPlayer(game, tracks, pool, sharing, (track, t, { next }) => {
    const held = census[track][t];
    while (held.length <= next) held.push(0);
    held[next]++;
  });
  return {
    game,
    play(key, trials, totals) {
      const draw = streamOf(key);
      for (let trial = 0; trial < trials; trial++) totals.ended(playTrial(draw), 1);
      for (const [track, { model }] of tracks.entries()) {
        for (const [t, held] of census[track].entries()) {
          for (const [state, count] of held.entries())
            if (count > 0 && t <= game.steps) totals.passed(track, t, model.states.measure(state), count);
          held.fill(0);
        }
      }
    },
  };
}

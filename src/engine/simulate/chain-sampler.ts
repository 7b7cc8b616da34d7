import type { Chain, ChainedGame } from "../explore/chain.ts";
import { withRoom } from "../model/arrays.ts";
import { EndlessTrial } from "../model/endless.ts";
import { endingOf } from "../model/game.ts";
import { beat } from "../model/heartbeat.ts";
import { noteSize } from "../model/step/ledger.ts";
import type { Sampler } from "../model/totals.ts";
import { Noise } from "./noise.ts";
import { startDrawer } from "./starts.ts";

/** The most trials times tracks that are held at once. */
const MOST_HELD = 1 << 20;

/** Samples chains that are too large for the kernels' tables, as a policy's can be, by reading their rows as they are. */
export function chainSampler(game: ChainedGame, chains: Chain[]): Sampler {
  const noise = new Noise(1024);
  const drawers = chains.map(startDrawer);
  const ending = endingOf(game);
  const { length: counters } = game.counters;
  const moves = game.steps + (chains.some(({ hasFinish }) => hasFinish) ? 1 : 0);
  const abreast = Math.ceil(MOST_HELD / chains.length);
  /** By state: its row in this step, plus 1, and how many trials it holds. */
  let [rowOf, census] = [new Int32Array(8), new Int32Array(8)];

  const playAbreast: Sampler["play"] = (key, trials, totals) => {
    const states = drawers.map((drawStarts, track) => drawStarts(`${key} ${track}`, new Int32Array(trials)));
    const [counts, balances] = [new Float64Array(trials * counters), new Int32Array(trials)];
    const going = Int32Array.from({ length: trials }, (_, trial) => trial);

    function move(chain: Chain, at: Int32Array, t: number, count: number): void {
      const { prices, rows } = chain;
      const phase = chain.phaseAt(t);
      const met: number[] = [];
      rowOf = withRoom(rowOf, chain.states.size);
      for (let place = 0; place < count; place++) {
        const trial = going[place];
        const state = at[trial];
        let row = rowOf[state] - 1;
        if (row < 0) met.push(state);
        if (row < 0 || balances[trial] < rows.least[row] || balances[trial] > rows.most[row]) {
          row = chain.row(state, phase, balances[trial]);
          rowOf[state] = row + 1;
        }
        let branch = rows.firstBranch[row];
        for (let rest = (noise.next() + 0.5) / 0x100000000; branch < rows.firstBranch[row + 1] - 1; branch++) {
          rest -= rows.chance[branch];
          if (rest < 0) break;
        }
        at[trial] = rows.next[branch];
        const price = rows.price[branch];
        if (price === 0) continue;
        balances[trial] -= prices.spend(price);
        for (let counter = 0; counter < counters; counter++) {
          counts[trial * counters + counter] += prices.count(price, counter);
          noteSize(ending.largest, counter, prices.count(price, counter));
        }
      }
      for (const state of met) rowOf[state] = 0;
    }

    function tally(track: number, t: number): void {
      const met: number[] = [];
      census = withRoom(census, chains[track].states.size);
      for (const state of states[track]) if (census[state]++ === 0) met.push(state);
      totals.allPassed(
        track,
        t,
        chains[track].states.columns,
        met,
        met.map((state) => census[state]),
      );
      for (const state of met) census[state] = 0;
    }

    ending.largest.fill(0);
    for (let t = 0, count = trials; count > 0; t++) {
      if (t > 0) balances.fill(game.balance(t));
      for (const [track, chain] of chains.entries()) {
        if (t > 0 && (t <= game.steps || chain.hasFinish)) move(chain, states[track], t, count);
        if (!game.goal && t <= game.steps) tally(track, t);
      }
      let kept = 0;
      for (let place = 0; place < count; place++) {
        const trial = going[place];
        if (t < moves && (!game.goal || chains[0].states.standings[states[0][trial]] === 0)) {
          going[kept++] = trial;
          continue;
        }
        ending.steps = Math.min(t, game.steps);
        ending.standing = game.goal ? chains[0].states.standing(states[0][trial]) : "done";
        if (ending.standing === "going" && !game.capped) throw new EndlessTrial();
        for (let counter = 0; counter < counters; counter++)
          ending.counts[counter] = counts[trial * counters + counter];
        for (const [track, chain] of chains.entries())
          chain.states.measure(states[track][trial], ending.measures[track]);
        totals.ended(ending, 1);
      }
      count = kept;
      beat();
    }
  };

  return {
    game,
    play(key, trials, totals) {
      noise.seed(key);
      for (let played = 0; played < trials; played += abreast)
        playAbreast(`${key}+${played}`, Math.min(abreast, trials - played), totals);
    },
  };
}

import { type Chain, type ChainedGame, outcomesOf } from "../explore/chain.ts";
import type { Unrolled } from "../explore/unrolled.ts";
import { EndlessTrial } from "../model/endless.ts";
import { endingOf } from "../model/game.ts";
import { beat } from "../model/heartbeat.ts";
import { noteSizes } from "../model/step/ledger.ts";
import { type Accumulator, BLOCK, type Sampler } from "../model/totals.ts";
import type { GoalNode } from "./goal-moves.ts";
import { writeGoalTables } from "./goal-tables.ts";
import { ABREAST, SLOTS } from "./layout.ts";
import type { Machine } from "./machine.ts";

/** So many slow trials go on beside the next fresh ones, as rounds for them alone would be too short to be quick. */
const STRAGGLERS = ABREAST / 4;

/** Samples a game with a goal through the goal kernel. */
export function goalSampler(
  machine: Machine,
  game: ChainedGame,
  { states, prices }: Chain,
  { size: count, starts, rows, state: stateAt }: Unrolled,
): Sampler {
  const graph = Array.from({ length: count }, (_, node): GoalNode => {
    const choice = rows.firstChoice[node];
    return {
      state: stateAt[node],
      outcomes: choice < rows.firstChoice[node + 1] ? outcomesOf({ rows, prices }, choice) : [],
    };
  });
  const { size, lanes, start, nodes, stepsOffset } = writeGoalTables(
    machine,
    graph,
    starts,
    game.counters.length,
    game.steps,
  );
  const live = machine.claim(ABREAST * size);
  const ended = machine.claim((ABREAST + 1) * size);
  const listEnd = machine.claim(4);
  const table = machine.claim(4 * SLOTS);
  const list = machine.claim(SLOTS * (size + 16));
  const { words, kernels } = machine;
  words[listEnd / 4] = list;

  const ending = endingOf(game);
  const { counts, largest } = ending;
  for (const { outcomes } of graph) for (const outcome of outcomes) noteSizes(largest, outcome.counts);
  function record(at: number, weight: number, totals: Accumulator): void {
    const { state } = nodes.get(words[at / 4]) as GoalNode;
    ending.steps = (words[at / 4 + 1] - stepsOffset) | 0;
    ending.standing = states.standing(state);
    states.measure(state, ending.measures[0]);
    if (ending.standing === "going" && !game.capped) throw new EndlessTrial();
    lanes.read(words, at / 4 + 2, counts);
    totals.ended(ending, weight);
  }

  function flush(totals: Accumulator): void {
    for (let entry = list; entry < words[listEnd / 4]; entry += size + 16)
      record(entry, (words[(entry + size) / 4] >>> 0) + words[(entry + size) / 4 + 1] * 0x100000000, totals);
    words[listEnd / 4] = list;
  }

  return {
    game,
    flush,
    play(key, trials, totals) {
      if (starts.length === 1 && graph[0].outcomes.length === 0) return record(start, trials, totals);
      if ((words[listEnd / 4] - list) / (size + 16) + BLOCK > SLOTS * 0.75) flush(totals);
      if (words[listEnd / 4] === list) words.fill(0, table / 4, table / 4 + SLOTS);
      machine.seed(key);
      for (let waiting = trials, going = 0; waiting > 0; ) {
        const fresh = Math.min(ABREAST - going, waiting);
        waiting -= fresh;
        going = kernels.playAll(going, fresh, waiting > 0 ? STRAGGLERS : 0, size, start, live, ended, table, listEnd);
        beat();
      }
    },
  };
}

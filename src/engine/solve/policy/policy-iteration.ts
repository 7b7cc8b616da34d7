import type { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import { atStart, settledFrom, type Unrolled, unrolled } from "../../explore/unrolled.ts";
import { ENDLESS_REMEDY, EndlessTrial } from "../../model/endless.ts";
import type { Game } from "../../model/game.ts";
import { LinearSystem } from "../linear-system.ts";
import type { Payoff } from "../payoff.ts";
import type { TrackSolution } from "./backward-induction.ts";
import { isBetter } from "./bellman.ts";
import type { Policy } from "./policy.ts";
import { NO_WAY, Steering } from "./steering.ts";

/** A loop improves the objective without limit. This policy goes round it, from the state `from` at step `t`. */
export interface Exploit {
  exploit: Policy;
  from: number;
  t: number;
}

const BRANCH_WORK = 10;

/** By choice, 1 if it is on a way of playing that is sure to end and that the start can reach. */
function safeChoices(graph: Unrolled, steering: Steering, budget: Budget): Uint8Array {
  const { firstChoice, firstBranch, next, choices, branches } = graph.rows;
  const safe = new Uint8Array(choices).fill(1);
  // A choice that can lead to where no end is in reach is given up, which may put more ends out of reach.
  for (let isSound = false; !isSound; budget.spend(2 * BRANCH_WORK * branches)) {
    const chosen = steering.toEnds(safe);
    if (graph.starts.some(({ node }) => chosen[node] === NO_WAY))
      throw new EndlessTrial(`no way of playing is sure to end. ${ENDLESS_REMEDY}`);
    isSound = true;
    for (let choice = 0; choice < choices; choice++)
      for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1] && safe[choice] === 1; branch++)
        if (chosen[next[branch]] === NO_WAY) [safe[choice], isSound] = [0, false];
  }
  const [isReached, reached] = [new Uint8Array(graph.size), new Int32Array(graph.size)];
  const usable = new Uint8Array(choices);
  for (const [place, { node }] of graph.starts.entries()) [isReached[node], reached[place]] = [1, node];
  for (let place = 0, end = graph.starts.length; place < end; place++)
    for (let choice = firstChoice[reached[place]]; choice < firstChoice[reached[place] + 1]; choice++) {
      usable[choice] = safe[choice];
      for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1] && safe[choice] === 1; branch++) {
        if (isReached[next[branch]] === 0) reached[end++] = next[branch];
        isReached[next[branch]] = 1;
      }
    }
  return usable;
}

/**
 * Solves a goal with no cap, over the policies that are sure to end. It starts from one of those and changes a choice
 * only for a strictly better one, so a loop that costs nothing is never taken, and one that is taken is an exploit.
 */
export function policyIteration(game: Game, model: RuleModel, payoff: Payoff, budget: Budget): TrackSolution | Exploit {
  const settled = settledFrom(game, model);
  const graph = unrolled(game, model, budget, { settled });
  const { size, rows, source, state, t: stepOf } = graph;
  const { firstChoice, firstBranch, next, chance, price } = rows;
  const isStart = (node: number) => graph.nodeAt(state[node], stepOf[node]) === node;

  const rewards = new Float64Array(rows.choices);
  const values = new Float64Array(size);
  let scale = 0;
  for (let node = 0; node < size; node++) {
    if (source[node] < 0) values[node] = payoff.atEnd(state[node]);
    scale = Math.max(scale, Math.abs(values[node]));
    for (let choice = firstChoice[node]; choice < firstChoice[node + 1]; choice++) {
      rewards[choice] = isStart(node) ? payoff.step : 0;
      for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1]; branch++) {
        const term = chance[branch] * payoff.ofPrice(price[branch]);
        rewards[choice] += term;
        scale = Math.max(scale, Math.abs(term));
      }
    }
  }
  function worthOf(choice: number): number {
    let total = rewards[choice];
    for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1]; branch++)
      total += chance[branch] * values[next[branch]];
    return total;
  }

  const steering = new Steering(graph);
  const safe = safeChoices(graph, steering, budget);
  const policyOf = (chosen: Int32Array): Policy => ({
    settled,
    at(from, t) {
      const first = graph.nodeAt(from, t);
      if (first < 0 || source[first] < 0) return undefined;
      const shift = first - source[first];
      const row = model.row(from, model.phaseAt(t), game.balance(t));
      return { row, option: (node) => Math.max(0, chosen[node + shift] - firstChoice[node + shift]) };
    },
    worth({ state: from, t, node }) {
      const first = graph.nodeAt(from, t);
      const own = node + first - source[first];
      return Array.from(safe.subarray(firstChoice[own], firstChoice[own + 1]), (isSafe, option) =>
        isSafe ? worthOf(firstChoice[own] + option) : -Infinity,
      );
    },
  });

  const choices = steering.toEnds(safe);
  for (let improved = true; improved; budget.spend(BRANCH_WORK * rows.branches)) {
    const system = new LinearSystem({ rows, choices }, budget);
    if (system.trap) {
      const node = system.trap.filter(isStart).reduce((a, b) => Math.min(a, b));
      return { exploit: policyOf(choices), from: state[node], t: stepOf[node] };
    }
    for (let node = 0; node < size; node++) if (choices[node] >= 0) values[node] = rewards[choices[node]];
    system.totals(values);
    improved = false;
    // Later nodes come first, and pass on what they gain at once, which spares most rounds.
    for (let node = size - 1; node >= 0; node--) {
      if (choices[node] < 0) continue;
      let best = worthOf(choices[node]);
      for (let choice = firstChoice[node]; choice < firstChoice[node + 1]; choice++) {
        const worth = safe[choice] === 0 || choice === choices[node] ? best : worthOf(choice);
        if (isBetter(worth, best, scale)) [best, choices[node], improved] = [worth, choice, true];
      }
      values[node] = best;
    }
  }

  const tied = new Uint8Array(rows.choices);
  for (let node = 0; node < size; node++)
    for (let choice = firstChoice[node]; choice < firstChoice[node + 1]; choice++)
      tied[choice] = safe[choice] && +!isBetter(worthOf(choices[node]), worthOf(choice), scale);
  return { value: atStart(graph.starts, (node) => values[node]), policy: policyOf(steering.toEnds(tied)) };
}

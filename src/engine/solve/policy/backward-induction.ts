import { tail } from "../../../tail.ts";
import type { Budget } from "../../explore/budget.ts";
import { FINISH, type SparseModel } from "../../explore/sparse-model.ts";
import type { StepGraph } from "../../explore/step-graph.ts";
import type { Game } from "../../model/game.ts";
import type { Edge } from "../chain/linear-system.ts";
import type { Payoff } from "../chain/payoff.ts";
import { StepValues } from "./bellman.ts";
import type { InducedChain } from "./induced-chain.ts";
import type { Policy, StepPolicy } from "./policy.ts";
import { reachableStates, successorsOf } from "./reachable.ts";

/** Best play of one track. */
export interface TrackSolution {
  value: number;
  policy: Policy;
  chain: InducedChain;
  /** By step: the most that the policy can ask of the pool, the most that it can spend, and the most that any policy can ask. */
  demand?: { asks: number; spends: number; mayAsk: number }[];
}

/** Solves a track with a cap or a fixed length, from the last step back to the first, with the whole pool at hand. */
export function backwardInduction(game: Game, model: SparseModel, payoff: Payoff, budget: Budget): TrackSolution {
  const moves = game.steps + (model.track.finish ? 1 : 0);
  const phaseAt = (t: number) => (t > game.steps ? FINISH : model.phaseAt(t));
  const balanceAt = (t: number) => (t > game.steps ? 0 : game.balance(t));
  const graphAt = (state: number, t: number) => model.choices(state, phaseAt(t), balanceAt(t));

  const known = new Map<StepGraph, Edge[]>();
  const layers = reachableStates(
    moves,
    tail.dust,
    (state, t) => {
      if (game.goal && model.standings[state] !== "going") return undefined;
      const graph = graphAt(state, t);
      if (!known.has(graph)) known.set(graph, successorsOf(graph));
      budget.spend(4 * graph.nodes.length);
      return known.get(graph);
    },
    budget,
  );

  /** By move, the value of each state that goes on to make it. */
  const values: Map<number, number>[] = layers.map(() => new Map());
  const valueAt = (t: number) => (state: number) => values[t]?.get(state) ?? payoff.atEnd(state);
  const bellman = new StepValues(payoff);
  for (let t = layers.length - 1; t > 0; t--) {
    const after = valueAt(t + 1);
    for (const state of layers[t]) values[t].set(state, payoff.step + bellman.solve(graphAt(state, t), after));
  }

  // Following the policy forward finds the steps that are played alike, and the decisions that it meets.
  const stages = new Map<number, Map<number, StepPolicy>>();
  const stageOf = [1];
  const chain: InducedChain = { edges: [], situations: [] };
  const demand = layers.map((states, t) => ({
    asks: 0,
    spends: 0,
    mayAsk: states.reduce((most, state) => Math.max(most, graphAt(state, t).least), 0),
  }));
  let live = new Map([[0, { chance: 1, inward: [] as Edge[] }]]);
  for (let t = 1; t <= moves; t++) {
    const reached: typeof live = new Map();
    const played = new Map<number, StepPolicy>();
    for (const [state, { chance, inward }] of live) {
      const first = chain.edges.length;
      for (const edge of inward) edge.next = first;
      if (!values[t]?.has(state) || chance < tail.dust) {
        chain.edges.push([]);
        continue;
      }
      const graph = graphAt(state, t);
      const choices: number[] = [];
      bellman.solve(graph, valueAt(t + 1), choices);
      played.set(state, { graph, choices });
      demand[t].asks = Math.max(demand[t].asks, graph.least);
      const flow = graph.nodes.map(({ index }) => (index === 0 ? chance : 0));
      for (const node of graph.nodes) {
        const { index, decision } = node;
        const edges: Edge[] = [];
        chain.edges.push(edges);
        if (flow[index] === 0) continue;
        if (decision)
          chain.situations.push({
            decision,
            t,
            choice: decision.options[choices[index]],
            graph,
            node: first + index,
          });
        for (const branch of node.options[choices[index]]) {
          const edge = { next: branch.node ? first + branch.node.index : Infinity, chance: branch.chance };
          edges.push(edge);
          if (branch.node) flow[branch.node.index] += flow[index] * branch.chance;
          else {
            const end = reached.get(branch.next) ?? { chance: 0, inward: [] };
            reached.set(branch.next, end);
            end.chance += flow[index] * branch.chance;
            end.inward.push(edge);
            demand[t].spends = Math.max(demand[t].spends, branch.spend);
          }
        }
      }
    }
    const stage = stages.get(stageOf[t - 1]);
    const agrees = ([state, { choices }]: [number, StepPolicy]) =>
      (stage?.get(state)?.choices ?? choices).join() === choices.join();
    const goesOn =
      stage && phaseAt(t) === phaseAt(t - 1) && balanceAt(t) === balanceAt(t - 1) && [...played].every(agrees);
    stageOf.push(goesOn ? stageOf[t - 1] : t);
    stages.set(stageOf[t], goesOn ? new Map([...stage, ...played]) : played);
    live = reached;
    if (live.size === 0) break;
  }
  const end = chain.edges.push([]) - 1;
  for (const { inward } of live.values()) for (const edge of inward) edge.next = end;

  const policy: Policy = {
    stageOf: stages.size > 1 ? (t) => stageOf[Math.min(t, stageOf.length - 1)] : undefined,
    at: (stage, state) => stages.get(stage)?.get(state),
    worth({ t, graph, node }) {
      bellman.solve(graph, valueAt(t + 1));
      return bellman.worth(node);
    },
  };
  return { value: valueAt(1)(0), policy, chain, demand };
}

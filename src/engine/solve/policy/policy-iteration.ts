import { TooLarge } from "../../../errors.ts";
import { grouped } from "../../../words.ts";
import type { Budget } from "../../explore/budget.ts";
import { settledFrom } from "../../explore/goal-graph.ts";
import type { SparseModel } from "../../explore/sparse-model.ts";
import type { StepGraph } from "../../explore/step-graph.ts";
import { ENDLESS_REMEDY, EndlessTrial, type Game } from "../../model/game.ts";
import { type Edge, LinearSystem } from "../chain/linear-system.ts";
import type { Payoff } from "../chain/payoff.ts";
import type { TrackSolution } from "./backward-induction.ts";
import { isBetter } from "./bellman.ts";
import { type Exploit, recurrentClass } from "./exploit.ts";
import type { Policy } from "./policy.ts";

const MOST_NODES = 400_000;

interface Action {
  /** Its place among the decision's options. */
  option: number;
  reward: number;
  edges: Edge[];
}

/** A node of the decision process. An end has one action, with no edges. */
interface Node {
  actions: Action[];
}

/** Joins the graphs of all steps. Until the phases settle, a state has nodes of its own at each step. */
function decisionProcess(game: Game, model: SparseModel, payoff: Payoff) {
  const settled = settledFrom(game, model);
  const nodes: Node[] = [];
  const steps = new Map<number, { state: number; t: number; first: number; graph?: StepGraph }>();
  function firstNode(state: number, t: number): number {
    let step = steps.get(state * settled + t - 1);
    if (!step) {
      const graph =
        model.standings[state] === "going" ? model.choices(state, model.phaseAt(t), game.balance(t)) : undefined;
      step = { state, t, first: nodes.length, graph };
      steps.set(state * settled + t - 1, step);
      nodes.length += graph?.nodes.length ?? 1;
      if (nodes.length > MOST_NODES) throw new TooLarge(`it has more than ${grouped(MOST_NODES)} states and decisions`);
    }
    return step.first;
  }
  let scale = 0;
  const noted = (term: number) => {
    scale = Math.max(scale, Math.abs(term));
    return term;
  };
  firstNode(0, 1);
  for (const { state, t, first, graph } of steps.values()) {
    if (!graph) nodes[first] = { actions: [{ option: 0, reward: noted(payoff.atEnd(state)), edges: [] }] };
    for (const { index, options } of graph?.nodes ?? []) {
      const actions = options.map((branches, option) => ({
        option,
        reward: branches.reduce(
          (sum, { chance, counts }) => sum + noted(chance * payoff.ofCounts(counts)),
          index === 0 ? payoff.step : 0,
        ),
        edges: branches.map(({ chance, node, next }) => ({
          chance,
          next: node ? first + node.index : firstNode(next, Math.min(t + 1, settled)),
        })),
      }));
      nodes[first + index] = { actions };
    }
  }
  return {
    nodes,
    settled,
    scale,
    steps: [...steps.values()],
    stepAt: (state: number, t: number) => steps.get(state * settled + Math.min(t, settled) - 1),
  };
}

/**
 * For each node that can get to a target by the actions on offer, an action that leads nearer. It is the node's first
 * action wherever that will do.
 */
function steered(offered: Action[][], isTarget: (node: number) => boolean): (Action | undefined)[] {
  const sources = offered.map((): [node: number, action: Action][] => []);
  for (const [node, actions] of offered.entries())
    for (const action of actions) for (const { next } of action.edges) sources[next].push([node, action]);
  const chosen = new Array<Action | undefined>(offered.length).fill(undefined);
  const first = offered.flatMap((actions, node): [number, Action][] => (isTarget(node) ? [[node, actions[0]]] : []));
  const others: typeof first = [];
  for (let taken = 0; first.length > 0 || taken < others.length; ) {
    const [node, action] = first.pop() ?? others[taken++];
    if (chosen[node]) continue;
    chosen[node] = action;
    for (const source of sources[node]) (source[1] === offered[source[0]][0] ? first : others).push(source);
  }
  return chosen;
}

/**
 * Solves a goal with no cap, over the policies that are sure to end. It starts from one of those and changes an action
 * only for a strictly better one, so a loop that costs nothing is never taken, and one that is taken is an exploit.
 */
export function policyIteration(
  game: Game,
  model: SparseModel,
  payoff: Payoff,
  budget: Budget,
): TrackSolution | Exploit {
  const { nodes, settled, scale, steps, stepAt } = decisionProcess(game, model, payoff);
  const isEnd = (node: number) => nodes[node].actions[0].edges.length === 0;

  // An action that can lead to where no end is in reach is given up, which may put more ends out of reach.
  let safe = nodes.map(({ actions }) => actions);
  let chosen = steered(safe, isEnd);
  for (let isSound = false; !isSound; chosen = steered(safe, isEnd)) {
    const kept = safe.map((actions) => actions.filter(({ edges }) => edges.every(({ next }) => chosen[next])));
    isSound = kept.every((actions, node) => actions.length === safe[node].length);
    safe = kept;
    budget.spend(20 * nodes.length);
  }
  if (!chosen[0]) throw new EndlessTrial(`no way of playing is sure to end. ${ENDLESS_REMEDY}`);
  const reached = new Set([0]);
  for (const node of reached) for (const { edges } of safe[node]) for (const { next } of edges) reached.add(next);

  let values: Float64Array = new Float64Array(nodes.length);
  const worthOf = ({ reward, edges }: Action) =>
    edges.reduce((sum, { chance, next }) => sum + chance * values[next], reward);
  const worthAt = (node: number) =>
    nodes[node].actions.map((action) => (safe[node].includes(action) ? worthOf(action) : -Infinity));
  const policyOf = (actions: typeof chosen): Policy => ({
    stageOf: settled > 1 ? (t) => Math.min(t, settled) : undefined,
    at(stage, state) {
      const { graph, first = 0 } = stepAt(state, stage) ?? {};
      return graph && { graph, choices: graph.nodes.map(({ index }) => actions[first + index]?.option ?? 0) };
    },
    worth: ({ t, state, node }) => worthAt((stepAt(state, t)?.first ?? 0) + node.index),
  });

  for (let improved = true; improved; ) {
    const system = new LinearSystem(
      chosen.map((action) => action?.edges ?? []),
      budget,
      reached,
    );
    values = system.totals(chosen.map((action) => action?.reward ?? 0));
    improved = false;
    for (const node of reached)
      for (const action of safe[node])
        if (isBetter(worthOf(action), worthOf(chosen[node] as Action), scale))
          [chosen[node], improved] = [action, true];
    budget.spend(20 * nodes.length);
    const ending = steered(
      chosen.map((action) => (action ? [action] : [])),
      isEnd,
    );
    const trapped = [...reached].find((node) => !ending[node]);
    if (trapped !== undefined) {
      const loop = recurrentClass((node) => chosen[node]?.edges ?? [], trapped);
      const { state, t } = steps.find(({ first }) => loop.has(first)) ?? steps[0];
      return { exploit: policyOf(chosen), from: model.states[state], t };
    }
  }

  const tied = safe.map((actions, node) =>
    actions.filter((action) => reached.has(node) && !isBetter(worthOf(chosen[node] as Action), worthOf(action), scale)),
  );
  chosen = steered(tied, (node) => reached.has(node) && isEnd(node));
  const situations = steps.flatMap(({ graph, first, t }) =>
    (graph?.nodes ?? []).flatMap(({ decision, index }) => {
      const node = first + index;
      const action = chosen[node];
      if (!graph || !decision || !action) return [];
      return { decision, graph, node, t: settled > 1 ? t : undefined, choice: decision.options[action.option] };
    }),
  );
  return {
    value: values[0],
    policy: policyOf(chosen),
    chain: { edges: chosen.map((action) => action?.edges ?? []), situations },
  };
}

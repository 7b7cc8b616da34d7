import { TooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import { PairMap, withRoom } from "../model/arrays.ts";
import type { Budget } from "./budget.ts";
import type { ChainedGame, Model } from "./chain.ts";
import { Rows } from "./rows.ts";

export interface Start {
  node: number;
  chance: number;
}

/** The mean over the starts of something that each node has. */
export const atStart = (starts: Start[], ofNode: (node: number) => number): number =>
  starts.reduce((mean, { node, chance }) => mean + chance * ofNode(node), 0);

/** A whole campaign as one graph, which needs no clock. A node with no choices is an end. */
export interface Unrolled {
  size: number;
  starts: Start[];
  /** Its nodes, choices and branches. Each branch leads to a node. */
  rows: Rows;
  /** By node: the state from which its step starts, that step's number, and its node in the model, or −1 where a trial ends. */
  state: Int32Array;
  t: Int32Array;
  source: Int32Array;
  /** The first node of the step from a state, or −1. */
  nodeAt(state: number, t: number): number;
}

/** How a step's decisions are made, by their nodes in the model. Undefined for a step that is not to be followed. */
export type Choosing = (state: number, t: number) => { row: number; option(node: number): number } | undefined;

/** The step from which phase and pool never change again. */
export function settledFrom(game: ChainedGame, model: Model): number {
  if (!model.isTimed && !game.campaign.pool) return 1;
  let t = Math.max(game.steps, 1);
  while (t > 1 && model.phaseAt(t - 1) === model.phaseAt(t) && game.balance(t - 1) === game.balance(t)) t--;
  return t;
}

const BRANCH_WORK = 8;

/**
 * Everything that a track can reach within its cap, with the whole pool at hand. Before step `settled`, a state has
 * nodes of its own at each step. With `choosing`, each decision keeps only the option that it gives. A state
 * that takes `depth` steps to reach is made an end.
 */
export function unrolled(
  game: ChainedGame,
  model: Model,
  budget: Budget,
  {
    settled = settledFrom(game, model),
    choosing,
    mostBranches = Infinity,
    depth = Infinity,
  }: { settled?: number; choosing?: Choosing; mostBranches?: number; depth?: number } = {},
): Unrolled {
  const moves = Math.min(depth, game.steps + (model.hasFinish ? 1 : 0));
  const rows = new Rows();
  const early = new PairMap();
  let late = new Int32Array(8);
  const nodeAt = (state: number, t: number) =>
    t < settled ? early.get(t, state) : state < late.length ? late[state] - 1 : -1;
  const graph: Unrolled = {
    size: 0,
    starts: [],
    rows,
    state: new Int32Array(8),
    t: new Int32Array(8),
    source: new Int32Array(8),
    nodeAt,
  };
  /** For each step that has been reached, where its nodes end. */
  let reached = new Int32Array(8);
  let steps = 0;

  function reach(state: number, t: number): number {
    const known = nodeAt(state, t);
    if (known >= 0) return known;
    budget.isLastMove = t >= moves;
    const goesOn = t <= moves && model.states.standings[state] === 0;
    const row = !goesOn
      ? -1
      : choosing
        ? (choosing(state, t)?.row ?? -1)
        : model.row(state, model.phaseAt(t), game.balance(t));
    const first = graph.size;
    graph.size += row < 0 ? 1 : model.rows.firstNode[row + 1] - model.rows.firstNode[row];
    if (graph.size > graph.t.length) {
      budget.needs(rows.bytes() + 24 * graph.size);
      for (const field of ["state", "t", "source"] as const) graph[field] = withRoom(graph[field], graph.size);
    }
    for (let node = first; node < graph.size; node++) {
      graph.state[node] = state;
      graph.t[node] = t;
      graph.source[node] = row < 0 ? -1 : model.rows.firstNode[row] + node - first;
    }
    reached = withRoom(reached, ++steps);
    reached[steps - 1] = graph.size;
    if (t < settled) early.set(t, state, first);
    else {
      late = withRoom(late, state + 1);
      late[state] = first + 1;
    }
    return first;
  }

  graph.starts = model.starts.map((chance, state) => ({ node: reach(state, 1), chance }));
  for (let step = 0, first = 0; step < steps; first = reached[step++]) {
    const [t, before] = [graph.t[first], rows.branches];
    const how = graph.source[first] < 0 ? undefined : choosing?.(graph.state[first], t);
    const isReached = how && [true];
    for (let node = first; node < reached[step]; node++) {
      const source = graph.source[node];
      const from = model.rows;
      let [choice, end] =
        source < 0 || (isReached && !isReached[node - first])
          ? [0, 0]
          : [from.firstChoice[source], from.firstChoice[source + 1]];
      if (how && end > choice + 1) {
        choice += how.option(source);
        end = choice + 1;
      }
      for (; choice < end; choice++) {
        for (let branch = from.firstBranch[choice]; branch < from.firstBranch[choice + 1]; branch++) {
          const next = from.next[branch];
          if (next < 0 && isReached) isReached[~next] = true;
          rows.addBranch(next < 0 ? first + ~next : reach(next, t + 1), from.chance[branch], from.price[branch]);
        }
        rows.endChoice();
      }
      rows.endNode();
    }
    budget.spend(BRANCH_WORK * (rows.branches - before + 4));
    if (rows.branches > mostBranches)
      throw new TooLarge(`it has more than ${grouped(mostBranches)} moves between its states`);
  }
  return graph;
}

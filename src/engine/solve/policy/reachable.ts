import type { Budget } from "../../explore/budget.ts";
import type { StepGraph } from "../../explore/step-graph.ts";
import type { Edge } from "../chain/linear-system.ts";

/** Above this many nodes, telling likely ends of a step from unlikely ones costs more than it saves. */
const MOST_WEIGHED = 500;

/** The states in which a step can end, each with at least the best chance that any policy has of it. */
export function successorsOf({ nodes }: StepGraph): Edge[] {
  if (nodes.length > MOST_WEIGHED) {
    const ends = nodes.flatMap(({ options }) => options.flat().flatMap(({ node, next }) => (node ? [] : [next])));
    return [...new Set(ends)].map((next) => ({ next, chance: 1 }));
  }
  const best: Map<number, number>[] = [];
  for (const { index, options } of nodes.toReversed()) {
    best[index] = new Map();
    for (const branches of options) {
      const sums = new Map<number, number>();
      for (const { chance, node, next } of branches)
        for (const [end, share] of node ? best[node.index] : [[next, 1]])
          sums.set(end, (sums.get(end) ?? 0) + chance * share);
      for (const [end, chance] of sums) best[index].set(end, Math.max(chance, best[index].get(end) ?? 0));
    }
  }
  return [...best[0]].map(([next, chance]) => ({ next, chance }));
}

/**
 * For each of the moves from 1, the states that go on to make it and that some policy reaches with more than the chance
 * `least`. `successors` gives nothing for a state in which a trial ends.
 */
export function reachableStates(
  moves: number,
  least: number,
  successors: (state: number, t: number) => Edge[] | undefined,
  budget: Budget,
): number[][] {
  const layers: number[][] = [[]];
  let reach = new Map([[0, 1]]);
  for (let t = 1; t <= moves && reach.size > 0; t++) {
    const after = new Map<number, number>();
    layers.push([]);
    for (const [state, chance] of reach) {
      const edges = chance > least ? successors(state, t) : undefined;
      if (!edges) continue;
      layers[t].push(state);
      for (const edge of edges) after.set(edge.next, Math.min(1, (after.get(edge.next) ?? 0) + chance * edge.chance));
      budget.spend(20 + 4 * edges.length);
    }
    reach = after;
  }
  return layers;
}

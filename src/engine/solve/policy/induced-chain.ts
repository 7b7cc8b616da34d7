import { Budget } from "../../explore/budget.ts";
import type { StepGraph } from "../../explore/step-graph.ts";
import type { Decision, Option } from "../../model/decision.ts";
import { type Edge, LinearSystem } from "../chain/linear-system.ts";

/** A decision as best play meets it. */
export interface Situation {
  decision: Decision;
  /** The step, where the policy can depend on it. */
  t?: number;
  choice: Option;
  /** The step in which it comes up. */
  graph: StepGraph;
  /** Its node in the chain. */
  node: number;
}

/** The Markov chain that a policy makes of a decision process, from node 0, with the decisions on the way. */
export interface InducedChain {
  edges: Edge[][];
  situations: Situation[];
}

const WORK = 2e8;

/** How often each node is passed, and the chance of passing any of some nodes at least once. */
export function chancesIn({ edges }: InducedChain): { visits: Float64Array; meets(nodes: number[]): number } {
  const budget = new Budget(WORK);
  const sum = (nodes: number[], flow: Float64Array) => nodes.reduce((total, node) => total + flow[node], 0);
  if (edges.some((row, node) => row.some(({ next }) => next <= node)))
    return {
      visits: new LinearSystem(edges, budget).visits(),
      meets(nodes) {
        const stopped = [...edges];
        for (const node of nodes) stopped[node] = [];
        return sum(nodes, new LinearSystem(stopped, budget).visits());
      },
    };

  const visits = new Float64Array(edges.length);
  visits[0] = 1;
  for (const [node, row] of edges.entries()) for (const { next, chance } of row) visits[next] += chance * visits[node];
  const again = new Float64Array(edges.length);
  return {
    visits,
    // `again` is the part of a node's visits that has passed one of the nodes before.
    meets(nodes) {
      const wanted = new Set(nodes);
      const [first, last] = [nodes.reduce((a, b) => Math.min(a, b)), nodes.reduce((a, b) => Math.max(a, b))];
      budget.spend(last - first);
      again.fill(0, first, last + 1);
      for (let node = first; node < last; node++) {
        const passed = wanted.has(node) ? visits[node] : again[node];
        if (passed > 0) for (const { next, chance } of edges[node]) again[next] += chance * passed;
      }
      return sum(nodes, visits) - sum(nodes, again);
    },
  };
}

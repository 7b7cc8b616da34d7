import type { Budget } from "../../explore/budget.ts";

export interface Edge {
  next: number;
  chance: number;
}

/** The nodes that `roots` lead to, ordered so that only an edge within a cycle points backwards. Ends come last. */
function reversePostorder(graph: readonly (readonly Edge[])[], roots: Iterable<number>): number[] {
  const tried = new Int32Array(graph.length).fill(-1);
  const order: number[] = [];
  for (const root of roots) {
    if (tried[root] >= 0) continue;
    tried[root] = 0;
    for (const path = [root]; path.length > 0; ) {
      const node = path[path.length - 1];
      const edge = graph[node][tried[node]++];
      if (!edge) order.push(path.pop() as number);
      else if (tried[edge.next] < 0) {
        tried[edge.next] = 0;
        path.push(edge.next);
      }
    }
  }
  const isEnd = (node: number) => graph[node].length === 0;
  return [...order.filter(isEnd), ...order.filter((node) => !isEnd(node))].reverse();
}

/**
 * The equations x = b + P x of a Markov chain that is sure to end, factored by Gaussian elimination. A node with no
 * edges is an end. Each pivot is the sum of the chances of leaving, never 1 less the chance of staying (Grassmann,
 * Taksar and Heyman), so a chain that leaves once in a million steps loses no digits.
 */
export class LinearSystem {
  private readonly order: number[];
  private readonly lower: Edge[][] = [];
  private readonly upper: (readonly Edge[])[] = [];
  private readonly pivots: Float64Array;

  constructor(graph: readonly (readonly Edge[])[], budget: Budget, roots: Iterable<number> = [0]) {
    this.order = reversePostorder(graph, roots);
    this.pivots = new Float64Array(graph.length);
    const place = new Int32Array(graph.length);
    for (const [index, node] of this.order.entries()) place[node] = index;
    for (const node of this.order) {
      let row = graph[node];
      this.lower[node] = [];
      if (row.some(({ next }) => place[next] < place[node])) row = this.eliminated(node, row, place, budget);
      this.upper[node] = row.filter(({ next }) => next !== node);
      this.pivots[node] = row.length === 0 ? 1 : this.upper[node].reduce((sum, { chance }) => sum + chance, 0);
      budget.spend(row.length);
    }
  }

  /** A row with every earlier node replaced by where that node leads. */
  private eliminated(node: number, edges: readonly Edge[], place: Int32Array, budget: Budget): Edge[] {
    const row = new Map<number, number>();
    let first = place[node];
    for (const { next, chance } of edges) {
      row.set(next, (row.get(next) ?? 0) + chance);
      first = Math.min(first, place[next]);
    }
    budget.spend(place[node] - first);
    for (let index = first; index < place[node]; index++) {
      const earlier = this.order[index];
      if (!row.has(earlier)) continue;
      const factor = (row.get(earlier) as number) / this.pivots[earlier];
      row.delete(earlier);
      this.lower[node].push({ next: earlier, chance: factor });
      for (const { next, chance } of this.upper[earlier]) row.set(next, (row.get(next) ?? 0) + factor * chance);
      budget.spend(8 * this.upper[earlier].length);
    }
    return [...row].map(([next, chance]) => ({ next, chance }));
  }

  /** From each node, the expected sum of `rewards` over the nodes that are passed, its own and the end's included. */
  totals(rewards: ArrayLike<number>): Float64Array {
    const x = Float64Array.from(rewards);
    for (const node of this.order) for (const { next, chance } of this.lower[node]) x[node] += chance * x[next];
    for (const node of this.order.toReversed()) {
      for (const { next, chance } of this.upper[node]) x[node] += chance * x[next];
      x[node] /= this.pivots[node];
    }
    return x;
  }

  /** How often each node is passed, on average, from node 0. For an end, that is its chance. */
  visits(): Float64Array {
    const y = new Float64Array(this.pivots.length);
    y[0] = 1;
    for (const node of this.order) {
      y[node] /= this.pivots[node];
      for (const { next, chance } of this.upper[node]) y[next] += chance * y[node];
    }
    for (const node of this.order.toReversed())
      for (const { next, chance } of this.lower[node]) y[next] += chance * y[node];
    return y;
  }
}

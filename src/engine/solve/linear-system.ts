import type { Budget } from "../explore/budget.ts";
import type { Start, Unrolled } from "../explore/unrolled.ts";
import { type Components, componentsOf, type Taken } from "./components.ts";
import { Cycle } from "./cycle.ts";

const BRANCH_WORK = 4;

/** A graph whose nodes have no more than one choice, as a chain. */
export function chainIn({ rows, size }: Unrolled): Taken {
  const choices = new Int32Array(size);
  for (let node = 0; node < size; node++)
    choices[node] = rows.firstChoice[node] < rows.firstChoice[node + 1] ? rows.firstChoice[node] : -1;
  return { rows, choices };
}

/** The equations x = b + P x of a Markov chain, solved one strongly connected component at a time. */
export class LinearSystem {
  /** Some nodes that the chain never leaves, if there are any. The equations then have no solution. */
  trap?: Int32Array;
  private readonly components: Components;
  /** By node: its component. */
  private readonly home: Int32Array;
  private readonly cycles = new Map<number, Cycle>();

  constructor(
    private readonly taken: Taken,
    private readonly budget: Budget,
  ) {
    this.components = componentsOf(taken);
    this.home = new Int32Array(taken.choices.length);
    const { nodes, ends } = this.components;
    const { firstBranch, next } = taken.rows;
    budget.spend(3 * BRANCH_WORK * taken.rows.branches);
    for (let component = 0, start = 0; component < ends.length && !this.trap; start = ends[component++]) {
      let leaves = taken.choices[nodes[start]] < 0;
      for (let place = start; place < ends[component]; place++) this.home[nodes[place]] = component + 1;
      for (let place = start; place < ends[component] && !leaves; place++) {
        const choice = taken.choices[nodes[place]];
        for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1] && !leaves; branch++)
          leaves = this.home[next[branch]] !== component + 1;
      }
      if (!leaves) this.trap = nodes.subarray(start, ends[component]);
    }
  }

  /** In the order of discovery a cycle's matrix is a narrow band. The first node, to which all may lead back, goes last. */
  private cycle(component: number, members: Int32Array): Cycle {
    let cycle = this.cycles.get(component);
    if (cycle) return cycle;
    const { rows, choices } = this.taken;
    const [first] = members.sort();
    members.copyWithin(0, 1)[members.length - 1] = first;
    const places = new Map(Array.from(members, (node, place) => [node, place]));
    const exits: number[] = [];
    const lines = Array.from(members, (node, place) => {
      const line = { columns: [] as number[], chances: [] as number[] };
      exits[place] = 0;
      for (let branch = rows.firstBranch[choices[node]]; branch < rows.firstBranch[choices[node] + 1]; branch++) {
        const next = rows.next[branch];
        if (this.home[next] !== this.home[node]) exits[place] += rows.chance[branch];
        else if (next !== node) {
          line.columns.push(places.get(next) as number);
          line.chances.push(rows.chance[branch]);
        }
      }
      return line;
    });
    cycle = new Cycle(lines, exits, this.budget);
    this.cycles.set(component, cycle);
    return cycle;
  }

  /** Solves a cycle's equations for its part of a vector, in place. */
  private within(component: number, start: number, vector: Float64Array, solve: "totals" | "visits"): void {
    const members = this.components.nodes.subarray(start, this.components.ends[component]);
    const cycle = this.cycle(component, members);
    const part = new Float64Array(members.length);
    for (let place = 0; place < members.length; place++) part[place] = vector[members[place]];
    cycle[solve](part);
    for (let place = 0; place < members.length; place++) vector[members[place]] = part[place];
  }

  /** Turns each node's reward into the expected sum of those on the way from it, its own and the end's included. */
  totals(x: Float64Array): Float64Array {
    const { nodes, ends } = this.components;
    const { home, taken } = this;
    const { firstBranch, next, chance } = taken.rows;
    for (let component = 0, start = 0; component < ends.length; start = ends[component++]) {
      const isCycle = ends[component] > start + 1;
      for (let place = start; place < ends[component]; place++) {
        const node = nodes[place];
        const choice = taken.choices[node];
        if (choice < 0) continue;
        let sum = x[node];
        let leaving = 0;
        for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1]; branch++) {
          if (isCycle ? home[next[branch]] === component + 1 : next[branch] === node) continue;
          sum += chance[branch] * x[next[branch]];
          leaving += chance[branch];
        }
        x[node] = isCycle ? sum : sum / leaving;
      }
      if (isCycle) this.within(component, start, x, "totals");
    }
    this.budget.spend(BRANCH_WORK * taken.rows.branches);
    return x;
  }

  /** How often each node is passed, on average. For an end, that is its chance. */
  visits(starts: Start[]): Float64Array {
    const { nodes, ends } = this.components;
    const { home, taken } = this;
    const { firstBranch, next, chance } = taken.rows;
    const y = new Float64Array(nodes.length);
    for (const { node, chance } of starts) y[node] = chance;
    for (let component = ends.length - 1; component >= 0; component--) {
      const start = component === 0 ? 0 : ends[component - 1];
      const isCycle = ends[component] > start + 1;
      if (isCycle) this.within(component, start, y, "visits");
      for (let place = start; place < ends[component]; place++) {
        const node = nodes[place];
        const choice = taken.choices[node];
        if (choice < 0 || y[node] === 0) continue;
        const end = firstBranch[choice + 1];
        let leaving = 0;
        for (let branch = firstBranch[choice]; branch < end; branch++)
          if (next[branch] !== node) leaving += chance[branch];
        if (!isCycle) y[node] /= leaving;
        for (let branch = firstBranch[choice]; branch < end; branch++)
          if (isCycle ? home[next[branch]] !== component + 1 : next[branch] !== node)
            y[next[branch]] += chance[branch] * y[node];
      }
    }
    this.budget.spend(BRANCH_WORK * taken.rows.branches);
    return y;
  }
}

import type { Budget } from "../../explore/budget.ts";
import type { Model } from "../../explore/chain.ts";
import type { Rows } from "../../explore/rows.ts";
import type { States } from "../../explore/states.ts";
import { withRoom } from "../../model/arrays.ts";

/** Some states: those from `from` on whose flag is 1. */
export interface Layer {
  from: number;
  flags: Uint8Array;
}

export const isIn = (layer: Layer | undefined, state: number): boolean => layer?.flags[state - layer.from] === 1;

export function eachIn({ from, flags }: Layer, visit: (state: number) => void): void {
  for (let place = 0; place < flags.length; place++) if (flags[place] === 1) visit(from + place);
}

/**
 * For each branch of a row that ends its step, a share. Those that lead to one state add up to at least the best chance
 * that any policy has of it.
 */
export class Shares {
  ofBranch = new Float64Array(16);
  private known = new Uint8Array(8);
  /** By state, and then by node: the chance under this option, and the most under any so far. */
  private sums = new Float64Array(16);
  private readonly flows: number[] = [];

  constructor(
    private readonly rows: Rows,
    private readonly states: States,
  ) {}

  /** Makes sure of a row's shares. */
  find(row: number): void {
    if (this.known[row] === 1) return;
    const { firstNode, firstChoice, firstBranch, next, chance, branches } = this.rows;
    const [first, end] = [firstNode[row], firstNode[row + 1]];
    const { flows } = this;
    const { size } = this.states;
    this.known = withRoom(this.known, row + 1);
    this.known[row] = 1;
    this.ofBranch = withRoom(this.ofBranch, branches);
    this.sums = withRoom(this.sums, 2 * (size + end - first));
    const { sums, ofBranch } = this;
    const placeOf = (to: number) => 2 * (to < 0 ? size + ~to : to);
    for (let node = first; node < end; node++) flows[node - first] = +(node === first);
    for (let node = first; node < end; node++) {
      const flow = Math.min(1, flows[node - first]);
      for (let choice = firstChoice[node]; choice < firstChoice[node + 1]; choice++) {
        for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1]; branch++) {
          const at = placeOf(next[branch]);
          sums[at] += chance[branch];
          const gain = Math.max(0, sums[at] - sums[at + 1]);
          sums[at + 1] += gain;
          if (next[branch] < 0) flows[~next[branch]] += flow * gain;
          else ofBranch[branch] = flow * gain;
        }
        for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1]; branch++)
          sums[placeOf(next[branch])] = 0;
      }
      for (let branch = firstBranch[firstChoice[node]]; branch < firstBranch[firstChoice[node + 1]]; branch++)
        sums[placeOf(next[branch]) + 1] = 0;
    }
  }
}

/** The chances with which states are reached at the next step. */
export class Reach {
  chances = new Float64Array(8);

  /** Adds `chance` times each share from `from` up to `to`, for the state beside it. Nodes, which are negative, have none. */
  add(next: Int32Array, shares: Float64Array, from: number, to: number, chance: number, states: number): void {
    if (states > this.chances.length) this.chances = withRoom(this.chances, states);
    const { chances } = this;
    for (let index = from; index < to; index++) if (next[index] >= 0) chances[next[index]] += chance * shares[index];
  }
}

/**
 * For each of the moves from 1, the states that go on to make it and are reached with more than the chance `least`.
 * `spread` adds where a state leads to the next move's reach, and gives the work of that.
 */
export function reachableStates(
  { states, starts }: Pick<Model, "states" | "starts">,
  moves: number,
  least: number,
  spread: (state: number, t: number, chance: number, into: Reach) => number,
  budget: Budget,
): Layer[] {
  const layers: Layer[] = [{ from: 0, flags: new Uint8Array(0) }];
  let [now, after] = [new Reach(), new Reach()];
  let bytes = 0;
  now.chances = Float64Array.from(starts);
  for (let t = 1; t <= moves; t++) {
    const { chances } = now;
    const goesOn = (state: number) => chances[state] > least && states.standings[state] === 0;
    let [from, to] = [0, Math.min(chances.length, states.size)];
    while (from < to && !goesOn(from)) from++;
    while (from < to && !goesOn(to - 1)) to--;
    if (from === to) break;
    const flags = new Uint8Array(to - from);
    let work = 200 + states.size;
    budget.isLastMove = t === moves;
    for (let state = from; state < to; state++) {
      if (!goesOn(state)) continue;
      flags[state - from] = 1;
      work += spread(state, t, Math.min(1, chances[state]), after);
    }
    const last = layers[t - 1];
    const isSame =
      last.from === from &&
      last.flags.length === flags.length &&
      flags.every((flag, place) => flag === last.flags[place]);
    layers.push(isSame ? last : { from, flags });
    // The policy takes as much again.
    bytes += isSame ? 0 : 2 * flags.length;
    budget.needs(bytes);
    budget.spend(work);
    chances.fill(0);
    [now, after] = [after, now];
  }
  return layers;
}

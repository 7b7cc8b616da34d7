import type { Unrolled } from "../../explore/unrolled.ts";

export const NO_WAY = -2;

/** Finds ways through a decision process to its ends. */
export class Steering {
  /** By choice: its node. */
  private readonly owner: Int32Array;
  /** The choices that lead to each node, and where each node's begin. */
  private readonly sources: Int32Array;
  private readonly firstSource: Int32Array;

  constructor(private readonly graph: Unrolled) {
    const { firstChoice, firstBranch, next, choices, branches } = graph.rows;
    this.owner = new Int32Array(choices);
    this.sources = new Int32Array(branches);
    this.firstSource = new Int32Array(graph.size + 2);
    const { firstSource } = this;
    for (let node = 0; node < graph.size; node++)
      for (let choice = firstChoice[node]; choice < firstChoice[node + 1]; choice++) this.owner[choice] = node;
    for (let branch = 0; branch < branches; branch++) firstSource[next[branch] + 2]++;
    for (let node = 2; node < firstSource.length; node++) firstSource[node] += firstSource[node - 1];
    for (let choice = 0; choice < choices; choice++)
      for (let branch = firstBranch[choice]; branch < firstBranch[choice + 1]; branch++)
        this.sources[firstSource[next[branch] + 1]++] = choice;
  }

  /**
   * By node: a choice that is `allowed` and leads nearer to an end, −1 for an end, or `NO_WAY`. It is the node's first
   * allowed choice wherever that will do.
   */
  toEnds(allowed: Uint8Array): Int32Array {
    const { owner, sources, firstSource, graph } = this;
    const { firstChoice } = graph.rows;
    const chosen = new Int32Array(graph.size).fill(NO_WAY);
    const settled = new Int32Array(graph.size);
    /** Choices that lead nearer but are not their node's first. Each node has one here at most. */
    const others = new Int32Array(graph.size);
    const isQueued = new Uint8Array(graph.size);
    let [open, queued, taken] = [0, 0, 0];
    const settle = (node: number, choice: number) => {
      chosen[node] = choice;
      settled[open++] = node;
    };
    for (let node = 0; node < graph.size; node++) if (firstChoice[node] === firstChoice[node + 1]) settle(node, -1);
    while (open > 0 || taken < queued) {
      if (open === 0) {
        const choice = others[taken++];
        if (chosen[owner[choice]] === NO_WAY) settle(owner[choice], choice);
        continue;
      }
      const node = settled[--open];
      for (let place = firstSource[node]; place < firstSource[node + 1]; place++) {
        const choice = sources[place];
        const from = owner[choice];
        if (allowed[choice] === 0 || chosen[from] !== NO_WAY) continue;
        let first = firstChoice[from];
        while (allowed[first] === 0) first++;
        if (first === choice) settle(from, choice);
        else if (isQueued[from] === 0) {
          isQueued[from] = 1;
          others[queued++] = choice;
        }
      }
    }
    return chosen;
  }
}

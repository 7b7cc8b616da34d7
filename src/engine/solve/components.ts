import type { Rows } from "../explore/rows.ts";

/** A Markov chain within some rows whose branches lead to nodes: by node, the choice that it takes, or −1 for an end. */
export interface Taken {
  rows: Rows;
  choices: Int32Array;
}

/** The strongly connected components of a chain. Each comes after all that it leads to, and `ends[c]` is its end in `nodes`. */
export interface Components {
  nodes: Int32Array;
  ends: Int32Array;
}

function isForward({ rows: { firstBranch, next }, choices }: Taken): boolean {
  for (let node = 0; node < choices.length; node++)
    if (choices[node] >= 0)
      for (let branch = firstBranch[choices[node]]; branch < firstBranch[choices[node] + 1]; branch++)
        if (next[branch] < node) return false;
  return true;
}

/** Tarjan's algorithm, with a stack of its own. */
export function componentsOf(taken: Taken): Components {
  const { choices } = taken;
  const { firstBranch, next } = taken.rows;
  const size = choices.length;
  const [nodes, ends] = [new Int32Array(size), new Int32Array(size)];
  if (isForward(taken)) {
    for (let place = 0; place < size; place++) {
      nodes[place] = size - 1 - place;
      ends[place] = place + 1;
    }
    return { nodes, ends };
  }
  const PLACED = 0x7fffffff;
  const [entered, low, branchAt, path, open] = Array.from({ length: 5 }, () => new Int32Array(size));
  let [clock, placed, components, opened] = [0, 0, 0, 0];
  for (let root = 0; root < size; root++) {
    if (entered[root] !== 0) continue;
    path[0] = root;
    for (let depth = 0; depth >= 0; ) {
      const node = path[depth];
      if (entered[node] === 0) {
        entered[node] = low[node] = ++clock;
        open[opened++] = node;
        branchAt[node] = choices[node] < 0 ? 0 : firstBranch[choices[node]];
      }
      const end = choices[node] < 0 ? 0 : firstBranch[choices[node] + 1];
      let branch = branchAt[node];
      for (; branch < end && entered[next[branch]] !== 0; branch++)
        if (low[next[branch]] < low[node]) low[node] = low[next[branch]];
      branchAt[node] = branch;
      if (branch < end) {
        path[++depth] = next[branch];
        continue;
      }
      depth--;
      if (low[node] !== entered[node]) continue;
      do {
        nodes[placed] = open[--opened];
        low[nodes[placed]] = PLACED;
      } while (nodes[placed++] !== node);
      ends[components++] = placed;
    }
  }
  return { nodes, ends: ends.subarray(0, components) };
}

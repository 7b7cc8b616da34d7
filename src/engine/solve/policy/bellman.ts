import type { Rows } from "../../explore/rows.ts";
import type { Payoff } from "../payoff.ts";

/**
 * Whether `a` is better than `b` by more than rounding could make it. `scale` is the largest term of the sums behind
 * them, which counts where those cancel, as in a fair bet.
 */
export const isBetter = (a: number, b: number, scale: number): boolean =>
  a > b + 1e-11 * (Math.abs(a) + Math.abs(b)) + 1e-13 * scale;

/**
 * The Bellman equation within one step: V(node) = max over options of Σ P (reward + V(next)). It serves the rows that there
 * are now: as their arrays are constants of one closure, V8 leaves out most of its checks on them.
 */
export function stepValues(rows: Rows, payoff: Payoff, states: number) {
  const { firstNode, firstChoice, firstBranch, decision, next, chance, price } = rows;
  const { byPrice, isPriced } = payoff;
  const widest = firstNode
    .subarray(0, rows.size)
    .reduce((most, first, row) => Math.max(most, firstNode[row + 1] - first), 0);
  /** A branch's `next` is its place here from `widest` on: the row's nodes lie before that, and the states after. */
  const values = new Float64Array(widest + states);
  const scale = new Float64Array(1);
  /** What each choice is worth, from the first of the row that `solve` was last told to watch. */
  const worths: number[] = [];

  /** A step's value under the best choices. Each choice goes into `choices`, at its decision's number less `offset`. */
  function solve(row: number, choices: Uint8Array | Uint16Array, offset: number, isWatched: boolean): number {
    const first = firstNode[row];
    let largest = scale[0];
    for (let node = firstNode[row + 1] - 1; node >= first; node--) {
      const from = firstChoice[node];
      let best = 0;
      let taken = from;
      for (let choice = from, to = firstChoice[node + 1], branch = firstBranch[from]; choice < to; choice++) {
        let worth = 0;
        let size = 0;
        for (const end = firstBranch[choice + 1]; branch < end; branch++) {
          const later = chance[branch] * values[(widest + next[branch]) | 0];
          worth += later;
          size += Math.abs(later);
          if (!isPriced) continue;
          const counted = chance[branch] * byPrice[price[branch]];
          worth += counted;
          size += Math.abs(counted);
        }
        if (size > largest) largest = size;
        if (isWatched) worths[choice - firstChoice[first]] = worth;
        if (choice > from && !isBetter(worth, best, largest)) continue;
        best = worth;
        taken = choice;
      }
      values[widest + ~(node - first)] = best;
      if (taken > from) choices[decision[node] - offset] = taken - from;
    }
    scale[0] = largest;
    return values[widest - 1];
  }

  /** `after` is to hold the value of each state in which a step can end. */
  return { solve, worths, after: values.subarray(widest) };
}

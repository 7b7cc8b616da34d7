import type { Rows } from "../../explore/rows.ts";
import { withRoom } from "../../model/arrays.ts";
import type { Payoff } from "../payoff.ts";

/**
 * Whether `a` is better than `b` by more than rounding could make it. `scale` is the largest term of the sums behind
 * them, which counts where those cancel, as in a fair bet.
 */
export const isBetter = (a: number, b: number, scale: number): boolean =>
  a > b + 1e-11 * (Math.abs(a) + Math.abs(b)) + 1e-13 * scale;

/** The Bellman equation within one step: V(node) = max over options of Σ P (reward + V(next)). */
export class StepValues {
  /** By place in the row that was last solved. */
  private values = new Float64Array(64);
  private scale = 0;

  constructor(
    private readonly rows: Rows,
    private readonly payoff: Payoff,
  ) {}

  /** What each option of the node that `solve` was last told to watch is worth. */
  readonly worths: number[] = [];

  /**
   * A step's value under the best choices. `after` values each state in which it can end. Each choice goes into
   * `choices`, at its decision's number less `offset`.
   */
  solve(row: number, after: Float64Array, choices: Uint8Array | Uint16Array, offset: number, watched = -1): number {
    const { firstNode, firstChoice, firstBranch, decision, next, chance, price } = this.rows;
    const { byPrice, isPriced } = this.payoff;
    const first = firstNode[row];
    if (firstNode[row + 1] - first > this.values.length)
      this.values = withRoom(this.values, firstNode[row + 1] - first);
    const { values } = this;
    let { scale } = this;
    for (let node = firstNode[row + 1] - 1; node >= first; node--) {
      const from = firstChoice[node];
      let best = 0;
      let taken = from;
      for (let choice = from, to = firstChoice[node + 1], branch = firstBranch[from]; choice < to; choice++) {
        let worth = 0;
        let size = 0;
        for (const end = firstBranch[choice + 1]; branch < end; branch++) {
          const target = next[branch];
          const later = chance[branch] * (target < 0 ? values[~target] : after[target]);
          const counted = isPriced ? chance[branch] * byPrice[price[branch]] : 0;
          worth += counted + later;
          size += Math.abs(counted) + Math.abs(later);
        }
        if (size > scale) scale = size;
        if (node === watched) this.worths[choice - from] = worth;
        if (choice > from && !isBetter(worth, best, scale)) continue;
        best = worth;
        taken = choice;
      }
      values[node - first] = best;
      if (taken > from) choices[decision[node] - offset] = taken - from;
    }
    this.scale = scale;
    return values[0];
  }
}

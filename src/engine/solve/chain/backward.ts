import type { Budget } from "../../explore/budget.ts";
import { atStart } from "../../explore/unrolled.ts";
import type { Moments } from "../../model/histogram.ts";
import { Ends } from "./ends.ts";
import type { GoalGraph } from "./goal-graph.ts";
import type { Reward } from "./reward.ts";

/**
 * Solves a goal with no cap in a time that does not grow with the length of its trials. The mean still to come is
 * m(s) = Σ P(s → s') (r + m(s')), and each visit to s adds Σ P(s → s') (r + m(s') − m(s))² to the variance.
 */
export function backward({ size, starts, rows, state, source, system }: GoalGraph, budget: Budget) {
  const { firstChoice, firstBranch, next, chance, price } = rows;
  const visits = system.visits(starts);
  const ends = new Ends();
  for (let node = 0; node < size; node++) if (source[node] < 0) ends.add(state[node], visits[node]);

  /** For each node, the mean of something over its branches. */
  function meansOf(ofBranch: (branch: number, node: number) => number): Float64Array {
    const means = new Float64Array(size);
    for (let node = 0; node < size; node++)
      for (let branch = firstBranch[firstChoice[node]]; branch < firstBranch[firstChoice[node + 1]]; branch++)
        means[node] += chance[branch] * ofBranch(branch, node);
    budget.spend(6 * rows.branches);
    return means;
  }

  function momentsOf(reward: Reward): Moments {
    const added = (branch: number, node: number) => reward(price[branch], state[node], state[next[branch]]);
    const means = system.totals(meansOf(added));
    const squares = meansOf((branch, node) => {
      const surprise = added(branch, node) + means[next[branch]] - means[node];
      return Math.abs(surprise) > 1e-12 * Math.abs(means[node]) ? surprise * surprise : 0;
    });
    const inAll = (node: number) => (reward.atStart?.(state[node]) ?? 0) + means[node];
    const mean = atStart(starts, inAll);
    const amongStarts = atStart(starts, (node) => (inAll(node) - mean) * (inAll(node) - mean));
    return { mean, variance: squares.reduce((sum, square, node) => sum + visits[node] * square, amongStarts) };
  }

  /**
   * A bound on the chance that a trial passes so many steps. The mean steps to come, m, obey P m = m − 1, which is at
   * most (1 − 1/M) m where M is their greatest.
   */
  function chanceOfPassing(steps: number): number {
    const most = system.totals(meansOf(() => 1)).reduce((a, b) => Math.max(a, b));
    let bound = most;
    for (let left = steps; left >= most && bound > 1e-300; left -= most) bound /= Math.E;
    return bound;
  }

  return { ends, momentsOf, chanceOfPassing };
}

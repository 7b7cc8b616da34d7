import type { Budget } from "../../explore/budget.ts";
import type { GoalNode } from "../../explore/goal-graph.ts";
import type { Moments } from "../../model/histogram.ts";
import { LinearSystem } from "./linear-system.ts";
import type { Reward } from "./reward.ts";

/**
 * Solves a goal with no cap in a time that does not grow with the length of its trials. The mean still to come is
 * m(s) = Σ P(s → s') (r + m(s')), and each visit to s adds Σ P(s → s') (r + m(s') − m(s))² to the variance.
 */
export function backward(graph: GoalNode[], budget: Budget) {
  const system = new LinearSystem(
    graph.map(({ outcomes }) => outcomes),
    budget,
  );
  const visits = system.visits();
  const ends = new Map<number, number>();
  for (const [node, { state, outcomes }] of graph.entries())
    if (outcomes.length === 0) ends.set(state, (ends.get(state) ?? 0) + visits[node]);

  function momentsOf(reward: Reward): Moments {
    const added = graph.map(({ state, outcomes }) => outcomes.map((to) => reward(to, state, graph[to.next].state)));
    const means = system.totals(
      graph.map(({ outcomes }, node) => outcomes.reduce((sum, { chance }, i) => sum + chance * added[node][i], 0)),
    );
    let variance = 0;
    for (const [node, { outcomes }] of graph.entries())
      for (const [i, { next, chance }] of outcomes.entries()) {
        const surprise = added[node][i] + means[next] - means[node];
        if (Math.abs(surprise) > 1e-12 * Math.abs(means[node])) variance += visits[node] * chance * surprise * surprise;
      }
    return { mean: means[0], variance };
  }

  /**
   * A bound on the chance that a trial passes so many steps. The mean steps to come, m, obey P m = m − 1, which is at
   * most (1 − 1/M) m where M is their greatest. It is NaN or at least 1 if some trials never end.
   */
  function chanceOfPassing(steps: number): number {
    const most = system
      .totals(graph.map(({ outcomes }) => Math.sign(outcomes.length)))
      .reduce((a, b) => Math.max(a, b));
    let bound = most;
    for (let left = steps; left >= most && bound > 1e-300; left -= most) bound /= Math.E;
    return bound;
  }
  return { ends, momentsOf, chanceOfPassing };
}

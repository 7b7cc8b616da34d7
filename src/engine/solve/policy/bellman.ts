import type { Branch, StepGraph, StepNode } from "../../explore/step-graph.ts";
import type { Payoff } from "../chain/payoff.ts";

/**
 * Whether `a` is better than `b` by more than rounding could make it. `scale` is the largest term of the sums behind
 * them, which counts where those cancel, as in a fair bet.
 */
export const isBetter = (a: number, b: number, scale: number): boolean =>
  a > b + 1e-11 * (Math.abs(a) + Math.abs(b)) + 1e-13 * scale;

/** The Bellman equation within one step: V(node) = max over options of Σ P (reward + V(next)). */
export class StepValues {
  private values = new Float64Array(64);
  private scale = 0;
  private after: (state: number) => number = () => 0;

  constructor(private readonly payoff: Payoff) {}

  private worthOf(branches: Branch[]): number {
    let total = 0;
    for (let index = 0; index < branches.length; index++) {
      const { chance, counts, node, next } = branches[index];
      const counted = this.payoff.ofCounts(counts);
      const later = node ? this.values[node.index] : this.after(next);
      total += chance * (counted + later);
      this.scale = Math.max(this.scale, chance * (Math.abs(counted) + Math.abs(later)));
    }
    return total;
  }

  /** The step's value under the best choices, which go into `choices`. `after` values the state that it ends in. */
  solve({ nodes }: StepGraph, after: (state: number) => number, choices?: number[]): number {
    if (this.values.length < nodes.length) this.values = new Float64Array(2 * nodes.length);
    this.after = after;
    for (let index = nodes.length - 1; index >= 0; index--) {
      const { options } = nodes[index];
      let [best, choice] = [this.worthOf(options[0]), 0];
      for (let option = 1; option < options.length; option++) {
        const worth = this.worthOf(options[option]);
        if (isBetter(worth, best, this.scale)) [best, choice] = [worth, option];
      }
      this.values[index] = best;
      if (choices) choices[index] = choice;
    }
    return this.values[0];
  }

  /** What each option is worth, in the graph that was last solved. */
  worth({ options }: StepNode): number[] {
    return options.map((branches) => this.worthOf(branches));
  }
}

import { tail } from "../../../tail.ts";
import type { Budget } from "../../explore/budget.ts";
import type { Histogram } from "../../model/histogram.ts";
import { Tally } from "../../model/tally.ts";
import type { TimedChain } from "./forward.ts";
import type { Reward } from "./reward.ts";

/** `into` plus `from`, the latter moved up by `shift` and weighed by `chance`. */
function withShifted(into: Histogram | undefined, from: Histogram, shift: number, chance: number): Histogram {
  const values: number[] = [];
  const weights: number[] = [];
  const held = into?.values.length ?? 0;
  let i = 0;
  for (let j = 0; j < from.values.length; j++) {
    const value = from.values[j] + shift;
    let weight = from.weights[j] * chance;
    if (weight < tail.dust) continue;
    // Fractions add up to sums that differ in their last bits with the order of adding.
    const noise =
      Number.isInteger(value) && Number.isInteger(shift) ? 0 : 1e-9 + 1e-13 * (Math.abs(value) + Math.abs(shift));
    for (; into && i < held && into.values[i] <= value + noise; i++) {
      if (into.values[i] >= value - noise) weight += into.weights[i];
      else {
        values.push(into.values[i]);
        weights.push(into.weights[i]);
      }
    }
    values.push(value);
    weights.push(weight);
  }
  for (; into && i < held; i++) {
    values.push(into.values[i]);
    weights.push(into.weights[i]);
  }
  return { values, weights };
}

/** Carries a histogram of a reward with each state, and tells `ended` of each that ends after move `t`. */
export function rewardEndings(
  timed: TimedChain,
  reward: Reward,
  budget: Budget,
  ended: (state: number, t: number, sums: Histogram) => void,
): void {
  let live = new Map<number, Histogram>(
    timed.chain.starts.map((chance, state) => [state, { values: [reward.atStart?.(state) ?? 0], weights: [chance] }]),
  );
  for (let t = 0; live.size > 0; t++) {
    const reached = new Map<number, Histogram>();
    const rowOf = t < timed.moves ? timed.rowsAt(t + 1) : undefined;
    for (const [state, sums] of live) {
      if (!rowOf || timed.endsAt(state, t)) {
        ended(state, t, sums);
        continue;
      }
      const row = rowOf(state);
      const { rows } = timed.chain;
      for (let branch = rows.firstBranch[row]; branch < rows.firstBranch[row + 1]; branch++) {
        const next = rows.next[branch];
        const sum = withShifted(reached.get(next), sums, reward(rows.price[branch], state, next), rows.chance[branch]);
        if (sum.values.length > 0) reached.set(next, sum);
        budget.spend(sum.values.length + 4);
      }
    }
    live = reached;
  }
}

/** The distribution of a reward over one track. */
export function rewardDistribution(
  timed: TimedChain,
  reward: Reward,
  budget: Budget,
  countsEnd = (_state: number) => true,
): Histogram {
  const ends = new Tally();
  rewardEndings(timed, reward, budget, (state, _, { values, weights }) => {
    if (countsEnd(state)) for (let i = 0; i < values.length; i++) ends.add(values[i], weights[i]);
  });
  return ends.histogram();
}

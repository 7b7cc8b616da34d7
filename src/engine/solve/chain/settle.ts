import { RuleFault, TooLarge } from "../../../errors.ts";
import { Mistake } from "../../../language/source.ts";
import { followingTails, tail } from "../../../tail.ts";
import { isHistogram, momentsOf } from "../../model/histogram.ts";
import type { MetricTable } from "../../model/metrics/metrics.ts";
import type { Solution } from "../../model/totals.ts";

/** Each is the square of the one before, and so is what it leaves out of a mean. */
const DEEPER_CUTS = [1e-30, 1e-60, 1e-120, 1e-240];
/** Values up to so many times the mean cannot move its twelve digits from beyond the usual cut. */
const HARMLESS = 1e3;

/** How many times its mean the most extreme value of any metric is. */
function extremityOf({ metrics, largestAmounts }: Solution): number {
  return metrics.reduce((most, known, metric) => {
    const ends = isHistogram(known) ? [...known.values.slice(0, 1), ...known.values.slice(-1)] : [];
    const largest = Math.max(largestAmounts?.[metric] ?? 0, ...ends.map(Math.abs));
    return Math.max(most, largest / Math.max(1, Math.abs(momentsOf(known).mean)));
  }, 0);
}

const isNear = (a: number, b: number, noise: number) =>
  Math.abs(a - b) < 1e-6 * Math.abs(a) + noise || (a === b && a < Infinity);

/**
 * Cutting a tail by its chance alone is wrong where the payoff multiplies. So where the far values are large, this
 * solves again with ever longer tails, until the means settle. A variance that has not settled by then has no bound.
 */
export function settled(game: MetricTable, first: Solution, solveAgain: () => Solution): Solution {
  const extremity = extremityOf(first);
  if (extremity < HARMLESS) return first;
  const noise = first.metrics.map((known) => 1e-13 * Math.sqrt(momentsOf(known).variance));
  let solution = first;
  let restless = -1;
  let isWild: boolean[] = [];
  for (const cut of DEEPER_CUTS) {
    const before = solution.metrics.map(momentsOf);
    try {
      solution = followingTails(cut, solveAgain);
    } catch (error) {
      if (!(error instanceof TooLarge || error instanceof RuleFault || error instanceof Mistake)) throw error;
      if (solution === first ? extremity * tail.cut < 1e-9 : restless < 0 || !(error instanceof TooLarge)) break;
      throw new TooLarge("its means rest on runs of luck that are too long to follow");
    }
    const after = solution.metrics.map(momentsOf);
    restless = after.findIndex(({ mean }, metric) => !isNear(before[metric].mean, mean, noise[metric]));
    isWild = after.map(({ variance }, metric) => !isNear(before[metric].variance, variance, 1e-12));
    if (restless < 0 && !isWild.includes(true)) break;
  }
  const metrics = solution.metrics.map((known, metric) => (isWild[metric] ? { ...known, variance: Infinity } : known));
  if (restless < 0) return { ...solution, metrics };
  throw new RuleFault(
    `the mean of ${game.metrics[restless].name} has no bound that can be found, as ever rarer runs of luck pay ever more. Cap what grows, as in min(1000000, pot * 2)`,
  );
}

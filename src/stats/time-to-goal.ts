import { type Histogram, isHistogram, totalWeight } from "../engine/model/histogram.ts";
import type { Solution } from "../engine/model/totals.ts";
import type { Plan } from "../engine/plan/plan.ts";
import type { Estimate } from "./intervals.ts";
import type { CaseResult, Interval } from "./result.ts";
import { quantileInterval } from "./sample-intervals.ts";
import { histogramOf, quantiles } from "./summary.ts";

/** When the campaigns that finish do so, by the steps or by the rule's own clock. Undefined where that is not known. */
export function arrivalsIn(name: string, { about, metrics }: Plan, totals: Solution): Histogram | undefined {
  const steps = metrics.findIndex(({ source }) => source.kind === "steps");
  if (!about.goal || !isHistogram(totals.metrics[steps])) return undefined;
  return name === about.unit ? totals.arrivals : name === about.time ? totals.arrivalTimes : undefined;
}

/**
 * A percentile of the time to the goal, which a stuck campaign never reaches. `asItStood` is the same percentile with
 * every campaign counted up to its end, and so a lower bound. `most` allows for what a cap hides.
 */
export function percentileToGoal(
  arrivals: Histogram,
  level: number,
  asItStood: Estimate,
  { unfinished, capped, trials, about }: CaseResult,
  isSteps: boolean,
  risk: number,
): Estimate & { most: number } {
  const scale = (1 - unfinished) / (totalWeight(arrivals) || 1);
  const withCappedAt = (time: number) => {
    const pairs = new Map(arrivals.values.map((value, index) => [value, arrivals.weights[index] * scale]));
    pairs.set(Infinity, unfinished - capped).set(time, (pairs.get(time) ?? 0) + capped);
    const histogram = [...pairs].filter(([, share]) => share > 0).sort(([a], [b]) => a - b);
    const [value] = quantiles(histogramOf(histogram), [level]);
    return { value, interval: quantileInterval({ summary: { histogram }, draws: trials, known: {} }, level, risk) };
  };
  const least = withCappedAt(isSteps ? (about.steps ?? 0) : 0);
  return {
    value: Math.max(least.value, asItStood.value),
    interval: least.interval.map((end, side) => Math.max(end, asItStood.interval[side])) as Interval,
    most: withCappedAt(Infinity).interval[1],
  };
}

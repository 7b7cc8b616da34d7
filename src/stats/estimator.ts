import { pointAt } from "../engine/model/curve.ts";
import { isShare } from "../engine/model/metrics/descriptor.ts";
import type { Solution } from "../engine/model/totals.ts";
import type { Plan } from "../engine/plan/plan.ts";
import { censoringOf } from "./censoring.ts";
import { estimate, type Figure, USUAL_RISK } from "./figure.ts";
import { isGoalTime, isLasting, stuckIn } from "./finishing.ts";
import type { Estimate } from "./intervals.ts";
import { cutsShort } from "./metric.ts";
import { type CaseResult, type Interval, levelOf } from "./result.ts";
import { quantileInterval, type Sample } from "./sample-intervals.ts";
import { rangeOf, sampleOf, samplesOf } from "./samples.ts";
import { arrivalsIn, percentileToGoal } from "./time-to-goal.ts";

export interface CensoredEstimate extends Estimate {
  /** Where a cap or a dead end hides the figure: what it could be if the trials had gone on. */
  uncensored?: Interval;
  /** For a percentile of the time to the goal, where some trials are stuck: the figure if they never finish. */
  toGoal?: Estimate;
  /** The share of trials that are stuck, where that bears on the figure. */
  stuck?: number;
}

export type Estimator = (figure: Figure, risk?: number) => CensoredEstimate | undefined;

function uncensored(
  found: Estimate,
  figure: Figure,
  sample: Sample | undefined,
  result: CaseResult,
  plan: Plan,
  risk: number,
): Interval | undefined {
  const { metric, stat, t } = figure;
  const [low, high] = found.interval;
  const pastTheCap = t !== undefined && t > (result.about.steps ?? Infinity);
  if (isShare(metric))
    return pastTheCap && cutsShort(result.capped) ? [low, Math.min(1, high + result.capped)] : undefined;
  const { capped, stuck, largest } = censoringOf(metric, result, plan);
  const share = Math.min(1, capped + stuck);
  if (!sample || t !== undefined || !cutsShort(share)) return undefined;
  // What has only ever grown would go on growing. Of anything else, neither end is known.
  const isSpread = plan.parties.some(({ name, take }) => name === metric && take === "spread");
  const source = plan.metrics.find(({ name }) => name === metric)?.source;
  const mayFall =
    source?.kind === "formula" || (source?.kind === "sum" && source.terms.some(({ weight }) => weight < 0));
  const rises = (sample.summary.min ?? sample.summary.mean) >= 0 && !isSpread && !mayFall;
  if (stat === "mean" && result.about.odds.includes(metric))
    return [Math.max(0, low - share), Math.min(1, high + share)];
  if (stat === "sd") return [0, Infinity];
  if (!rises) return [-Infinity, Infinity];
  if (stat === "mean") return [low, Infinity];
  if (largest && !cutsShort(stuck)) return high < (sample.summary.max ?? high) ? undefined : [low, Infinity];
  const most = quantileInterval(sample, levelOf(stat) + share, risk)[1];
  return most > high ? [low, most] : undefined;
}

/** Reads figures off a case, with what a result does not store: the points on its curves, and what its chain knows. */
export function estimatorOf(result: CaseResult, plan: Plan, totals: Solution): Estimator {
  let samples: Map<string, Sample> | undefined;
  function sampleFor({ metric, t }: Figure): Sample | undefined {
    samples ??= samplesOf(plan, totals);
    if (t === undefined) return samples.get(metric);
    const isIt = ({ name }: { name: string }) => name === metric;
    const curve = totals.curves[plan.metrics.filter(({ curve }) => curve).findIndex(isIt)];
    const point = curve?.ends[t] === undefined ? undefined : pointAt(curve, t);
    return point && sampleOf(point, result.trials, { range: rangeOf(plan, plan.metrics.findIndex(isIt)) });
  }
  return (figure, risk = USUAL_RISK) => {
    const sample = sampleFor(figure);
    const found = estimate(result, figure, risk, sample);
    if (!found) return undefined;
    const { metric, stat, t } = figure;
    const hidden = uncensored(found, figure, sample, result, plan, risk);
    const isStuck = t === undefined && !isShare(metric) && cutsShort(censoringOf(metric, result, plan).stuck);
    if (!isStuck) return { ...found, uncensored: hidden };
    const stuck = stuckIn(result);
    const isToGoal = isGoalTime(result.about, metric) && !isLasting(result.about);
    const arrivals = isToGoal ? arrivalsIn(metric, plan, totals) : undefined;
    if (!arrivals || stat === "mean" || stat === "sd") return { ...found, uncensored: hidden, stuck: hidden && stuck };
    const { most, ...toGoal } = percentileToGoal(
      arrivals,
      levelOf(stat),
      found,
      result,
      metric === result.about.unit,
      risk,
    );
    const isHidden = cutsShort(result.capped) && most > toGoal.interval[1];
    return {
      ...found,
      toGoal,
      uncensored: isHidden ? [toGoal.interval[0], most] : undefined,
      stuck: toGoal.value > found.value ? stuck : undefined,
    };
  };
}

import { pointAt } from "../engine/curve.ts";
import { partsOf } from "../engine/metrics/dependencies.ts";
import { isShare, OBJECTIVE } from "../engine/metrics/descriptor.ts";
import type { Plan } from "../engine/plan.ts";
import type { Solution } from "../engine/totals.ts";
import { estimate, type Figure, USUAL_RISK } from "./figure.ts";
import type { Estimate } from "./intervals.ts";
import { cutsShort } from "./metric.ts";
import { type CaseResult, type Interval, QUANTILES } from "./result.ts";
import { quantileInterval, type Sample } from "./sample-intervals.ts";
import { rangeOf, sampleOf, samplesOf } from "./samples.ts";

export interface CensoredEstimate extends Estimate {
  /** Where a cap hides the figure: what it could be if the trials had been let run. */
  uncapped?: Interval;
}

export type Estimator = (figure: Figure, risk?: number) => CensoredEstimate | undefined;

/** The share of a metric's values that would have gone on growing, and whether those are its largest. */
function censoringOf(name: string, result: CaseResult, plan: Plan): { share: number; largest: boolean } {
  if (plan.play && name === OBJECTIVE) return { share: 0, largest: false };
  const party = plan.parties.find((one) => one.name === name);
  if (party) return { share: Math.min(1, party.party * censoringOf(party.of, result, plan).share), largest: false };
  const { source, role } = plan.metrics.find((one) => one.name === name) as Plan["metrics"][number];
  // A formula that asks whether the trial finished has its own word on those that did not.
  const parts = source.kind === "formula" && source.readsEnding ? [] : partsOf(source);
  if (parts) {
    const shares = parts.map((part) => censoringOf(plan.metrics[part].name, result, plan).share);
    return { share: Math.max(0, ...shares), largest: false };
  }
  const never = result.metrics[name]?.never;
  if (never !== undefined)
    return { share: result.about.goal ? Math.min(never, result.capped) : never, largest: !result.about.goal };
  // Any other measure, and odds, tell how things stand at the cap, which is a fair thing to ask.
  const grows = (source.kind !== "measure" || role === "time" || role === "cost") && !result.about.odds.includes(name);
  return { share: grows ? result.capped : 0, largest: source.kind === "steps" };
}

function uncapped(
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
  const { share, largest } = censoringOf(metric, result, plan);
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
  if (largest) return high < (sample.summary.max ?? high) ? undefined : [low, Infinity];
  const most = quantileInterval(sample, QUANTILES[stat] + share, risk)[1];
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
    return found && { ...found, uncapped: uncapped(found, figure, sample, result, plan, risk) };
  };
}

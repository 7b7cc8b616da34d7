import { describeMetric, FINISHED, isShare } from "../engine/model/metrics/descriptor.ts";
import { exactly } from "./format.ts";
import { chernoff, type Estimate, wilson } from "./intervals.ts";
import { type CaseResult, type Figure, levelOf, own, type Quantile, type Stat, type Summary } from "./result.ts";
import { meanInterval, quantileInterval, type Sample, sdInterval, USUAL_RISK } from "./sample-intervals.ts";
import { histogramOf, quantiles } from "./summary.ts";

export type { Figure };
export { USUAL_RISK };

export const isPlainMean = ({ stat, t }: Figure): boolean => stat === "mean" && t === undefined;

const STAT_WORDS: Partial<Record<Stat, string>> = { p50: "median" };

/** "median days", "mean Sword.rating at step 8". */
export function figureName({ metric, stat, t }: Figure): string {
  const word = isShare(metric) ? "share" : (STAT_WORDS[stat] ?? stat);
  const what = metric.startsWith(`${word} `) ? metric : `${word} ${metric}`;
  return t === undefined ? what : `${what} ${isShare(metric) ? "by" : "at"} step ${t}`;
}

/** The share finished by a step. The curve stays level after its last point. */
export function finishedBy({ curves }: CaseResult, t: number): number | undefined {
  return curves?.finished?.[Math.min(t, curves.finished.length - 1)].mean;
}

/** A share that was seen in so many trials, or is exact. */
export function shareAmong(value: number, trials: number | null, risk = USUAL_RISK): Estimate {
  if (trials === null) return exactly(value);
  return { value, interval: risk === USUAL_RISK ? wilson(value, trials) : chernoff(value, trials, risk) };
}

export type Endings = Pick<CaseResult, "unfinished" | "capped">;

/** How campaigns end: exactly where that is known, and else as sampled. */
export const bestEndings = (one: CaseResult): Endings => one.exactShares ?? one;

/** A share that follows from `bestEndings`, with its interval. */
export const bestShare = ({ exactShares, trials }: CaseResult, share: number): Estimate =>
  shareAmong(share, exactShares ? null : trials);

export const bestUnfinished = (one: CaseResult): Estimate => bestShare(one, bestEndings(one).unfinished);

function shareEstimate(result: CaseResult, { metric, t }: Figure, risk: number): Estimate | undefined {
  const { trials, unfinished, about } = result;
  const value = t !== undefined ? finishedBy(result, t) : metric === FINISHED ? 1 - unfinished : unfinished;
  return value === undefined ? undefined : shareAmong(value, about.goal ? trials : null, risk);
}

/** Undefined for a percentile that the summary neither holds nor has the histogram for. */
export function statIn(summary: Omit<Summary, "finishers">, stat: Stat): number | undefined {
  if (stat === "mean" || stat === "sd") return summary[stat];
  return (
    summary[stat as Quantile] ?? (summary.histogram && quantiles(histogramOf(summary.histogram), [levelOf(stat)])[0])
  );
}

function storedSample({ metrics, trials }: CaseResult, { metric, t }: Figure): Sample | undefined {
  const summary = t === undefined ? own(metrics, metric) : undefined;
  return summary && { summary, draws: trials && Math.round(trials * (summary.given ?? 1)), known: {} };
}

/**
 * A figure, with an interval that misses on each side with a chance of at most `risk`. Undefined if the case lacks it.
 * `sample` is the figure's metric at its step, where more is at hand than a result stores.
 */
export function estimate(
  result: CaseResult,
  figure: Figure,
  risk = USUAL_RISK,
  sample = storedSample(result, figure),
): Estimate | undefined {
  const { metric, stat } = figure;
  if (isShare(metric)) return shareEstimate(result, figure, risk);
  const value = sample && statIn(sample.summary, stat);
  if (!sample || value === undefined) return undefined;
  const { draws } = sample;
  if (draws === null) return exactly(value);
  if (stat === "sd") return { value, interval: sdInterval({ ...sample, draws }, risk) };
  if (stat !== "mean") return { value, interval: quantileInterval(sample, levelOf(stat), risk) };
  return { value, interval: meanInterval({ ...sample, draws }, describeMetric(result.about, metric).odds, risk) };
}

import { describeMetric, isShare, type MetricDescriptor } from "../engine/model/metrics/descriptor.ts";
import { type CaseResult, distinct, own, type Stat, type Summary } from "./result.ts";

/** Where only a mean and an sd are known, they tell: nothing between 0 and 1 varies more than a coin does. */
const staysWithinOne = ({ max, mean, sd }: Summary) =>
  max === undefined ? sd * sd <= mean * (1 - mean) + 1e-9 : max <= 1;

/** Whether a metric's mean is a chance in this case. */
export function isChance({ about, metrics }: CaseResult, name: string): boolean {
  const summary = own(metrics, name);
  return about.odds.includes(name) ? !summary || staysWithinOne(summary) : !summary && isShare(name);
}

/** A metric as some cases have it. It stops being odds once a trial passes 1. */
export function metricOf(cases: readonly CaseResult[], name: string): MetricDescriptor {
  const having = cases.filter(({ metrics }) => own(metrics, name));
  const first = having[0] ?? cases[0];
  const described = describeMetric(first.about, name);
  const labels = distinct(having.map((one) => own(one.terms, name)?.label ?? own(one.about.labels, name)));
  // Where the cases have different words for it, as "CON" and "STR", its name covers them all.
  const label =
    labels.length > 1 && !labels.includes(undefined)
      ? describeMetric({ ...first.about, labels: {} }, name).label
      : (own(first.terms, name)?.label ?? described.label);
  const metric = { ...described, label };
  return having.every((one) => isChance(one, name))
    ? metric
    : {
        ...metric,
        odds: false,
        cutByCap: having.some(({ about }) => describeMetric({ ...about, odds: [] }, name).cutByCap),
      };
}

/** Whether so large a share of trials at the cap counts. A smaller one would print as "<0.01%". */
export const cutsShort = (capped: number): boolean => capped >= 1e-4;

/** Whether the cap stops trials that were meant to go on. One attempt at some odds is whole as it is. */
export const isStopped = ({ capped, about }: CaseResult): boolean =>
  cutsShort(capped) && !(about.steps === 1 && about.odds.includes(about.headline));

/** Whether trials that hit the cap hold a figure down. */
export const isCutShort = (one: CaseResult, metric: string, stat: Stat = "mean"): boolean =>
  stat === "mean" && isStopped(one) && metricOf([one], metric).cutByCap;

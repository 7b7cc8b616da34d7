import { isShare, type MetricDescriptor } from "../../engine/model/metrics/descriptor.ts";
import { bestMean, noticeableGap, sureSign } from "../../stats/compare.ts";
import { estimate, type Figure, isPlainMean, statIn } from "../../stats/figure.ts";
import { isGoalTime, isInDoubt, NOTABLE_SHARE } from "../../stats/finishing.ts";
import { exactly } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { isChance, metricOf } from "../../stats/metric.ts";
import { type CaseResult, own } from "../../stats/result.ts";

/** A figure that an answer is about. */
export interface Subject extends MetricDescriptor {
  figure: Figure;
  /** The first case that has it. */
  first: CaseResult;
  /** It counts the steps to a goal, or until something first happens. */
  isTime: boolean;
  /** It is read only among the campaigns that finish. */
  ofFinishers?: true;
}

/** The first case that has the metric sets its scale, with the other cases of its system. */
export function subjectOf(cases: readonly CaseResult[], figure: Figure): Subject {
  const first = cases.find(({ metrics }) => own(metrics, figure.metric)) ?? cases[0];
  const { about, metrics, system } = first;
  const metric = metricOf(
    cases.filter((one) => one.system === system),
    figure.metric,
  );
  const isToGoal = isGoalTime(about, metric.name);
  return {
    ...metric,
    odds: metric.odds && figure.stat === "mean",
    // Time that has a price is time to be saved.
    better: figure.stat === "sd" ? undefined : (metric.better ?? (isToGoal && about.cost ? "lower" : undefined)),
    figure,
    first,
    isTime: figure.stat !== "sd" && (isToGoal || own(metrics, metric.name)?.never !== undefined),
  };
}

export const meanSubject = (cases: readonly CaseResult[], metric: string): Subject =>
  subjectOf(cases, { metric, stat: "mean" });

/** Another system may have its own name for time or money. */
export const nameIn = ({ name, role }: Subject, { about, metrics }: CaseResult): string =>
  !own(metrics, name) && (role === "time" || role === "cost") ? (about[role] ?? name) : name;

const askedIn = ({ figure: { metric, stat, t } }: Subject, { asked }: CaseResult) =>
  asked?.find((one) => one.metric === metric && one.stat === stat && one.t === t);

function ofFinishers(subject: Subject, { metrics }: CaseResult, name: string): Estimate | undefined {
  const { stat } = subject.figure;
  const summary = own(metrics, name)?.finishers;
  const value = summary && statIn(summary, stat);
  return summary && value !== undefined ? (stat === "mean" ? bestMean(summary) : exactly(value)) : undefined;
}

function found(subject: Subject, one: CaseResult): Estimate | undefined {
  if (subject.ofFinishers && one.unfinished > 0) return ofFinishers(subject, one, nameIn(subject, one));
  if (isShare(subject.name) && !one.about.goal) return undefined;
  if (!isPlainMean(subject.figure)) return askedIn(subject, one);
  const summary = own(one.metrics, nameIn(subject, one));
  return summary ? bestMean(summary) : estimate(one, subject.figure);
}

/** Whether a case has the figure, on the same scale as the first. */
export function has(subject: Subject, one: CaseResult): boolean {
  if (!found(subject, one)) return false;
  const name = nameIn(subject, one);
  return own(one.about.units, name) === subject.unit && (!subject.odds || isChance(one, name));
}

/** The figure in a case that `has` it. */
export const figureIn = (subject: Subject, one: CaseResult): Estimate => found(subject, one) ?? exactly(Number.NaN);

/** Whether campaigns that were stopped would have made the figure larger. */
export function isLowerBound(subject: Subject, one: CaseResult): boolean {
  if (subject.ofFinishers) return false;
  if (!isPlainMean(subject.figure)) return Boolean(askedIn(subject, one)?.atLeast || askedIn(subject, one)?.stuck);
  const never = own(one.metrics, subject.name)?.never;
  return (never ?? (subject.isTime ? one.unfinished : 0)) >= NOTABLE_SHARE;
}

/** A difference, with its sign where that is beyond doubt and 0 otherwise. */
export interface Gap extends Estimate {
  sign: number;
  /** The lower figure may be so only because some of its campaigns ended early. */
  inDoubt: boolean;
}

/** a − b. */
export function gapOf(subject: Subject, a: CaseResult, b: CaseResult): Gap {
  const gap = noticeableGap(figureIn(subject, a), figureIn(subject, b));
  const sign = sureSign(gap);
  const inDoubt = isPlainMean(subject.figure)
    ? !subject.ofFinishers && isInDoubt(sign, a, b, nameIn(subject, a), nameIn(subject, b))
    : sign !== 0 && isLowerBound(subject, sign < 0 ? a : b);
  return { ...gap, sign, inDoubt };
}

/** The best first or, where the rule does not say which is best, the shortest time and the largest of anything else. */
export function ranked(subject: Subject, cases: readonly CaseResult[]): CaseResult[] {
  const way = subject.better === "lower" || (subject.isTime && !subject.better) ? 1 : -1;
  return cases.toSorted((a, b) => way * gapOf(subject, a, b).value);
}

/** How far apart the highest and the lowest of some cases clearly are. */
export function spanOf(subject: Subject, cases: readonly CaseResult[]): number {
  const order = ranked(
    subject,
    cases.filter((one) => has(subject, one)),
  );
  const gap = order.length > 1 ? gapOf(subject, order[0], order[order.length - 1]) : undefined;
  return gap ? gap.sign * gap.value : 0;
}

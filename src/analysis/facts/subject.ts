import { FINISHED, isShare, type MetricDescriptor } from "../../engine/model/metrics/descriptor.ts";
import { bestMean, isExact, type SignedGap, signedGap } from "../../stats/compare.ts";
import { bestEndings, bestShare, estimate, type Figure, isPlainMean, statIn } from "../../stats/figure.ts";
import { isGoalTime, isInDoubt, isOutlay, NOTABLE_SHARE } from "../../stats/finishing.ts";
import { exactly } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { cutsShort, isChance, metricOf } from "../../stats/metric.ts";
import { type CaseResult, own, type Summary } from "../../stats/result.ts";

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
  const { unfinished } = bestEndings(one);
  if (isShare(subject.name)) return bestShare(one, subject.name === FINISHED ? 1 - unfinished : unfinished);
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
  return (never ?? (subject.isTime ? bestEndings(one).unfinished : 0)) >= NOTABLE_SHARE;
}

export const having = (subject: Subject, cases: readonly CaseResult[]): CaseResult[] =>
  cases.filter((one) => has(subject, one));

export const summaryIn = (subject: Subject, one: CaseResult): Summary | undefined =>
  own(one.metrics, nameIn(subject, one));

export interface Gap extends SignedGap {
  /** The lower figure may be so only because some of its campaigns ended early. */
  inDoubt: boolean;
}

/** a − b. */
export function gapOf(subject: Subject, a: CaseResult, b: CaseResult): Gap {
  const sd = Math.max(summaryIn(subject, a)?.sd ?? 0.01, summaryIn(subject, b)?.sd ?? 0.01);
  const gap = signedGap(figureIn(subject, a), figureIn(subject, b), sd);
  const inDoubt = isPlainMean(subject.figure)
    ? !subject.ofFinishers && isInDoubt(gap.sign, a, b, nameIn(subject, a), nameIn(subject, b))
    : gap.sign !== 0 && isLowerBound(subject, gap.sign < 0 ? a : b);
  return { ...gap, inDoubt };
}

/** Figures are about the same within this share of their size, if that is also within a quarter of their spread. */
export const ABOUT_THE_SAME = 0.03;

/** The size of a chance is its distance from certainty, so 97% and 99% are far apart. */
export function areClose(a: number, b: number, sd: number, odds: boolean): boolean {
  const size = Math.max(...[a, b].map((value) => (odds ? Math.min(value, 1 - value) : Math.abs(value))));
  return Math.abs(a - b) <= Math.min(ABOUT_THE_SAME * size, sd / 4);
}

/** a / b, where both are above 0 and known to within a fortieth. */
export function timesAs(a: Estimate, b: Estimate): Estimate | undefined {
  if ([a, b].some(({ value, interval: [low, high] }) => !(value > 0) || high - low > value / 20)) return undefined;
  return { value: a.value / b.value, interval: [a.interval[0] / b.interval[1], a.interval[1] / b.interval[0]] };
}

/** a / b. There is none where campaigns that did not finish hold either figure down. */
export function ratioOf(subject: Subject, a: CaseResult, b: CaseResult): Estimate | undefined {
  const isHeldDown = (one: CaseResult) =>
    isLowerBound(subject, one) || (cutsShort(one.unfinished) && isOutlay(one, nameIn(subject, one)));
  return [a, b].some(isHeldDown) ? undefined : timesAs(figureIn(subject, a), figureIn(subject, b));
}

/** The way in which a ranking starts: the best or, where the rule does not say, the shortest time and the largest of anything else. */
export const bestWay = ({ better, isTime }: Subject): number => (better === "lower" || (isTime && !better) ? -1 : 1);

export const ranked = (subject: Subject, cases: readonly CaseResult[]): CaseResult[] =>
  cases.toSorted((a, b) => bestWay(subject) * gapOf(subject, b, a).value);

/** The lowest and the highest of some cases, and the gap between them. */
export interface Extent {
  cases: readonly CaseResult[];
  lowest: CaseResult;
  highest: CaseResult;
  span: Gap;
  /** All their figures are exact. */
  isExact: boolean;
}

export function extentOf(subject: Subject, cases: readonly CaseResult[]): Extent {
  const figures = cases.map((one) => ({ one, ...figureIn(subject, one) }));
  const [lowest, highest] = [-1, 1].map(
    (way) => figures.reduce((most, each) => (way * (each.value - most.value) > 0 ? each : most)).one,
  );
  return { cases, lowest, highest, span: gapOf(subject, highest, lowest), isExact: figures.every(isExact) };
}

/** How far apart the highest and the lowest of some cases clearly are. */
export function spanOf(subject: Subject, all: readonly CaseResult[]): number {
  const cases = having(subject, all);
  const gap = cases.length > 1 ? extentOf(subject, cases).span : undefined;
  return gap ? gap.sign * gap.value : 0;
}

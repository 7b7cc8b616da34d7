// A campaign that ends without its goal stops spending, and so looks quick and cheap. Whatever compares time or money
// asks here whether that is why one figure is the lower.
import type { About } from "../engine/model/metrics/about.ts";
import { describeMetric } from "../engine/model/metrics/descriptor.ts";
import { gapBetween, noticeableGap, sureSign } from "./compare.ts";
import { bestEndings, bestShare, type Endings, shareAmong } from "./figure.ts";
import type { Estimate } from "./intervals.ts";
import { cutsShort } from "./metric.ts";
import { type CaseResult, own, type Summary } from "./result.ts";

/** A share of campaigns, or a difference between two, that an answer must speak of. */
export const NOTABLE_SHARE = 0.01;

export const isNotable = (share: number): boolean => share >= NOTABLE_SHARE - 1e-9;

const TIME_WORD = /^(second|minute|hour|day|week|month|season|year)s$/;

/** Whether a metric is the time until the goal, in steps or by the rule's own clock. */
export const isGoalTime = ({ goal, time, unit }: About, name: string): boolean => goal && [time, unit].includes(name);

/** Whether the goal is an end to be put off, as when a torch goes out. */
export const isLasting = (about: About): boolean =>
  [about.time, about.unit].some((name) => own(about.better, name ?? "") === "higher");

/** Whether the rule declares a metric as something spent on the way to its goal. */
export function isDeclaredOutlay(about: About, name: string): boolean {
  const { cutByCap, better, unit = name } = describeMetric(about, name);
  return cutByCap && (isGoalTime(about, name) || better === "lower" || (!better && TIME_WORD.test(unit)));
}

/** Whether a metric is something spent on the way to the goal, or is worked out from one that is. */
export const isOutlay = ({ about, metrics }: CaseResult, name: string): boolean =>
  isDeclaredOutlay(about, name) || own(metrics, name)?.partial === true;

/** The share that meets a dead end. A case's own endings are those from which its distributions come. */
export const stuckIn = ({ unfinished, capped }: Endings): number => Math.max(0, unfinished - capped);

/** The share of campaigns that meet a dead end, as well as it is known. */
export const stuckShare = (one: CaseResult): number => stuckIn(bestEndings(one));

const cappedShare = (one: CaseResult) => bestEndings(one).capped;

/** The share of campaigns that fail. To outlast the cap is no failure where longer is better. */
export const failingShare = (one: CaseResult): number =>
  isLasting(one.about) ? stuckShare(one) : bestEndings(one).unfinished;

/** How much larger one share is than another. It is 0 unless that is beyond doubt, and large enough to print. */
function clearGap(a: Estimate, b: Estimate): number {
  const gap = noticeableGap(a, b);
  return cutsShort(Math.abs(gap.value)) && sureSign(gap) !== 0 ? gap.value : 0;
}

const excess = (shareOf: (one: CaseResult) => number, a: CaseResult, b: CaseResult): number =>
  clearGap(bestShare(a, shareOf(a)), bestShare(b, shareOf(b)));

/** How much more often `a` clearly fails than `b`. It is negative if it fails less often. */
export const extraFailures = (a: CaseResult, b: CaseResult): number => excess(failingShare, a, b);

/** Whether the odds of finishing differ by enough for an answer to lead with them. */
export function oddsDiffer(cases: readonly CaseResult[]): boolean {
  const order = cases.filter(({ about }) => about.goal).sort((a, b) => failingShare(a) - failingShare(b));
  return order.length > 1 && isNotable(extraFailures(order[order.length - 1], order[0]));
}

/**
 * The least that a mean could be if its dearest `share` of campaigns cost nothing. By the Cauchy–Schwarz inequality,
 * they make up at most share × mean + sd × √(share × (1 − share)) of it.
 */
function withoutDearest({ mean, exact = mean, sd, min = -Infinity }: Summary, share: number): number {
  return Math.max((1 - share) * exact - sd * Math.sqrt(share * (1 - share)), share < 1 ? (1 - share) * min : 0);
}

/** Whether two cases end alike, as when they differ only in a price. */
function endAlike(a: CaseResult, b: CaseResult): boolean {
  const [ours, theirs] = [a, b].map(({ metrics, about }) => own(metrics, about.unit));
  const sameOdds = excess(stuckShare, a, b) === 0 && excess(cappedShare, a, b) === 0;
  return sameOdds && a.about.steps === b.about.steps && !!ours && !!theirs && sureSign(gapBetween(ours, theirs)) === 0;
}

/** Whether a cap may hide so much of `low` that it is really the higher. A rule of odds takes its cap as a deadline. */
function capMayReverse(low: CaseResult, high: CaseResult): boolean {
  const { odds, headline } = low.about;
  return !odds.includes(headline) && (isNotable(low.capped) || excess(cappedShare, low, high) > 0);
}

/**
 * Whether the mean of a metric may be lower in `low` than in `high` only because some campaigns of `low` ended early.
 * `theirName` is what `high` calls the metric.
 */
export function mayOweToFailure(low: CaseResult, high: CaseResult, name: string, theirName = name): boolean {
  const [ours, theirs] = [own(low.metrics, name), own(high.metrics, theirName)];
  if (!ours || !theirs) return false;
  if (ours.never !== undefined)
    return clearGap(shareAmong(ours.never, low.trials), shareAmong(theirs.never ?? 0, high.trials)) > 0;
  const { unfinished } = bestEndings(low);
  if (!cutsShort(unfinished) || !isOutlay(low, name) || endAlike(low, high)) return false;
  if (capMayReverse(low, high)) return true;
  // To end early is no gain where longer is better.
  if (isGoalTime(low.about, name) && isLasting(low.about)) return false;
  return (ours.exact ?? ours.mean) >= withoutDearest(theirs, unfinished) * (1 - 1e-9);
}

/** The same for a difference a − b with this sign, whichever is the lower. */
export const isInDoubt = (sign: number, a: CaseResult, b: CaseResult, name: string, theirName = name): boolean =>
  sign !== 0 && (sign < 0 ? mayOweToFailure(a, b, name, theirName) : mayOweToFailure(b, a, theirName, name));

import { describeMetric, UNFINISHED } from "../../engine/model/metrics/descriptor.ts";
import type { Case } from "../../scenario/case.ts";
import type { Figure } from "../../stats/figure.ts";
import { NOTABLE_SHARE } from "../../stats/finishing.ts";
import { exactly } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { type Claim, casesOf } from "../check/claims.ts";
import type { Estimates } from "../check/estimates.ts";
import { statusOf } from "../check/judge.ts";

/** What to tune towards. Without a target, the scenario's `expect` comes first. */
export interface Aim {
  figure?: Figure;
  /** The name of the case that the figure is read from. By default it is the first. */
  case?: string;
  target?: number;
  /** 1 to maximize the figure, -1 to minimize it. */
  sense?: 1 | -1;
}

/** The case that a candidate's figure is read from, and what is expected of all its cases. */
export interface Entry {
  first: Case;
  claims: Claim[];
}

export const UNFINISHED_SHARE: Figure = { metric: UNFINISHED, stat: "mean" };

/** Where giving up would flatter a figure, a candidate may finish this much less often than the best, and no more. */
const FINISHING_SLACK = 0.05;

/** Lower is better in each, and the earlier decide first. */
const CRITERIA = ["exploit", "givesUp", "failedClaims", "missedBy", "loss", "offCentre", "unfinished"] as const;
type Score = Record<(typeof CRITERIA)[number], number>;

/** A candidate's score at the two ends of its intervals, and as measured. */
export type Scores = Record<"best" | "measured" | "worst", Score>;

export const compareScores = (a: Score, b: Score): number =>
  CRITERIA.map((criterion) => a[criterion] - b[criterion]).find(
    (gap, index) =>
      Math.abs(gap) === Infinity ||
      Math.abs(gap) > 1e-9 * Math.min(Math.abs(a[CRITERIA[index]]), Math.abs(b[CRITERIA[index]])) + 1e-12,
  ) ?? 0;

/** Whether two scores differ in nothing that counts before the aim's figure. */
export const qualifyAlike = (a: Score, b: Score): boolean =>
  CRITERIA.slice(0, CRITERIA.indexOf("loss")).every((criterion) => a[criterion] === b[criterion]);

/** The points of an estimate that lie nearest to some bounds, and furthest from them. */
function pointsOf({ value, interval: [least, most] }: Estimate, low: number, high: number) {
  const worst = least < low && !(most - high > low - least) ? least : most;
  return { best: Math.min(most, Math.max(least, low)), measured: value, worst };
}

const outside = (value: number, low: number, high: number) =>
  value < low ? low - value : value > high ? value - high : 0;

/** The largest share left unfinished among the cases whose figures would look better for giving up early. */
export function unfinishedOf({ first, claims }: Entry, { figure, sense }: Aim, estimates: Estimates): Estimate {
  const metricIn = (one: Case, { metric }: Figure) => describeMetric(estimates.resultOf(one).about, metric);
  const flattered = claims
    .filter((claim) => claim.high < Infinity && metricIn(claim.subject, claim.expectation).cutByCap)
    .flatMap(casesOf);
  if (figure) {
    const { cutByCap, role } = metricIn(first, figure);
    if (cutByCap && (sense === -1 || (!sense && (role === "time" || role === "cost")))) flattered.push(first);
  }
  return flattered
    .map((one) => estimates.read(one, UNFINISHED_SHARE))
    .reduce((a, b) => (b.value > a.value ? b : a), exactly(0));
}

/** `fewestUnfinished` is the least `unfinishedOf` of any candidate. */
export function scoresOf(entry: Entry, aim: Aim, estimates: Estimates, fewestUnfinished: number): Scores {
  const { first, claims } = entry;
  const { figure, target, sense = 1 } = aim;
  const aimed = figure ? estimates.readToGoal(first, figure) : exactly(0);
  const aimUnmet = figure && estimates.unmet(first, figure);
  const unmet = claims.map((claim) => estimates.unmetIn(claim));
  const quantities = claims.map((claim) => estimates.quantity(claim));
  const hidden = claims.map((claim) => estimates.isHidden(claim));
  const exploit = Number(estimates.hasExploit([...(figure ? [first] : []), ...claims.flatMap(casesOf)]));
  const unfinishedShare = unfinishedOf(entry, aim, estimates);
  // A target on the share that finishes is the designer's own word on how much giving up is too much.
  const hasOwnBar = claims.some(
    ({ subject, expectation }) =>
      describeMetric(estimates.resultOf(subject).about, expectation.metric).role === "share",
  );

  function scoreAt(view: keyof Scores): Score {
    const lowest = (found: Estimate) =>
      ({ best: found.interval[0], measured: found.value, worst: found.interval[1] })[view];
    const unfinished = lowest(unfinishedShare);
    const [least, most] = aimed.interval;
    let loss = lowest(sense > 0 ? { value: -aimed.value, interval: [-most, -least] } : aimed);
    if (target !== undefined) loss = Math.abs(pointsOf(aimed, target, target)[view] - target);
    // What is spent counts for each trial that finishes, so that a trial that gives up saves nothing.
    else if (loss > 0 && unfinished < 1) loss /= 1 - unfinished;
    if (aimUnmet) loss = aimUnmet === "unseen" && view === "best" ? -Infinity : Infinity;
    // A figure that is to hit a target has no discount for failures, and so no slack.
    const slack = target === undefined ? FINISHING_SLACK : NOTABLE_SHARE;
    const givesUp = !hasOwnBar && unfinished > fewestUnfinished + slack ? unfinished : 0;
    const score = { exploit, givesUp, failedClaims: 0, missedBy: 0, loss, unfinished, offCentre: 0 };
    claims.forEach(({ low, high }, index) => {
      if (unmet[index] === "unseen" && view === "best") return;
      if (unmet[index]) {
        score.failedClaims++;
        score.missedBy = Infinity;
        return;
      }
      const { value } = quantities[index];
      const point = pointsOf(quantities[index], low, high)[view];
      const size = Math.abs(value < low || high === Infinity ? low : high) || 1;
      if (statusOf(exactly(point), low, high) !== "pass" || (hidden[index] && view !== "best")) {
        score.failedClaims++;
        score.missedBy += outside(point, low, high) / size;
      }
      if (Number.isFinite(high - low)) score.offCentre += Math.abs(value - (low + high) / 2) / size;
    });
    return score;
  }
  return { best: scoreAt("best"), measured: scoreAt("measured"), worst: scoreAt("worst") };
}

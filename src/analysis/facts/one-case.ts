import { isExact } from "../../stats/compare.ts";
import { isPlainMean } from "../../stats/figure.ts";
import { exactly } from "../../stats/format.ts";
import { type CaseResult, type CurvePoint, own, type Summary } from "../../stats/result.ts";
import { asSaid } from "../../stats/spoken.ts";
import { type Leg, legsOf } from "./course.ts";
import type { Question } from "./question.ts";
import { figureIn, has, meanSubject, type Subject, summaryIn } from "./subject.ts";

// One case: each figure and its spread, or its course over the campaign.

/** The 5th, 50th and 95th percentiles. */
export type Spread = Record<"p5" | "p50" | "p95", number>;

/** Where a track's mean starts, and which way it has gone by the end. */
export type Drift = { subject: Subject; start: number; way: number };

type Of = { subject: Subject; one: CaseResult };

export type OneCaseFact =
  | ({ kind: "figure"; isMean: boolean; isLead: boolean } & Of)
  | ({ kind: "time"; cost?: Subject; often: "always" | "nearly always" | "on average" } & Of)
  | ({ kind: "spread"; spread: Spread; isGoal: boolean } & Of)
  | ({ kind: "wait"; summary: Summary } & Of)
  | ({ kind: "curve"; legs: Leg<CurvePoint>[]; isMedian: boolean } & Of)
  | ({ kind: "drift" } & Drift & Of)
  | { kind: "drifts"; one: CaseResult; drifts: Drift[] }
  | { kind: "outlay"; one: CaseResult; spent: Subject[] };

/** A turn is told if the mean then goes back by this share of its whole range. */
const TURN = 0.15;
const MOST_LEGS = 4;
/** With so many unfinished, the 95th percentile is that of campaigns that were stopped. */
const HIDES_SPREAD = 0.05;

export function spreadIn(subject: Subject, one: CaseResult): Spread | undefined {
  const { p5, p50, p95 } = (isPlainMean(subject.figure) && !subject.odds && summaryIn(subject, one)) || {};
  return p5 === undefined || p50 === undefined || p95 === undefined ? undefined : { p5, p50, p95 };
}

export const curveOf = ({ name, figure, odds }: Subject, one: CaseResult): CurvePoint[] | undefined =>
  isPlainMean(figure) && !odds ? own(one.curves, name) : undefined;

/** Trials that all agree do not show this, as they may have missed a rare exception. */
const isCertain = (summary?: Summary) => summary?.sd === 0 && isExact({ interval: summary.ci95 });

function howOften(subjects: Subject[], one: CaseResult): "always" | "nearly always" | "on average" {
  if (one.unfinished === 0 && subjects.every((subject) => isCertain(summaryIn(subject, one)))) return "always";
  const isUsual = (subject: Subject) => {
    const said = asSaid(figureIn(subject, one), subject);
    return summaryIn(subject, one)?.histogram?.some(
      ([value, share]) => value === said && share - one.unfinished >= 0.99,
    );
  };
  return subjects.every(isUsual) ? "nearly always" : "on average";
}

/** The legs of a mean over time that stand out from its range and from the noise of the trials. */
function legsOver(curve: CurvePoint[], trials: number | null): Leg<CurvePoint>[] {
  const most = (of: (point: CurvePoint) => number) => curve.reduce((top, point) => Math.max(top, of(point)), -Infinity);
  const noise = trials === null ? 0 : (6 * most(({ sd = 0 }) => sd)) / Math.sqrt(trials);
  const least = Math.max(TURN * (most(({ mean }) => mean) + most(({ mean }) => -mean)), noise, 1e-6);
  return legsOf(
    curve,
    ({ mean }) => mean,
    (a, b) => Math.abs(a.mean - b.mean) > least,
  );
}

function driftOf(subject: Subject, one: CaseResult): Drift {
  const start = curveOf(subject, one)?.[0].mean ?? 0;
  const end = figureIn(subject, one);
  const way = Math.sign(asSaid(end, subject) - asSaid(exactly(start), subject));
  return { subject, start, way: way * (end.value - start) > 0 ? way : 0 };
}

function courseOver(subject: Subject, one: CaseResult): OneCaseFact | undefined {
  const curve = curveOf(subject, one);
  const legs = curve ? legsOver(curve, one.trials) : [];
  if (!curve || legs.length > MOST_LEGS) return undefined;
  if (legs.length <= 1) {
    const drift = driftOf(subject, one);
    return drift.start !== 0 && drift.way !== 0 ? { kind: "drift", one, ...drift } : undefined;
  }
  // Charts draw the median, so that is told where it takes the same turns.
  const typical = legsOver(
    curve.map(({ t, mean, p50 = mean }) => ({ t, mean: p50 })),
    null,
  );
  const isMedian = typical.length === legs.length;
  return { kind: "curve", subject, one, legs: isMedian ? typical : legs, isMedian };
}

/** What the answer has told before these facts. */
export interface Told {
  /** The metric whose mean it has given. */
  mean?: string;
  /** The metric whose odds it has given. */
  odds?: string;
}

function factsOn(
  subject: Subject,
  one: CaseResult,
  cost: Subject | undefined,
  isLead: boolean,
  told: Told,
): OneCaseFact[] {
  const summary = isPlainMean(subject.figure) ? own(one.metrics, subject.name) : undefined;
  if (summary?.never !== undefined) return [{ kind: "wait", subject, one, summary }];
  const isGoal = summary !== undefined && subject.isTime && subject.role === "time";
  const spread = spreadIn(subject, one);
  const isSpread = spread && spread.p5 < spread.p95 && told.odds !== subject.name;
  const spreads: OneCaseFact[] =
    isSpread && (isGoal ? one.unfinished < HIDES_SPREAD : isLead && told.mean !== subject.name)
      ? [{ kind: "spread", subject, one, spread, isGoal }]
      : [];
  const isNews = told.mean !== subject.name || !isPlainMean(subject.figure) || (isGoal && cost !== undefined);
  const paid = cost ? [cost] : [];
  const first: OneCaseFact = isGoal
    ? { kind: "time", subject, one, cost, often: howOften([subject, ...paid], one) }
    : (courseOver(subject, one) ?? {
        kind: "figure",
        subject,
        one,
        isLead,
        isMean: subject.figure.stat === "mean" && !subject.odds && !isCertain(summary),
      });
  const { goal, steps, time, unit } = one.about;
  const isTry = isLead && subject.odds && subject.role && goal && isPlainMean(subject.figure) && steps !== 1;
  const outlay: OneCaseFact[] = isTry
    ? [{ kind: "outlay", one, spent: [meanSubject([one], time ?? unit), ...paid] }]
    : [];
  return [...(isNews ? [first] : []), ...outlay, ...spreads];
}

export function oneCaseFacts({ subjects: all, cost, cases: [one] }: Question, told: Told): OneCaseFact[] {
  const subjects = all.filter((subject) => has(subject, one));
  const tracks = subjects.filter((subject) => subject.track !== undefined && curveOf(subject, one));
  const change = ({ subject, start }: Drift) => figureIn(subject, one).value - start;
  const drifts = tracks.map((subject) => driftOf(subject, one)).sort((a, b) => change(b) - change(a));
  return subjects.flatMap((subject, index): OneCaseFact[] => {
    if (tracks.length < 2 || !tracks.includes(subject)) return factsOn(subject, one, cost, index === 0, told);
    return subject === tracks[0] ? [{ kind: "drifts", one, drifts }] : [];
  });
}

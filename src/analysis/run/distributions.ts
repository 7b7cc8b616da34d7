import { tidy } from "../../engine/model/histogram.ts";
import { isGoalTime, isLasting } from "../../stats/finishing.ts";
import { metricOf } from "../../stats/metric.ts";
import { type Ahead, type CaseResult, type Odds, own } from "../../stats/result.ts";
import type { Question } from "../facts/question.ts";
import { having } from "../facts/subject.ts";

// What is read off a metric's whole distribution: the odds of each value, and who ends ahead.

/** Rising values with their shares. What they leave of 1 lies beyond them all. */
type Shares = [value: number, share: number][];

export function oddsOf(one: CaseResult, metric: string): Odds[] {
  const histogram = own(one.metrics, metric)?.histogram;
  if (!histogram) return [];
  const values = histogram.map(([value, share]) => ({ value, exactly: tidy(share), atLeast: 0, atMost: 0 }));
  // Each tail is added up from its own end, so that small odds keep their digits.
  for (const [side, rows] of [
    ["atMost", values],
    ["atLeast", values.toReversed()],
  ] as const) {
    let sum = 0;
    for (const row of rows) {
      sum += row.exactly;
      row[side] = sum > 1 - 1e-11 && row === rows.at(-1) ? 1 : Math.min(1, tidy(sum));
    }
  }
  return [{ case: one.name, metric, values }];
}

/** A rule of one step and no goal is a roll, and is told by the odds of its results. A yes or a no has only one chance to tell. */
export function unaskedOdds({ cases, subjects: [lead] }: Question): Odds[] | undefined {
  if (lead.odds || cases.some(({ about }) => about.goal || about.steps !== 1)) return undefined;
  const odds = having(lead, cases).flatMap((one) => oddsOf(one, lead.name));
  return odds.some(({ values }) => values.length > 1) ? odds : undefined;
}

/** When a case reaches the goal, in a measure of time. Unfinished trials never do. */
export function arrivalsOf({ about, metrics, curves, unfinished }: CaseResult, time: string): Shares | undefined {
  const { histogram, whenFinished } = metrics[time];
  if (unfinished === 0) return histogram;
  if (time !== about.unit) return whenFinished;
  return curves?.finished.map(({ t, mean }, index, all) => [t, mean - (all[index - 1]?.mean ?? 0)]);
}

/** The chances that a draw from `ours` is lower than, and equal to, an independent one from `theirs`, and is itself among the values. */
export function race(ours?: Shares, theirs?: Shares): { lower: number; equal: number } | undefined {
  if (!ours || !theirs) return undefined;
  let [lower, equal, stillOut, next] = [0, 0, 1, 0];
  for (const [value, share] of ours) {
    for (; theirs[next]?.[0] <= value; next++) {
      stillOut -= theirs[next][1];
      if (theirs[next][0] === value) equal += share * theirs[next][1];
    }
    lower += share * Math.max(0, stillOut);
  }
  return { lower: Number(lower.toFixed(10)), equal: Number(equal.toFixed(10)) };
}

/** Each case at one point of the sweep against the first. In time to a goal, one who never finishes is behind any who does. */
export function aheadAt([first, ...others]: readonly CaseResult[], metric: string): Ahead[] {
  return others.flatMap((one) => {
    const pair = [one, first];
    if (
      pair.some(({ metrics }) => !own(metrics, metric)) ||
      own(one.about.units, metric) !== own(first.about.units, metric)
    )
      return [];
    const isRace = pair.every(({ about }) => isGoalTime(about, metric) && !isLasting(about));
    const [ours, theirs] = pair.map((each) => (isRace ? arrivalsOf(each, metric) : each.metrics[metric].histogram));
    const [lower, higher] = [race(ours, theirs)?.lower, race(theirs, ours)?.lower];
    if (lower === undefined || higher === undefined) return [];
    const way = isRace ? "lower" : metricOf(pair, metric).better;
    const [better, worse] = way === "lower" ? [lower, higher] : [higher, lower];
    return {
      case: one.name,
      against: first.name,
      metric,
      better,
      level: Math.max(0, Number((1 - lower - higher).toFixed(9))),
      worse,
      way,
    };
  });
}

import { type Played, playedIn } from "../../analysis/facts/play.ts";
import { OBJECTIVE } from "../../engine/model/metrics/descriptor.ts";
import { bestMean } from "../../stats/compare.ts";
import { estimate } from "../../stats/figure.ts";
import { type CaseResult, groupBy, own } from "../../stats/result.ts";

/** Equal for cases that play one game, whatever their objectives. */
export const gameOf = ({ variant, setup, rules, change, choose }: CaseResult): string =>
  JSON.stringify([variant, setup, rules, change, choose]);

const planOf = ({ variant, play }: Played) =>
  JSON.stringify([variant, play.policy.map(({ decision, when, choice }) => [decision, when, choice])]);

/**
 * Whether a swept setting moves a metric only by changing best play's plan, so that it jumps and never slopes. That is
 * so if it changes the objective alone, or if the metric is seen to stay the same wherever the plan does.
 */
export function movesInSteps(cases: readonly CaseResult[], metric: string): boolean {
  const played = playedIn(cases).filter(({ metrics }) => own(metrics, metric));
  if (metric === OBJECTIVE || played.length < 2) return false;
  if (groupBy(played, gameOf).size === groupBy(played, ({ variant }) => variant).size) return true;
  const repeated = [...groupBy(played, planOf).values()].filter(({ length }) => length > 1);
  const meanIn = ({ metrics }: Played) => bestMean(metrics[metric]).value.toPrecision(9);
  return repeated.length > 0 && repeated.every((its) => its.every((one) => meanIn(one) === meanIn(its[0])));
}

/** How much better the plan of `a` does than that of `b`, by the objective of `judge`. */
function leadOf(a: CaseResult, b: CaseResult, { play }: CaseResult): number {
  const meanIn = (one: CaseResult, metric: string) => {
    const summary = own(one.metrics, metric);
    return summary ? bestMean(summary).value : (estimate(one, { metric, stat: "mean" })?.value ?? Number.NaN);
  };
  return Object.entries(play?.weights ?? {}).reduce(
    (sum, [metric, weight]) => sum + weight * (meanIn(a, metric) - meanIn(b, metric)),
    0,
  );
}

/**
 * How far from one case to the next the plan changes, from 0 to 1. If only their objectives differ, that is where the
 * two plans do equally well. Otherwise it is not known, and is taken as half way.
 */
export function jumpBetween(a: CaseResult, b: CaseResult): number {
  const [first, second] = [leadOf(a, b, a), leadOf(a, b, b)];
  const place = first / (first - second);
  return gameOf(a) === gameOf(b) && place > 0 && place < 1 ? place : 0.5;
}

import type { Case } from "../../scenario/case.ts";
import { refuse } from "../../scenario/problems.ts";
import { type Figure, figureName } from "../../stats/figure.ts";
import { exactly } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { Claim, Term } from "./claims.ts";

export type Status = "pass" | "fail" | "inconclusive";

/** Nothing is known of the difference between two times that never come. */
function minus(a: Estimate, b: Estimate): Estimate {
  const [low, high] = [a.interval[0] - b.interval[1], a.interval[1] - b.interval[0]];
  return {
    value: a.value - b.value,
    interval: [Number.isNaN(low) ? -Infinity : low, Number.isNaN(high) ? Infinity : high],
  };
}

function over(a: Estimate, b: Estimate): Estimate {
  const ratios = a.interval.flatMap((top) => b.interval.map((bottom) => top / bottom));
  const bounded = b.interval[0] * b.interval[1] > 0 && !ratios.some(Number.isNaN);
  return {
    value: a.value / b.value,
    interval: bounded ? [Math.min(...ratios), Math.max(...ratios)] : [-Infinity, Infinity],
  };
}

/** Gives the estimate of a figure in a case. */
export type Reader = (one: Case, figure: Figure) => Estimate;

/** The quantity that a claim bounds. Its interval holds whenever those of its parts do. */
export function quantityOf(claim: Claim, read: Reader): Estimate {
  const { expectation } = claim;
  const term = ({ subject, other }: Term) => {
    const ours = read(subject, expectation);
    if (!other) return ours;
    const theirs = read(other, expectation);
    if (expectation.relative?.how === "minus") return minus(ours, theirs);
    if (theirs.value !== 0) return over(ours, theirs);
    return refuse(
      expectation.at,
      "ratioTo",
      `${figureName(expectation)} is 0 in "${other.name}", and there is no ratio to zero. Use \`minus\` instead.`,
    );
  };
  if (!claim.earlier) return term(claim);
  const [now, before] = [term(claim), term(claim.earlier)];
  const step = minus(now, before);
  return step.interval[1] - step.interval[0] === 0 && Math.abs(step.value) <= slack(now.value) ? exactly(0) : step;
}

const slack = (bound: number) => (Number.isFinite(bound) ? 1e-9 * Math.max(1, Math.abs(bound)) : 0);

export function statusOf({ interval }: Estimate, low: number, high: number): Status {
  const [least, most] = [low - slack(low), high + slack(high)];
  if (interval[0] >= least && interval[1] <= most) return "pass";
  return interval[1] < least || interval[0] > most ? "fail" : "inconclusive";
}

export const worstOf = (statuses: readonly Status[]): Status =>
  statuses.includes("fail") ? "fail" : statuses.includes("inconclusive") ? "inconclusive" : "pass";

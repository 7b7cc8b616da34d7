import { tidy } from "../engine/model/histogram.ts";
import { clearSign, difference, type Estimate } from "./intervals.ts";
import { type CaseResult, type Comparison, type Interval, own, type Summary } from "./result.ts";

/** The exact mean where it is known, and else the sampled one. */
export const bestMean = ({ mean, ci95, exact }: Summary): Estimate =>
  exact === undefined ? { value: mean, interval: ci95 } : { value: exact, interval: [exact, exact] };

/** a − b. Two exact means that differ only by rounding are equal. */
export function gapBetween(a: Summary, b: Summary): Estimate {
  const gap = difference(bestMean(a), bestMean(b));
  const isRounding = gap.interval[0] === gap.interval[1] && Math.abs(gap.value) <= 1e-10 * Math.abs(a.mean);
  return isRounding ? { value: 0, interval: [0, 0] } : gap;
}

/** a − b as a reader would have it: between exact figures, a millionth is no difference. */
export function noticeableGap(a: Estimate, b: Estimate): Estimate {
  const gap = difference(a, b);
  const isNone = gap.interval[0] === gap.interval[1] && Math.abs(gap.value) <= 1e-6 * Math.max(1, Math.abs(a.value));
  return isNone ? { value: 0, interval: [0, 0] } : gap;
}

/** The sign of a difference that is clear by twice its margin, as a finding is picked from many comparisons. */
export const sureSign = ({ value, interval: [low, high] }: Estimate): number =>
  clearSign([2 * low - value, 2 * high - value]);

/** Each case against the first, on every metric that they share. */
export function comparisonsAt([first, ...others]: readonly CaseResult[]): Comparison[] {
  return others.flatMap(({ name, metrics }) =>
    Object.entries(metrics).flatMap(([metric, summary]) => {
      const base = own(first.metrics, metric);
      if (!base) return [];
      const { value, interval } = gapBetween(summary, base);
      const [ours, theirs] = [bestMean(summary).value, bestMean(base).value];
      const ratio = theirs === 0 ? null : tidy(ours / theirs);
      return [
        {
          case: name,
          against: first.name,
          metric,
          difference: tidy(value),
          ci95: interval.map(tidy) as Interval,
          ratio,
        },
      ];
    }),
  );
}

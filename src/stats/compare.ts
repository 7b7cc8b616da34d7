import { clearSign, difference, type Estimate } from "./intervals.ts";
import type { Summary } from "./result.ts";

/** The exact mean where it is known, and else the sampled one. */
export const bestMean = ({ mean, ci95, exact }: Summary): Estimate =>
  exact === undefined ? { value: mean, interval: ci95 } : { value: exact, interval: [exact, exact] };

export const isExact = ({ interval: [low, high] }: Pick<Estimate, "interval">): boolean => low === high;

/** a − b. Two exact means that differ only by rounding are equal. */
export function gapBetween(a: Summary, b: Summary): Estimate {
  const gap = difference(bestMean(a), bestMean(b));
  const isRounding = isExact(gap) && Math.abs(gap.value) <= 1e-10 * Math.abs(a.mean);
  return isRounding ? { value: 0, interval: [0, 0] } : gap;
}

/** a − b as a reader would have it: exact figures that differ by a millionth of their size, or of `least`, are equal. */
export function noticeableGap(a: Estimate, b: Estimate, least = 1): Estimate {
  const gap = difference(a, b);
  const isNone = isExact(gap) && Math.abs(gap.value) <= 1e-6 * Math.max(least, Math.abs(a.value), Math.abs(b.value));
  return isNone ? { value: 0, interval: [0, 0] } : gap;
}

/** The sign of a difference that is clear by twice its margin, as a finding is picked from many comparisons. */
export const sureSign = ({ value, interval: [low, high] }: Estimate): number =>
  clearSign([2 * low - value, 2 * high - value]);

/** A difference, with its sign where that is beyond doubt and 0 otherwise. */
export type SignedGap = Estimate & { sign: number };

/** a − b, judged in proportion however small both are. Rounding errors grow with `sd`, the spread behind the figures. */
export function signedGap(a: Estimate, b: Estimate, sd = 0.01): SignedGap {
  const gap = noticeableGap(a, b, Math.max(1e-9, Number.isFinite(sd) ? sd / 1000 : 1));
  return { ...gap, sign: isExact(gap) ? Math.sign(gap.value) : sureSign(gap) };
}

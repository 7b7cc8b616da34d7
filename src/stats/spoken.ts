import { gapScale, isPercentage, percent, type Scale, toDecimals, unseenBound, withItsUnit } from "./format.ts";
import type { Estimate } from "./intervals.ts";

// How every figure in an answer is written: with as many digits as a person would say. `more` asks for further digits.

/** Odds below this are said as "1 in 47,000". */
const RARE = 1e-4;
const MOST_MORE = 4;
const LARGE = [
  [1e9, "billion"],
  [1e6, "million"],
] as const;

const isRare = (value: number, { odds }: Scale) => odds === true && value > 0 && value < RARE;
const isNearlySure = (value: number, { odds }: Scale) => odds === true && value < 1 && value > 1 - RARE;
const isRough = ({ value, interval: [low, high] }: Estimate) => high - low > value / 5;

/** Whole numbers from 10 up, and two digits below that. An exact half is kept, as it rounds neither way. */
function usualDecimals(size: number, isExact: boolean): number {
  if (size >= 10) return isExact && size < 100 && size % 1 === 0.5 ? 1 : 0;
  return size < 1e-9 ? 0 : 1 - Math.floor(Math.log10(size));
}

function decimalsOf({ value, interval: [low, high] }: Estimate, { odds }: Scale, more: number): number {
  const factor = odds ? 100 : 1;
  const [size, margin] = [Math.abs(value) * factor, ((high - low) / 2) * factor];
  const supported = margin > 0 && Number.isFinite(margin) ? Math.max(0, -Math.floor(Math.log10(margin))) : Infinity;
  const wanted = Math.min(usualDecimals(size, margin === 0) + more, supported);
  // Odds are never rounded to a certainty.
  const doubt = odds && size < 100 ? Math.min(size, 100 - size) : 0;
  return doubt > 0 && doubt < 1 ? Math.max(Math.min(wanted, 2), -Math.floor(Math.log10(doubt))) : wanted;
}

function digitsOf(estimate: Estimate, scale: Scale, more: number): string {
  const { value } = estimate;
  if (isRare(value, scale) || isNearlySure(value, scale)) return percent(value).slice(0, -1);
  return toDecimals(value * (scale.odds ? 100 : 1), decimalsOf(estimate, scale, more));
}

/** The 47,000 of "1 in 47,000". */
const oneIn = (estimate: Estimate, more: number) =>
  Number((1 / estimate.value).toPrecision(isRough(estimate) ? 1 : 2 + more));

/** The value that a reader takes from a figure once it is rounded. */
export function asSaid(estimate: Estimate, scale: Scale, more = 0): number {
  if (isRare(estimate.value, scale)) return 1 / oneIn(estimate, more);
  if (isNearlySure(estimate.value, scale)) return 1 - RARE / 2;
  const factor = scale.odds ? 100 : 1;
  return Number((estimate.value * factor).toFixed(decimalsOf(estimate, scale, more))) / factor;
}

/** The fewest further digits with which a figure differs from each of its rivals by about as much as it really does. */
export function digitsToTell(ours: Estimate, rivals: Estimate[], scale: Scale, least = 0): number {
  const shows = (theirs: Estimate, more: number) => {
    const gap = ours.value - theirs.value;
    return Math.abs(asSaid(ours, scale, more) - asSaid(theirs, scale, more) - gap) <= Math.abs(gap) / 3;
  };
  for (let more = least; more <= MOST_MORE; more++) if (rivals.every((theirs) => shows(theirs, more))) return more;
  return least;
}

/** "64 days", "83%", "1 in 1.7 million". */
export function spoken(estimate: Estimate, scale: Scale, more = 0): string {
  const bound = scale.odds && unseenBound(estimate);
  if (bound) return bound;
  if (!isRare(estimate.value, scale)) return withItsUnit(digitsOf(estimate, scale, more), scale);
  const count = oneIn(estimate, more);
  if (count >= 1e12) return "1 in a trillion or less";
  const [size, name] = LARGE.find(([least]) => count >= least) ?? [1];
  return `${isRough(estimate) ? "about " : ""}1 in ${toDecimals(count / size, 1 + more)}${name ? ` ${name}` : ""}`;
}

/** The size of a difference: "28 days" or, between percentages, "12 points". */
export function spokenGap({ value, interval }: Estimate, scale: Scale, bare = false, more = 0): string {
  const size = digitsOf({ value: Math.abs(value), interval }, scale, more);
  return bare ? size : withItsUnit(size, gapScale(scale));
}

/** The same scale for a figure that follows another, and so needs no unit but a percent sign. */
export const bare = (scale: Scale): Scale => (isPercentage(scale) ? scale : {});

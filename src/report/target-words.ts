import { statusOf } from "../analysis/check/judge.ts";
import type { ClaimWords, Measure } from "../analysis/check/measure.ts";
import { unmetReason } from "../analysis/check/words.ts";
import { exactly, isPercentage, withItsUnit } from "../stats/format.ts";
import { grouped } from "../words.ts";

// The pieces of a sentence about a design target, for `check`, `tune` and the pages.

/** A target in one case. */
export type Told = Measure & { words: ClaimWords };

/** A ratio is told as a percentage where it and its bounds are all shares of a whole. */
const isShareOfOther = ({ relative, value, bounds, words }: Told) =>
  relative === "ratioTo" &&
  !words.step &&
  [value, ...bounds].filter(Number.isFinite).every((one) => one >= 0 && one <= 1);

/** As few digits as a person would say, but enough that the figure stays on its side of each bound, and of certainty. */
function rounded(told: Told): number {
  const { value, bounds, scale } = told;
  const isShare = scale.odds || isShareOfOther(told);
  const marks = [...bounds, ...(isShare ? [1] : [])].filter(Number.isFinite);
  const side = (figure: number, mark: number) =>
    statusOf(exactly(figure), mark, mark) === "pass" ? 0 : Math.sign(figure - mark);
  for (let digits = isShare ? 2 : Math.max(3, Math.abs(value).toFixed().length); digits < 12; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (marks.every((mark) => side(shorter, mark) === side(value, mark))) return shorter;
  }
  return value;
}

/** Any number on a target's scale: "85%", "36 days", "12 points", "1.07 times". */
export function amountOf(value: number, told: Told): string {
  const { scale, relative, words } = told;
  const inPercent = scale.odds || isShareOfOther(told);
  const digits = String(Number((value * (inPercent ? 100 : 1)).toPrecision(12)));
  const number = digits.replace(/\d+/, (whole) => grouped(Number(whole)));
  if (relative === "ratioTo") return inPercent ? `${number}%` : words.step ? number : `${number} times`;
  const isGap = words.step !== undefined || relative === "minus";
  return withItsUnit(number, isGap && isPercentage(scale) ? { unit: "points" } : scale);
}

/** The figure alone, with a sign if it is a difference. */
export function figureOf(told: Told): string {
  if (!Number.isFinite(told.value)) return "no figure";
  const isGap = told.words.step !== undefined || told.relative === "minus";
  return `${isGap && told.value > 0 ? "+" : ""}${amountOf(rounded(told), told)}`;
}

/** "the mean time", `the mean time as a ratio to "solo"`. */
export function quantityWords({ relative, words: { figure, against } }: Told): string {
  if (!relative) return figure;
  return `${figure} ${relative === "ratioTo" ? `as a ratio to ${against}` : `minus that for ${against}`}`;
}

/** "be at most 12 days", "never rise with modifier". */
function mustDo(told: Told): string {
  const [low, high] = told.bounds;
  if (told.words.step) return `never ${high === 0 ? "rise" : "fall"} with ${told.words.step.along}`;
  if (low === -Infinity) return `be at most ${amountOf(high, told)}`;
  if (high === Infinity) return `be at least ${amountOf(low, told)}`;
  if (low === high) return `be ${amountOf(low, told)}`;
  return `be between ${amountOf(low, told)} and ${amountOf(high, told)}`;
}

/** "the mean time should be at most 12 days". */
export const demandWords = (told: Told): string => `${quantityWords(told)} should ${mustDo(told)}`;

/** "is 36 days", `is 56% of that for "solo"`, "falls by 1.8 days from +4 to +5". */
function foundWords(told: Told): string {
  const { value, relative, words, unmet } = told;
  const span = words.step ? ` from ${words.step.along} ${words.step.from} to ${words.step.to}` : "";
  if (!Number.isFinite(value)) return `has no figure${span}${unmet ? `, as ${unmetReason(unmet)}` : ""}`;
  const size = amountOf(Math.abs(rounded(told)), told);
  if (words.step) return `${value === 0 ? "stays the same" : `${value > 0 ? "rises" : "falls"} by ${size}`}${span}`;
  if (relative === "minus")
    return `is ${value === 0 ? "the same as" : `${size} ${value > 0 ? "more" : "less"} than`} for ${words.against}`;
  return `is ${figureOf(told)}${relative ? `${isShareOfOther(told) ? " of" : ""} that for ${words.against}` : ""}`;
}

/** `for "teacher" at modifier +0, the mean time is 36 days`. */
export function findingWords(told: Told, subject = told.words.step ? quantityWords(told) : told.words.figure): string {
  const { where } = told.words;
  return `${where && `for ${where}, `}${subject} ${foundWords(told)}`;
}

/** What follows `findingWords`: "should be at most 40 days", "should be at least 10 days less". */
export function shouldWords(told: Told): string {
  if (told.relative !== "minus" || told.words.step) return `should ${mustDo(told)}`;
  const [low, high] = told.bounds;
  if (Number.isFinite(high - low)) return `the difference should ${mustDo(told)}`;
  const [bound, isUpper] = low === -Infinity ? [high, true] : [low, false];
  if (bound === 0) return `should be no ${isUpper ? "more" : "less"}`;
  return `should be at ${isUpper === bound > 0 ? "most" : "least"} ${amountOf(Math.abs(bound), told)} ${bound > 0 ? "more" : "less"}`;
}

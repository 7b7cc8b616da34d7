import { grouped, singular } from "../words.ts";
import type { Estimate } from "./intervals.ts";
import { metricOf } from "./metric.ts";
import type { CaseResult, Summary } from "./result.ts";

function fixed(value: number, decimals: number): string {
  const [whole, fraction] = Math.abs(value).toFixed(decimals).split(".");
  const sign = value < 0 && /[1-9]/.test(`${whole}${fraction}`) ? "-" : "";
  return `${sign}${grouped(Number(whole))}${fraction ? `.${fraction}` : ""}`;
}

/** With at most so many decimals. */
export const toDecimals = (value: number, decimals: number): string =>
  fixed(value, decimals).replace(/\.0*$|(\.\d*?)0+$/, "$1");

/** The decimals that show four significant digits. */
const fourDigits = (value: number) => (value === 0 ? 0 : Math.max(0, 3 - Math.floor(Math.log10(Math.abs(value)))));

/** About four significant digits, without trailing zeros. */
export function plain(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "?" : value > 0 ? "∞" : "-∞";
  return toDecimals(value, Math.min(6, fourDigits(value)));
}

/** A share as a percentage that is 0% or 100% only if it really is. */
export function percent(share: number): string {
  if (share > 0 && share < 1e-4) return "<0.01%";
  if (share < 1 && share > 0.9999) return ">99.99%";
  return `${Number((share * 100).toFixed(share < 0.01 || share > 0.99 ? 2 : 1))}%`;
}

/** What no trial showed may still happen. So a sampled chance of 0 or 1 is given by its bound: "<0.01%", ">96%". */
export function unseenBound({ value, interval: [low, high] }: Estimate): string | undefined {
  if (low === high || (value !== 0 && value !== 1)) return undefined;
  const points = 100 * Math.max(1e-4, high - low);
  const decimals = Math.max(0, -Math.floor(Math.log10(points)));
  const room = Math.ceil(points * 10 ** decimals) / 10 ** decimals;
  return value === 0 ? `<${toDecimals(room, decimals)}%` : `>${toDecimals(100 - room, decimals)}%`;
}

/** How a metric's figures are written. */
export interface Scale {
  unit?: string;
  odds?: boolean;
}

/** The digits of an estimate that its interval supports: down to the first of its margin. */
function digits(
  { value, interval: [low, high] }: Estimate,
  factor: number,
  most = Infinity,
): [value: string, margin?: string] {
  const margin = Math.max(high - value, value - low) * factor;
  const certain = margin < 1e-4 * factor && Math.min(value - low, high - value) <= 1e-9 * Math.abs(value);
  if (certain || !Number.isFinite(margin)) return [plain(value * factor)];
  const decimals = Math.min(10, most, Math.max(0, -Math.floor(Math.log10(Number(margin.toPrecision(1))))));
  return [fixed(value * factor, decimals), fixed(margin, decimals)];
}

export const isPercentage = ({ odds, unit }: Scale): boolean => odds === true || unit === "%";

/** A difference between percentages is in points. */
export const gapScale = (scale: Scale): Scale => ({ unit: isPercentage(scale) ? "points" : scale.unit });

/** A number that is already in words, with its unit: "1 day", "85%". */
export function withItsUnit(number: string, scale: Scale): string {
  if (isPercentage(scale)) return `${number}%`;
  return scale.unit ? `${number} ${number === "1" ? singular(scale.unit) : scale.unit}` : number;
}

export const exactly = (value: number): Estimate => ({ value, interval: [value, value] });

export const meanOf = ({ mean, ci95 }: Summary): Estimate => ({ value: mean, interval: ci95 });

/** "36.0 days". A sentence needs four digits at most, but odds keep all theirs, so that they never round to 100%. */
export function inWords(estimate: Estimate, scale: Scale): string {
  const [text] = scale.odds ? digits(estimate, 100) : digits(estimate, 1, fourDigits(estimate.value));
  return withItsUnit(text, scale);
}

/** "36.01 ± 0.03", for a table whose heading has the unit. */
export function withMargin(estimate: Estimate, { odds }: Scale): string {
  return digits(estimate, odds ? 100 : 1)
    .map((part) => (odds ? `${part}%` : part))
    .join(" ± ");
}

/** The size of a difference. */
export function gapInWords({ value, interval: [low, high] }: Estimate, scale: Scale): string {
  const size: Estimate = value < 0 ? { value: -value, interval: [-high, -low] } : { value, interval: [low, high] };
  const [text] = scale.odds ? digits(size, 100) : digits(size, 1, fourDigits(size.value));
  return withItsUnit(text, gapScale(scale));
}

export function scaleOf(cases: readonly CaseResult[], metric: string): Scale {
  const { odds, unit } = cases.length > 0 ? metricOf(cases, metric) : ({} as Scale);
  return { odds, unit };
}

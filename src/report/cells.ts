import { valueLabel } from "../scenario/syntax/paths.ts";
import { bestUnfinished } from "../stats/figure.ts";
import { percent, plain, type Scale, toDecimals, unseenBound, withMargin } from "../stats/format.ts";
import type { Estimate } from "../stats/intervals.ts";
import { cutsShort } from "../stats/metric.ts";
import type { CaseResult } from "../stats/result.ts";
import type { Cell } from "./article.ts";

/** A number with every digit. */
export const numberCell = (value: number | null | undefined): Cell => ({
  text: String(value ?? ""),
  value: value ?? null,
});

export const plainCell = (value: number | undefined, write = plain): Cell =>
  value === undefined ? "" : { text: write(value), value };

/** Exact distributions leave out tails of 10⁻¹², so a chance below this has no sure digits. */
export const LEAST_CHANCE = 1e-10;

/** A chance as a percentage. A tiny one keeps two digits. */
export function chanceText(share: number): string {
  if (share <= 0 || share >= 0.001) return percent(share);
  if (share < LEAST_CHANCE) return `<${chanceText(LEAST_CHANCE)}`;
  return `${toDecimals(100 * share, -1 - Math.floor(Math.log10(share)))}%`;
}

export const chanceCell = (share: number): Cell => plainCell(share, chanceText);

/** Some rising numbers by their ends, as in "7" or "10 to 19". */
export function rangeCell(values: readonly number[]): Cell {
  const [from, to] = [values[0], values[values.length - 1]].map((value) =>
    toDecimals(value, Math.max(0, 11 - Math.abs(value).toFixed().length)),
  );
  return values.length === 1 ? { text: from, value: values[0] } : `${from} to ${to}`;
}

export const settingCell = (value: unknown): Cell =>
  typeof value === "number" ? numberCell(value) : valueLabel(value);

/** The share of a case's campaigns that miss their goal, unless it is too small to count. */
export function unfinishedCell(one: CaseResult): Cell {
  const share = bestUnfinished(one);
  return plainCell(cutsShort(share.value) ? share.value : undefined, (value) => unseenBound(share) ?? percent(value));
}

export const estimateCell = (estimate: Estimate, scale: Scale): Cell => ({
  text: withMargin(estimate, scale),
  value: estimate.value,
});

/** A metric's name with its unit, unless the name says it already. */
export const withUnit = (name: string, { unit }: Scale): string =>
  unit && !name.toLowerCase().split(/[ ,]/).includes(unit.toLowerCase()) ? `${name} (${unit})` : name;

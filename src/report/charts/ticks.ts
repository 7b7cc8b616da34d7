import { tidy } from "../../engine/model/histogram.ts";
import { roundStep } from "../tables/groups.ts";

// What keeps an axis to values that can occur.

/** About `most` round ticks from `low` to `high`, no closer than `spacing`. */
export function ticksBetween(low: number, high: number, most: number, spacing = 1): number[] {
  const step = roundStep(Math.max(spacing, (high - low) / Math.max(1, most)));
  const [first, last] = [Math.ceil(tidy(low / step)), Math.floor(tidy(high / step))];
  return first > last
    ? [low, high]
    : Array.from({ length: last - first + 1 }, (_, tick) => tidy((first + tick) * step));
}

/** Ticks for some rising values: each of them if they are few, and otherwise round ones in their range. */
export function ticksAmong(values: readonly number[], most: number): number[] {
  const [low, high] = [values[0], values[values.length - 1]];
  const spacing = values.slice(1).reduce((least, value, index) => Math.min(least, value - values[index]), high - low);
  const haveRoom = values.length === 1 || (high - low) / spacing <= 2 * most;
  return haveRoom ? [...values] : ticksBetween(low, high, most, tidy(spacing));
}

/** For an axis that finds its own ticks: no label below 0 unless some value is, and none between whole values. */
export function possibleLabels(values: readonly number[], odds = false): { labelExpr?: string; tickMinStep?: number } {
  const areWhole = !odds && values.every(Number.isInteger);
  const impossible = [
    values.every((value) => value >= 0) && "datum.value < 0",
    odds && values.every((value) => value <= 1) && "datum.value > 1",
    areWhole && "datum.value % 1 != 0",
  ].filter((test) => test);
  return {
    ...(impossible.length > 0 && { labelExpr: `${impossible.join(" || ")} ? '' : datum.label` }),
    ...(areWhole && { tickMinStep: 1 }),
  };
}

/** Ticks for a logarithmic axis over some positive values: 1, 2, 5, 10, 20 and so on. */
export function roundHeights(values: readonly number[]): number[] {
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const ticks = [roundStep(low)];
  while (ticks[ticks.length - 1] < high) ticks.push(roundStep(1.5 * ticks[ticks.length - 1]));
  return ticks.filter((tick) => tick <= high);
}

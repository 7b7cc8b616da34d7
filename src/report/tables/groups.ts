import { tidy } from "../../engine/model/histogram.ts";
import { groupBy } from "../../stats/result.ts";

/** The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least this size. */
export function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return tidy(power * ([1, 2, 5].find((factor) => tidy(factor * power) >= size) ?? 10));
}

/**
 * Rising numbers in at most `most` groups of one round width. Where only those from `low` to `high` are likely, the
 * rest make one group at each end.
 */
export function groupsOf(
  values: number[],
  most: number,
  low = values[0],
  high = values[values.length - 1],
): number[][] {
  if (values.length <= most) return values.map((value) => [value]);
  const areFew = values.filter((value) => low <= value && value <= high).length <= most - 2;
  const width = roundStep((high - low) / (most - 4));
  const placeOf = (value: number) => (areFew ? value : Math.floor(tidy(value / width)));
  const [first, last] = [low, high].map(placeOf);
  const keyOf = (place: number) => (place < first ? -Infinity : place > last ? Infinity : place);
  return [...groupBy(values, (value) => keyOf(placeOf(value))).values()];
}

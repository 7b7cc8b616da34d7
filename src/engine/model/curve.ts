import type { Histogram, Rounding } from "./histogram.ts";

/** A histogram for each step from 0, laid end to end. Apart, they would take four times the memory. */
export interface Curve extends Pick<Histogram, "values" | "weights"> {
  /** By step, where any step's values were rounded. */
  roundings?: (Rounding | null)[];
  /** By step: where its values end. */
  ends: number[];
}

export function curveOf(points: Histogram[]): Curve {
  const { values, weights, ends }: Curve = { values: [], weights: [], ends: [] };
  for (const point of points) {
    for (const value of point.values) values.push(value);
    for (const weight of point.weights) weights.push(weight);
    ends.push(values.length);
  }
  // Copies have no spare room.
  return {
    values: values.slice(),
    weights: weights.slice(),
    ends: ends.slice(),
    roundings: points.some(({ rounding }) => rounding) ? points.map(({ rounding }) => rounding ?? null) : undefined,
  };
}

export const pointAt = ({ values, weights, ends, roundings }: Curve, t: number): Histogram => ({
  values: values.slice(ends[t - 1], ends[t]),
  weights: weights.slice(ends[t - 1], ends[t]),
  rounding: roundings?.[t] ?? undefined,
});

export const pointsOf = (curve: Curve): Histogram[] => curve.ends.map((_, t) => pointAt(curve, t));

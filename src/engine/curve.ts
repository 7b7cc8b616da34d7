import type { Histogram } from "./histogram.ts";

/** A histogram for each step from 0, laid end to end. Apart, they would take four times the memory. */
export interface Curve extends Histogram {
  /** By step: where its values end. */
  ends: number[];
}

export function curveOf(points: Histogram[]): Curve {
  const ends: number[] = [];
  for (const { values } of points) ends.push((ends.at(-1) ?? 0) + values.length);
  const joined = (lists: number[][]) => {
    const all = new Array<number>(ends.at(-1) ?? 0);
    for (let t = 0, at = 0; t < lists.length; t++) for (const item of lists[t]) all[at++] = item;
    return all;
  };
  return {
    ends,
    values: joined(points.map(({ values }) => values)),
    weights: joined(points.map(({ weights }) => weights)),
  };
}

export const pointAt = ({ values, weights, ends }: Curve, t: number): Histogram => ({
  values: values.slice(ends[t - 1], ends[t]),
  weights: weights.slice(ends[t - 1], ends[t]),
});

export const pointsOf = (curve: Curve): Histogram[] => curve.ends.map((_, t) => pointAt(curve, t));

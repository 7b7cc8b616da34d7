import { type Histogram, merged } from "./histogram.ts";

// A sample keeps only so many values, so that its memory does not grow with its trials. Past that, all are rounded to
// the finest of a few precisions at which they fit. Rounding to odd twice gives what the coarser rounding alone does, so
// the outcome depends only on the values, and not on how they were dealt out among threads or shards.

/** For a metric, and for one step of its curve. */
export const MOST_VALUES = { metric: 65_536, point: 16_384 };

const DROPS = [12, 30, 36, 40, 44, 48, 50];

export const coarser = (dropped: number): number => DROPS.find((bits) => bits > dropped) as number;

/** The most that rounding has moved a value, as a share of it. */
export const errorOf = (dropped: number): number => Number.EPSILON * (1 << (dropped >> 1)) * (1 << (dropped >> 1));

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

/** Drops some bits and, if any was set, sets the last that is kept. */
export function rounded(value: number, dropped: number): number {
  float[0] = value;
  if (dropped < 32) {
    if (halves[0] << (32 - dropped) !== 0) halves[0] = ((halves[0] >> dropped) | 1) << dropped;
  } else if (halves[0] !== 0 || (halves[1] & ((1 << (dropped - 32)) - 1)) !== 0) {
    halves[0] = 0;
    halves[1] = ((halves[1] >> (dropped - 32)) | 1) << (dropped - 32);
  }
  return float[0];
}

function roundedAll({ values, weights, rounding }: Histogram, dropped: number): Histogram {
  const result = { values: [] as number[], weights: [] as number[], rounding: { dropped, lost: rounding?.lost ?? 0 } };
  for (let index = 0; index < values.length; index++) {
    const near = rounded(values[index], dropped);
    result.rounding.lost += (values[index] - near) * weights[index];
    if (index > 0 && result.values[result.values.length - 1] === near)
      result.weights[result.weights.length - 1] += weights[index];
    else {
      result.values.push(near);
      result.weights.push(weights[index]);
    }
  }
  return result;
}

function isMoreThan(most: number, values: number[], dropped: number): boolean {
  if (dropped === 0 || values.length <= most) return values.length > most;
  let [count, last] = [0, Number.NaN];
  for (let index = 0; index < values.length && count <= most; index++) {
    const near = rounded(values[index], dropped);
    if (near !== last) count++;
    last = near;
  }
  return count > most;
}

/** Two histograms as one, with no more than so many values. */
export function mergedWithin(a: Histogram, b: Histogram, most: number): Histogram {
  const [dropped, lost] = [
    Math.max(a.rounding?.dropped ?? 0, b.rounding?.dropped ?? 0),
    (a.rounding?.lost ?? 0) + (b.rounding?.lost ?? 0),
  ];
  const sum = merged(a, b);
  let enough = dropped;
  while (isMoreThan(most, sum.values, enough)) enough = coarser(enough);
  return enough === 0 ? sum : roundedAll({ ...sum, rounding: { dropped, lost } }, enough);
}

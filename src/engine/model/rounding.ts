import { type Histogram, merged } from "./histogram.ts";

// A sample keeps only so many values, so that its memory does not grow with its trials. Past that, all are rounded to
// the finest of a few precisions at which they fit. Rounding to odd twice gives what the coarser rounding alone does, so
// the outcome depends only on the values, and not on how they were dealt out among threads or shards.

/** For a metric, and for one step of its curve. */
export const MOST_VALUES = { metric: 65_536, point: 16_384 };

const DROPS = [8, 16, 24, 30, 34, 36, 38, 40, 42, 44, 46, 48, 50];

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
  for (const [index, value] of values.entries()) {
    const near = rounded(value, dropped);
    result.rounding.lost += (value - near) * weights[index];
    if (result.values.at(-1) === near) result.weights[result.weights.length - 1] += weights[index];
    else {
      result.values.push(near);
      result.weights.push(weights[index]);
    }
  }
  return result;
}

/** Two histograms as one, with no more than so many values. */
export function mergedWithin(a: Histogram, b: Histogram, most: number): Histogram {
  const [dropped, lost] = [
    Math.max(a.rounding?.dropped ?? 0, b.rounding?.dropped ?? 0),
    (a.rounding?.lost ?? 0) + (b.rounding?.lost ?? 0),
  ];
  let sum = dropped === 0 ? merged(a, b) : roundedAll({ ...merged(a, b), rounding: { dropped, lost } }, dropped);
  while (sum.values.length > most) sum = roundedAll(sum, coarser(sum.rounding?.dropped ?? 0));
  return sum;
}

import { type Histogram, tidy, totalWeight } from "../engine/model/histogram.ts";
import type { Party } from "../engine/model/metrics/own-metrics.ts";
import { Tally } from "../engine/model/tally.ts";
import { Refusal } from "../errors.ts";

/** By squaring, because `**` differs in its last bits between versions of Node. */
function power(base: number, exponent: number): number {
  let result = 1;
  for (let square = base, rest = exponent; rest > 0; square *= square, rest >>= 1) if (rest & 1) result *= square;
  return result;
}

const MOST_PRODUCTS = 2e8;
const NEGLIGIBLE = 1e-18;

/** The sum of independent draws, by repeated doubling. */
function sumOf(one: Histogram, { party, name }: Party): Histogram {
  const add = (a: Histogram, b: Histogram) => {
    if (a.values.length * b.values.length > MOST_PRODUCTS)
      throw new Refusal(`metrics.${name}: the sum of ${party} can take too many values. Try a smaller party.`);
    const sums = new Tally();
    for (let i = 0; i < a.values.length; i++)
      for (let j = 0; j < b.values.length; j++) {
        const chance = a.weights[i] * b.weights[j];
        if (chance >= NEGLIGIBLE) sums.add(tidy(a.values[i] + b.values[j]), chance);
      }
    return sums.histogram();
  };
  const total = totalWeight(one);
  const single = { values: one.values, weights: one.weights.map((weight) => weight / total) };
  const sum = (count: number): Histogram => {
    if (count === 1) return single;
    const half = sum(count >> 1);
    return count & 1 ? add(add(half, half), single) : add(half, half);
  };
  return sum(party);
}

/**
 * The distribution of the sum, the least, the most or the spread of `party` independent draws. With
 * A(i, j) = P(all draws lie from value i to value j), the least is i and the most is j with the chance
 * A(i, j) − A(i + 1, j) − A(i, j − 1) + A(i + 1, j − 1).
 */
export function partyDistribution(one: Histogram, metric: Party): Histogram {
  const { party, take } = metric;
  if (take === "sum") return sumOf(one, metric);
  const { values, weights } = one;
  const total = totalWeight(one);
  const below = [0];
  for (const weight of weights) below.push(below[below.length - 1] + weight);
  const all = (i: number, j: number) => (i > j ? 0 : power((below[j + 1] - below[i]) / total, party));
  const last = values.length - 1;
  const tally = new Tally();
  for (let i = 0; i <= last; i++) {
    if (take === "min") tally.add(values[i], all(i, last) - all(i + 1, last));
    else if (take === "max") tally.add(values[i], all(0, i) - all(0, i - 1));
    else
      for (let j = i, before = 0; j <= last; j++) {
        const leastIsI = all(i, j) - all(i + 1, j);
        if (leastIsI - before > 1e-16) tally.add(tidy(values[j] - values[i]), leastIsI - before);
        before = leastIsI;
      }
  }
  return tally.histogram();
}

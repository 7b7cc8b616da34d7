import { FINISHED, UNFINISHED } from "./descriptor.ts";
import type { MetricTable, Source } from "./metrics.ts";

export type WeightedSum = Source & { kind: "sum" };

/**
 * A constant plus metrics times numbers, in terms of the system's own metrics. A metric that is no such sum itself, such
 * as a maximum or a wait, is given back by name.
 */
export function weightedSum(
  { metrics }: MetricTable,
  weights: Iterable<[name: string, weight: number]>,
  constant = 0,
): WeightedSum | string {
  const sum: WeightedSum = { kind: "sum", terms: [], finished: 0, constant };
  function add(metric: number, weight: number): boolean {
    const { source, own } = metrics[metric];
    if (source.kind === "sum") {
      sum.constant += weight * source.constant;
      sum.finished += weight * source.finished;
      return source.terms.every((term) => add(term.metric, weight * term.weight));
    }
    if (source.kind === "combination" && (source.take === "sum" || source.take === "mean" || source.parts.length === 1))
      return source.parts.every((part) => add(part, source.take === "mean" ? weight / source.parts.length : weight));
    return !own && sum.terms.push({ metric, weight }) > 0;
  }
  for (const [name, weight] of weights) {
    const metric = metrics.findIndex((one) => one.name === name);
    if (name === UNFINISHED) sum.constant += weight;
    if (name === FINISHED || name === UNFINISHED) sum.finished += name === FINISHED ? weight : -weight;
    else if (metric < 0 || !add(metric, weight)) return name;
  }
  return sum;
}

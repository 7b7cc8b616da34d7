import type { Metric, Source } from "./metrics.ts";

/** The metrics from which one is worked out. A metric that a trial gives directly has none. */
export const partsOf = (source: Source): number[] | undefined =>
  "parts" in source ? source.parts : source.kind === "sum" ? source.terms.map(({ metric }) => metric) : undefined;

/** These metrics and all that they are worked out from, in the table's order: those that a trial gives, and the rest. */
export function dependenciesOf(metrics: readonly Metric[], wanted: number[]): { given: number[]; derived: number[] } {
  const needed = new Set(wanted);
  for (const metric of needed) for (const part of partsOf(metrics[metric].source) ?? []) needed.add(part);
  const inOrder = [...needed].sort((a, b) => a - b);
  return {
    given: inOrder.filter((metric) => !partsOf(metrics[metric].source)),
    derived: inOrder.filter((metric) => partsOf(metrics[metric].source)),
  };
}

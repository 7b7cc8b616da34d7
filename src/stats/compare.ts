import { tidy } from "../engine/histogram.ts";
import { meanOf } from "./format.ts";
import { difference } from "./intervals.ts";
import { type CaseResult, type Comparison, type Interval, own } from "./result.ts";

/** Each case against the first, on every metric that they share. */
export function comparisonsAt([first, ...others]: readonly CaseResult[]): Comparison[] {
  return others.flatMap(({ name, metrics }) =>
    Object.entries(metrics).flatMap(([metric, summary]) => {
      const base = own(first.metrics, metric);
      if (!base) return [];
      const { value, interval } = difference(meanOf(summary), meanOf(base));
      const ratio = base.mean === 0 ? null : tidy(summary.mean / base.mean);
      return [
        {
          case: name,
          against: first.name,
          metric,
          difference: tidy(value),
          ci95: interval.map(tidy) as Interval,
          ratio,
        },
      ];
    }),
  );
}

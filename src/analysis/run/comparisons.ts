import { tidy } from "../../engine/model/histogram.ts";
import { bestMean, gapBetween } from "../../stats/compare.ts";
import { isNotable, isOutlay } from "../../stats/finishing.ts";
import { type CaseResult, type Comparison, type Interval, own } from "../../stats/result.ts";

/** Whether so many campaigns miss the goal that a metric, which counts them as they stood, makes no fair ratio. */
const spoilsRatio = (one: CaseResult, metric: string): boolean => isNotable(one.unfinished) && isOutlay(one, metric);

/** Each case against the first, on every metric that they share. */
export function comparisonsAt([first, ...others]: readonly CaseResult[]): Comparison[] {
  return others.flatMap((one) =>
    Object.entries(one.metrics).flatMap(([metric, summary]) => {
      const base = own(first.metrics, metric);
      if (!base) return [];
      const { value, interval } = gapBetween(summary, base);
      const [ours, theirs] = [bestMean(summary).value, bestMean(base).value];
      const ratio = theirs === 0 || spoilsRatio(one, metric) || spoilsRatio(first, metric) ? null : tidy(ours / theirs);
      return [
        {
          case: one.name,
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

import { gapInWords, inWords, meanOf, scaleOf } from "../stats/format.ts";
import { clearSign, difference } from "../stats/intervals.ts";
import { own, type Result } from "../stats/result.ts";
import { keyMetrics } from "./result-article.ts";

const MOST_TOLD = 4;

/** How the key means have moved from one result to another of the same cases, the largest moves first. */
export function movesInWords(before: Result, now: Result): string[] {
  const earlier = new Map(before.cases.map((one) => [one.name, one]));
  const moves = now.cases.flatMap((one) =>
    keyMetrics(one).flatMap((metric) => {
      const old = own(earlier.get(one.name)?.metrics, metric);
      if (!old) return [];
      // An exact mean, where the file's run has one, keeps its noise out of the comparison.
      const from =
        old.exact === undefined ? meanOf(old) : meanOf({ ...old, mean: old.exact, ci95: [old.exact, old.exact] });
      const gap = difference(meanOf(one.metrics[metric]), from);
      const size = Math.abs(gap.value) / Math.max(Math.abs(from.value), 1e-9);
      return clearSign(gap.interval) === 0 || size < 1e-5
        ? []
        : [{ one, metric, from, gap, rank: size + (metric === one.about.headline ? 1e9 : 0) }];
    }),
  );
  const told = moves
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_TOLD)
    .map(({ one, metric, from, gap }) => {
      const scale = scaleOf([one], metric);
      const change = `${gap.value > 0 ? "up" : "down"} ${gapInWords(gap, scale)}`;
      return `${now.cases.length > 1 ? `${one.name}: ` : ""}mean ${metric} goes from ${inWords(from, scale)} to ${inWords(meanOf(one.metrics[metric]), scale)}, ${change}.`;
    });
  if (moves.length > MOST_TOLD) told.push(`${moves.length - MOST_TOLD} more means move.`);
  return told.length > 0 ? told : ["The changes make no clear difference."];
}

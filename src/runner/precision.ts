import { BLOCK, type Totals } from "../engine/model/totals.ts";
import type { Plan } from "../engine/plan/plan.ts";
import type { Sample } from "../stats/sample-intervals.ts";
import { samplesOf } from "../stats/samples.ts";
import { missedSd } from "../stats/unseen.ts";

/** An sd is trusted once the outcomes that make it have come up about this often. */
const ENOUGH_EVENTS = 100;
/** The most trials that are spent on an event that has not yet come up, and on one that has. */
const PATIENCE = { unseen: 1e7, rare: 1e8 };

/** The trials over the kurtosis. For a rare event, that is how often it has happened. */
function eventsBehindSd({ summary: { mean, sd, histogram = [] }, draws, known }: Sample): number {
  if (sd === 0 || missedSd(sd, known)) return 0;
  const fourthPower = (value: number) => value * value * value * value;
  return (draws ?? 0) / histogram.reduce((sum, [value, share]) => sum + share * fourthPower((value - mean) / sd), 0);
}

/** How many times the trials so far a metric needs: at most 1 if it is precise, and 0 if it has been given up. */
function growthFor(sample: Sample, trials: number, precision: number): number {
  const { summary, known } = sample;
  if (known.variance === 0 || (known.range && known.range[0] === known.range[1])) return 1;
  const growth = (scale: number) => {
    const excess = (summary.ci95[1] - summary.ci95[0]) / 2 / (precision * scale);
    return Math.max(1, excess * excess);
  };
  const byMean = growth(Math.abs(summary.mean));
  if (eventsBehindSd(sample) >= ENOUGH_EVENTS) return growth(Math.max(Math.abs(summary.mean), summary.sd));
  if (byMean === 1) return 1;
  return trials < PATIENCE[summary.sd === 0 ? "unseen" : "rare"] ? Math.min(2, byMean) : 0;
}

/**
 * How many blocks in all to have played before looking again: undefined if every mean is precise enough, and no more
 * than now if the rest are too rare to wait for. It aims a little short, so as not to pass the first block that would
 * do by much.
 */
export function blocksForPrecision(plan: Plan, totals: Totals, precision: number): number | undefined {
  const growths = [...samplesOf(plan, totals).values()].map((sample) => growthFor(sample, totals.weight, precision));
  const growth = growths.reduce((a, b) => Math.max(a, b), 1);
  const played = Math.ceil(totals.weight / BLOCK);
  if (growth === 1) return growths.includes(0) ? played : undefined;
  return Math.max(played + 1, Math.floor(played * growth * (growth > 1.25 ? 0.9 : 1)));
}

import { type Histogram, isHistogram, type Moments, momentsOf, tidy, totalWeight } from "../engine/model/histogram.ts";
import type { Party } from "../engine/model/metrics/own-metrics.ts";
import type { Solution } from "../engine/model/totals.ts";
import type { Plan } from "../engine/plan/plan.ts";
import { partyDistribution } from "./party.ts";
import type { Sample } from "./sample-intervals.ts";
import { summarize, TAIL } from "./summary.ts";
import { arrivalsIn } from "./time-to-goal.ts";
import { type Known, missedSd } from "./unseen.ts";

/** Exact shares within rounding of 0 or 1 are those. */
export const tidyShare = (value: number): number => (value < TAIL ? 0 : Math.min(1, tidy(value)));

export const sampleOf = (found: Histogram | Moments, draws: number | null, known: Known): Sample => ({
  summary: summarize(found, draws, known),
  draws,
  known,
});

/** A range with an open end, as a formula has, says nothing. */
export const rangeOf = ({ ranges }: Plan, index: number): Known["range"] =>
  ranges?.[index].every(Number.isFinite) ? ranges[index] : undefined;

/** A range that was not asked for counts only for a flat sample, as only then is it sure to have been looked for. */
function knownOf(plan: Plan, index: number, found: Histogram | Moments): Known {
  const { exactMoments, rangesWanted, about, metrics } = plan;
  if (!exactMoments && !about.goal && metrics[index].source.kind === "steps") return { variance: 0 };
  const isFlat = isHistogram(found) && found.values.length === 1;
  const range = rangesWanted || isFlat ? rangeOf(plan, index) : undefined;
  return exactMoments?.[index] ?? { range: range?.every(Number.isFinite) ? range : undefined };
}

function partySample(one: Sample, found: Histogram, party: Party): Sample {
  const whole = partyDistribution(found, party);
  const { variance, range } = one.known;
  const known: Known = {};
  // One member moves the party's figure by no more than their own, so its variance is at most the sum (Efron–Stein).
  if (variance !== undefined)
    known.variance = missedSd(one.summary.sd, one.known) ? party.party * variance : momentsOf(whole).variance;
  const times = party.take === "sum" ? party.party : 1;
  if (range) known.range = party.take === "spread" ? [0, range[1] - range[0]] : [times * range[0], times * range[1]];
  // Every grouping of the trials into parties counts, which errs no more than one grouping would.
  return sampleOf(whole, one.draws && Math.max(1, Math.floor(one.draws / party.party)), known);
}

/** Every metric that a result lists, by name. */
export function samplesOf(plan: Plan, totals: Solution): Map<string, Sample> {
  const trials = plan.method === "exact" ? null : totals.weight;
  const samples = new Map<string, Sample>();
  plan.metrics.forEach(({ name, finding, neverOf, isConditional }, index) => {
    const found = totals.metrics[index];
    const waited = samples.get(neverOf ?? "");
    if (waited) waited.summary.never = tidyShare(momentsOf(found).mean);
    else if (isConditional) {
      const met = totalWeight(found as Histogram);
      if (met === 0) return;
      const { values, weights, ...rest } = found as Histogram;
      const among = trials ? found : { ...rest, values, weights: weights.map((weight) => weight / met) };
      const sample = sampleOf(among, trials && met, knownOf(plan, index, found));
      sample.summary.given = Math.min(1, tidy(met / totals.weight));
      samples.set(name, sample);
    } else if (name && !finding) samples.set(name, sampleOf(found, trials, knownOf(plan, index, found)));
  });
  const { arrivalTimes, unfinished, weight } = totals;
  const time = samples.get(plan.about.time ?? "")?.summary;
  if (time && arrivalTimes && tidyShare(unfinished / weight) > 0)
    time.whenFinished = arrivalTimes.values
      .map((value, index): [number, number] => [value, arrivalTimes.weights[index] / weight])
      .filter(([, share]) => share >= TAIL);
  for (const [name, { summary }] of tidyShare(unfinished / weight) > 0 ? samples : []) {
    const arrivals = arrivalsIn(name, plan, totals);
    const finishing = arrivals ? totalWeight(arrivals) : 0;
    if (!arrivals || tidyShare(finishing / weight) === 0) continue;
    const shares = { ...arrivals, weights: arrivals.weights.map((part) => part / finishing) };
    const { histogram: _, ...finishers } = trials === null ? summarize(shares, null) : summarize(arrivals, finishing);
    summary.finishers = finishers;
  }
  for (const party of plan.parties) {
    const found = totals.metrics[plan.metrics.findIndex(({ name }) => name === party.of)] as Histogram;
    samples.set(party.name, partySample(samples.get(party.of) as Sample, found, party));
  }
  return samples;
}

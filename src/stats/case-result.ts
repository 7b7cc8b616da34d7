import { pointsOf } from "../engine/model/curve.ts";
import { isHistogram, momentsOf } from "../engine/model/histogram.ts";
import { FINISHED, OBJECTIVE } from "../engine/model/metrics/descriptor.ts";
import { errorOf } from "../engine/model/rounding.ts";
import type { Solution } from "../engine/model/totals.ts";
import type { Plan } from "../engine/plan/plan.ts";
import { grouped, someOf } from "../words.ts";
import { censoringOf } from "./censoring.ts";
import { cutsShort } from "./metric.ts";
import { type CaseResult, type CurvePoint, distinct } from "./result.ts";
import { FEW_TRIALS, type Sample } from "./sample-intervals.ts";
import { samplesOf, tidyShare } from "./samples.ts";
import { curvePoint, finishedCurve } from "./summary.ts";

export type CaseHeading = Pick<
  CaseResult,
  "name" | "variant" | "at" | "system" | "digest" | "decisions" | "setup" | "rules" | "change" | "choose" | "terms"
>;

/** A note on the leading metrics of which neither the trials nor the chain can say how much they vary. */
function unboundedNote(samples: Map<string, Sample>, { headline, own = [] }: Plan["about"]): string[] {
  const flat = distinct([headline, ...own]).filter((name) => {
    const sample = samples.get(name);
    return sample?.draws && sample.summary.sd === 0 && sample.known.variance === undefined && !sample.known.range;
  });
  if (flat.length === 0) return [];
  return [
    `Every trial gave the same ${someOf(flat, 3)}, but the rule is too large to rule out a rare exception that would move the mean.`,
  ];
}

/** A note on the metrics that took too many values to keep each. */
function roundingNote({ metrics }: Plan, totals: Solution, withCurves: boolean): string[] {
  const curved = metrics.filter(({ curve }) => curve);
  const rounded = metrics.flatMap((metric, index) => {
    const known = totals.metrics[index];
    const ofCurve = (withCurves && totals.curves[curved.indexOf(metric)]?.roundings) || [];
    const dropped = [isHistogram(known) ? known.rounding : null, ...ofCurve].reduce(
      (most, one) => Math.max(most, one?.dropped ?? 0),
      0,
    );
    return dropped > 0 ? [{ name: metric.name, error: errorOf(dropped) }] : [];
  });
  if (rounded.length === 0) return [];
  const parts = Math.floor(1 / Math.max(...rounded.map(({ error }) => error)));
  return [
    `There are too many values of ${someOf(
      rounded.map(({ name }) => name),
      3,
    )} to keep each, so percentiles are right to 1 part in ${grouped(parts)}. Means are not rounded.`,
  ];
}

const curvesIn = ({ metrics }: Plan) => metrics.filter(({ curve }) => curve).map(({ name }) => name);

export function caseResult(heading: CaseHeading, plan: Plan, totals: Solution, withCurves: boolean): CaseResult {
  const method = plan.method === "exact" || plan.method === "roll" ? plan.method : "simulate";
  const trials = method === "exact" ? null : totals.weight;
  const samples = samplesOf(plan, totals);
  const unmet = plan.metrics.flatMap(({ name, isConditional }, index) =>
    isConditional && !samples.has(name)
      ? [[name, trials === null || plan.exactMoments?.[index].isUnmet ? "impossible" : "unseen"] as const]
      : [],
  );
  const about =
    unmet.length > 0 ? { ...plan.about, own: plan.about.own?.filter((name) => samples.has(name)) } : plan.about;
  const capped = tidyShare(totals.capped / totals.weight);

  const curves = (): [string, CurvePoint[]][] =>
    about.goal
      ? [[FINISHED, finishedCurve(totals.arrivals, totals.weight, trials === null)]]
      : curvesIn(plan).map((name, index) => [
          name,
          pointsOf(totals.curves[index]).map((point, t) => curvePoint(point, t, trials)),
        ]);
  const events = plan.metrics
    .map(({ finding }, index) => [finding, finding ? tidyShare(momentsOf(totals.metrics[index]).mean) : 0] as const)
    .filter(([, happens]) => happens > 0);
  const result: CaseResult = {
    ...heading,
    method,
    trials,
    unfinished: tidyShare(totals.unfinished / totals.weight),
    capped,
    exactShares: plan.exactShares && {
      unfinished: tidyShare(plan.exactShares.unfinished),
      capped: tidyShare(plan.exactShares.capped),
    },
    about,
    metrics: Object.fromEntries([...samples].map(([name, { summary }]) => [name, summary])),
    curves: withCurves && !totals.timeless ? Object.fromEntries(curves()) : undefined,
    events: events.length > 0 ? Object.fromEntries(events) : undefined,
    starved: plan.starved.length > 0 ? Object.fromEntries(plan.starved) : undefined,
    unmet: unmet.length > 0 ? Object.fromEntries(unmet) : undefined,
    timeBy: plan.timeBy,
    unreachable: plan.unreachable || undefined,
    // On a shared budget the policy has no exact value, and is worth what its campaigns average.
    play:
      plan.play?.exact === false ? { ...plan.play, value: samples.get(OBJECTIVE)?.summary.mean ?? null } : plan.play,
    notes: [],
  };
  for (const name of about.own ?? []) {
    const { isSpent, capped, stuck } = censoringOf(name, result, plan);
    // Odds are asked for within the cap.
    if (isSpent && cutsShort(stuck + (about.odds.includes(name) ? 0 : capped))) result.metrics[name].partial = true;
  }
  const notes = [...plan.notes, ...unboundedNote(samples, about), ...roundingNote(plan, totals, withCurves)];
  if (trials !== null && trials < FEW_TRIALS)
    notes.push(`With fewer than ${FEW_TRIALS} trials the intervals are only rough.`);
  return { ...result, notes };
}

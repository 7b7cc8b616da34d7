import { type Histogram, type Moments, momentsOf, tidy } from "../engine/histogram.ts";
import type { Plan } from "../engine/plan.ts";
import type { Solution } from "../engine/totals.ts";
import { counted } from "../words.ts";
import { type Figure, pointSummaries } from "./figure.ts";
import { percent, plain } from "./format.ts";
import { partyDistribution } from "./party.ts";
import type { CaseResult, CurvePoint, Summary } from "./result.ts";
import { curvePoint, finishedCurve, summarize, TAIL } from "./summary.ts";

export type CaseHeading = Pick<CaseResult, "name" | "variant" | "at" | "system" | "setup" | "rules">;

const FEW_TRIALS = 100;

/** Exact shares within rounding of 0 or 1 are those. */
const share = (value: number) => (value < TAIL ? 0 : Math.min(1, tidy(value)));

/** Every metric's summary, by name. */
export function summariesOf(plan: Plan, totals: Solution): Map<string, Summary> {
  const trials = plan.method === "exact" ? null : totals.weight;
  const summaries = new Map<string, Summary>();
  const known = new Map<string, Histogram | Moments>();
  plan.metrics.forEach(({ name, finding, neverOf }, index) => {
    const waited = summaries.get(neverOf ?? "");
    known.set(name, totals.metrics[index]);
    if (waited) waited.never = share(momentsOf(totals.metrics[index]).mean);
    else if (!finding) summaries.set(name, summarize(totals.metrics[index], trials, plan.exactMeans?.[index]));
  });
  for (const party of plan.parties) {
    // Every grouping of the trials into parties counts, which errs no more than one grouping would.
    const parties = trials === null ? null : Math.max(1, Math.floor(trials / party.party));
    summaries.set(party.name, summarize(partyDistribution(known.get(party.of) as Histogram, party), parties));
  }
  return summaries;
}

/** Whether a sampled mean is further from the exact one than chance allows. */
export function disagrees({ mean, sd, se, exact, min = 0, max = 0 }: Summary, trials: number | null): boolean {
  if (exact === undefined || trials === null || trials < 1000) return false;
  // The second term allows for rare outcomes that the trials, and so their sd, have missed.
  const reach = Math.max(max - min, sd, Math.abs(exact), 1);
  return sd > 0 && Math.abs(mean - exact) > 6.5 * se + (20 * reach) / trials;
}

/** `figures` are those that will be read from it with `estimate`. */
export function caseResult(
  heading: CaseHeading,
  plan: Plan,
  totals: Solution,
  withCurves: boolean,
  figures: readonly Figure[] = [],
): CaseResult {
  const { about, method } = plan;
  const trials = method === "exact" ? null : totals.weight;
  const metrics = summariesOf(plan, totals);
  const capped = share(totals.capped / totals.weight);

  const notes = [...plan.notes];
  if (capped > 0)
    notes.push(
      `${percent(capped)} of trials hit the cap of ${counted(about.steps ?? 0, about.unit)} and count as they stood, so the means are cut short.`,
    );
  if (trials !== null && trials < FEW_TRIALS)
    notes.push(`With fewer than ${FEW_TRIALS} trials the intervals are only rough.`);
  for (const [name, summary] of metrics)
    if (disagrees(summary, trials))
      notes.push(
        `WARNING: the sampled mean of ${name} (${plain(summary.mean)}) and the exact one (${plain(summary.exact ?? 0)}) differ by more than chance allows. Trust neither.`,
      );

  const curveNames = plan.metrics.filter(({ curve }) => curve).map(({ name }) => name);
  const curves = (): [string, CurvePoint[]][] =>
    about.goal
      ? [["finished", finishedCurve(totals.arrivals, totals.weight, trials === null)]]
      : curveNames.map((name, index) => [name, totals.curves[index].map((point, t) => curvePoint(point, t, trials))]);
  const events = plan.metrics
    .map(({ finding }, index) => [finding, finding ? share(momentsOf(totals.metrics[index]).mean) : 0] as const)
    .filter(([, happens]) => happens > 0);
  const result: CaseResult = {
    ...heading,
    method,
    trials,
    unfinished: share(totals.unfinished / totals.weight),
    capped,
    about,
    metrics: Object.fromEntries(metrics),
    curves: withCurves ? Object.fromEntries(curves()) : undefined,
    events: events.length > 0 ? Object.fromEntries(events) : undefined,
    starved: plan.starved.length > 0 ? Object.fromEntries(plan.starved) : undefined,
    unreachable: plan.unreachable || undefined,
    notes,
  };
  const points = figures.flatMap(({ metric, t = -1 }) => {
    const point = totals.curves[curveNames.indexOf(metric)]?.[t];
    return point ? [[`${t} ${metric}`, summarize(point, trials)] as const] : [];
  });
  if (points.length > 0) pointSummaries.set(result, new Map(points));
  return result;
}

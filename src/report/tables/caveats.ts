import { unmetReason } from "../../analysis/check/words.ts";
import { isOutlay } from "../../stats/finishing.ts";
import { gapScale, percent, plain, type Scale, withItsUnit } from "../../stats/format.ts";
import { type Estimate, Z95 } from "../../stats/intervals.ts";
import { cutsShort, isCutShort } from "../../stats/metric.ts";
import { type CaseResult, groupBy, own } from "../../stats/result.ts";
import { grouped, plural } from "../../words.ts";

// What goes under a table or a chart whose figures are not of every campaign, played to its end. Each gives sentences.

/** " (of 94%)", after a figure that is taken over that share of the campaigns. */
export function givenMark({ metrics }: CaseResult, metric: string): string {
  const share = own(metrics, metric)?.given;
  return share === undefined ? "" : ` (of ${percent(share)})`;
}

export const givenNote = (cases: readonly CaseResult[], metric: string): string[] =>
  cases.some((one) => givenMark(one, metric)) ? ["Only the campaigns that meet its condition count."] : [];

/** Why some metrics have no figures. With `only`, it tells of that metric alone. */
export function unmetNotes(cases: readonly CaseResult[], only?: string): string[] {
  const gaps = cases
    .flatMap((one) => Object.entries(one.unmet ?? {}).map(([metric, why]) => ({ one, metric, why })))
    .filter(({ metric }) => only === undefined || metric === only);
  return [...groupBy(gaps, ({ metric, why }) => `${why} ${metric}`).values()].map((its) => {
    const [{ one, metric, why }] = its;
    const where = its.length < cases.length ? ` in ${grouped(its.length)} of the ${grouped(cases.length)} cases` : "";
    return `"${own(one.terms, metric)?.label ?? metric}" has no figures${where}, as ${unmetReason(why)}.`;
  });
}

/** What `givenMark` means, and `unmetNotes`. */
export function conditionNotes(cases: readonly CaseResult[], only?: string): string[] {
  const isMarked = cases.some((one) =>
    (only === undefined ? one.about.own : [only])?.some((metric) => givenMark(one, metric)),
  );
  const meaning = 'A figure marked "of" is for that share of the campaigns alone: those that meet its condition.';
  return [...(isMarked ? [meaning] : []), ...unmetNotes(cases, only)];
}

export function stoppedNote(cases: readonly CaseResult[], metric: string): string[] {
  const isStopped = (one: CaseResult) =>
    isCutShort(one, metric) || (cutsShort(one.unfinished) && isOutlay(one, metric));
  const isWaiting = ({ metrics }: CaseResult) => cutsShort(own(metrics, metric)?.never ?? 0);
  return [
    ...givenNote(cases, metric),
    ...(cases.some(isStopped) ? ["Campaigns that do not finish count as they stood."] : []),
    ...(cases.some(isWaiting) ? ["A time that never comes counts as it stood at the end."] : []),
  ];
}

/** How far sampled chances may be off, at worst: for a chance near one half, in the case with the fewest trials. */
export function sampledNote(cases: readonly CaseResult[], metric: string): string[] {
  const fewest = cases.reduce(
    (least, { trials, metrics }) => Math.min(least, (trials ?? Infinity) * (own(metrics, metric)?.given ?? 1)),
    Infinity,
  );
  if (fewest === Infinity) return [];
  const points = Number(((50 * Z95) / Math.sqrt(fewest)).toPrecision(1));
  const margin = withItsUnit(String(points), { unit: "points" });
  return [
    `These come from ${plural(Math.round(fewest), "trial")}, so each may be off by up to about ${margin}, and rare results may be missing.`,
  ];
}

/** How far some figures that are given without their intervals may be off, at worst. */
export function marginNote(figures: readonly Estimate[], scale: Scale): string[] {
  const margin = figures.reduce(
    (most, { value, interval }) => Math.max(most, ...interval.map((end) => Math.abs(end - value))),
    0,
  );
  if (margin === 0) return [];
  if (margin === Infinity) return ["There are too few trials to say how far a sampled figure may be off."];
  const size = Number((margin * (scale.odds ? 100 : 1)).toPrecision(1));
  return [`A sampled figure may be off by up to about ${withItsUnit(plain(size), gapScale(scale))}.`];
}

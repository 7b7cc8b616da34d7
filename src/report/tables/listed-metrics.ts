import { amongFinishers, tellsOdds } from "../../analysis/facts/odds-first.ts";
import type { Question } from "../../analysis/facts/question.ts";
import { meanSubject, type Subject } from "../../analysis/facts/subject.ts";
import { headlineMetrics } from "../../analysis/facts/usual-subjects.ts";
import { FINISHED, OBJECTIVE } from "../../engine/model/metrics/descriptor.ts";
import { isPlainMean } from "../../stats/figure.ts";
import { type CaseResult, distinct, own } from "../../stats/result.ts";

/** A result's figures, by their claim to a place in a table. */
export interface Listing {
  /** What the answer is about, then the headline of each track, time, money and the user's own metrics. */
  key: Subject[];
  further: Subject[];
  /** Constant, or a multiple of one of the others. */
  idle: Subject[];
}

/** Judging a large sweep by so many of its cases is enough to order its metrics. */
const MOST_JUDGED = 200;

export const keyMetrics = (one: CaseResult): string[] =>
  distinct([
    ...headlineMetrics(one),
    ...one.about.odds,
    one.about.time,
    one.about.cost,
    ...(one.about.own ?? []),
  ]).filter((name) => name !== undefined);

function isConstant(cases: readonly CaseResult[], name: string): boolean {
  const summaries = cases.flatMap(({ metrics }) => own(metrics, name) ?? []);
  return summaries.every(({ mean, sd }) => Math.max(sd, Math.abs(mean - summaries[0].mean)) <= 1e-3 * Math.abs(mean));
}

/** Whether one metric is the same multiple of another in every case, as hours are of days. */
function repeats(cases: readonly CaseResult[], name: string, other: string): boolean {
  let ratio: number | undefined;
  return cases.every(({ metrics }) => {
    const [ours, theirs] = [own(metrics, name), own(metrics, other)];
    if (!ours || !theirs) return !ours;
    ratio ??= ours.mean / theirs.mean;
    return (["mean", "sd"] as const).every(
      (stat) => Math.abs(ours[stat] - (ratio as number) * theirs[stat]) <= 1e-6 * Math.abs(ours.mean),
    );
  });
}

export function listingOf(cases: readonly CaseResult[], { subjects, unranked, cost }: Question): Listing {
  const stated = unranked.map((subject) =>
    tellsOdds({ subjects, unranked }) ? amongFinishers(subject, cases) : subject,
  );
  const asked = [subjects[0], ...stated, ...(cost ? [cost] : []), ...subjects.slice(1)];
  const isTold = new Set(asked.filter(({ figure }) => isPlainMean(figure)).map(({ name }) => name));
  const some = cases.slice(0, MOST_JUDGED);
  const keys = new Set(some.flatMap(keyMetrics));
  // Where nothing is left to chance, the certain figures are the whole result.
  const isCertain = cases.length === 1 && Object.values(cases[0].metrics).every(({ sd }) => sd === 0);
  const listing: Listing = { key: [...asked], further: [], idle: [] };
  for (const name of distinct([...keys, ...some.flatMap(({ metrics }) => Object.keys(metrics))])) {
    if (isTold.has(name)) continue;
    const subject = meanSubject(some, name);
    const isRepeat = () =>
      (name === OBJECTIVE && some.every(({ play }) => !play || play.objective === FINISHED)) ||
      [...listing.key, ...listing.further].some(
        (other) => other.track === subject.track && repeats(cases, name, other.name),
      );
    const isSkill = keys.has(name) && subject.track !== undefined;
    const isOptional = !keys.has(name) || name === OBJECTIVE;
    const isIdle = !isCertain && ((!isSkill && isConstant(cases, name)) || (isOptional && isRepeat()));
    listing[isIdle ? "idle" : keys.has(name) ? "key" : "further"].push(subject);
  }
  return listing;
}

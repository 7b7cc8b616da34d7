import { FINISHED } from "../../engine/model/metrics/descriptor.ts";
import { failingShare, isNotable, isOutlay, oddsDiffer, stuckShare } from "../../stats/finishing.ts";
import { cutsShort } from "../../stats/metric.ts";
import { byPoint, type CaseResult, distinct, linesAlong, own } from "../../stats/result.ts";
import { gapOf, has, meanSubject, nameIn, type Subject } from "./subject.ts";

/** What an answer compares, and what it only states, because campaigns that ended early would decide the order. */
export interface Subjects {
  subjects: Subject[];
  unranked: Subject[];
}

/** Whether the order is in doubt between any two cases at one point of the sweep, or along one of its settings. */
export function hasDoubt(subject: Subject, all: readonly CaseResult[]): boolean {
  const cases = all.filter((one) => has(subject, one));
  const endsEarly = (one: CaseResult) => cutsShort(own(one.metrics, subject.name)?.never ?? one.unfinished);
  if (!cases.some(endsEarly)) return false;
  const groups = [...byPoint(cases), ...Object.keys(cases[0].at).flatMap((path) => linesAlong(cases, path))];
  return groups.some((group) =>
    group.filter(endsEarly).some((one) => group.some((other) => gapOf(subject, one, other).inDoubt)),
  );
}

/** Whether a figure means little until the odds of finishing have been told. */
export function needsOdds(subject: Subject, all: readonly CaseResult[]): boolean {
  const cases = all.filter((one) => has(subject, one));
  if (!cases.some((one) => cutsShort(failingShare(one)) && isOutlay(one, nameIn(subject, one)))) return false;
  return cases.some((one) => isNotable(stuckShare(one))) || oddsDiffer(cases) || hasDoubt(subject, cases);
}

/** Whether an answer tells the odds of the goal, so that what it leaves unranked is read in their light. */
export const tellsOdds = ({ subjects }: Subjects): boolean => subjects.some(({ odds, role }) => odds && role);

/** The same time among the campaigns that finish, if every case in which some do can give it. */
export function amongFinishers(subject: Subject, cases: readonly CaseResult[]): Subject {
  const theirs: Subject = { ...subject, ofFinishers: true };
  const isKnown = (one: CaseResult) => !has(subject, one) || one.unfinished === 1 || has(theirs, one);
  return subject.isTime && cases.every(isKnown) ? theirs : subject;
}

/**
 * Puts the chance of finishing in the place of time or money that needs it. With `addsTime`, that chance is followed by
 * the time even if it was among the subjects already.
 */
export function withOddsFirst(wanted: Subject[], cases: readonly CaseResult[], addsTime: boolean): Subjects {
  const odds = wanted.find(({ name, figure }) => name === FINISHED && figure.t === undefined);
  const { time } = (odds ?? wanted[0]).first.about;
  const spent = wanted.filter((subject) => needsOdds(subject, cases));
  const lacksTime =
    addsTime &&
    odds &&
    time &&
    cases.some(({ unfinished }) => unfinished < 1) &&
    !spent.some(({ name }) => name === time);
  const chance = odds ?? meanSubject(cases, FINISHED);
  const subjects = distinct(wanted.map((subject) => (spent.includes(subject) ? chance : subject)));
  const doubted = subjects.slice(1).filter((subject) => hasDoubt(subject, cases));
  return {
    subjects: subjects.filter((subject) => !doubted.includes(subject)),
    unranked: [...(lacksTime ? [meanSubject(cases, time)] : []), ...spent, ...doubted],
  };
}

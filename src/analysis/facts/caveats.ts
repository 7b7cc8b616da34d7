import { bestEndings } from "../../stats/figure.ts";
import { isNotable, stuckShare } from "../../stats/finishing.ts";
import { cutsShort } from "../../stats/metric.ts";
import { type CaseResult, distinct, groupBy, leadingPoint, own, type Result } from "../../stats/result.ts";
import { type Listing, listingOf } from "./comparison.ts";
import { type Question, questionOf } from "./question.ts";
import { has, having, meanSubject, type Subject, subjectOf, summaryIn } from "./subject.ts";

// What an answer leaves out, and what its figures do not count.

export type Caveat =
  | Listing
  /** The metric has a unit in some cases and none in others. */
  | { kind: "no-unit"; name: string; unit: string; without: CaseResult[]; with: CaseResult[] }
  | { kind: "unmet"; name: string; why: "impossible" | "unseen"; some: CaseResult[] }
  /** The cases in which a metric is taken over the least and the greatest share of campaigns. */
  | { kind: "given"; subject: Subject; ends: { one: CaseResult; given: number }[] }
  | { kind: "lacking"; what: Subject | "odds" | "ahead" | "timeBy"; some: CaseResult[] }
  | { kind: "apart" }
  /** With `isCapped`, the cap alone stops them. */
  | { kind: "unfinished"; worst: CaseResult; isCapped: boolean }
  | { kind: "more"; count: number };

type Figures = Pick<Result, "ask" | "cases" | "odds" | "ahead">;

const MOST_APART = 3;

export function unitFacts(cases: readonly CaseResult[], { subjects, unranked }: Question): Caveat[] {
  return distinct([...subjects, ...unranked].map(({ name }) => name)).flatMap((name): Caveat[] => {
    const some = cases.filter(({ metrics }) => own(metrics, name));
    const units = groupBy(some, ({ about }) => own(about.units, name));
    const [without, unit] = [units.get(undefined), [...units.keys()].find((each) => each)];
    return without && unit ? [{ kind: "no-unit", name, unit, without, with: units.get(unit) ?? [] }] : [];
  });
}

export function unmetFacts(cases: readonly CaseResult[]): (Caveat & { kind: "unmet" })[] {
  const all = cases.flatMap((one) => Object.entries(one.unmet ?? {}).map(([name, why]) => ({ one, name, why })));
  const groups = groupBy(all, ({ name, why }) => `${why} ${name}`);
  return [...groups.values()].map((its) => ({
    kind: "unmet",
    name: its[0].name,
    why: its[0].why,
    some: its.map(({ one }) => one),
  }));
}

function givenFacts({ ask, cases }: Figures, { subjects, unranked }: Question): Caveat[] {
  const names = [...subjects, ...unranked].map(({ name }) => name).concat(ask?.odds ?? [], ask?.ahead ?? []);
  return distinct(names).flatMap((name): Caveat[] => {
    const subject = meanSubject(cases, name);
    const rising = cases
      .flatMap((one) => {
        const given = summaryIn(subject, one)?.given;
        return given === undefined ? [] : { one, given };
      })
      .sort((a, b) => a.given - b.given);
    return rising[0]?.given < 1 ? [{ kind: "given", subject, ends: [rising[0], rising[rising.length - 1]] }] : [];
  });
}

/** A variant that lacks the figures, or counts them in other units, is told by its own. */
function apartFacts(cases: readonly CaseResult[], apart: CaseResult[]): Caveat[] {
  const measured = apart.map((one) => ({ one, subject: questionOf({ cases: [one], worth: [] }).subjects[0] }));
  const groups = [
    ...groupBy(measured, ({ subject }) => JSON.stringify([subject.name, subject.unit, subject.odds])).values(),
  ];
  return [
    ...groups.slice(0, MOST_APART).flatMap((its): Caveat[] => [
      { kind: "apart" },
      listingOf(
        its[0].subject,
        its.map(({ one }) => one),
        cases,
      ),
    ]),
    { kind: "more", count: groups.slice(MOST_APART).flat().length },
  ];
}

/** The figures that were asked for, and that some case lacks for a reason that is not told elsewhere. */
function lackingFacts({ ask, cases, odds, ahead }: Figures, told: readonly CaseResult[]): Caveat[] {
  const lacking = (
    what: (Caveat & { kind: "lacking" })["what"],
    name: string | undefined,
    lacks: (one: CaseResult) => boolean,
  ): Caveat[] => {
    const some = name === undefined ? [] : cases.filter((one) => lacks(one) && !own(one.unmet, name));
    return some.length > 0 ? [{ kind: "lacking", what, some }] : [];
  };
  const [withOdds, raced] = [odds, ahead].map((rows) => new Set(rows?.map((row) => row.case)));
  const variants = new Set(told.map(({ variant }) => variant));
  return [
    ...(ask?.figures ?? []).flatMap((figure) => {
      const subject = subjectOf(cases, figure);
      // Variants may well have different skills.
      const isAnother = (one: CaseResult) => subject.track !== undefined && !summaryIn(subject, one);
      const isNowhere = having(subject, cases).length === 0;
      return lacking(
        subject,
        figure.metric,
        (one) => isNowhere || (variants.has(one.variant) && !has(subject, one) && !isAnother(one)),
      );
    }),
    ...lacking("odds", ask?.odds, ({ name }) => !withOdds.has(name)),
    ...lacking("ahead", ask?.ahead, ({ name, variant }) => variant !== cases[0].variant && !raced.has(name)),
    ...lacking("timeBy", ask?.timeBy, ({ timeBy }) => !timeBy?.values.length),
  ];
}

/** A time means little if many never finish, so that is said beside it. */
function unfinishedFacts({ subjects: [lead], cases }: Question): Caveat[] {
  const unfinished = (one: CaseResult) => bestEndings(one).unfinished;
  const missing = having(lead, cases).filter((one) => isNotable(unfinished(one)) || cutsShort(stuckShare(one)));
  if (lead.role !== "time" || missing.length === 0) return [];
  const worst = missing.reduce((most, one) => (unfinished(one) > unfinished(most) ? one : most));
  return [{ kind: "unfinished", worst, isCapped: worst.about.steps !== null && stuckShare(worst) <= 1e-9 }];
}

export function caveatsOf(result: Figures, question: Question): Caveat[] {
  const told = new Set(question.cases.map(({ variant }) => variant));
  const isUnmet = ({ unmet }: CaseResult) => question.subjects.some(({ name }) => own(unmet, name));
  const apart = leadingPoint(result.cases).filter((one) => !told.has(one.variant) && !isUnmet(one));
  return [
    ...givenFacts(result, question),
    ...apartFacts(result.cases, apart),
    ...lackingFacts(result, question.cases),
    ...unfinishedFacts(question),
  ];
}

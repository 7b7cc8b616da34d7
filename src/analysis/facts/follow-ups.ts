import type { TimeBy } from "../../engine/plan/time-by.ts";
import { shareAmong } from "../../stats/figure.ts";
import { isGoalTime, isLasting, isNotable, isOutlay } from "../../stats/finishing.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { type Ahead, type CaseResult, distinct, leadingPoint, type Odds, type Result } from "../../stats/result.ts";
import { meanSubject, type Subject, summaryIn } from "./subject.ts";

// The odds of each result, who ends ahead, and where the time goes.

/** The chances that one ends better than, level with and worse than the other. */
export type Race = { one: CaseResult; base: CaseResult; chances: Estimate[] };

export type FollowUpFact =
  /** Each row has the chance of at least its value in each of the `cases`. */
  | {
      kind: "odds";
      subject: Subject;
      cases: CaseResult[];
      rows: { value: number; chances: Estimate[] }[];
      isNamed: boolean;
      isCutShort: boolean;
    }
  /** `sweep` has the races of the first of these variants in which it is least and most often ahead. */
  | { kind: "ahead"; subject: Subject; races: Race[]; sense: "sooner" | "better" | "higher"; sweep?: Race[] }
  | { kind: "time-by"; one: CaseResult; timeBy: TimeBy }
  | { kind: "other-cases" };

const MOST_CASES = 3;
/** Results that are likelier than this are told one by one, if they are few. Otherwise those nearest to `marks` are. */
const COMMON = 0.05;
const ROWS = { alone: { most: 5, marks: [0.9, 0.75, 0.5, 0.25, 0.1] }, together: { most: 3, marks: [0.8, 0.5, 0.2] } };

const others = (told: number, all: number): FollowUpFact[] => (told < all ? [{ kind: "other-cases" }] : []);

/** The chance of at least each of some rising values. */
function atLeastEach({ values }: Odds, wanted: number[]): number[] {
  let next = 0;
  return wanted.map((value) => {
    while (values[next]?.value < value) next++;
    return values[next]?.atLeast ?? 0;
  });
}

function oddsFacts(all: Odds[], byName: Map<string, CaseResult>, lead: Subject | undefined): FollowUpFact[] {
  const odds = all.length > MOST_CASES ? [all[0], all[all.length - 1]] : all;
  const cases = odds.map((each) => byName.get(each.case) as CaseResult);
  const subject = meanSubject(cases, odds[0].metric);
  const values = distinct(odds.flatMap((each) => each.values.map(({ value }) => value))).sort((a, b) => a - b);
  const isNamed = subject.name !== lead?.name;
  // A yes or a no has one chance to tell, which is its mean.
  if (!isNamed && subject.odds && values.every((value) => value === 0 || value === 1)) return [];
  const columns = odds.map((each) => atLeastEach(each, values));
  // Every campaign gets at least the lowest value, so that is no news unless it is the only one.
  const rows = values
    .map((value, row) => ({ value, row, mean: columns.reduce((sum, column) => sum + column[row], 0) / odds.length }))
    .slice(values.length > 1 ? 1 : 0);
  const { most, marks } = odds.length > 1 ? ROWS.together : ROWS.alone;
  const common = rows.filter(({ mean }, index) => index === 0 || mean >= COMMON);
  const nearest = (mark: number) =>
    common.reduce((best, row) => (Math.abs(row.mean - mark) < Math.abs(best.mean - mark) ? row : best));
  const draws = cases.map((one) => one.trials && Math.round(one.trials * (summaryIn(subject, one)?.given ?? 1)));
  const told = (common.length > most ? distinct(marks.map(nearest)) : common).map(({ value, row }) => ({
    value,
    chances: columns.map((column, place) => shareAmong(column[row], draws[place])),
  }));
  const isCutShort = cases.some((one) =>
    isNotable(summaryIn(subject, one)?.never ?? (isOutlay(one, subject.name) ? one.unfinished : 0)),
  );
  return [{ kind: "odds", subject, cases, rows: told, isNamed, isCutShort }, ...others(odds.length, all.length)];
}

function aheadFacts(ahead: Ahead[], byName: Map<string, CaseResult>): FollowUpFact[] {
  const all = ahead.map(({ better, level, worse, ...row }): Race => {
    const [one, base] = [row.case, row.against].map((name) => byName.get(name) as CaseResult);
    const trials = Math.min(one.trials ?? Infinity, base.trials ?? Infinity);
    return {
      one,
      base,
      chances: [better, level, worse].map((chance) => shareAmong(chance, trials === Infinity ? null : trials)),
    };
  });
  const point = leadingPoint(all.map(({ one }) => one));
  const here = all.filter(({ one }) => point.includes(one));
  const [{ one, base }] = here;
  const { metric, way } = ahead[all.indexOf(here[0])];
  const isRace = [one, base].every(({ about }) => isGoalTime(about, metric) && !isLasting(about));
  const line = all
    .filter((race) => race.one.variant === one.variant)
    .sort((a, b) => a.chances[0].value - b.chances[0].value);
  const races = here.slice(0, MOST_CASES);
  const sweep = line.length > 1 ? [line[0], line[line.length - 1]] : undefined;
  const sense = isRace ? "sooner" : way ? "better" : "higher";
  return [
    { kind: "ahead", subject: meanSubject([base, one], metric), races, sense, sweep },
    ...others(races.length, here.length),
  ];
}

/** `lead` is the subject that is named straight after these facts, if one is. */
export function followUpFacts(
  { cases, odds = [], ahead = [] }: Pick<Result, "cases" | "odds" | "ahead">,
  lead?: Subject,
): FollowUpFact[] {
  const byName = new Map(cases.map((one) => [one.name, one]));
  const timed = cases.flatMap((one) =>
    one.timeBy?.values.length ? [{ kind: "time-by", one, timeBy: one.timeBy } as const] : [],
  );
  const shown = timed.slice(0, timed.length > 2 ? 1 : 2);
  return [
    ...(odds.length > 0 ? oddsFacts(odds, byName, lead) : []),
    ...(ahead.length > 0 ? aheadFacts(ahead, byName) : []),
    ...shown,
    ...others(shown.length, timed.length),
  ];
}

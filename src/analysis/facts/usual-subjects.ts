import { describeMetric, FINISHED, OBJECTIVE } from "../../engine/model/metrics/descriptor.ts";
import { failingShare } from "../../stats/finishing.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, own } from "../../stats/result.ts";
import { meanSubject, type Subject, spanOf } from "./subject.ts";

/** A goal that so many miss is told by its odds. Where the rule leads with odds, far fewer will do. */
const MISSED = { byAnyRule: 0.05, byARuleOfOdds: 0.005 };

const MOST_MEASURES = 3;

/** The headline, or the same measure of every track. */
export function headlineMetrics({ about, metrics }: CaseResult): string[] {
  const { track, measure } = describeMetric(about, about.headline);
  const isAlike = (name: string) => track !== undefined && describeMetric(about, name).measure === measure;
  return distinct([about.headline, ...Object.keys(metrics).filter(isAlike)]);
}

/** What a goal is told by: its odds where it is in doubt, and otherwise its time. */
function goalMetrics(cases: readonly CaseResult[]): string[] {
  const { headline, time = headline, odds } = cases[0].about;
  const missed = cases.reduce((most, one) => Math.max(most, failingShare(one)), 0);
  if (!odds.includes(headline))
    return distinct([...(headline === time ? [] : [headline]), missed >= MISSED.byAnyRule ? FINISHED : time]);
  if (missed < MISSED.byARuleOfOdds) return [time];
  return [
    metricOf(
      cases.filter(({ system }) => system === cases[0].system),
      headline,
    ).odds
      ? headline
      : FINISHED,
  ];
}

/** Whether there is anything to tell: a spread in one case, or a difference between several. */
export const varies = (subject: Subject, cases: readonly CaseResult[]): boolean =>
  cases.length > 1 ? spanOf(subject, cases) > 0 : own(cases[0].metrics, subject.name)?.sd !== 0;

/** What is told when the scenario does not ask: the user's own metrics, and then whatever varies. */
export function usualSubjects(cases: readonly CaseResult[]): { own: Subject[]; system: Subject[] } {
  const [{ about, metrics, play }] = cases;
  const subjects = (names: string[]) => names.map((name) => meanSubject(cases, name));
  const varying = (all: Subject[]) => all.filter((subject) => varies(subject, cases));
  const main = subjects(about.goal ? goalMetrics(cases) : headlineMetrics(cases[0]));
  const own = subjects(about.own ?? []);
  const told = { own: varying(own).length > 0 ? varying(own) : own, system: cases.length > 1 ? varying(main) : main };
  const isTold = (name: string) => name === main[0].name || about.own?.includes(name) || (play && name === OBJECTIVE);
  const rest = subjects(Object.keys(metrics).filter((name) => !isTold(name)));
  // A campaign without a goal or tracks has no obvious lead, and one case leaves room for more.
  if (cases.length === 1 && !about.goal && main[0].track === undefined) {
    const isAim = ({ name }: Subject) => Number(Object.hasOwn(play?.weights ?? {}, name));
    const all = [...main, ...rest].sort((a, b) => isAim(b) - isAim(a));
    return { ...told, system: (varying(all).length > 0 ? varying(all) : all).slice(0, MOST_MEASURES) };
  }
  if (varying(main).length > 0) return told;
  // Time and money are told together, so a time that stays the same still leads when the cost moves.
  if (about.goal && about.cost && varying(subjects([about.cost])).length > 0) return { ...told, system: main };
  return { ...told, system: [main[0], ...varying(rest).slice(0, 1)] };
}

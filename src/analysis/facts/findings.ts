import { isPlainMean } from "../../stats/figure.ts";
import { isStopped } from "../../stats/metric.ts";
import { disagreementsOf } from "../../stats/notes.ts";
import { byPoint, type CaseResult, distinct, own } from "../../stats/result.ts";
import { beatenBy } from "./beaten.ts";
import { type Course, type Effect, effectOf } from "./course.ts";
import type { Fact } from "./facts.ts";
import { hasDoubt, needsOdds } from "./odds-first.ts";
import { type PlayObservation, playObservations } from "./play-findings.ts";
import type { Question } from "./question.ts";
import { having, type Subject } from "./subject.ts";

/** A setting that keeps a case from its goal: with the value `to`, and nothing else changed, some campaigns finish. */
export interface Obstacle {
  label: string;
  from: unknown;
  to: unknown;
}

/** The obstacles of the first case in which no campaign finishes, the likeliest cause first. */
export interface Blocked {
  case: string;
  obstacles: Obstacle[];
}

/** A track that gets nothing in this share of steps is starved. */
const STARVED = 0.2;

/** An event that is rarer than this would print as "<0.01%". */
const RARE = 1e-4;

/** The largest share of trials in which something happens, its case, and the number of cases in which it does. */
export interface Frequency {
  share: number;
  worst: CaseResult;
  cases: number;
}

/** A finding before it is put into words. */
export type Observation =
  | PlayObservation
  | { kind: "disagreement"; cases: CaseResult[] }
  | { kind: "unreachable"; cases: CaseResult[]; obstacles: Obstacle[] }
  | ({ kind: "cap" } & Frequency)
  | ({ kind: "never" | "event"; name: string } & Frequency)
  | { kind: "no-effect"; settings: string[] }
  | { kind: "starved"; worst: CaseResult; tracks: [name: string, share: number][] }
  | { kind: "beaten"; pairs: { one: CaseResult; by: CaseResult }[] }
  | ({ kind: "trend"; subject: Subject; example?: Course } & Effect);

const starvedIn = ({ starved }: CaseResult) =>
  Object.entries(starved ?? {})
    .filter(([, share]) => share >= STARVED)
    .sort((a, b) => b[1] - a[1]);

/** What the answer, which has these `facts`, does not say already. The most important first. */
export function* observationsOf(
  cases: readonly CaseResult[],
  { idle, blocked }: { idle: string[]; blocked?: Blocked },
  { subjects, form, axes }: Question,
  facts: Fact[],
): Generator<Observation> {
  function frequency(shareOf: (one: CaseResult) => number | undefined): Frequency[] {
    const some = cases.filter(shareOf).sort((a, b) => (shareOf(b) ?? 0) - (shareOf(a) ?? 0));
    return some.slice(0, 1).map((worst) => ({ share: shareOf(worst) ?? 0, worst, cases: some.length }));
  }
  const disagreeing = cases.filter((one) => disagreementsOf(one).length > 0);
  if (disagreeing.length > 0) yield { kind: "disagreement", cases: disagreeing };
  yield* playObservations(cases);
  const obstacles = blocked?.obstacles ?? [];
  const isBlocked = ({ name, unfinished }: CaseResult) => name === blocked?.case && unfinished === 1;
  const unreachable = cases.filter((one) => one.unreachable);
  const hopeless = unreachable.length > 0 || obstacles.length === 0 ? unreachable : cases.filter(isBlocked);
  if (hopeless.length > 0)
    yield { kind: "unreachable", cases: hopeless, obstacles: isBlocked(hopeless[0]) ? obstacles : [] };
  // Best play takes the cap as its deadline. A rule's own odds are also asked for within it,
  // which then misleads only about time and money.
  const { about } = subjects[0].first;
  const isDeadline =
    about.odds.includes(about.headline) && !subjects.some(({ isTime, role }) => isTime || role === "cost");
  for (const often of frequency((one) =>
    isDeadline || one.play || one.unreachable || !isStopped(one) ? 0 : one.capped,
  ))
    if (!facts.some((fact) => fact.kind === "unfinished" && fact.isCapped && often.cases === 1))
      yield { kind: "cap", ...often };
  const waits = facts.flatMap((fact) => (fact.kind === "wait" || fact.kind === "arrivals" ? fact.subject.name : []));
  for (const name of distinct(cases.flatMap(({ about }) => about.own ?? [])).filter((name) => !waits.includes(name)))
    for (const often of frequency(({ metrics }) => own(metrics, name)?.never)) yield { kind: "never", name, ...often };
  if (idle.length > 0) yield { kind: "no-effect", settings: idle };
  for (const name of distinct(cases.flatMap(({ events }) => Object.keys(events ?? {}))))
    for (const often of frequency(({ events }) => own(events, name)))
      if (often.share >= RARE) yield { kind: "event", name, ...often };
  const worst = cases.reduce((most, one) => (starvedIn(one).length > starvedIn(most).length ? one : most));
  if (starvedIn(worst).length > 0) yield { kind: "starved", worst, tracks: starvedIn(worst) };
  const [lead] = subjects;
  const weighsTime = lead.role === "time" && isPlainMean(lead.figure) && lead.better !== "higher";
  // A verdict weighs the variants itself, and is the only answer that does not say what the sweep does.
  const pairs = byPoint(weighsTime && form !== "verdict" ? cases : []).flatMap((point) =>
    point.flatMap((one) => {
      const by = beatenBy(one, point);
      return by ? { one, by } : [];
    }),
  );
  if (pairs.length > 0) yield { kind: "beaten", pairs };
  if (form !== "verdict" || needsOdds(lead, cases) || hasDoubt(lead, cases)) return;
  for (const axis of axes) {
    const effect = effectOf(lead, having(lead, cases), axis);
    yield { kind: "trend", subject: lead, ...effect, example: effect.courses.find(({ shape }) => shape !== "flat") };
  }
}

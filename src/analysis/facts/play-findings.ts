import type { Option } from "../../engine/model/decision.ts";
import { isLasting, isNotable, isOutlay, stuckShare } from "../../stats/finishing.ts";
import { type CaseResult, distinct, groupBy } from "../../stats/result.ts";

/** Best play gives up if it leaves this many more campaigns unfinished than the habit does. */
const GIVES_UP = 0.05;

export type PlayObservation = { cases: CaseResult[] } & (
  | { kind: "exploit" }
  /** With `isWorseThanHabit`, best play leaves more unfinished than the habit does. */
  | { kind: "gives-up"; isWorseThanHabit: boolean }
  | { kind: "hidden"; decisions: string[] }
  | { kind: "false-choice"; options: { decision: string; option: Option }[] }
);

function givesUp({ play, unfinished, trials }: CaseResult): boolean {
  const noise = trials === null ? 0 : 2 / Math.sqrt(trials);
  return unfinished > (play?.habitUnfinished ?? 1) + GIVES_UP + noise;
}

/** Whether campaigns get stuck, and the objective counts only what they then stop spending. */
function gainsByFailing(one: CaseResult): boolean {
  const { play } = one;
  if (!play || play.exploit || isLasting(one.about) || !isNotable(stuckShare(one))) return false;
  const way = play.aim === "minimize" ? 1 : -1;
  return Object.entries(play.weights).every(([name, weight]) => way * weight >= 0 && isOutlay(one, name));
}

/** An option is a false choice only if best play passes it over at every point of the sweep that offers the decision. */
function falseChoices(cases: CaseResult[]) {
  // An exploit has no rows to show what it takes.
  if (cases.some(({ play }) => play?.exploit)) return [];
  const keyOf = ({ decision, option }: { decision: string; option: Option }) => `${decision} ${option}`;
  const isTaken = (key: string) =>
    cases.some(({ play }) => play?.policy.some(({ decision, choice }) => keyOf({ decision, option: choice }) === key));
  const never = groupBy(
    cases.flatMap(({ play }) => play?.neverTaken ?? []),
    keyOf,
  );
  return [...never].flatMap(([key, [first]]) => (isTaken(key) ? [] : [first]));
}

export function* playObservations(cases: readonly CaseResult[]): Generator<PlayObservation> {
  const played = cases.filter(({ play }) => play);
  const exploited = played.filter(({ play }) => play?.exploit);
  if (exploited.length > 0) yield { kind: "exploit", cases: exploited };
  const hiding = played.filter(({ play }) => play?.hidden);
  if (hiding.length > 0)
    yield { kind: "hidden", cases: hiding, decisions: distinct(hiding.flatMap(({ play }) => play?.hidden ?? [])) };
  const isWorseThanHabit = played.some(givesUp);
  const quitting = played
    .filter(isWorseThanHabit ? givesUp : gainsByFailing)
    .sort((a, b) => b.unfinished - a.unfinished);
  if (quitting.length > 0) yield { kind: "gives-up", cases: quitting, isWorseThanHabit };
  for (const its of groupBy(played, ({ variant }) => variant).values()) {
    // An option that is passed over may be the one that would have finished.
    const options = its.some(gainsByFailing) ? [] : falseChoices(its);
    if (options.length > 0) yield { kind: "false-choice", cases: its, options };
  }
}

import { isPlainMean } from "../../../stats/figure.ts";
import { type CaseResult, distinct, groupBy } from "../../../stats/result.ts";
import { listed, someOf } from "../../../words.ts";
import { axesOf, caseNamer } from "../axes.ts";
import { amongFinishers } from "../odds-first.ts";
import { amount, noun, sentence, verb } from "../phrases.ts";
import { figureIn, has, type Subject } from "../subject.ts";

// Figures side by side, with no word on which is better.

const MOST_LISTED = 5;

/** `36 days for "a" and 20 days for "b"`, or the two ends of many. */
function sideBySide(subject: Subject, cases: CaseResult[], all: readonly CaseResult[]): string {
  const name = caseNamer(all);
  const isSweep = axesOf(all).length > 0 && all.every(({ variant }) => variant === all[0].variant);
  const alike = [...groupBy(cases, (one) => amount(subject, one))];
  if (alike.length === 1 && cases.length === all.length)
    return `${alike[0][0]}${cases.length > 1 ? " in each case" : ""}`;
  if (cases.length <= MOST_LISTED)
    return listed(
      alike.map(([figure, some]) => `${figure} ${isSweep ? "at" : "for"} ${someOf(some.map(name), MOST_LISTED)}`),
      "and",
    );
  const order = cases.toSorted((a, b) => figureIn(subject, a).value - figureIn(subject, b).value);
  const ends = distinct([order[0], order[order.length - 1]].map((one) => `${amount(subject, one)} (${name(one)})`));
  return `between ${ends.join(" and ")}`;
}

/** A time is given for those who finish, where that is known. Anything else counts every campaign as it stood. */
export function tellUnranked(asked: Subject, some: readonly CaseResult[], afterOdds: boolean, all = some): string[] {
  const subject = afterOdds ? amongFinishers(asked, some) : asked;
  const cases = some.filter((one) => has(subject, one));
  if (cases.length === 0) return [];
  const figures = sideBySide(subject, cases, all);
  if (subject.ofFinishers && isPlainMean(subject.figure)) return [`Those who finish average ${figures}.`];
  const stated = `${noun(asked, [])} ${verb(subject, "are")} ${figures}`;
  const asTheyStood = afterOdds ? "succeed or fail, " : subject.isTime ? "" : "with campaigns counted as they stood, ";
  const whose = subject.ofFinishers ? "among those who finish, " : asTheyStood;
  return [sentence(whose + stated)];
}

import { isShare, UNFINISHED } from "../../engine/model/metrics/descriptor.ts";
import { isExact } from "../../stats/compare.ts";
import { exactly } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { type CaseResult, distinct } from "../../stats/result.ts";
import { bare, digitsToTell, spoken } from "../../stats/spoken.ts";
import { capitalized, counted, isPlural, ordinal, singular, spaced } from "../../words.ts";
import { figureIn, gapOf, isLowerBound, type Subject } from "../facts/subject.ts";

// The pieces that every form of answer is worded from.

export const sentence = (text: string): string => `${capitalized(text)}.`;

/** "a, and b"; "a, b, and c". For clauses, which may hold an "and" of their own. */
export const clauses = (parts: readonly string[]): string =>
  parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")}, and ${parts.at(-1)}`;

/** "Sword 80", where a wait is named "seasons to Sword 80". */
export const destination = ({ label, unit, isTime }: Subject): string | undefined =>
  isTime && unit && label.toLowerCase().startsWith(`${unit.toLowerCase()} to `)
    ? label.slice(unit.length + 4)
    : undefined;

/** A subject's words without its statistic or step, and whether they take "the". */
function thing(subject: Subject): [words: string, isCommon: boolean] {
  const { name, label, odds, role, isTime, better, first } = subject;
  const isRenamed = label !== name && label !== spaced(name);
  const isTheGoal =
    odds && !isRenamed && role === "headline" && Math.abs(first.metrics[name].mean + first.unfinished - 1) < 1e-9;
  if (isShare(name) || (isTheGoal && first.about.goal))
    return [`chance of ${name === UNFINISHED ? "not " : ""}finishing`, true];
  if (odds)
    return /\b(chance|odds)\b/i.test(label)
      ? [label.replace(/^the /i, ""), true]
      : [`chance of ${isRenamed ? label : `"${label}"`}`, true];
  if (destination(subject)) return [`time to ${destination(subject)}`, true];
  if (isRenamed) return [label, false];
  if (role === "time" && isTime) return [better === "higher" ? "time it lasts" : "time", true];
  if (isTime && !label.includes(first.about.unit) && !/\b(time|wait)\b/i.test(label))
    return [`wait for "${label}"`, true];
  return role === "cost" ? ["cost", true] : [label, false];
}

/** " within 6 attempts", where the odds of a goal are bound by one cap in all these cases. */
function deadline({ odds, role, figure }: Subject, cases: readonly CaseResult[]): string {
  const caps = distinct(
    cases.map(({ about }) => (about.goal && about.steps !== null ? counted(about.steps, about.unit) : "")),
  );
  if (!odds || !role || figure.t !== undefined || caps.length > 1 || !cases.some(({ capped }) => capped > 0)) return "";
  return cases[0].about.steps === 1 ? ` in one ${singular(cases[0].about.unit)}` : ` within ${caps[0]}`;
}

/** "the time", "Sword at season 32", "the chance of raising CON within 6 attempts". */
export function noun(subject: Subject, cases: readonly CaseResult[]): string {
  const { stat, t } = subject.figure;
  const [words, isCommon] = thing(subject);
  const when =
    t === undefined
      ? deadline(subject, cases)
      : ` ${isShare(subject.name) ? "by" : "at"} ${singular(subject.first.about.unit)} ${t}`;
  const whole = `${isCommon ? "the " : ""}${words}${when}`;
  if (stat === "mean") return whole;
  if (stat === "p50") return `the median ${words}${when}`;
  return `the ${stat === "sd" ? "standard deviation" : `${ordinal(Number(stat.slice(1)))} percentile`} of ${whole}`;
}

function isMany(subject: Subject): boolean {
  const [words, isCommon] = thing(subject);
  const head = words.split(/ (?:of|to|at|in|per|an?|until|for|with) /)[0];
  return (
    subject.figure.stat === "mean" && (isCommon ? /\bodds$/.test(head) : subject.track === undefined && isPlural(head))
  );
}

/** A verb that agrees with the subject's noun: "rises", or "rise" after "wounds". */
export const verb = (subject: Subject, plural: string): string =>
  isMany(subject) ? plural : plural === "are" ? "is" : `${plural}s`;

export const they = (subject: Subject): string => (isMany(subject) ? "they" : "it");

/** ["64 days", "36"]: figures side by side, with the digits that it takes to tell the different ones apart. */
export function amounts(subject: Subject, cases: readonly CaseResult[], withUnit = true, least = 0): string[] {
  const [words] = thing(subject);
  const needsUnit =
    withUnit && (subject.isTime || subject.role === "cost" || !words.split(" ").includes(subject.unit ?? ""));
  return cases.map((one, index) => {
    const rivals = [cases[index - 1], cases[index + 1]].filter(
      (other) => other && gapOf(subject, one, other).sign !== 0,
    );
    const more = digitsToTell(
      figureIn(subject, one),
      rivals.map((other) => figureIn(subject, other)),
      subject,
      least,
    );
    const text = spoken(figureIn(subject, one), index === 0 && needsUnit ? subject : bare(subject), more);
    return isLowerBound(subject, one) ? `at least ${text}` : text;
  });
}

/** A mean with no unit, such as a roll's, is known by its decimal: 4d6kh3 averages 12.2. */
export function amount(subject: Subject, one: CaseResult): string {
  const size = Math.abs(figureIn(subject, one).value);
  const isBare = !subject.unit && !subject.odds && size >= 10 && size < 100;
  return amounts(subject, [one], true, isBare ? 1 : 0)[0];
}

/** "64 days against 50". */
export const against = (subject: Subject, a: CaseResult, b: CaseResult, withUnit = true): string =>
  amounts(subject, [a, b], withUnit).join(" against ");

/** The words for a figure that is higher (1) or lower (-1) than another, and than all others. */
export function comparison({ isTime, better }: Subject, sign: number): { than: string; most: string } {
  const pace = better === "lower" ? ["fast", "slow"] : ["short", "long"];
  const [down, up] = isTime ? pace : ["low", "high"];
  return { than: `${sign > 0 ? up : down}er`, most: `${sign > 0 ? up : down}est` };
}

/** "no difference", or "no clear difference" where the trials cannot rule one out. */
export const noDifference = (gaps: readonly { interval: [number, number] }[]): string =>
  gaps.every(isExact) ? "no difference" : "no clear difference";

/** " after 40 seasons", where that is when the figure is read in all these cases. */
export function atTheEnd({ figure, isTime }: Subject, cases: readonly CaseResult[]): string {
  const lengths = distinct(
    cases.map(({ about }) =>
      about.goal || (about.steps === 1 && about.unit === "steps")
        ? ""
        : ` after ${counted(about.steps ?? 0, about.unit)}`,
    ),
  );
  return figure.t === undefined && !isTime && lengths.length === 1 ? lengths[0] : "";
}

/** "Sword after 40 seasons". */
export const nounAtEnd = (subject: Subject, cases: readonly CaseResult[]): string =>
  noun(subject, cases) + atTheEnd(subject, cases);

export const chance = (found: Estimate): string => spoken(found, { odds: true });

export const share = (value: number): string => chance(exactly(value));

/** "twice", "1,296 times". */
export const times = (ratio: Estimate): string =>
  Math.abs(ratio.value - 2) < 0.05 ? "twice" : `${spoken(ratio, {})} times`;

/** What an answer says of the things that it has no room for. */
export const inTheTables = (count: number): string[] => (count > 0 ? [`the tables have ${count} more`] : []);

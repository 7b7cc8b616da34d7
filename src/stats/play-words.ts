import type { Option } from "../engine/model/decision.ts";
import type { About } from "../engine/model/metrics/about.ts";
import type { DecisionDeclaration } from "../engine/model/system.ts";
import type { PlayResult } from "../engine/plan/result.ts";
import type { PolicyRow } from "../engine/solve/policy/policy-table.ts";
import { NTH } from "../engine/solve/policy/policy-table.ts";
import { capitalized, listed, ordinal, singular, spaced } from "../words.ts";
import { groupBy, own } from "./result.ts";

/** An option as advice: "hire the teacher", or for a rule that has no words of its own, 'say yes to "push"'. */
export function optionInWords(decision: string, option: Option, words?: Pick<DecisionDeclaration, "options">): string {
  const phrase = own(words?.options, String(option)) ?? own(words?.options, "*");
  if (phrase !== undefined) return phrase.split("{}").join(String(option));
  const name = decision.slice(decision.lastIndexOf(".") + 1);
  return typeof option === "boolean" ? `say ${option ? "yes" : "no"} to "${name}"` : `choose ${option} for "${name}"`;
}

/** "Sword", of the decision `Sword.plan`. */
export const ownerOf = (decision: string): string => decision.slice(0, Math.max(0, decision.lastIndexOf(".")));

type Situation = Pick<PolicyRow, "decision" | "when">;

/** "Knight's xp", of `Knight.xp`. */
export const seenName = (key: string): string =>
  ownerOf(key) ? `${ownerOf(key)}'s ${spaced(key.slice(ownerOf(key).length + 1))}` : spaced(key);

export const seenWords = (decision: string, key: string, { words }: PlayResult) =>
  own(own(words, decision)?.sees, key) ??
  (key === NTH
    ? { label: "Time of asking", phrase: "the {} time that it is asked" }
    : { label: capitalized(spaced(key)), phrase: `when ${seenName(key)} is {}` });

/** The "d" of "on the d{}". */
export const letterIn = (phrase: string): string => /(\p{L})\{\}/u.exec(phrase)?.[1] ?? "";

/** "3", "3 or 4", "3 to 9". Where the number is part of a name, as in "the d{}", each is named: "d20, d12 and d10". */
export function rangeInWords({ decision, when }: Situation, key: string, play: PlayResult): string {
  const range = when[key];
  if (!Array.isArray(range)) return String(range);
  const [from, to] = range;
  const letter = letterIn(seenWords(decision, key, play).phrase);
  const values = letter && own(play.seen, key)?.filter((value) => value >= from && value <= to);
  if (values)
    return listed(
      values.map((value) => letter + value),
      "and",
    );
  const named = key === NTH ? ordinal : (value: number) => letter + value;
  const isPair = to - from === 1 && Number.isInteger(from) && (own(play.seen, key) ?? []).every(Number.isInteger);
  return from === to ? named(from) : `${named(from)} ${isPair ? "or" : "to"} ${named(to)}`;
}

/** A decision in `finish` comes one step after the last. */
export function timeInWords([from, to]: [number, number], { unit, steps }: About): string {
  const step = singular(unit);
  if (steps && to > steps) return from === to ? "at the end" : `from ${step} ${from} on, and at the end`;
  if (from === to) return `${step === "day" ? "on" : "in"} ${step} ${from}`;
  return from === 1 ? `up to ${step} ${to}` : `from ${step} ${from} ${to === steps ? "on" : `to ${to}`}`;
}

/** A rule's phrase with some values in it: "with 1 Hero Point left". The values bring their own letter. */
export function filledIn(phrase: string, values: string, isOne: boolean): string {
  const [before, after = ""] = phrase.split(/\p{L}?\{\}/u);
  return `${before}${values}${isOne ? after.replace(/\p{L}+/gu, singular) : after}`;
}

/** Phrases that start with one word share it: "with a score of 12 and a skill of 60%". */
export function together(phrases: string[]): string[] {
  const groups = groupBy(
    phrases.map((phrase) => phrase.split(" ")),
    ([first]) => first,
  );
  return [...groups].map(
    ([first, its]) =>
      `${first} ${listed(
        its.map((words) => words.slice(1).join(" ")),
        "and",
      )}`,
  );
}

/** "on the d20, d12 and d10 from day 5 to 12". Empty for a row that always holds. */
export function situationInWords(row: Situation, play: PlayResult, about: About): string {
  const { t, ...seen } = row.when;
  const phrases = Object.entries(seen).map(([key, range]) =>
    filledIn(
      seenWords(row.decision, key, play).phrase,
      rangeInWords(row, key, play),
      Array.isArray(range) && range.every((end) => end === 1),
    ),
  );
  return [...together(phrases), ...(Array.isArray(t) ? [timeInWords(t, about)] : [])].join(" ");
}

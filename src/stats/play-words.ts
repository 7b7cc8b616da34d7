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

export const seenWords = (decision: string, key: string, { words }: PlayResult) =>
  own(own(words, decision)?.sees, key) ??
  (key === NTH
    ? { label: "Time of asking", phrase: "the {} time that it is asked" }
    : { label: capitalized(spaced(key)), phrase: `when ${spaced(key)} is {}` });

/** "3", "3 or 4", "3 to 9". Where the number is part of a name, as in "the d{}", each is named: "d20, d12 and d10". */
export function rangeInWords({ decision, when }: Situation, key: string, play: PlayResult): string {
  const range = when[key];
  if (!Array.isArray(range)) return String(range);
  const [from, to] = range;
  const letter = /(\p{L})\{\}/u.exec(seenWords(decision, key, play).phrase)?.[1] ?? "";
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
function timeInWords([from, to]: [number, number], { unit, steps }: About): string {
  const step = singular(unit);
  if (steps && to > steps) return from === to ? "at the end" : `from ${step} ${from} on, and at the end`;
  if (from === to) return `${step === "day" ? "on" : "in"} ${step} ${from}`;
  return from === 1 ? `up to ${step} ${to}` : `from ${step} ${from} ${to === steps ? "on" : `to ${to}`}`;
}

/** "on the d20, d12 and d10 from day 5 to 12". Empty for a row that always holds. */
export function situationInWords(row: Situation, play: PlayResult, about: About): string {
  const { t, ...seen } = row.when;
  const phrases = Object.keys(seen).map((key) => {
    const range = rangeInWords(row, key, play);
    const [before, after = ""] = seenWords(row.decision, key, play).phrase.split(/\p{L}?\{\}/u);
    return `${before}${range}${range === "1" ? after.replace(/(?<=ss)es\b|s\b/, "") : after}`.split(" ");
  });
  // Phrases that start with one word share it: "with a score of 12 and a skill of 60%".
  const shared = [...groupBy(phrases, ([first]) => first)].map(
    ([first, its]) =>
      `${first} ${listed(
        its.map((words) => words.slice(1).join(" ")),
        "and",
      )}`,
  );
  return [...shared, ...(Array.isArray(t) ? [timeInWords(t, about)] : [])].join(" ");
}

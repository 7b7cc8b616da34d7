import { distance } from "fastest-levenshtein";
import pluralize from "pluralize";

/** The form in which keys and fixed words are compared: `costPerDay` and `cost-per-day` fold alike. */
export const fold = (word: string): string =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");

/** The form in which names and words of rule text are compared: in any letter case, however their accents are typed. */
export const caseless = (name: string): string => name.normalize("NFC").toLowerCase();

export const isSameName = (a: string, b: string): boolean => a === b || caseless(a) === caseless(b);

/** A whole number with thousands separators. (`Intl` would add 20 ms to every start.) */
export const grouped = (whole: number): string => String(whole).replace(/\B(?=(\d{3})+$)/g, ",");

/** "a, b or c". */
export function listed(words: readonly string[], last = "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}

/** Like `listed`, but names no more than `most`. */
export function someOf(words: readonly string[], most: number, last = "and"): string {
  if (words.length <= most + 1) return listed(words, last);
  return `${words.slice(0, most).join(", ")} ${last} ${grouped(words.length - most)} more`;
}

export const plural = (count: number, noun: string): string =>
  `${grouped(count)} ${count === 1 ? noun : noun.replace(/\S+$/, pluralize.plural)}`;

/** "days" → "day", "long watches" → "long watch". */
export const singular = (unit: string): string => unit.replace(/\S{3,}$/, pluralize.singular);

/** "a day", "an hour". */
export const oneOf = (unit: string): string => `${/^(hour|[aeio])/i.test(unit) ? "an" : "a"} ${singular(unit)}`;

/** "costPerDay" → "cost per day". Capitals that stand together, as in "maxHP", are kept. */
export const spaced = (key: string): string =>
  key
    .replace(/(?<=\p{Ll})\p{Lu}\p{Lu}*/gu, (capitals) => ` ${capitals.length > 1 ? capitals : capitals.toLowerCase()}`)
    .replaceAll("_", " ");

/** Whether a label counts things, as "Hero Points" and "hours a day" do. A capital at its start is taken for a name. */
export const isPlural = (label: string): boolean =>
  label
    .split(" ")
    .some(
      (word, place) => /^\p{L}+$/u.test(word) && (place > 0 || word === word.toLowerCase()) && singular(word) !== word,
    );

/** A scenario's title, and then a further question about it. */
export const followedBy = (title: string, question: string): string =>
  /[?!.:]$/.test(title) ? `${title} ${capitalized(question)}` : `${title}: ${question}`;

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Users' text as it is quoted in a message. */
export const quoted = (text: string): string => `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;

/** The word that `typed` names, in any letter case. An exact match wins. */
export function matching(typed: string, words: readonly string[]): string | undefined {
  if (words.includes(typed)) return typed;
  const folded = fold(typed);
  return words.find((word) => fold(word) === folded);
}

/** ` Did you mean "…"?` if one of `words` is a near miss of `typed`, else nothing. */
export function suggestion(typed: string, words: readonly string[]): string {
  const folded = fold(typed.slice(0, 200));
  const gap = (word: string) => distance(folded, fold(word));
  const near = words.filter(
    (word) => gap(word) <= Math.max(2, folded.length / 3) && gap(word) < Math.max(folded.length, 2),
  );
  const best = near.sort((a, b) => gap(a) - gap(b))[0];
  const start = folded.length > 2 ? words.find((word) => folded.startsWith(fold(word))) : undefined;
  return (best ?? start) === undefined ? "" : ` Did you mean "${best ?? start}"?`;
}

/** Says that `typed` is none of `words`, and what would do. */
export function unknownWord(what: string, typed: string, words: readonly string[]): string {
  const allowed = words.length > 0 ? `Allowed: ${someOf(words, 24, "or")}.` : "There are none.";
  return `unknown ${what} ${quoted(typed)}.${suggestion(typed, words)} ${allowed}`;
}

/** "1 day", "2 days". */
export const counted = (amount: number, unit: string): string =>
  `${Number.isInteger(amount) ? grouped(amount) : amount} ${amount === 1 ? singular(unit) : unit}`;

const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export const ordinal = (count: number): string =>
  `${count}${ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(count)] ?? "th"}`;

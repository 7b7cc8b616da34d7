import type { Word } from "../word.ts";

// Which words may stand where.

/** Variants, the sweep and `set` hold the same settings as the file itself. */
export function settingPath(path: string[]): string[] {
  if (path[0] === "variants" && path.length >= 2) return path.slice(2);
  return path[0] === "sweep" || path[0] === "set" ? path.slice(1) : path;
}

export const fits = (pattern: string[], path: string[]): boolean =>
  pattern.length === path.length && pattern.every((key, index) => key === "*" || key === path[index]);

export const nameOf = ({ path }: Word): string => path[path.length - 1];

/** The first word of each name. */
export const firstOfEachName = (words: Word[]): Word[] =>
  words.filter((word, index) => words.findIndex((other) => nameOf(other) === nameOf(word)) === index);

/** The names that the rule text at a path can read: a clause's own and then the settings, with those of `each`. */
export function namesIn(block: string[], words: Word[]): Word[] {
  const isSetting = ({ path }: Word) =>
    /^(setup|rules)$/.test(path[0]) &&
    (path.length === 2 || (block[0] === "system" && path.length === 4 && path[2] === "*"));
  const isOfClause = ({ path }: Word) => path[0] === "change" && fits(path.slice(0, -1), settingPath(block));
  return [...words.filter(isOfClause), ...words.filter(isSetting)];
}

export interface Searchable {
  heading: string;
  text: string;
}

export interface Hit<T> {
  found: T;
  /** The text before the first match, the match, and the text after it. */
  excerpt: [string, string, string];
}

const [BEFORE, AFTER] = [50, 110];
/** A word in a heading counts for as much as so many in the text. */
const HEADING_WEIGHT = 20;

function excerptOf(text: string, terms: string[]): Hit<unknown>["excerpt"] {
  const lower = text.toLowerCase();
  const term = [terms.join(" "), ...terms].find((one) => lower.includes(one)) ?? "";
  const from = lower.indexOf(term);
  const to = from + term.length;
  const before = from > BEFORE ? `…${text.slice(from - BEFORE, from).replace(/^\S*/, "")}` : text.slice(0, from);
  const after = to + AFTER < text.length ? `${text.slice(to, to + AFTER).replace(/\S*$/, "")}…` : text.slice(to);
  return [before, text.slice(from, to), after];
}

/** The sections that have every word of a query, in any letter case, with the likeliest first. */
export function search<T extends Searchable>(sections: T[], query: string): Hit<T>[] {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  const times = (text: string, term: string) => text.toLowerCase().split(term).length - 1;
  return sections
    .map((found) => ({
      found,
      scores: terms.map((term) => HEADING_WEIGHT * times(found.heading, term) + times(found.text, term)),
    }))
    .map(({ found, scores }) => ({ found, score: scores.reduce((product, score) => product * score, 1) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ found }) => ({ found, excerpt: excerptOf(found.text, terms) }));
}

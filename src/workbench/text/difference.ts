/** Puts `insert` in place of the text from `from` up to `to`. */
export interface Replacement {
  from: number;
  to: number;
  insert: string;
}

/** The one replacement that makes `old` into `next`. */
export function difference(old: string, next: string): Replacement {
  const most = Math.min(old.length, next.length);
  let [from, kept] = [0, 0];
  while (from < most && old[from] === next[from]) from++;
  while (from + kept < most && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: next.slice(from, next.length - kept) };
}

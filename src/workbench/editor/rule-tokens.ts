export type TokenKind = "comment" | "string" | "keyword" | "variableName.function" | "bool" | "atom" | "number" | null;

/** How rule text falls into words. Dice are an `atom`. It only has to look right: the rule's own parser finds the mistakes. */
export const TOKENS: [RegExp, TokenKind][] = [
  [/^#.*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^(if|else|elif|repeat|while|break|end step|say|choose|and|or|not|mod)\b/i, "keyword"],
  // These are keywords only where a name could not stand.
  [/^(table(?= +[^-+=\s].*:)|for(?= +\S+ +in\b)|(in|of)(?= +[^-+*/=<>\s]| +-\d)|nothing(?=\s*(#|$)))/i, "keyword"],
  [/^\d*d(\d+|%|f(?=\b|[kd][hl]|cs|r[or])|(?=\())([a-z\d]|!(?!=)|(?<=ro|rr|cs|!)([<>]=-?|-(?<!!-)))*/i, "atom"],
  [/^\p{L}[\p{L}\p{N}_]*(?=\()/iu, "variableName.function"],
  [/^(true|false)\b/i, "bool"],
  [/^\d+(\.\d+)?%?/, "number"],
  [/^[\p{L}\p{N}_]+/u, null],
];

export interface Token {
  from: number;
  to: number;
  kind: TokenKind;
}

/** The word of one line of rule text that covers the character at an offset. */
export function tokenAt(line: string, offset: number): Token | undefined {
  for (let from = 0; from <= offset; ) {
    const rest = line.slice(from);
    const found = TOKENS.find(([pattern]) => pattern.test(rest));
    const to = from + (found?.[0].exec(rest)?.[0].length ?? 1);
    if (to > offset) return found && { from, to, kind: found[1] };
    from = to;
  }
  return undefined;
}

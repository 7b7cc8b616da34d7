import { RuleFault, TooLarge } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { quoted } from "../words.ts";

export interface Notation {
  terms: { sign: 1 | -1; count: number; sides: number }[];
  constant: number;
}

const TERM = /([+-])(?:(\d*)d(\d+|%)|(\d+))/y;

/** The dice that `text` writes, or a sentence that says why it writes none. */
export function parseNotation(text: string): Notation | string {
  const malformed = `${quoted(text)} is not dice. Write them like 3d6, d100, 2d6+6, 1d8+1d4 or a whole number.`;
  const tight = text
    .toLowerCase()
    .replaceAll("−", "-")
    .split(/([+-])/)
    .map((part) => part.trim())
    .join("");
  const signed = /^[+-]/.test(tight) ? tight : `+${tight}`;
  const notation: Notation = { terms: [], constant: 0 };
  let dice = 0;
  for (TERM.lastIndex = 0; TERM.lastIndex < signed.length; ) {
    const match = TERM.exec(signed);
    if (!match) return malformed;
    const sign = match[1] === "-" ? -1 : 1;
    if (match[4]) notation.constant += sign * Number(match[4]);
    else {
      const count = match[2] ? Number(match[2]) : 1;
      const sides = match[3] === "%" ? 100 : Number(match[3]);
      if (count < 1 || sides < 1) return malformed;
      dice += count;
      if (dice > LIMITS.dice || sides > LIMITS.sides)
        return `${quoted(text)} passes the limit of ${LIMITS.dice}d${LIMITS.sides}.`;
      notation.terms.push({ sign, count, sides });
    }
  }
  return Math.abs(notation.constant) <= 1e9 ? notation : `${quoted(text)} adds more than 1e9.`;
}

export function formatNotation({ terms, constant }: Notation): string {
  const parts = terms.map(({ sign, count, sides }) => `${sign < 0 ? "-" : "+"}${count}d${sides}`);
  if (constant !== 0 || parts.length === 0) parts.push(constant < 0 ? String(constant) : `+${constant}`);
  return parts.join("").replace(/^\+/, "");
}

const parsed = new Map<string | number, Notation>();

/** The dice that a rule asked for. */
export function notationOf(text: string | number): Notation {
  let notation = parsed.get(text);
  if (!notation) {
    const read = parseNotation(String(text));
    if (typeof read === "string") throw new RuleFault(read);
    parsed.set(text, read);
    notation = read;
  }
  return notation;
}

/** The chance of each total, from `least` up. */
export interface Spread {
  least: number;
  chances: number[];
}

const MOST_WORK = 5e7;
const spreads = new WeakMap<Notation, Spread>();

export function spreadOf(notation: Notation): Spread {
  const known = spreads.get(notation);
  if (known) return known;
  const span = notation.terms.reduce((sum, { count, sides }) => sum + count * sides, 0);
  if (span * span > MOST_WORK) throw new TooLarge(`${formatNotation(notation)} has too many totals`);
  let chances = [1];
  let least = notation.constant;
  for (const { sign, count, sides } of notation.terms) {
    least += sign > 0 ? count : -count * sides;
    for (let die = 0; die < count; die++) {
      const next = new Array<number>(chances.length + sides - 1).fill(0);
      for (let total = 0; total < chances.length; total++)
        for (let face = 0; face < sides; face++) next[total + face] += chances[total] / sides;
      chances = next;
    }
  }
  spreads.set(notation, { least, chances });
  return { least, chances };
}

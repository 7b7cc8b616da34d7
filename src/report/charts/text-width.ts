/** Helvetica's widths in ems, by class of character, rounded up so that labels are never clipped. */
const WIDTHS: [RegExp, number][] = [
  [/[\p{M}\u200b]/u, 0],
  [/[ijl'|]/, 0.23],
  [/[ ft.,:;!I/\\[\]]/, 0.28],
  [/[r()"-]/, 0.35],
  [/[cksvxyz]/, 0.5],
  [/[mMW%@…→]/, 0.92],
  [/[w\p{Lu}&]/u, 0.72],
  [/[\0-\u052f]/, 0.57],
];

const known = new Map<string, number>();

/** The width of text in pixels, where there is no canvas to measure it. */
export function textWidth(text: string, size: number, bold = false): number {
  let ems = 0;
  for (const character of text) {
    if (!known.has(character)) known.set(character, WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 1.05);
    ems += known.get(character) as number;
  }
  return ems * size * (bold ? 1.08 : 1);
}

import fc from "fast-check";
import { answerOf } from "../../src/analysis/answer/answer.ts";
import { factsOf } from "../../src/analysis/facts/facts.ts";
import { questionOf } from "../../src/analysis/facts/question.ts";
import type { Ask, CaseResult } from "../../src/stats/result.ts";

/** The raw figures of a made-up result: a mean for each variant at each point, all with one margin of error. */
export interface Figures {
  means: number[][];
  margin: number;
}

/** Few different values make ties, crossings and flat lines common. The scale takes them from tiny to large. */
export const figures = (variants: [number, number], points: [number, number]): fc.Arbitrary<Figures> =>
  fc
    .tuple(
      fc.integer({ min: points[0], max: points[1] }),
      fc.constantFrom(1e-8, 1, 250),
      fc.constantFrom(0, 0, 0.1, 0.5),
      fc.constantFrom(1, 3, 9),
    )
    .chain(([length, scale, margin, most]) => {
      const line = fc.array(fc.integer({ min: 0, max: most }), { minLength: length, maxLength: length });
      const lines = fc.array(fc.tuple(line, fc.integer({ min: -2, max: 6 })), {
        minLength: variants[0],
        maxLength: variants[1],
      });
      return lines.map((all) => ({
        means: all.map(([values, offset]) => values.map((value) => (value + offset) * scale)),
        margin: scale < 1 ? 0 : margin * scale,
      }));
    });

export function madeCase(variant: string, at: Record<string, number>, mean: number, margin: number): CaseResult {
  return {
    ...{ name: `${variant} ${JSON.stringify(at)}`, variant, at, system: "made", setup: { variant }, rules: {} },
    ...{ method: margin ? "simulate" : "exact", trials: margin ? 1000 : null, unfinished: 0, capped: 0, notes: [] },
    about: { unit: "weeks", goal: false, steps: 2, headline: "x", units: {}, odds: [] },
    metrics: { x: { mean, sd: Math.abs(mean), se: margin / 2, ci95: [mean - margin, mean + margin] } },
  };
}

export function answered(cases: CaseResult[], ask?: Ask) {
  const result = { cases, ask, worth: [] };
  const facts = factsOf(result, questionOf(result));
  return { facts, answer: answerOf(facts, cases) };
}

/** The variants are named "0", "1" and so on, and `place` gives each point's settings. */
export function casesOf(
  { means, margin }: Figures,
  place = (point: number): Record<string, number> => ({ "rules.n": point }),
): CaseResult[] {
  return means[0].flatMap((_, point) =>
    means.map((line, variant) => madeCase(`${variant}`, line.length > 1 ? place(point) : {}, line[point], margin)),
  );
}

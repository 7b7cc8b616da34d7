import { sweptTerm } from "../../scenario/labels.ts";
import { valueLabel } from "../../scenario/syntax/paths.ts";
import { byPoint, type CaseResult, distinct, groupBy, type Term } from "../../stats/result.ts";

export type Placed = Pick<CaseResult, "variant" | "at" | "terms">;
export type Pair = [one: CaseResult, base: CaseResult];

/** A swept setting. */
export interface Axis extends Term {
  path: string;
  numeric: boolean;
  /** How many values it takes. */
  size: number;
}

export const axesOf = (cases: readonly Placed[]): Axis[] =>
  Object.keys(cases[0].at).map((path) => ({
    ...sweptTerm(cases, path),
    path,
    numeric: cases.every(({ at }) => typeof at[path] === "number"),
    size: distinct(cases.map(({ at }) => valueLabel(at[path]))).length,
  }));

/** Some cases in rising order along a numeric axis. */
export const along = <One extends Placed>({ path, numeric }: Axis, cases: readonly One[]): One[] =>
  cases.toSorted((a, b) => (numeric ? Number(a.at[path]) - Number(b.at[path]) : 0));

export const byVariant = (cases: readonly CaseResult[]): CaseResult[][] => [
  ...groupBy(cases, ({ variant }) => variant).values(),
];

/** Each variant's cases, at the points that all the variants have. */
export function sharedPoints(cases: readonly CaseResult[]): CaseResult[][] {
  const variants = byVariant(cases).length;
  return byVariant(byPoint(cases).flatMap((point) => (point.length === variants ? point : [])));
}

/** Each case of a variant, with the case of another at the same point. */
export const pairsAcross = (cases: readonly CaseResult[], variant: string, against: string): Pair[] =>
  byPoint(cases).flatMap((point) => {
    const [one, base] = [variant, against].map((name) => point.find((each) => each.variant === name));
    return one && base ? [[one, base]] : [];
  });

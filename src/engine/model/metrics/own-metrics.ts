import type { Source } from "../../../language/source.ts";
import { caseless } from "../../../words.ts";
import { tidy } from "../histogram.ts";

export interface FirstTime {
  name: string;
  /** A metric's name where there are bounds, and otherwise a condition. */
  firstTime: Source;
  after: number;
  atLeast?: number;
  atMost?: number;
}

/** An expression over one trial's metrics. That of a chance is a condition. */
export interface Worked {
  name: string;
  is: Source;
  isChance: boolean;
  /** Only the trials that end with this true have a value. */
  given?: Source;
}

export interface StepsWhile {
  name: string;
  stepsWhile: Source;
}

/** It adds no metric, but has the steps split by the values of this name in the state. */
export interface SplitBy {
  name: "";
  timeBy: string;
}

export type Take = "mean" | "sum" | "min" | "max";

export interface Combination {
  name: string;
  /** A metric's name, in which `*` stands for any text. */
  of: string;
  take: Take;
}

export interface Party {
  name: string;
  of: string;
  party: number;
  take: "min" | "max" | "sum" | "spread";
}

export type OwnMetric = FirstTime | StepsWhile | SplitBy | Worked | Combination | Party;

/** All the text in which some metrics can name the state, in lower case. */
export const textOf = (metrics: readonly OwnMetric[]): string =>
  caseless(
    metrics
      .flatMap((metric) => Object.values(metric).map((part) => (typeof part === "string" ? part : (part?.text ?? ""))))
      .join("\n"),
  );

/** `take` of two values. A mean is a sum until `concluded`. */
export function taken(take: Take, a: number, b: number): number {
  return take === "min" ? Math.min(a, b) : take === "max" ? Math.max(a, b) : a + b;
}

export const concluded = (take: Take, value: number, parts: number): number =>
  tidy(take === "mean" ? value / parts : value);

/** Whether `name` fits a pattern in which `*` stands for any text. */
export function fits(pattern: string, name: string): boolean {
  const [first, ...rest] = pattern.split("*");
  if (rest.length === 0) return pattern === name;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of rest.slice(0, -1)) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity;
  const last = rest[rest.length - 1];
  return at <= name.length - last.length && name.endsWith(last);
}

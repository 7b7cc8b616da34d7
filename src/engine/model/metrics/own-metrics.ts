import type { Source } from "../../../language/source.ts";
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

export type OwnMetric = FirstTime | Worked | Combination | Party;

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

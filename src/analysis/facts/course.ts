import { type CaseResult, distinct, linesAlong } from "../../stats/result.ts";
import { type Axis, along } from "./axes.ts";
import { type Extent, extentOf, figureIn, gapOf, type Subject } from "./subject.ts";

// Which way a figure goes, along a sweep or over a campaign. Every trend is found here.

/** A stretch over which a figure rises (1) or falls (-1), and never clearly goes back. */
export interface Leg<T> {
  way: number;
  from: T;
  to: T;
}

/** The legs from the first item to the last, turning at each peak and trough. There are none if nothing clearly moves. */
export function legsOf<T>(
  items: readonly T[],
  height: (item: T) => number,
  isClear: (a: T, b: T) => boolean,
): Leg<T>[] {
  const legs: Leg<T>[] = [];
  let [low, high] = [items[0], items[0]];
  for (const item of items) {
    if (height(item) < height(low)) low = item;
    if (height(item) > height(high)) high = item;
    const leg = legs.at(-1);
    const way = leg?.way !== -1 && isClear(high, item) ? -1 : leg?.way !== 1 && isClear(low, item) ? 1 : 0;
    if (way === 0) continue;
    if (leg) leg.to = way < 0 ? high : low;
    legs.push({ way, from: leg?.to ?? items[0], to: items[items.length - 1] });
    [low, high] = [item, item];
  }
  return legs;
}

/** A figure along one line of cases. */
export interface Course extends Extent {
  subject: Subject;
  legs: Leg<CaseResult>[];
  /** An `uneven` course has too many legs to tell, or one that the trials leave in doubt. */
  shape: "flat" | "steady" | "turning" | "uneven";
}

const MOST_LEGS = 3;

export function courseOf(subject: Subject, line: readonly CaseResult[]): Course {
  const extent = extentOf(subject, line);
  const legs = legsOf(
    line,
    (one) => figureIn(subject, one).value,
    (a, b) => gapOf(subject, a, b).sign !== 0,
  );
  const isPlain = legs.length <= MOST_LEGS && legs.every(({ way, from, to }) => gapOf(subject, to, from).sign === way);
  const shape = !isPlain ? "uneven" : legs.length === 0 ? "flat" : legs.length === 1 ? "steady" : "turning";
  return { ...extent, subject, legs, shape };
}

/** What one swept setting does to a figure, whatever the others are. */
export interface Effect {
  axis: Axis;
  courses: Course[];
  /** The ways in which it clearly moves the figure anywhere. */
  ways: number[];
  /** How far it moves it, on average. */
  size: number;
}

export function effectOf(subject: Subject, cases: readonly CaseResult[], axis: Axis): Effect {
  const courses = linesAlong(cases, axis.path).map((line) => courseOf(subject, along(axis, line)));
  return {
    axis,
    courses,
    ways: distinct(courses.flatMap(({ legs }) => legs.map(({ way }) => way))),
    size: courses.reduce((sum, { span }) => sum + span.sign * span.value, 0) / courses.length,
  };
}

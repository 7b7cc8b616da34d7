import { signedGap } from "../../stats/compare.ts";
import { exactly } from "../../stats/format.ts";
import { cutsShort } from "../../stats/metric.ts";
import type { CaseResult } from "../../stats/result.ts";
import { type Axis, along, byVariant, type Pair, pairsAcross, sharedPoints } from "./axes.ts";
import { type Listing, listingOf } from "./comparison.ts";
import { type Course, courseOf, type Effect, effectOf } from "./course.ts";
import { curveOf } from "./one-case.ts";
import type { Question } from "./question.ts";
import {
  ABOUT_THE_SAME,
  bestWay,
  type Extent,
  extentOf,
  figureIn,
  type Gap,
  gapOf,
  has,
  having,
  isLowerBound,
  meanSubject,
  ratioOf,
  type Subject,
} from "./subject.ts";
import { differInAim } from "./variants.ts";

// What a sweep shows: which way each variant goes, how far, and where they cross.

/** Points in a row at which one line is above (1), level with (0) or below (-1) another. */
export interface Stretch {
  sign: number;
  pairs: Pair[];
  /** The point that stands for it. */
  shown: Pair;
  /** The whole number of times as fast that the first is there, if it is near one. */
  pace?: number;
}

/** One variant against another, over all the points. The gaps rise. */
export type Gaps = {
  kind: "gaps";
  namesSubject?: boolean;
  subject: Subject;
  axes: Axis[];
  base: CaseResult;
  gaps: (Gap & { one: CaseResult })[];
};

type On = { subject: Subject; axis: Axis };

export type SweepFact =
  | Listing
  | Gaps
  /** One variant. `plateau` is the point past which nothing moves. */
  | { kind: "line"; axis: Axis; courses: Course[]; plateau?: CaseResult }
  /** The cost of each unit of time saved, from the slowest way of playing to the fastest. */
  | { kind: "frontier"; time: Subject; cost: Subject; prices: number[] }
  /** The sweep moves one variant `ratio` times as far as another. `still` has those that it does not move, and `between` counts the rest. */
  | {
      kind: "reach";
      subject: Subject;
      axes: Axis[];
      most: Extent | Course;
      least: Extent | Course;
      ratio: number;
      still: Extent[];
      between: number;
    }
  /** The sweep sets the ends of each line so far apart at the start of the campaign. */
  | ({ kind: "head-start"; start: number; courses: Course[] } & On)
  /** The variants at the first point and the last. */
  | ({ kind: "ends"; ends: Extent[]; isFlat: boolean } & On)
  | ({ kind: "crossing"; stretches: Stretch[] } & On)
  /** No other variant is ever clearly beyond this one, in this way. At the `level` points, some other cannot be told from it. */
  | ({ kind: "leader"; line: Extent; way: number; level: CaseResult[]; rivals: number; hasFigure: boolean } & On)
  | ({ kind: "turns"; courses: Course[] } & On)
  | { kind: "reordered" }
  | { kind: "level"; gaps: Gap[] }
  | { kind: "range"; subject: Subject; axes: Axis[]; extent: Extent; places: Axis[][]; isNamed: boolean }
  | { kind: "effects"; effects: Effect[]; strongest?: Axis }
  | { kind: "only"; one: CaseResult }
  | { kind: "more"; count: number };

const MOST_CROSSING = { lines: 3, stretches: 5 };
const MOST_GAPS = 2;
/** One thing matters more than another if it moves the figure so many times as far. */
const FURTHER = { variant: 1.5, axis: 1.25 };

function lineOf(subjects: Subject[], line: CaseResult[], axis: Axis): SweepFact {
  const last = line[line.length - 1];
  const moved = line.findLastIndex((one) => subjects.some((subject) => gapOf(subject, one, last).sign !== 0));
  const plateau = moved >= 0 && moved < line.length - 2 ? line[moved + 1] : undefined;
  return { kind: "line", axis, courses: subjects.map((subject) => courseOf(subject, line)), plateau };
}

/** Where only the objective is swept, best play trades time for money. */
function frontierOf(line: CaseResult[]): SweepFact[] {
  const { time: timeName, cost: costName } = line[0].about;
  const isFair = (one: CaseResult) =>
    one.play?.exact && !one.play.exploit && !cutsShort(one.unfinished) && differInAim(one, line[0]);
  if (!timeName || !costName || !line.every(isFair)) return [];
  const [time, cost] = [timeName, costName].map((name) => meanSubject(line, name));
  const slowestFirst = line.toSorted((a, b) => gapOf(time, b, a).value);
  const steps = slowestFirst
    .slice(1)
    .map((one, index) => ({
      saved: gapOf(time, slowestFirst[index], one),
      paid: gapOf(cost, one, slowestFirst[index]),
    }))
    .filter(({ saved, paid }) => saved.sign !== 0 || paid.sign !== 0);
  const isTrade =
    time.better === "lower" && steps.length > 0 && steps.every(({ saved, paid }) => saved.sign > 0 && paid.sign > 0);
  return isTrade
    ? [{ kind: "frontier", time, cost, prices: steps.map(({ saved, paid }) => paid.value / saved.value) }]
    : [];
}

/** A contrast must hold both as it stands and in proportion, as a slower variant has more time to save. */
function reachOf(subject: Subject, axes: Axis[], extents: (Extent | Course)[]): SweepFact | undefined {
  if (extents.length < 2 || extents.some(({ cases }) => cases.some((one) => isLowerBound(subject, one))))
    return undefined;
  const order = extents.toSorted((a, b) => a.span.value - b.span.value);
  const [least, most] = [order[0], order[order.length - 1]];
  const size = ({ lowest, highest }: Extent) =>
    Math.max(...[lowest, highest].map((one) => Math.abs(figureIn(subject, one).value)));
  const ratio = most.span.interval[0] / least.span.interval[1];
  const isContrast = ratio === Infinity || Math.min(ratio, (ratio * size(least)) / size(most)) >= FURTHER.variant;
  const still = extents.filter(({ span, isExact }) => isExact && span.sign === 0);
  const between = extents.length - 1 - Math.max(1, still.length);
  return most.span.sign !== 0 && isContrast
    ? { kind: "reach", subject, axes, most, least, ratio, still, between }
    : undefined;
}

function headStartOf(subject: Subject, axis: Axis, courses: Course[]): SweepFact | undefined {
  const starts = courses.map(({ shape, legs: [leg] }) => {
    const [from, to] = shape === "steady" ? [leg.from, leg.to].map((one) => curveOf(subject, one)?.[0].mean) : [];
    return from === undefined || to === undefined ? 0 : leg.way * (to - from);
  });
  const isShared = starts.every((start) => start > 0 && signedGap(exactly(start), exactly(starts[0])).sign === 0);
  return isShared && subject.better === "higher"
    ? { kind: "head-start", subject, axis, start: starts[0], courses }
    : undefined;
}

function stretchesOf(subject: Subject, pairs: Pair[]): Stretch[] {
  const gaps = pairs.map((pair) => gapOf(subject, ...pair));
  const stretches: Stretch[] = [];
  pairs.forEach((pair, index) => {
    const { sign, value } = gaps[index];
    // Lines are about level at the point nearest to where they cross, if they are close there.
    const isInside = index > 0 && index < pairs.length - 1 && gaps[index - 1].sign * gaps[index + 1].sign < 0;
    const isNearest = isInside && [-1, 1].every((side) => Math.abs(value) < Math.abs(gaps[index + side].value));
    const size = Math.max(...pair.map((one) => Math.abs(figureIn(subject, one).value)));
    const told = isNearest && Math.abs(value) <= ABOUT_THE_SAME * size ? 0 : sign;
    if (stretches.at(-1)?.sign === told) stretches.at(-1)?.pairs.push(pair);
    else stretches.push({ sign: told, pairs: [pair], shown: pair });
  });
  stretches[stretches.length - 1].shown = pairs[pairs.length - 1];
  return stretches.map((stretch) => {
    const ratio = ratioOf(subject, stretch.shown[1], stretch.shown[0])?.value ?? 0;
    const isWhole =
      subject.isTime && subject.better === "lower" && ratio > 1.5 && Math.abs(ratio / Math.round(ratio) - 1) <= 0.1;
    return { ...stretch, pace: isWhole ? Math.round(ratio) : undefined };
  });
}

function leaderOf(subject: Subject, axis: Axis, lines: CaseResult[][], way: number, hasFigure: boolean): SweepFact[] {
  const total = (line: CaseResult[]) => way * line.reduce((sum, one) => sum + figureIn(subject, one).value, 0);
  const [line, ...others] = lines.toSorted((a, b) => total(b) - total(a));
  const signs = line.map((one, index) => others.map((other) => gapOf(subject, one, other[index]).sign));
  const level = line.filter((_, index) => signs[index].includes(0));
  if (signs.flat().includes(-way) || level.length === line.length) return [];
  return [
    { kind: "leader", subject, axis, line: extentOf(subject, line), way, level, rivals: others.length, hasFigure },
  ];
}

function linesFacts(subject: Subject, all: CaseResult[], axis: Axis): SweepFact[] {
  const cases = having(subject, all);
  const lines = sharedPoints(cases).map((line) => along(axis, line));
  if (!(lines[0]?.length > 1)) return cases.length > 0 ? [listingOf(subject, cases, all)] : [];
  if (lines.length === 1) {
    const only: SweepFact[] = byVariant(all).length > 1 ? [{ kind: "only", one: cases[0] }] : [];
    return [...only, lineOf([subject], lines[0], axis)];
  }
  const courses = lines.map((line) => courseOf(subject, line));
  const turning = courses.filter(({ shape }) => shape === "turning" || shape === "uneven");
  const turns: SweepFact[] = turning.length > 0 ? [{ kind: "turns", subject, axis, courses: turning }] : [];
  const rivalries = lines.flatMap((ours, index) =>
    lines.slice(index + 1).map((theirs) => {
      const pairs = ours.map((one, place): Pair => [one, theirs[place]]);
      return { pairs, gaps: pairs.map((pair) => gapOf(subject, ...pair)) };
    }),
  );
  const crossing = rivalries.filter(({ gaps }) => [1, -1].every((way) => gaps.some(({ sign }) => sign === way)));
  const stretches =
    crossing.length === 1 && lines.length <= MOST_CROSSING.lines ? stretchesOf(subject, crossing[0].pairs) : [];
  if (stretches.length > 0 && stretches.length <= MOST_CROSSING.stretches) {
    const third = lines.length > 2 ? [1, -1].flatMap((way) => leaderOf(subject, axis, lines, way, true)) : [];
    return [{ kind: "crossing", subject, axis, stretches }, ...third, ...turns];
  }
  const reach = reachOf(subject, [axis], courses);
  const contrast = reach && ((lines.length === 2 && headStartOf(subject, axis, courses)) || reach);
  const ends = [0, -1].map((end) =>
    extentOf(
      subject,
      lines.map((line) => line.at(end) as CaseResult),
    ),
  );
  const isFlat = courses.every(({ shape }) => shape === "flat");
  const gaps = rivalries.flatMap((rivalry) => rivalry.gaps);
  return [
    ...(contrast ? [contrast] : []),
    // The reach of two lines has their ends in it.
    ...(contrast?.kind === "reach" && lines.length === 2
      ? []
      : [{ kind: "ends", subject, axis, ends, isFlat } as const]),
    ...(gaps.every(({ sign }) => sign === 0)
      ? [{ kind: "level", gaps } as const]
      : leaderOf(subject, axis, lines, bestWay(subject), false)),
    ...(crossing.length > 0 ? [{ kind: "reordered" } as const] : []),
    ...turns,
  ];
}

/** One swept number. */
export function trendFacts({ cases, axes: [axis], cost }: Question, [lead, ...rest]: Subject[]): SweepFact[] {
  const lines = byVariant(cases).map((line) => along(axis, line));
  // Among several variants, the money is news only where the sweep moves nothing else.
  const isFlat = byVariant(having(lead, cases)).every((line) => extentOf(lead, line).span.sign === 0);
  const told = [lead, ...(cost && (lines.length === 1 || isFlat) ? [cost] : []), ...rest];
  const whole = lines.length === 1 ? told.filter((subject) => cases.every((one) => has(subject, one))) : [];
  return [
    ...(whole.length > 0 ? [...frontierOf(lines[0]), lineOf(whole, lines[0], axis)] : []),
    ...told.flatMap((subject) => (whole.includes(subject) ? [] : linesFacts(subject, cases, axis))),
  ];
}

export function gapsOf(subject: Subject, pairs: Pair[], axes: Axis[]): Gaps {
  const gaps = pairs.map(([one, base]) => ({ one, ...gapOf(subject, one, base) })).sort((a, b) => a.value - b.value);
  return { kind: "gaps", subject, axes, base: pairs[0][1], gaps };
}

function rangeFacts(subject: Subject, cases: CaseResult[], axes: Axis[], isNamed: boolean): SweepFact[] {
  const extent = extentOf(subject, cases);
  // An extreme is placed by the settings that all the cases which reach it share.
  const places = [extent.lowest, extent.highest].map((end) => {
    const tied = cases.filter((one) => gapOf(subject, one, end).value === 0);
    return axes.filter(({ path }) => tied.every(({ at }) => JSON.stringify(at[path]) === JSON.stringify(end.at[path])));
  });
  const range: SweepFact = { kind: "range", subject, axes, extent, places, isNamed };
  if (axes.length < 2 || extent.span.sign === 0) return [range];
  const effects = axes.map((axis) => effectOf(subject, cases, axis));
  const [most, next] = effects.toSorted((a, b) => b.size - a.size);
  return [
    range,
    {
      kind: "effects",
      effects,
      strongest: next.size > 0 && most.size > FURTHER.axis * next.size ? most.axis : undefined,
    },
  ];
}

/** Several swept settings, or one that is not a number. */
export function gridFacts({ cases: all, axes }: Question, subject: Subject): SweepFact[] {
  const cases = having(subject, all);
  const [first, ...others] = byVariant(cases);
  const reach = reachOf(
    subject,
    axes,
    sharedPoints(cases).map((some) => extentOf(subject, some)),
  );
  const compared = others
    .map(([{ variant }]) => pairsAcross(cases, variant, first[0].variant))
    .flatMap((pairs) => (pairs.length > 0 ? gapsOf(subject, pairs, axes) : []));
  const largest = ({ gaps }: Gaps) => Math.max(-gaps[0].value, gaps[gaps.length - 1].value);
  const told =
    compared.length > MOST_GAPS ? compared.toSorted((a, b) => largest(b) - largest(a)).slice(0, 1) : compared;
  return [
    ...(reach ? [reach] : rangeFacts(subject, first, axes, byVariant(all).length > 1)),
    ...told,
    { kind: "more", count: others.length - told.length },
  ];
}

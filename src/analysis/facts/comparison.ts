import { isExact, signedGap } from "../../stats/compare.ts";
import { estimate, isPlainMean } from "../../stats/figure.ts";
import { NOTABLE_SHARE } from "../../stats/finishing.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { type CaseResult, groupBy } from "../../stats/result.ts";
import { asSaid } from "../../stats/spoken.ts";
import { amongFinishers } from "./odds-first.ts";
import { type Spread, spreadIn } from "./one-case.ts";
import type { Question } from "./question.ts";
import {
  areClose,
  type Extent,
  extentOf,
  figureIn,
  type Gap,
  gapOf,
  has,
  having,
  isLowerBound,
  nameIn,
  ranked,
  ratioOf,
  type Subject,
  summaryIn,
} from "./subject.ts";
import { areReadings } from "./variants.ts";

// Cases side by side, with no sweep between them: two of them, a ranking, or a plain listing.

export type Move = { subject: Subject; one: CaseResult; base: CaseResult; gap: Gap };

export interface Listing {
  kind: "listing";
  subject: Subject;
  /** Cases with their figure alike once it is rounded. Absent where there are too many to list. */
  groups?: CaseResult[][];
  extent: Extent;
  /** The cases among which they are named. */
  among: readonly CaseResult[];
  /** What must be said of the campaigns that did not finish. */
  counting?: "succeed or fail" | "as they stood";
}

export type ComparisonFact =
  | Listing
  /** With `isNamed`, it is the first that is told of the two. `ratio` is there if it says more than the gap. */
  | ({ kind: "pair"; isNamed: boolean; isClose: boolean; isBound: boolean; ratio?: Estimate } & Move)
  /** Two waits that do not always end, by the shares in which they do. */
  | ({ kind: "arrivals"; shares: number[] } & Move)
  /** The means are about the same, and the range of nine in ten is `ratio` times as wide. */
  | ({ kind: "luck"; spreads: Spread[]; ratio: number } & Move)
  | { kind: "tracks"; moves: Move[] }
  /** The best first. Cases that cannot be told apart share a place. */
  | { kind: "ranking"; subject: Subject; places: CaseResult[][]; cost?: Subject; among: readonly CaseResult[] }
  /** Changes to one set of rules, by how far each moves the figure. */
  | { kind: "readings"; most: Move; next: Move[]; slight: Move[]; idle: Move[] };

const MOST_LISTED = { variants: 5, points: 3 };
/** Odds below this, and times that differ by this factor, are compared by their ratio. */
export const SMALL_ODDS = 0.01;
const FAR_LONGER = 3;
const MORE_LUCK = 1.25;

const moveOf = (subject: Subject, one: CaseResult, base: CaseResult): Move => ({
  subject,
  one,
  base,
  gap: gapOf(subject, one, base),
});

export function listingOf(subject: Subject, cases: readonly CaseResult[], among = cases): Listing {
  const alike = groupBy(cases, (one) => `${asSaid(figureIn(subject, one), subject)} ${isLowerBound(subject, one)}`);
  const most = Object.keys(cases[0].at).length > 0 ? MOST_LISTED.points : MOST_LISTED.variants;
  const fits = cases.length <= most || (alike.size === 1 && cases.length === among.length);
  return {
    kind: "listing",
    subject,
    groups: fits ? [...alike.values()] : undefined,
    extent: extentOf(subject, cases),
    among,
  };
}

/** A figure that is stated and not compared. After the odds, a time is that of those who finish, where it is known. */
export function unrankedFacts(asked: Subject, some: readonly CaseResult[], afterOdds: boolean): Listing[] {
  const subject = afterOdds ? amongFinishers(asked, some) : asked;
  const cases = having(subject, some);
  const counting = subject.ofFinishers
    ? undefined
    : afterOdds
      ? "succeed or fail"
      : subject.isTime
        ? undefined
        : "as they stood";
  return cases.length > 0 ? [{ ...listingOf(subject, cases, some), counting }] : [];
}

function areAlike({ subject, one, base }: Move): boolean {
  const sd = Math.max(...[one, base].map((each) => summaryIn(subject, each)?.sd ?? 0));
  return areClose(figureIn(subject, one).value, figureIn(subject, base).value, sd, subject.odds);
}

function pairOf(subject: Subject, one: CaseResult, base: CaseResult, isNamed: boolean): ComparisonFact {
  const move = moveOf(subject, one, base);
  const isBound = isLowerBound(subject, one) || isLowerBound(subject, base);
  const shares = [one, base].map((each) => 1 - (summaryIn(subject, each)?.never ?? Number.NaN));
  if (isBound && isPlainMean(subject.figure) && shares.every(Number.isFinite))
    return { kind: "arrivals", ...move, shares };
  const ratio = move.gap.sign > 0 ? ratioOf(subject, one, base) : ratioOf(subject, base, one);
  const isRare = subject.odds && [one, base].every((each) => figureIn(subject, each).value < SMALL_ODDS);
  const least = isRare ? 1.5 : subject.isTime && move.gap.sign > 0 ? FAR_LONGER : Infinity;
  return {
    kind: "pair",
    ...move,
    isNamed,
    isBound,
    isClose: areAlike(move),
    ratio: ratio && ratio.value >= least ? ratio : undefined,
  };
}

/** Where all the means are about the same, the case whose spread differs most from the first's. */
function luckIn(subject: Subject, [base, ...others]: CaseResult[]): ComparisonFact[] {
  const moves = others.map((one) => moveOf(subject, one, base));
  const isWhole = (one: CaseResult) => one.unfinished < NOTABLE_SHARE && !isLowerBound(subject, one);
  if (![base, ...others].every(isWhole) || !moves.every((move) => move.gap.sign === 0 || areAlike(move))) return [];
  const found = moves.flatMap((move) => {
    const [ours, theirs] = [move.one, base].map((one) => spreadIn(subject, one));
    const [ourSd, theirSd] = [move.one, base].map((one) => estimate(one, { metric: nameIn(subject, one), stat: "sd" }));
    if (!ours || !theirs || !ourSd || !theirSd) return [];
    const ratio = (ours.p95 - ours.p5) / (theirs.p95 - theirs.p5);
    const isClear = Math.max(ratio, 1 / ratio) >= MORE_LUCK && signedGap(ourSd, theirSd).sign === Math.sign(ratio - 1);
    return isClear ? [{ kind: "luck", ...move, spreads: [ours, theirs], ratio } as const] : [];
  });
  const size = ({ ratio }: { ratio: number }) => Math.max(ratio, 1 / ratio);
  return found
    .sort((a, b) => size(b) - size(a))
    .slice(0, 1)
    .map((fact) => ({ ...fact, spreads: [...fact.spreads] }));
}

/** Tracks of one measure that the first case has, and just one other case each, are compared all at once. */
export function trackMoves({ subjects, cases: [base, ...others] }: Question): Move[] {
  const tracks = subjects.filter(({ track, figure }) => track !== undefined && isPlainMean(figure));
  const moves = tracks.flatMap((subject) => {
    const [one, second] = having(subject, others);
    return subject.measure === tracks[0].measure && has(subject, base) && one && !second
      ? moveOf(subject, one, base)
      : [];
  });
  return moves.length > 1 ? moves : [];
}

/** Two variants: what the second gains on the first, and what it gives up. */
export function tradeOffFacts(question: Question): ComparisonFact[] {
  const { subjects, cost, cases } = question;
  const [base, one] = cases;
  const told = [subjects[0], ...(cost ? [cost] : []), ...subjects.slice(1)];
  const moves = trackMoves(question);
  const first = told.find((subject) => has(subject, one) && has(subject, base));
  return told.flatMap((subject): ComparisonFact[] => {
    if (moves.some((move) => move.subject === subject))
      return subject === moves[0].subject ? [{ kind: "tracks", moves }] : [];
    const some = having(subject, cases);
    if (some.length < 2) return some.map((only) => listingOf(subject, [only], cases));
    const luck = subject === first ? luckIn(subject, cases) : [];
    return [...luck, pairOf(subject, one, base, subject === first && luck.length === 0)];
  });
}

function placesOf(subject: Subject, cases: CaseResult[]): CaseResult[][] {
  const places: CaseResult[][] = [];
  for (const one of ranked(subject, cases)) {
    const last = places.at(-1);
    if (last && gapOf(subject, one, last[0]).sign === 0) last.push(one);
    else places.push([one]);
  }
  return places;
}

/** None unless one change clearly matters more than any other. */
function readingsOf(subject: Subject, [base, ...others]: CaseResult[]): ComparisonFact | undefined {
  const size = ({
    gap: {
      value,
      interval: [low, high],
    },
  }: Move): Estimate => (value < 0 ? { value: -value, interval: [-high, -low] } : { value, interval: [low, high] });
  const moves = others.map((one) => moveOf(subject, one, base));
  const [most, ...rest] = moves.filter(({ gap }) => gap.sign !== 0).sort((a, b) => size(b).value - size(a).value);
  if (!most || (rest.length > 0 && signedGap(size(most), size(rest[0])).sign <= 0)) return undefined;
  const isSlight = ({ one }: Move) =>
    asSaid(figureIn(subject, one), subject) === asSaid(figureIn(subject, base), subject);
  const idle = moves.filter(({ gap }) => gap.sign === 0);
  return { kind: "readings", most, next: rest.filter((move) => !isSlight(move)), slight: rest.filter(isSlight), idle };
}

export function rankingFacts(
  { cases: among, axes, cost, subjects }: Question,
  subject: Subject,
  isAsked: boolean,
): ComparisonFact[] {
  const cases = having(subject, among);
  if (cases.length === 1) return [listingOf(subject, cases, among)];
  if (cases.length === 2 && !isAsked) return [pairOf(subject, cases[0], cases[1], true)];
  const isLead = subject === subjects[0];
  const readings = !isAsked && axes.length === 0 && areReadings(cases) ? readingsOf(subject, cases) : undefined;
  const places = placesOf(subject, cases);
  // A cost is given beside a place only if all that share the place pay it.
  const isPriced =
    isLead &&
    cost &&
    places.every((place) => place.every((one) => has(cost, one) && gapOf(cost, one, place[0]).sign === 0));
  return [
    ...(isLead && !isAsked ? luckIn(subject, cases) : []),
    readings ?? { kind: "ranking", subject, places, cost: isPriced ? cost : undefined, among },
  ];
}

/** Whether the cases that share a place are known to be equal. */
export const isTie = (subject: Subject, place: CaseResult[]): boolean =>
  place.every((one) => isExact(figureIn(subject, one)));

import type { About } from "../engine/model/metrics/about.ts";
import type { PlayResult } from "../engine/plan/result.ts";
import type { TimeBy } from "../engine/plan/time-by.ts";

export const RESULT_FORMAT = 1;

/** The name of the only variant of a scenario that has none. */
export const ONLY_VARIANT = "base";

export type Interval = [low: number, high: number];

/** The percentiles that every summary holds. */
export const QUANTILES = { p5: 0.05, p25: 0.25, p50: 0.5, p75: 0.75, p95: 0.95, p99: 0.99 } as const;
export type Quantile = keyof typeof QUANTILES;

export type Percentile = `p${number}`;
export type Stat = "mean" | "sd" | Percentile;

/** The share that a percentile stands for: 0.9 for `p90`. */
export const levelOf = (stat: Percentile): number => Number(stat.slice(1)) / 100;

export const STAT_NAMES = "mean, sd, median, or p1 to p99";

/** The figure that a word names, in any letter case. */
export function statNamed(typed: string): Stat | undefined {
  const word = typed
    .trim()
    .toLowerCase()
    .replace(/^median$/, "p50");
  return /^(mean|sd|p[1-9]\d?)$/.test(word) ? (word as Stat) : undefined;
}

/** Quantiles and the histogram are absent where an exact solution has only a mean and an sd. */
export interface Summary extends Partial<Record<Quantile | "min" | "max", number>> {
  mean: number;
  sd: number;
  /** The mean's standard error; 0 if it is exact. */
  se: number;
  ci95: Interval;
  /** The exact mean, where it is known. */
  exact?: number;
  /** For a metric with a `given`: the share of campaigns that meet it, over which alone its figures are taken. */
  given?: number;
  /** For a `firstTime` metric, the share of trials in which that time never comes. */
  never?: number;
  histogram?: [value: number, share: number][];
  /** The part of `histogram` that reached the goal, for a time other than the steps, if some trials did not. */
  whenFinished?: [value: number, share: number][];
  /** For the time to the goal, if some trials finish and some do not: the same figures among those that do. */
  finishers?: Omit<Summary, "histogram" | "finishers">;
  /** It is worked out from time or money, of which the trials that did not finish would have spent more. */
  partial?: true;
}

export interface CurvePoint extends Partial<Record<Exclude<Quantile, "p99"> | "sd", number>> {
  t: number;
  mean: number;
}

/** One number in a case's result. */
export interface Figure {
  metric: string;
  stat: Stat;
  /** A step, where `metric` names a curve. */
  t?: number;
}

/** What a scenario asks. */
export interface Ask {
  /** None leaves the choice to the answer. */
  figures: Figure[];
  /** The variant to weigh against the first. */
  worth?: string;
  rank?: boolean;
  /** The metric whose every value is to have its odds. */
  odds?: string;
  /** The metric in which each variant is raced against the first. */
  ahead?: string;
  /** The name in the state by whose values the steps are to be split. */
  timeBy?: string;
}

/** How a setting or a metric is spoken of. */
export interface Term {
  label: string;
  unit?: string;
  /** It is a modifier, written +2. */
  signed?: boolean;
}

/** One variant at one point of the sweep. */
export interface CaseResult {
  name: string;
  variant: string;
  at: Record<string, unknown>;
  system: string;
  /** For a system that is written as text, a digest of it, as two such systems may share a name. */
  digest?: string;
  /** The names of the system's decisions, if it has any. */
  decisions?: string[];
  setup: Record<string, unknown>;
  rules: Record<string, unknown>;
  /** Present if the case replaces clauses: the text of each, and `state`. */
  change?: Record<string, unknown>;
  /** Present if `play.choose` fixes decisions: the expression that makes each, with its variables filled in. */
  choose?: Record<string, string>;
  /** For the swept settings by path, and for the metrics that the scenario's `labels` renames. */
  terms?: Record<string, Term>;
  method: "simulate" | "roll" | "exact";
  trials: number | null;
  unfinished: number;
  /** The part of `unfinished` that ran into the cap. */
  capped: number;
  /** Those two exactly, beside a sample, where they are known. */
  exactShares?: { unfinished: number; capped: number };
  about: About;
  metrics: Record<string, Summary>;
  curves?: Record<string, CurvePoint[]>;
  /** The figures that `ask` names, but for plain means. With `atLeast` a cap holds one down, and with `stuck` a dead end. */
  asked?: (Figure & { value: number; interval: Interval; atLeast?: boolean; stuck?: true })[];
  /** Things that the rule reports, each with the share of trials in which it happens. */
  events?: Record<string, number>;
  /** Tracks that the pool fails, each with the rough share of steps in which it gets nothing. */
  starved?: Record<string, number>;
  /** The metrics that have no figures, as no campaign can meet their `given`, or no trial did. */
  unmet?: Record<string, "impossible" | "unseen">;
  /** Present if `ask` has `timeBy`, and this case has that state. */
  timeBy?: TimeBy;
  /** Present if no fall of the dice reaches the goal. */
  unreachable?: true;
  /** Present if the case has an objective. */
  play?: PlayResult;
  notes: string[];
}

export interface Comparison {
  case: string;
  against: string;
  metric: string;
  difference: number;
  ci95: Interval;
  /** Null where the other mean is 0, and for time and cost where 1% of either case's campaigns do not finish. */
  ratio: number | null;
}

/** What a variant buys, against the first at the same point of the sweep. */
export interface Worth {
  case: string;
  against: string;
  timeSaved: number;
  timeSavedCi95: Interval;
  extraCost?: number;
  extraCostCi95?: Interval;
  /** The difference in time, or in cost, may be only because some campaigns did not finish. */
  timeInDoubt?: true;
  costInDoubt?: true;
  /** Extra cost for each unit of time saved, where time is clearly saved. */
  price?: number;
  finishesFirst?: number;
  finishesTogether?: number;
  /** A case that is no worse in time, cost and odds of finishing, and clearly better in time or cost. */
  beatenBy?: string;
  /** The fee at which both cost the same. Null where the fee is never paid. */
  breakEvenFee?: number | null;
  /** How much more of that fee it pays than the other. */
  extraFee?: number;
  /** What that fee is counted in: "gp a day". */
  feeUnit?: string;
}

/** The chance of each value of a metric in one case. The values rise. */
export interface Odds {
  case: string;
  metric: string;
  values: { value: number; exactly: number; atLeast: number; atMost: number }[];
}

/** How one character of a variant ends beside one of the first variant at its point, on separate dice. The three add up to 1. */
export interface Ahead {
  case: string;
  against: string;
  metric: string;
  /** Higher and lower, where the rule does not say which way is better. */
  better: number;
  level: number;
  worse: number;
  /** Which way counts as `better`. Absent where the rule does not say. */
  way?: "higher" | "lower";
}

export interface Finding {
  kind:
    | "exploit"
    | "hidden"
    | "gives-up"
    | "false-choice"
    | "disagreement"
    | "unreachable"
    | "cap"
    | "never"
    | "no-effect"
    | "event"
    | "starved"
    | "beaten"
    | "trend";
  text: string;
}

export interface Result {
  format: typeof RESULT_FORMAT;
  title: string;
  seed: string;
  ask?: Ask;
  /** The paragraph that answers it. */
  answer: string;
  cases: CaseResult[];
  comparisons: Comparison[];
  worth: Worth[];
  odds?: Odds[];
  ahead?: Ahead[];
  /** The most important first. */
  findings: Finding[];
}

/** `record[key]`, where the key is a user's text and so may be "constructor". */
export const own = <T>(record: Record<string, T> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/** Items that share a key, in the order of first appearance. */
export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The cases at each point of the sweep. */
export const byPoint = <T extends { at: object }>(cases: readonly T[]): T[][] => [
  ...groupBy(cases, ({ at }) => JSON.stringify(at)).values(),
];

/** The point of the sweep that a report opens with: the first along one axis, and the middle of a map. */
export function leadingPoint(cases: readonly CaseResult[]): CaseResult[] {
  const points = byPoint(cases);
  const paths = Object.keys(cases[0].at);
  const values = (path: string) => distinct(points.map(([{ at }]) => JSON.stringify(at[path])));
  const middles = paths.length > 1 ? paths.map(values).map((all) => all[(all.length - 1) >> 1]) : [];
  return (
    points.find(([{ at }]) => middles.every((value, axis) => JSON.stringify(at[paths[axis]]) === value)) ?? points[0]
  );
}

/** Cases that differ only in one swept setting, in the sweep's order. */
export const linesAlong = <T extends { variant: string; at: object }>(cases: readonly T[], path: string): T[][] => [
  ...groupBy(cases, ({ variant, at }) => JSON.stringify([variant, { ...at, [path]: null }])).values(),
];

export const distinct = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** The same case without its histograms and curves. */
export function slimmed({ curves: _, ...result }: CaseResult): CaseResult {
  const metrics = Object.entries(result.metrics).map(([name, { histogram: _, whenFinished: __, ...summary }]) => [
    name,
    summary,
  ]);
  return { ...result, metrics: Object.fromEntries(metrics) };
}

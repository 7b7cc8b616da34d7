import { type Curve, curveOf, pointAt, pointsOf } from "./curve.ts";
import { type Histogram, type Moments, merged, Tally } from "./histogram.ts";
import { partsOf } from "./metrics/dependencies.ts";
import type { Metric, MetricTable, Source } from "./metrics/metrics.ts";
import { concluded, taken } from "./metrics/own-metrics.ts";
import { COUNTER_PARTS, cancelling, fromParts } from "./step/ledger.ts";

/** What a method found. Weights are counts of trials, or chances out of 1 for an exact solution. */
export interface Totals<Known = Histogram> {
  weight: number;
  unfinished: number;
  /** The part of `unfinished` that ran into the cap. */
  capped: number;
  /** In the order of `game.metrics`. */
  metrics: Known[];
  /** For each metric that has one. */
  curves: Curve[];
  /** The steps at which trials reached the goal. */
  arrivals: Histogram;
  /** The same in the metric with the role `time`, where that is not the steps. */
  arrivalTimes?: Histogram;
}

export interface Solution extends Totals<Histogram | Moments> {
  /** Trials are too long to follow step by step, so `arrivals` is not known. */
  timeless?: true;
  /** By metric: the most that one step counts of it. */
  largestAmounts?: number[];
}

export function mergedTotals(a: Totals, b: Totals): Totals {
  return {
    weight: a.weight + b.weight,
    unfinished: a.unfinished + b.unfinished,
    capped: a.capped + b.capped,
    metrics: a.metrics.map((metric, index) => merged(metric, b.metrics[index])),
    curves: a.curves.map((curve, index) =>
      curveOf(pointsOf(curve).map((point, t) => merged(point, pointAt(b.curves[index], t)))),
    ),
    arrivals: merged(a.arrivals, b.arrivals),
    arrivalTimes: a.arrivalTimes && b.arrivalTimes && merged(a.arrivalTimes, b.arrivalTimes),
  };
}

/** Where a track stands with its goal. A trial that ends while still `going` has hit the cap. */
export type Standing = "going" | "done" | "stuck";

/** A trial as it ended. */
export interface Ending {
  steps: number;
  standing: Standing;
  /** In `COUNTER_PARTS`. */
  counts: ArrayLike<number>;
  /** As a ledger has it. */
  largest: ArrayLike<number>;
  /** By track. */
  measures: number[][];
}

/** The value of a metric that is worked out from others. `earlier` holds the values of the metrics before it. */
export function derivedValue({ source, formula }: Metric, earlier: number[], finished: boolean): number {
  if (source.kind === "sum") {
    const start = source.constant + (finished ? source.finished : 0);
    let [sum, largest] = [start, Math.abs(start)];
    for (const { metric, weight } of source.terms) {
      sum += weight * earlier[metric];
      largest = Math.max(largest, Math.abs(weight * earlier[metric]));
    }
    return Number.isInteger(sum) ? sum + 0 : fromParts(sum * COUNTER_PARTS, 1, largest * COUNTER_PARTS);
  }
  if (source.kind !== "combination") return formula?.(earlier, finished) as number;
  const { take, parts } = source;
  let value = earlier[parts[0]];
  for (let part = 1; part < parts.length; part++) value = taken(take, value, earlier[parts[part]]);
  return concluded(take, value, parts.length);
}

/** A metric's value in one trial. */
function valueIn(ending: Ending, metric: Metric, earlier: number[]): number {
  const { source } = metric;
  if (source.kind === "steps") return ending.steps;
  if (source.kind === "counter")
    return fromParts(ending.counts[source.counter], ending.steps, cancelling(ending.largest, source.counter));
  if (source.kind === "measure") return ending.measures[source.track][source.measure];
  return derivedValue(metric, earlier, ending.standing === "done");
}

/** Fills `values` with every metric of one trial. */
export function readMetrics(game: MetricTable, ending: Ending, values: number[]): number[] {
  for (let index = 0; index < game.metrics.length; index++)
    values[index] = valueIn(ending, game.metrics[index], values);
  return values;
}

/** The index of the metric that times a race to the goal, or -1 if the steps do. */
export const clockOf = ({ goal, metrics }: MetricTable): number =>
  metrics.findIndex(({ role, source }) => goal && role === "time" && source.kind !== "steps");

/** A metric that a trial gives directly, besides its steps. */
type Given = Source & { kind: "measure" | "counter" };

/** Collects what becomes `Totals`. */
export class Accumulator {
  weight = 0;
  readonly metrics: Tally[];
  private unfinished = 0;
  private capped = 0;
  private readonly arrivals = new Tally();
  private readonly arrivalTimes = new Tally();
  private readonly clock: number;
  private readonly curves: Tally[][] = [];
  private readonly curvesOfTrack: { measure: number; points: Tally[] }[][];
  private readonly values: number[] = [];

  constructor(private readonly game: MetricTable) {
    this.metrics = game.metrics.map(() => new Tally());
    this.clock = clockOf(game);
    this.curvesOfTrack = game.tracks.map(() => []);
    for (const { source, curve } of game.metrics) {
      if (!curve || source.kind !== "measure") continue;
      const points = Array.from({ length: game.steps + 1 }, () => new Tally());
      this.curves.push(points);
      this.curvesOfTrack[source.track].push({ measure: source.measure, points });
    }
  }

  /** Notes a track's measures after step `t`. */
  passed(track: number, t: number, measures: number[], weight: number): void {
    const curves = this.curvesOfTrack[track];
    for (let index = 0; index < curves.length; index++)
      curves[index].points[t].add(measures[curves[index].measure], weight);
  }

  /** A measure's tally at each step. None if it has no curve. */
  talliesOf(track: number, measure: number): Tally[] {
    return this.curvesOfTrack[track].find((curve) => curve.measure === measure)?.points ?? [];
  }

  /** Like `passed`, for many states at once. `columns` is by measure, then state. */
  allPassed(track: number, t: number, columns: number[][], states: number[], weights: number[]): void {
    for (const { measure, points } of this.curvesOfTrack[track]) points[t].addAll(columns[measure], states, weights);
  }

  /** Notes whether and when trials reached the goal, but none of their metrics. */
  stopped(steps: number, standing: Standing, weight: number): void {
    this.weight += weight;
    if (!this.game.goal) return;
    if (standing === "done") this.arrivals.add(steps, weight);
    else this.unfinished += weight;
    if (standing === "going") this.capped += weight;
  }

  ended(ending: Ending, weight: number): void {
    this.stopped(ending.steps, ending.standing, weight);
    const values = readMetrics(this.game, ending, this.values);
    for (let index = 0; index < values.length; index++) this.metrics[index].add(values[index], weight);
    if (this.clock >= 0 && ending.standing === "done") this.arrivalTimes.add(values[this.clock], weight);
  }

  /**
   * Like `ended`, for trials that end alike, but the caller tallies the measures. `read` gives each trial's measure, or
   * its count in `COUNTER_PARTS`.
   */
  allEnded(
    steps: number,
    standing: Standing,
    trials: number,
    largest: Float64Array,
    read: (source: Given) => Float64Array,
  ): void {
    this.stopped(steps, standing, trials);
    const { game, values } = this;
    const columns: Float64Array[] = [];
    const column = (index: number) => {
      columns[index] ??= valuesOf(game.metrics[index]);
      return columns[index];
    };
    const valuesOf = (metric: Metric): Float64Array => {
      const { source } = metric;
      if (source.kind === "steps") return new Float64Array(trials).fill(steps);
      if (source.kind === "measure") return read(source);
      if (source.kind === "counter")
        return read(source).map((parts) => fromParts(parts, steps, cancelling(largest, source.counter)));
      const parts = partsOf(source) ?? [];
      return new Float64Array(trials).map((_, trial) => {
        for (const part of parts) values[part] = columns[part][trial];
        return derivedValue(metric, values, standing === "done");
      });
    };
    for (const [index, { source }] of game.metrics.entries()) {
      for (const part of partsOf(source) ?? []) column(part);
      if (source.kind === "steps") this.metrics[index].add(steps, trials);
      else if (source.kind !== "measure") this.metrics[index].addEach(column(index));
    }
    if (this.clock >= 0 && standing === "done") this.arrivalTimes.addEach(column(this.clock));
  }

  totals(): Totals {
    return {
      weight: this.weight,
      unfinished: this.unfinished,
      capped: this.capped,
      metrics: this.metrics.map((tally) => tally.histogram()),
      curves: this.curves.map((curve) => curveOf(curve.map((tally) => tally.histogram()))),
      arrivals: this.arrivals.histogram(),
      arrivalTimes: this.clock < 0 ? undefined : this.arrivalTimes.histogram(),
    };
  }
}

/** Plays blocks of trials. What a block adds depends only on the game, the stream's key and `trials`. */
export interface Sampler {
  play(key: string, trials: number, totals: Accumulator): void;
  /** Writes down whatever `play` has held back. */
  flush?(totals: Accumulator): void;
}

/** Trials in a block. */
export const BLOCK = 16_384;

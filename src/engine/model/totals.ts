import { type Curve, curveOf, pointAt, pointsOf } from "./curve.ts";
import { type Histogram, type Moments, merged } from "./histogram.ts";
import { dependenciesOf } from "./metrics/dependencies.ts";
import type { Metric, MetricTable, Source } from "./metrics/metrics.ts";
import { concluded, taken } from "./metrics/own-metrics.ts";
import { MOST_VALUES, mergedWithin } from "./rounding.ts";
import { COUNTER_PARTS, cancelling, fromParts } from "./step/ledger.ts";
import { Tally } from "./tally.ts";
import { STANDINGS, type Standing } from "./track.ts";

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
  /** The most pairs of a step and a state that one track visits. */
  visits?: number;
}

export function mergedTotals(a: Totals, b: Totals): Totals {
  return {
    weight: a.weight + b.weight,
    unfinished: a.unfinished + b.unfinished,
    capped: a.capped + b.capped,
    metrics: a.metrics.map((metric, index) => mergedWithin(metric, b.metrics[index], MOST_VALUES.metric)),
    curves: a.curves.map((curve, index) =>
      curveOf(pointsOf(curve).map((point, t) => mergedWithin(point, pointAt(b.curves[index], t), MOST_VALUES.point))),
    ),
    arrivals: merged(a.arrivals, b.arrivals),
    arrivalTimes: a.arrivalTimes && b.arrivalTimes && mergedWithin(a.arrivalTimes, b.arrivalTimes, MOST_VALUES.metric),
  };
}

/** A trial as it ended. */
export interface Ending {
  steps: number;
  standing: Standing;
  /** In `COUNTER_PARTS`. */
  counts: ArrayLike<number>;
  /** As a ledger has it. */
  largest: ArrayLike<number>;
  /** By track. */
  measures: Float64Array[];
  /** For each wait, 1 while it is on. */
  waiting: number[];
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
export function valueIn(ending: Ending, metric: Metric, earlier: number[]): number {
  const { source } = metric;
  if (source.kind === "steps") return ending.steps;
  if (source.kind === "counter")
    return fromParts(ending.counts[source.counter], ending.steps, cancelling(ending.largest, source.counter));
  if (source.kind === "measure") return ending.measures[source.track][source.measure];
  if (source.kind === "wait") return ending.waiting[source.wait];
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

/** Collects what becomes `Totals`. */
export class Accumulator {
  weight = 0;
  readonly metrics: Tally[];
  private unfinished = 0;
  private capped = 0;
  private readonly arrivals = new Tally();
  private readonly arrivalTimes: Tally;
  private readonly clock: number;
  private readonly curves: Tally[][] = [];
  private readonly curvesOfTrack: { measure: number; points: Tally[] }[][];
  private readonly values: number[];
  /** The metrics that are no measures, and those that it takes to work them out. */
  private readonly besidesMeasures: Record<"tallied" | "given" | "derived", number[]>;

  /** The chances of an exact answer are kept for every value. */
  constructor(
    private readonly game: MetricTable,
    isExact = false,
  ) {
    const { metric, point } = isExact ? { metric: Infinity, point: Infinity } : MOST_VALUES;
    this.metrics = game.metrics.map(() => new Tally(metric));
    this.arrivalTimes = new Tally(metric);
    this.clock = clockOf(game);
    this.values = game.metrics.map(() => Number.NaN);
    const tallied = [...game.metrics.keys()].filter((metric) => game.metrics[metric].source.kind !== "measure");
    this.besidesMeasures = {
      tallied,
      ...dependenciesOf(game.metrics, this.clock < 0 ? tallied : [...tallied, this.clock]),
    };
    this.curvesOfTrack = game.tracks.map(() => []);
    for (const { source, curve } of game.metrics) {
      if (!curve || source.kind !== "measure") continue;
      const points = Array.from({ length: game.steps + 1 }, () => new Tally(point));
      this.curves.push(points);
      this.curvesOfTrack[source.track].push({ measure: source.measure, points });
    }
  }

  /** Notes a track's measures after step `t`. */
  passed(track: number, t: number, measures: ArrayLike<number>, weight: number): void {
    const curves = this.curvesOfTrack[track];
    for (let index = 0; index < curves.length; index++)
      curves[index].points[t].add(measures[curves[index].measure], weight);
  }

  /** The tallies of a measure after step `t`: its curve's, if it has one, and after the last step its metric's. */
  talliesAt(track: number, measure: number, t: number): Tally[] {
    const point = this.curvesOfTrack[track].find((curve) => curve.measure === measure)?.points[t];
    const isIt = ({ source }: Metric) =>
      source.kind === "measure" && source.track === track && source.measure === measure;
    return [point, t === this.game.steps ? this.metrics[this.game.metrics.findIndex(isIt)] : undefined].filter(
      (tally) => tally !== undefined,
    );
  }

  /** Like `passed`, for many states at once. `columns` is by measure, then state. */
  allPassed(
    track: number,
    t: number,
    columns: Float64Array[],
    states: ArrayLike<number>,
    weights: ArrayLike<number>,
  ): void {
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
    const { values, metrics, game } = this;
    this.stopped(ending.steps, ending.standing, weight);
    readMetrics(game, ending, values);
    for (let metric = 0; metric < metrics.length; metric++) metrics[metric].add(values[metric], weight);
    if (this.clock >= 0 && ending.standing === "done") this.arrivalTimes.add(values[this.clock], weight);
  }

  /**
   * Like `ended`, for many trials whose measures the caller tallies. `standings` holds places in `STANDINGS`, and `columnOf`
   * gives a metric that is not worked out from others.
   */
  allEnded(steps: Float64Array, standings: Float64Array, columnOf: (source: Source) => Float64Array): void {
    const { game, values, clock } = this;
    const { tallied, given, derived } = this.besidesMeasures;
    const columns: Float64Array[] = [];
    for (const metric of given) columns[metric] = columnOf(game.metrics[metric].source);
    for (const metric of derived) columns[metric] = new Float64Array(steps.length);
    for (let trial = 0; trial < steps.length; trial++) {
      const standing = STANDINGS[standings[trial] | 0];
      this.stopped(steps[trial], standing, 1);
      if (derived.length > 0) {
        for (const metric of given) values[metric] = columns[metric][trial];
        for (const metric of derived)
          columns[metric][trial] = values[metric] = derivedValue(game.metrics[metric], values, standing === "done");
      }
      if (clock >= 0 && standing === "done") this.arrivalTimes.add(columns[clock][trial], 1);
    }
    for (const metric of tallied) this.metrics[metric].addEach(columns[metric]);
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
  /** The game as it numbers its tracks and measures, which its accumulators must share. */
  game: MetricTable;
  play(key: string, trials: number, totals: Accumulator): void;
  /** Writes down whatever `play` has held back. */
  flush?(totals: Accumulator): void;
}

/** Trials in a block. */
export const BLOCK = 16_384;

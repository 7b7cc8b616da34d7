import { EndlessTrial, type Game } from "../../model/game.ts";
import { beat } from "../../model/heartbeat.ts";
import type { Source } from "../../model/metrics/metrics.ts";
import { inParts, noteSize } from "../../model/step/ledger.ts";
import { Accumulator, BLOCK, type Sampler, type Standing } from "../../model/totals.ts";
import { TRACK_TEXTS, type TrackText } from "../../model/track-text.ts";
import type { Machine } from "../machine.ts";
import { Batch, NO_TRIALS, type Trials } from "./batch.ts";
import { Codes } from "./codes.ts";
import { type Column, floatsOf } from "./column.ts";
import { Counts } from "./counts.ts";
import { BatchDice } from "./dice.ts";
import type { Context, Evaluator } from "./expressions.ts";
import { BatchTrack } from "./track.ts";

/** The most fields of the state times trials that are held at once. */
const MOST_HELD = 1 << 22;
/** An endless trial takes as long to find as its whole batch takes to reach the limit, so a few go first. */
const PILOT_TRIALS = 16;

type Measure = Source & { kind: "measure" };

export const canVectorize = ({ tracks }: Game): boolean => tracks.every((track) => TRACK_TEXTS.has(track));

/**
 * Samples a rule in text that is too large for tables of its states. Each line is played for a batch of trials at once,
 * and a condition deals them into two lists, so no trial's luck makes the processor guess a branch.
 */
class VectorizedSampler implements Sampler {
  private readonly context: Context;
  private readonly tracks: BatchTrack[];
  private readonly measures: { metric: number; source: Measure; read: Evaluator; last: Counts; curve?: Counts }[];
  /** By counter, then trial, in `COUNTER_PARTS`. */
  private readonly sums: Float64Array[];
  private readonly largest: Float64Array;
  /** The address of the trials that go on to the next step. */
  private readonly going: number;

  constructor(
    machine: Machine,
    private readonly game: Game,
  ) {
    const texts = game.tracks.map((track) => TRACK_TEXTS.get(track) as TrackText);
    const fields = texts.reduce((sum, { start }) => sum + Object.keys(start).length, 0);
    const batch = new Batch(machine, Math.min(BLOCK, Math.ceil(MOST_HELD / fields)));
    this.context = { batch, dice: new BatchDice(batch), codes: new Codes(), t: 0, count: this.count.bind(this) };
    const locals = new Map();
    this.tracks = texts.map((text) => new BatchTrack(this.context, text, locals));
    const { length } = game.metrics;
    this.measures = game.metrics.flatMap(({ source, curve }, metric) => {
      if (source.kind !== "measure") return [];
      const [read, last] = [this.tracks[source.track].measures[source.measure], new Counts(batch, 0, length)];
      return { metric, source, read, last, curve: curve ? new Counts(batch, game.steps, length) : undefined };
    });
    this.sums = game.counters.map(() => new Float64Array(batch.size));
    this.largest = new Float64Array(2 * game.counters.length);
    this.going = batch.claim();
  }

  private count(metric: string, trials: Trials, column: Column): void {
    const { batch } = this.context;
    const counter = this.game.counters.indexOf(metric);
    const [sums, amounts] = [this.sums[counter], floatsOf(batch, column, trials.count)];
    for (let index = 0; index < amounts.length; index++) {
      const parts = inParts(metric, amounts[index]);
      sums[batch.trialAt(trials, index)] += parts;
      noteSize(this.largest, counter, parts);
    }
  }

  play(key: string, trials: number, totals: Accumulator): void {
    const { batch, dice } = this.context;
    for (const { metric, source, last, curve } of this.measures) {
      last.points = [totals.metrics[metric]];
      if (curve) curve.points = totals.talliesOf(source.track, source.measure);
    }
    dice.seed(key);
    this.largest.fill(0);
    for (let played = 0; played < trials; played += batch.size) {
      batch.all.count = Math.min(batch.size, trials - played);
      for (const sums of this.sums) sums.fill(0);
      for (const track of this.tracks) track.start();
      for (let t = 0, going = batch.all; going.count > 0; t++) going = batch.within(() => this.step(t, going, totals));
    }
  }

  /** Plays step `t`, which is 0 for the start, and gives the trials that have not ended. */
  private step(t: number, trials: Trials, totals: Accumulator): Trials {
    const { game, context, tracks } = this;
    const { batch } = context;
    context.t = t;
    if (t > 0) for (const track of tracks) track.step(trials);
    beat();
    for (const { read, curve } of this.measures) batch.within(() => curve?.add(t, read(trials), trials.count));
    if (!game.goal) return t < game.steps ? trials : this.record(trials, "done", totals);

    const { done, stuck, going } = tracks[0].standings(trials);
    this.record(done, "done", totals);
    this.record(stuck, "stuck", totals);
    if (t < game.steps)
      return going.count === trials.count ? trials : batch.append({ list: this.going, count: 0 }, going);
    if (going.count > 0 && !game.capped) throw new EndlessTrial();
    return this.record(going, "going", totals);
  }

  /** Tallies trials that have ended. None is left. */
  private record(trials: Trials, standing: Standing, totals: Accumulator): Trials {
    const { batch, t } = this.context;
    if (trials.count === 0) return NO_TRIALS;
    for (const { read, last } of this.measures) batch.within(() => last.add(0, read(trials), trials.count));
    totals.allEnded(t, standing, trials.count, this.largest, (source) =>
      source.kind === "counter"
        ? new Float64Array(trials.count).map((_, index) => this.sums[source.counter][batch.trialAt(trials, index)])
        : batch.within(() =>
            floatsOf(batch, this.tracks[source.track].measures[source.measure](trials), trials.count).slice(),
          ),
    );
    return NO_TRIALS;
  }

  flush(): void {
    for (const { last, curve } of this.measures) {
      last.flush();
      curve?.flush();
    }
  }
}

export function vectorizedSampler(machine: Machine, game: Game): Sampler {
  const sampler = new VectorizedSampler(machine, game);
  if (!game.capped) sampler.play("pilot", PILOT_TRIALS, new Accumulator(game));
  sampler.flush();
  return sampler;
}

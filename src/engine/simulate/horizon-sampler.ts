import { TooLarge } from "../../errors.ts";
import type { Budget } from "../explore/budget.ts";
import type { Chain, ChainedGame } from "../explore/chain.ts";
import { beat } from "../model/heartbeat.ts";
import { partsOf } from "../model/metrics/dependencies.ts";
import { concluded, taken } from "../model/metrics/own-metrics.ts";
import { cancelling, fromParts } from "../model/step/ledger.ts";
import { Tally } from "../model/tally.ts";
import { Accumulator, BLOCK, derivedValue, type Sampler } from "../model/totals.ts";
import { Accounts } from "./accounts.ts";
import { RowWriter, type WrittenRow } from "./horizon-rows.ts";
import { HorizonTables } from "./horizon-tables.ts";
import { CENSUS, GROUP, MOST_SPEND, MOST_STATES, ROWS } from "./layout.ts";
import type { Machine } from "./machine.ts";
import { startDrawer } from "./starts.ts";

const PILOT_TRIALS = 256;
const PILOT_STATES = MOST_STATES / 2;
const FEW_ROWS = 2000;
const PILOT_BYTES = 200e6;
/** The most trials times tracks that are held at once. Each takes four bytes. */
const MOST_HELD = 1 << 23;

/** One track within a block. */
interface TrackBlock {
  model: Chain;
  drawStarts: ReturnType<typeof startDrawer>;
  /** By phase. */
  tables: HorizonTables[];
  written: Map<number, WrittenRow>;
  /** The address of each trial's state. */
  states: number;
  /** The states that hold trials, and how many each holds. */
  occupied: number[];
  census: number[];
}

/** Samples a game of fixed length through the horizon kernel: all of a block's trials take one track's step together. */
class HorizonSampler implements Sampler {
  readonly writer: RowWriter;
  readonly tracks: TrackBlock[];
  private readonly accounts: Accounts;
  /** The most trials that are played together, and how many are now. */
  private readonly abreast: number;
  private trials = 0;

  constructor(
    private readonly machine: Machine,
    readonly game: ChainedGame,
    models: Chain[],
    private readonly budget: Budget,
  ) {
    this.abreast = Math.min(BLOCK, GROUP * Math.ceil(MOST_HELD / GROUP / models.length));
    this.writer = new RowWriter(machine);
    this.accounts = new Accounts(machine, game.counters.length);
    this.tracks = models.map((model) => ({
      model,
      drawStarts: startDrawer(model),
      tables: [],
      written: new Map(),
      states: machine.claim(4 * this.abreast),
      occupied: [],
      census: [],
    }));
  }

  play(key: string, trials: number, totals: Accumulator): void {
    for (let played = 0; played < trials; played += this.abreast)
      this.playAbreast(played === 0 ? key : `${key}+${played}`, Math.min(this.abreast, trials - played), totals);
  }

  private playAbreast(key: string, trials: number, totals: Accumulator): void {
    const { game, tracks, machine, accounts } = this;
    machine.seed(key);
    this.trials = trials;
    accounts.open(trials);
    for (const [track, block] of tracks.entries()) {
      this.start(block, `${key} ${track}`);
      totals.allPassed(track, 0, block.model.states.columns, block.occupied, block.census);
    }
    for (let t = 1; t <= game.steps + 1; t++) {
      this.budget.isLastMove = t >= game.steps;
      accounts.refill(game.balance(t));
      for (let track = 0; track < tracks.length; track++) {
        const block = tracks[track];
        const { model } = block;
        if (t > game.steps && !model.hasFinish) continue;
        this.step(block, model.phaseAt(t), t * tracks.length + track);
        if (t <= game.steps) totals.allPassed(track, t, model.states.columns, block.occupied, block.census);
        beat();
      }
      accounts.countSpending(this.writer.rates);
    }
    this.record(totals);
  }

  private start(block: TrackBlock, key: string): void {
    const { machine, trials } = this;
    const states = block.drawStarts(key, machine.words.subarray(block.states / 4, block.states / 4 + trials));
    const census = block.model.starts.map((): number => 0);
    if (census.length === 1) census[0] = trials;
    else
      for (let trial = 0; trial < trials; trial++) {
        census[states[trial]]++;
        states[trial] *= 4;
      }
    block.occupied = [...census.keys()].filter((state) => census[state] > 0);
    block.census = census.filter((count) => count > 0);
  }

  /** Looks over the rows of the states that hold trials, and has the kernel do no more than they call for. */
  private step(block: TrackBlock, phase: number, pass: number): void {
    block.tables[phase] ??= new HorizonTables(this.writer, block.model, block.written, phase);
    const tables = block.tables[phase];
    const { occupied, states } = block;
    const { machine, accounts, trials } = this;
    const { least, most } = accounts;
    const first = tables.row(occupied[0], most);
    let { leastSpend, mostSpend } = first;
    let mayRunShort = false;
    let varied = first.price < 0;
    let still = true;
    for (let i = 0; i < occupied.length && !mayRunShort; i++) {
      const row = tables.row(occupied[i], most);
      machine.words[ROWS / 4 + occupied[i]] = row.middle;
      for (let counter = 0; counter < row.largest.length; counter++)
        accounts.largest[counter] = Math.max(accounts.largest[counter], row.largest[counter]);
      mayRunShort = row.least > least;
      varied ||= mayRunShort || row.price !== first.price;
      still &&= row.isCertain && row.first.next === occupied[i];
      leastSpend = Math.min(leastSpend, row.leastSpend);
      mostSpend = Math.max(mostSpend, row.mostSpend);
    }
    if (mayRunShort) tables.list(occupied, most);
    if (varied && mostSpend > MOST_SPEND) throw new TooLarge("one step can spend too many units of its pool");
    if (varied || !still) {
      // The kernel's last group is filled up with copies of the first trial.
      for (let trial = trials; trial % GROUP > 0; trial++)
        for (const array of [states, accounts.spent]) machine.words[array / 4 + trial] = machine.words[array / 4];
      const spent = varied && this.game.campaign.pool ? accounts.spent : 0;
      const counters = varied && this.writer.countsRest ? this.game.counters.length : 0;
      const length = mayRunShort ? tables.length : 0;
      machine.kernels.stepAll(
        pass,
        trials,
        states,
        spent,
        counters,
        accounts.sums,
        8 * BLOCK,
        tables.lists,
        length,
        accounts.left,
      );
      this.takeCensus(block);
    }
    if (!varied) accounts.chargeAll(first.first);
    else accounts.chargedEach(mayRunShort ? 0 : leastSpend, mayRunShort ? most : mostSpend);
  }

  private takeCensus({ occupied, census }: TrackBlock): void {
    const { words, kernels } = this.machine;
    const held = kernels.takeCensus(this.trials);
    for (let index = 0; index < held; index++) {
      occupied[index] = words[CENSUS / 4 + 2 * index];
      census[index] = words[CENSUS / 4 + 2 * index + 1];
    }
    occupied.length = census.length = held;
  }

  /** Gives a metric's value in each trial of the block. */
  private reader(metric: number): (trial: number) => number {
    const { game, accounts } = this;
    const { source } = game.metrics[metric];
    if (source.kind === "steps") return () => game.steps;
    if (source.kind === "counter")
      return (trial) =>
        fromParts(
          accounts.count(trial, source.counter),
          game.steps * game.tracks.length,
          cancelling(accounts.largest, source.counter),
        );
    if (source.kind === "measure") {
      const { model, states } = this.tracks[source.track];
      const [column, { words }] = [model.states.columns[source.measure], this.machine];
      return (trial) => column[words[(states >> 2) + trial] >> 2];
    }
    const parts = (partsOf(source) ?? []).map((part) => ({ part, read: this.reader(part) }));
    const values = game.metrics.map(() => 0);
    return (trial) => {
      for (const { part, read } of parts) values[part] = read(trial);
      return derivedValue(game.metrics[metric], values, true);
    };
  }

  private record(totals: Accumulator): void {
    const { game, trials, accounts } = this;
    totals.stopped(game.steps, "done", trials);
    game.metrics.forEach(({ source }, metric) => {
      const tally = totals.metrics[metric];
      if (source.kind === "measure") {
        const { occupied, census, model } = this.tracks[source.track];
        tally.addAll(model.states.columns[source.measure], occupied, census);
      } else if (source.kind === "combination") {
        // Concluding is slow, so it is done once for each value that occurs.
        const [first, ...others] = source.parts.map((part) => this.reader(part));
        const taking = new Tally();
        for (let trial = 0; trial < trials; trial++) {
          let value = first(trial);
          for (const read of others) value = taken(source.take, value, read(trial));
          taking.add(value, 1);
        }
        const { values, weights } = taking.histogram();
        for (const [index, value] of values.entries())
          tally.add(concluded(source.take, value, source.parts.length), weights[index]);
      } else {
        const read = this.reader(metric);
        if (source.kind === "steps" || (source.kind === "counter" && !accounts.vary)) tally.add(read(0), trials);
        else for (let trial = 0; trial < trials; trial++) tally.add(read(trial), 1);
      }
    });
  }
}

/** Unless it `isPlanned`, this throws `TooLarge` if a small fixed run already needs tables out of all proportion. */
export function horizonSampler(
  machine: Machine,
  game: ChainedGame,
  chains: Chain[],
  budget: Budget,
  isPlanned: boolean,
): Sampler {
  if (chains.some(({ starts }) => starts.length > PILOT_STATES)) throw new TooLarge("it has too many starts");
  const sampler = new HorizonSampler(machine, game, chains, budget);
  const unread = new Accumulator({ ...game, metrics: game.metrics.map((metric) => ({ ...metric, curve: false })) });
  sampler.play("pilot", PILOT_TRIALS, unread);
  // Rates that a later block set would depend on which blocks a thread has played, and so would a sum's last bits.
  sampler.writer.rates ??= [];
  if (isPlanned) return sampler;
  // Where as many trials again need half as many rows again, there is no end in sight.
  const needed = sampler.tracks.map(({ written }) => written.size);
  if (needed.some((rows) => rows > FEW_ROWS)) sampler.play("second pilot", PILOT_TRIALS, unread);
  const isGrowing = ({ written, model }: TrackBlock, track: number) =>
    model.states.size > PILOT_STATES || written.size > 1.5 * Math.max(needed[track], FEW_ROWS);
  if (sampler.tracks.some(isGrowing)) throw new TooLarge("nearly every trial finds states of its own");
  if (machine.end > PILOT_BYTES) throw new TooLarge("its tables would take too much memory");
  return sampler;
}

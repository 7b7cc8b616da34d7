import { TooLarge } from "../../errors.ts";
import { type Chain, FINISH, MOST_STATES } from "../chain.ts";
import type { Game } from "../game.ts";
import { beat } from "../heartbeat.ts";
import { COUNTER_PARTS } from "../ledger.ts";
import { BLOCK, type Ending, type Sampler, Scorecard } from "../totals.ts";
import { HorizonTables } from "./horizon-tables.ts";
import { CENSUS } from "./layout.ts";
import { emptyMachine } from "./machine.ts";

const PILOT_TRIALS = 512;
const PILOT_STATES = 12_000;
const PILOT_BYTES = 160e6;

/** One track within a block. */
interface Lane {
  chain: Chain;
  /** By phase. */
  tables: HorizonTables[];
  /** The address of each trial's state. */
  states: number;
  /** The states that hold trials, and how many each holds. */
  occupied: number[];
  census: number[];
}

/**
 * Samples a game of fixed length through the horizon kernel: all of a block's trials take one track's
 * step together. Whatever is the same in every trial is kept once, here, and not by the kernel.
 */
class HorizonSampler implements Sampler {
  readonly machine = emptyMachine();
  private readonly lanes: Lane[];
  /** The addresses of what each trial has spent in this step, and has counted, beyond the common part. */
  private readonly spent = this.machine.claim(4 * BLOCK);
  private readonly sums: number;
  private trials = 0;
  /** The pool less the common spending, and bounds on what any trial has left of it. */
  private left = 0;
  private least = 0;
  private most = 0;
  private commonCounts: number[] = [];
  private spentVaries = true;
  private sumsVary = true;

  constructor(
    private readonly game: Game,
    chains: Chain[],
  ) {
    const { machine } = this;
    this.sums = machine.claim(8 * BLOCK * game.counters.length);
    this.lanes = chains.map((chain) => ({
      chain,
      tables: [],
      states: machine.claim(2 * BLOCK),
      occupied: [],
      census: [],
    }));
  }

  play(key: string, trials: number, card: Scorecard): void {
    const { game, lanes, machine } = this;
    machine.seed(key);
    this.trials = trials;
    this.commonCounts = game.counters.map(() => 0);
    if (this.sumsVary) machine.bytes.fill(0, this.sums, this.sums + 8 * BLOCK * game.counters.length);
    this.sumsVary = false;
    for (const lane of lanes) {
      machine.bytes.fill(0, lane.states, lane.states + 2 * trials);
      lane.occupied = [0];
      lane.census = [trials];
    }
    for (let t = 0; t <= game.steps; t++) {
      if (t > 0) this.refill(game.balance(t));
      lanes.forEach((lane, track) => {
        if (t > 0) this.step(lane, lane.chain.phaseAt(t));
        const { occupied, census, chain } = lane;
        for (let i = 0; i < occupied.length; i++) card.passed(track, t, chain.measures[occupied[i]], census[i]);
        beat();
      });
    }
    this.refill(0);
    for (const lane of lanes) if (lane.chain.track.finish) this.step(lane, FINISH);
    if (game.metrics.some(({ source }) => source.kind === "combination")) this.recordEachTrial(card);
    else this.recordEachMetric(card);
  }

  private refill(balance: number): void {
    if (this.spentVaries) this.machine.bytes.fill(0, this.spent, this.spent + 4 * BLOCK);
    this.spentVaries = false;
    this.left = this.least = this.most = balance;
  }

  private step(lane: Lane, phase: number): void {
    lane.tables[phase] ??= new HorizonTables(this.machine, lane.chain, phase);
    const tables = lane.tables[phase];
    const { occupied } = lane;
    let index = tables.plainIndex();
    const first = tables.point(occupied[0], this.most);
    let { leastSpend, mostSpend } = first;
    let [pooled, varied, still] = [false, first.price < 0, true];
    for (let i = 0; i < occupied.length && !pooled; i++) {
      const row = tables.point(occupied[i], this.most);
      pooled = row.least > this.least;
      varied ||= pooled || row.price !== first.price;
      still &&= row.outcomes.length === 1 && row.outcomes[0].next === occupied[i];
      leastSpend = Math.min(leastSpend, row.leastSpend);
      mostSpend = Math.max(mostSpend, row.mostSpend);
    }
    if (pooled) index = tables.pooledIndex(occupied, this.most);
    if (varied) this.spentVaries = this.sumsVary = true;
    else {
      this.left -= leastSpend;
      for (const [counter, count] of first.outcomes[0].counts.entries()) this.commonCounts[counter] += count;
    }
    if (varied || !still) {
      const { trials, left, spent, sums } = this;
      const counters = this.game.counters.length;
      this.machine.kernels.stepAll(trials, lane.states, index.address, index.top, left, spent, sums, counters, +varied);
      this.takeCensus(lane);
    }
    this.least = pooled ? 0 : Math.max(0, this.least - mostSpend);
    if (!pooled) this.most -= leastSpend;
  }

  private takeCensus(lane: Lane): void {
    const { words } = this.machine;
    lane.occupied = [];
    lane.census = [];
    for (let state = 0, found = 0; found < this.trials; state++) {
      const count = words[CENSUS / 4 + state];
      if (count === 0) continue;
      words[CENSUS / 4 + state] = 0;
      lane.occupied.push(state);
      lane.census.push(count);
      found += count;
    }
  }

  private count(trial: number, counter: number): number {
    return this.commonCounts[counter] + this.machine.floats[this.sums / 8 + trial * this.commonCounts.length + counter];
  }

  private recordEachMetric(card: Scorecard): void {
    const { game, trials } = this;
    card.stopped(game.steps, "done", trials);
    game.metrics.forEach(({ source }, metric) => {
      const tally = card.metrics[metric];
      if (source.kind === "measure") {
        const { occupied, census, chain } = this.lanes[source.track];
        for (const [i, state] of occupied.entries()) tally.add(chain.measures[state][source.measure], census[i]);
      } else if (source.kind !== "counter") tally.add(game.steps, trials);
      else if (!this.sumsVary) tally.add(this.commonCounts[source.counter] / COUNTER_PARTS, trials);
      else for (let trial = 0; trial < trials; trial++) tally.add(this.count(trial, source.counter) / COUNTER_PARTS, 1);
    });
  }

  private recordEachTrial(card: Scorecard): void {
    const counts = this.game.counters.map(() => 0);
    const ending: Ending = { steps: this.game.steps, standing: "done", counts, measures: [] };
    const { lanes, machine } = this;
    for (let trial = 0; trial < this.trials; trial++) {
      for (let counter = 0; counter < counts.length; counter++) counts[counter] = this.count(trial, counter);
      for (let track = 0; track < lanes.length; track++)
        ending.measures[track] = lanes[track].chain.measures[machine.halves[lanes[track].states / 2 + trial]];
      card.ended(ending, 1);
    }
  }
}

/** Throws `TooLarge` if a small fixed run on unused chains already needs tables out of all proportion. */
export function horizonSampler(game: Game, chains: Chain[]): Sampler {
  const sampler = new HorizonSampler(game, chains);
  for (const chain of chains) chain.mostStates = PILOT_STATES;
  sampler.play("pilot", PILOT_TRIALS, new Scorecard({ ...game, metrics: [] }));
  if (sampler.machine.end > PILOT_BYTES) throw new TooLarge("its tables would take too much memory");
  for (const chain of chains) Object.assign(chain, { mostStates: MOST_STATES, mostPaths: Infinity });
  return sampler;
}

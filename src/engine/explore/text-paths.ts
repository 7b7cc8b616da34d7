import { SPREADS } from "../../dice/every-outcome.ts";
import { played } from "../../dice/results.ts";
import { located } from "../../language/compile/code.ts";
import type { Op, OpenDecision } from "../../language/compile/ops.ts";
import { endless, type Spread } from "../../language/compile/runtime.ts";
import { END } from "../../language/compile/stages.ts";
import type { Scalar, Value } from "../../language/syntax/tree.ts";
import { LIMITS } from "../../limits.ts";
import { RowTable } from "../model/row-table.ts";
import type { Conditions } from "../model/step/ledger.ts";
import type { StagedStep } from "../model/text/staged-step.ts";
import type { Exploration, Paths } from "./exploration.ts";
import { FREE } from "./prices.ts";

/** The work of a stage, besides that of each number in its row, of one play of an expression, of a new state, and of a new list's byte. */
const WORK = { stage: 40, number: 4, play: 150, state: 300, byte: 10 };

const MOST_UNPAID_BYTES = 1e6;

/** The paths that wait at one stop. */
interface Queue {
  table: RowTable;
  /** By place in the table. */
  nodes: number[];
}

/**
 * Explores rule text stage by stage. Paths that come to a stop with equal rows meet there, and the earliest stop is
 * always played next, so that all who can meet have done so.
 */
export class TextPaths implements Paths {
  private readonly row: Float64Array;
  private readonly held: Float64Array;
  private readonly queues: Queue[];
  /** A queue that is being played gives way to this one, as a loop may lead back to it. */
  private spare: Queue;
  private earliest = 0;
  private stages = 0;
  private known = 0;
  private coded = 0;
  /** As this step began. */
  private readonly before = { states: 0, work: 0 };
  /** For each loop: its rounds so far, and its reach at the first. */
  private readonly loops: { stop: number; rounds: number; entered: number }[];

  constructor(
    private readonly exploration: Exploration,
    private readonly step: StagedStep,
  ) {
    const queue = (): Queue => ({ table: new RowTable(step.width), nodes: [] });
    this.row = new Float64Array(step.width);
    this.held = new Float64Array(step.width);
    this.queues = step.stages.stops.map(queue);
    this.spare = queue();
    this.loops = step.stages.stops.flatMap((op, stop) =>
      op?.kind === "loop" ? [{ stop, rounds: 0, entered: 0 }] : [],
    );
  }

  follow(state: number, { now }: Conditions): void {
    const { graph, states } = this.exploration;
    const { queues } = this;
    for (let stop = this.earliest; stop < queues.length; stop++) queues[stop].table.clear();
    for (const loop of this.loops) loop.rounds = 0;
    this.step.clock.now = now;
    this.known = this.before.states = states.size;
    this.before.work = this.exploration.budget.spent;
    this.coded = this.exploration.track.codes.bytes;
    played.times = 0;
    this.earliest = queues.length;
    graph.restart();
    states.table.read(state, this.row);
    this.alone(0, 0, 0);
    while (this.earliest < queues.length) {
      const stop = this.earliest++;
      if (queues[stop].table.size > 0) this.play(stop);
    }
    this.pay();
  }

  /** Spends the work since the last payment, and gives how much that was. */
  private pay(): number {
    const { budget, states, track } = this.exploration;
    const lists = (track.codes.bytes - this.coded) * WORK.byte;
    this.coded = track.codes.bytes;
    const stages = this.stages * (WORK.stage + WORK.number * this.row.length);
    const work = stages + lists + played.times * WORK.play + (states.size - this.known) * WORK.state;
    this.stages = played.times = 0;
    this.known = states.size;
    budget.spend(work);
    return work;
  }

  private play(stop: number): void {
    const { graph } = this.exploration;
    const { row, held } = this;
    const queue = this.queues[stop];
    const { table, nodes } = queue;
    const op = this.step.stages.stops[stop] as Op;
    const { kind } = op;
    this.spare.table.clear();
    this.queues[stop] = this.spare;
    this.spare = queue;
    if (this.loops.length > 0 && this.endsLoop(stop, queue)) return;
    if (this.stages + played.times > 1000) this.pay();
    for (let place = 0, paid = 0; place < table.size; place++) {
      table.read(place, row);
      if (kind === "roll") this.roll(graph.open(nodes[place], 1), stop, FREE);
      else if (kind !== "choose") this.alone(graph.open(nodes[place], 1), stop, 0);
      else {
        const options = this.step.stages.fork(stop, row, SPREADS) as Value[];
        if (options.length === 1) this.exploration.ledger.noteForced((op as OpenDecision).name, options[0] as Scalar);
        table.read(place, held)[held.length - 1] = stop;
        const first = graph.open(nodes[place], options.length, options.length > 1 ? held : undefined);
        for (let option = 0; option < options.length; option++) {
          table.read(place, row);
          this.alone(first + option, stop, options[option]);
        }
      }
      if (this.stages + played.times < 10_000) continue;
      // The rest of the queue will cost about what its last part did, and each new state about what this one has.
      const { budget, states } = this.exploration;
      budget.expect((this.pay() * (table.size - place - 1)) / (place + 1 - paid) / 2);
      if (!budget.isLastMove)
        budget.guess(((states.size - this.before.states) * (budget.spent - this.before.work)) / 100);
      paid = place + 1;
    }
  }

  /** Whether this stop is a loop's, and its next round is too unlikely to follow. */
  private endsLoop(stop: number, { table, nodes }: Queue): boolean {
    const { graph } = this.exploration;
    for (const loop of this.loops) {
      if (loop.stop < stop) loop.rounds = 0;
      if (loop.stop !== stop) continue;
      if (loop.rounds++ === 0) loop.entered = graph.reachOf(nodes, table.size);
      else if (graph.isSpent(nodes, table.size, loop.rounds, loop.entered)) return true;
      if (loop.rounds > LIMITS.roundsPerStep + 1) this.refuseLoop(stop, table);
    }
    return false;
  }

  private refuseLoop(stop: number, table: RowTable): never {
    const { track } = this.exploration;
    try {
      return endless();
    } catch (error) {
      throw located(
        error,
        (this.step.stages.stops[stop] as Op).place,
        track.view(track.unpack(table.read(0, this.row))),
      );
    }
  }

  /** Plays a stage, and gives the next stop. What it counts is left in the ledger. */
  private run(stop: number, value: Value): number {
    const { ledger } = this.exploration;
    ledger.clear();
    this.stages++;
    return this.step.stages.run(stop, this.row, value, ledger);
  }

  private price(): number {
    const { ledger, prices } = this.exploration;
    return prices.counters > 0 ? prices.of(ledger, 0) : FREE;
  }

  /** Follows a choice's only path. If that comes to a roll, nothing can meet it there. */
  private alone(choice: number, stop: number, value: Value): void {
    const next = this.run(stop, value);
    if (next !== END && this.step.stages.stops[next]?.kind === "roll") this.roll(choice, next, this.price());
    else this.arrive(choice, next, 1, this.price());
  }

  private roll(choice: number, stop: number, paid: number): void {
    const { row, held } = this;
    const { codes } = this.exploration.track;
    const { values, chances } = this.step.stages.fork(stop, row, SPREADS) as Spread<Value>;
    for (let index = 0; index < row.length; index++) held[index] = row[index];
    for (let result = 0; result < values.length; result++) {
      if (result > 0) for (let index = 0; index < row.length; index++) row[index] = held[index];
      const next = this.run(stop, values[result]);
      this.arrive(choice, next, chances[result], this.exploration.prices.sum(paid, this.price()));
      // One roll can make many long lists.
      if (codes.bytes - this.coded > MOST_UNPAID_BYTES) this.pay();
    }
  }

  private arrive(choice: number, stop: number, chance: number, price: number): void {
    const { graph, states } = this.exploration;
    const { row } = this;
    if (stop === END) {
      graph.addBranch(choice, states.idOf(row), chance, price);
      return;
    }
    const dead = this.step.dead[stop];
    for (let index = 0; index < dead.length; index++) row[dead[index]] = 0;
    const { table, nodes } = this.queues[stop];
    const known = table.size;
    const place = table.idOf(row);
    if (place === known) nodes[place] = graph.addNode();
    if (stop < this.earliest) this.earliest = stop;
    graph.addBranch(choice, ~nodes[place], chance, price);
  }
}

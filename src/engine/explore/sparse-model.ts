import { PairMap, withRoom } from "../model/arrays.ts";
import { beat } from "../model/heartbeat.ts";
import type { Budget, Growth } from "./budget.ts";
import { FINISH, type Model } from "./chain.ts";
import type { Prices } from "./prices.ts";
import { Rows } from "./rows.ts";
import type { States } from "./states.ts";
import { StepGraph } from "./step-graph.ts";

/** A model that keeps each row which it has built. A subclass says what a step does. */
export abstract class SparseModel implements Model {
  abstract readonly name?: string;
  abstract readonly hasFinish: boolean;
  abstract readonly isTimed: boolean;
  abstract readonly states: States;
  abstract readonly starts: number[];
  readonly rows = new Rows();
  /** Where each state's latest row is, plus 1: in the first phase, in any other, and the row before it at other balances. */
  readonly index = { first: new Int32Array(8), later: new PairMap(), earlier: new Int32Array(8) };
  protected readonly graph: StepGraph;
  private readonly phaseIds = new Map<string, number>();
  private readonly phaseOfStep: number[] = [];
  /** By phase: a move that has it. */
  private readonly moves: number[];
  private readonly growth: Growth = { found: 0, built: 0, waiting: 0, work: 0, lastWork: 0, bytes: 0, lastBytes: 0 };

  constructor(
    /** Its place among the game's tracks. */
    readonly track: number,
    private readonly steps: number,
    readonly prices: Prices,
    protected readonly budget: Budget,
  ) {
    this.graph = new StepGraph(prices, budget);
    this.moves = [steps + 1];
  }

  /** Equal for steps that are played alike. Undefined for one that is like no other. */
  protected abstract phaseKey(t: number): string | undefined;

  /** Adds the row for move `t`, and gives its number. */
  protected abstract build(state: number, t: number, balance: number): number;

  phaseAt(t: number): number {
    if (t > this.steps) return FINISH;
    const { phaseOfStep, phaseIds } = this;
    const step = this.isTimed ? t : 1;
    while (phaseOfStep.length < step) {
      const key = this.phaseKey(phaseOfStep.length + 1);
      const phase = phaseIds.get(key as string) ?? this.moves.push(phaseOfStep.length + 1) - 1;
      if (key !== undefined) phaseIds.set(key, phase);
      phaseOfStep.push(phase);
      beat();
    }
    return phaseOfStep[step - 1];
  }

  row(state: number, phase: number, balance: number): number {
    const { index, rows } = this;
    const latest =
      phase !== 1 ? index.later.get(phase, state) : state < index.first.length ? index.first[state] - 1 : -1;
    for (let row = latest; row >= 0; row = index.earlier[row] - 1)
      if (rows.least[row] <= balance && balance <= rows.most[row]) return row;
    return this.add(state, phase, balance, latest);
  }

  private add(state: number, phase: number, balance: number, latest: number): number {
    const { index, growth, states, budget } = this;
    const spent = budget.spent;
    const row = this.build(state, this.moves[phase], balance);
    index.earlier = withRoom(index.earlier, row + 1);
    if (latest >= 0) index.earlier[row] = latest + 1;
    if (phase !== 1) index.later.set(phase, state, row);
    else {
      index.first = withRoom(index.first, state + 1);
      index.first[state] = row + 1;
    }
    const bytes = states.bytes() + this.rows.bytes() + 24 * index.later.size;
    for (; growth.found < states.size; growth.found++)
      growth.waiting += +(!budget.isLastMove && states.standings[growth.found] === 0);
    growth.waiting = Math.max(0, growth.waiting - 1);
    growth.built++;
    growth.lastWork = budget.spent - spent;
    growth.work += growth.lastWork;
    growth.lastBytes = bytes - growth.bytes;
    growth.bytes = bytes;
    budget.foresee(this.track, growth);
    return row;
  }
}

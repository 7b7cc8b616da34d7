import { TooLarge } from "../../../errors.ts";
import { tail } from "../../../tail.ts";
import type { Budget } from "../../explore/budget.ts";
import { FINISH, type Row, type SparseModel } from "../../explore/sparse-model.ts";
import type { Game } from "../../model/game.ts";
import { type Moments, tidy } from "../../model/histogram.ts";
import { noteSize } from "../../model/step/ledger.ts";
import type { Reward } from "./reward.ts";

/** One track's steps, with what the tracks before it may have left of the pool. */
export class TimedModel {
  /** The last move: one past the last step where the track has a `finish`. */
  readonly moves: number;

  constructor(
    readonly game: Game,
    readonly model: SparseModel,
    /** The least and the most that is left at each step. Absent for the first track, which sees it all. */
    private readonly left?: { least: number[]; most: number[] },
  ) {
    this.moves = game.steps + (model.track.finish ? 1 : 0);
  }

  least(t: number): number {
    return t > this.game.steps ? 0 : (this.left?.least[t] ?? this.game.balance(t));
  }

  most(t: number): number {
    return t > this.game.steps ? 0 : (this.left?.most[t] ?? this.game.balance(t));
  }

  /** How move `t` goes from each state. */
  rowsAt(t: number): (state: number) => Row {
    const phase = t > this.game.steps ? FINISH : this.model.phaseAt(t);
    const least = this.least(t);
    const most = this.most(t);
    return (state) => {
      const row = this.model.row(state, phase, most);
      if (row.least <= least) return row;
      const name = this.model.track.name ?? "a track";
      throw new TooLarge(
        `the shared budget can run short for ${name} at step ${t}, so its luck depends on the others'`,
      );
    };
  }

  endsAt(state: number, t: number): boolean {
    return t === this.moves || (this.game.goal && this.model.standings[state] !== "going");
  }
}

export interface ForwardObserver {
  /** A state holds this much chance after move `t`. */
  passed(state: number, t: number, chance: number): void;
  ended(state: number, t: number, chance: number): void;
}

/**
 * Pushes the chance of each state forward: p'(s') = Σ p(s) P(s → s'). With it go each reward's first
 * two moments, E[X; s] and E[X²; s], to which an outcome that adds c gives
 * P (E[X; s] + c p(s)) and P (E[X²; s] + 2c E[X; s] + c² p(s)).
 */
export function forward(timed: TimedModel, rewards: Reward[], budget: Budget, observer: ForwardObserver) {
  const width = 1 + 2 * rewards.length;
  const sums = new Float64Array(width);
  const largest = rewards.flatMap(() => [0, 0]);
  let moves = 0;
  const left = { least: [0], most: [0] };
  let now = new Float64Array(width * 64);
  let next = new Float64Array(width * 64);
  let live = [0];
  now[0] = 1;
  for (let t = 0; live.length > 0; t++) {
    const reached: number[] = [];
    const rowOf = t < timed.moves ? timed.rowsAt(t + 1) : undefined;
    let leastSpend = Infinity;
    let mostSpend = 0;
    let work = 0;
    for (let place = 0; place < live.length; place++) {
      const state = live[place];
      const at = state * width;
      const chance = now[at];
      observer.passed(state, t, chance);
      if (!rowOf || timed.endsAt(state, t)) {
        observer.ended(state, t, chance);
        for (let k = 0; k < width; k++) sums[k] += now[at + k];
      } else if (chance >= tail.dust) {
        const { outcomes } = rowOf(state);
        const needed = timed.model.states.length * width;
        if (needed > next.length) next = grown(next, needed);
        work += outcomes.length;
        for (let index = 0; index < outcomes.length; index++) {
          const { chance: p, next: target, spend } = outcomes[index];
          const to = target * width;
          if (p * chance === 0) continue;
          if (next[to] === 0) reached.push(target);
          next[to] += p * chance;
          for (let c = 0; c < rewards.length; c++) {
            const added = rewards[c](outcomes[index], state, target);
            noteSize(largest, c, added);
            const first = now[at + 1 + 2 * c];
            next[to + 1 + 2 * c] += p * (first + added * chance);
            next[to + 2 + 2 * c] += p * (now[at + 2 + 2 * c] + added * (2 * first + added * chance));
          }
          if (spend < leastSpend) leastSpend = spend;
          if (spend > mostSpend) mostSpend = spend;
        }
      }
      for (let k = 0; k < width; k++) now[at + k] = 0;
    }
    if (!timed.game.goal) {
      left.least.push(Math.max(0, timed.least(t + 1) - mostSpend));
      left.most.push(timed.most(t + 1) - leastSpend);
    }
    moves = t;
    budget.spend(work + 4);
    const spare = now;
    now = next;
    next = spare;
    live = reached;
  }
  const moments = rewards.map((_, c): Moments => {
    const mean = sums[1 + 2 * c] / sums[0];
    const square = sums[2 + 2 * c] / sums[0];
    return { mean, variance: tidy(square) === tidy(mean * mean) ? 0 : Math.max(0, square - mean * mean) };
  });
  return { moments, left, largest, moves };
}

function grown(old: Float64Array, needed: number): Float64Array<ArrayBuffer> {
  const larger = new Float64Array(2 * needed);
  larger.set(old);
  return larger;
}

import { TooLarge } from "../../../errors.ts";
import { tail } from "../../../tail.ts";
import type { Budget } from "../../explore/budget.ts";
import type { Chain, ChainedGame } from "../../explore/chain.ts";
import type { Rows } from "../../explore/rows.ts";
import { withRoom } from "../../model/arrays.ts";
import { type Moments, tidy } from "../../model/histogram.ts";
import { noteSize } from "../../model/step/ledger.ts";
import type { Reward } from "./reward.ts";

/** A state that is reached with less than this chance is not counted as visited, and plays no part in advice. */
export const SELDOM = 1e-9;
const MANY = 1000;
const WORK = { state: 40, branch: 2, reward: 6 };

/** One track's steps, with what the tracks before it may have left of the pool. */
export class TimedChain {
  /** The last move: one past the last step where the track has a `finish`. */
  readonly moves: number;

  constructor(
    readonly game: ChainedGame,
    readonly chain: Chain,
    /** The least and the most that is left at each step. Absent for the first track, which sees it all. */
    private readonly left?: { least: number[]; most: number[] },
  ) {
    this.moves = game.steps + (chain.hasFinish ? 1 : 0);
  }

  least(t: number): number {
    return t > this.game.steps ? 0 : (this.left?.least[t] ?? this.game.balance(t));
  }

  most(t: number): number {
    return t > this.game.steps ? 0 : (this.left?.most[t] ?? this.game.balance(t));
  }

  /** The row of move `t` from each state. */
  rowsAt(t: number): (state: number) => number {
    const { chain } = this;
    const [phase, least, most] = [chain.phaseAt(t), this.least(t), this.most(t)];
    return (state) => {
      const row = chain.row(state, phase, most);
      if (chain.rows.least[row] <= least) return row;
      throw new TooLarge(
        `the shared budget can run short for ${chain.name ?? "a track"} at step ${t}, so its luck depends on the others'`,
      );
    };
  }

  endsAt(state: number, t: number): boolean {
    return t === this.moves || this.chain.states.standings[state] !== 0;
  }
}

export interface ForwardObserver {
  /** These states hold these chances after move `t`. */
  passed?(t: number, states: Int32Array, chances: Float64Array): void;
  ended(state: number, t: number, chance: number): void;
}

/** Adds a row's branches to `next`. */
function spread({ firstBranch, next: targets, chance }: Rows, row: number, share: number, next: Float64Array): void {
  for (let branch = firstBranch[row], end = firstBranch[row + 1]; branch < end; branch++)
    next[targets[branch]] += chance[branch] * share;
}

/** Lists the states that a row is the first to give a chance to, after the `known` ones. Gives how many the list holds. */
function listed(
  rows: Rows,
  row: number,
  share: number,
  next: Float64Array,
  reached: Int32Array,
  known: number,
): number {
  const { firstBranch, next: targets, chance } = rows;
  let count = known;
  for (let branch = firstBranch[row], end = firstBranch[row + 1]; branch < end; branch++) {
    const to = targets[branch];
    const before = next[to];
    next[to] = before + chance[branch] * share;
    if (before === 0 && next[to] > 0) reached[count++] = to;
  }
  return count;
}

/**
 * Pushes the chance of each state forward: p'(s') = Σ p(s) P(s → s'). With it go each reward's first
 * two moments, E[X; s] and E[X²; s], to which a branch that adds c gives
 * P (E[X; s] + c p(s)) and P (E[X²; s] + 2c E[X; s] + c² p(s)).
 */
export function forward(timed: TimedChain, rewards: Reward[], budget: Budget, observer: ForwardObserver) {
  const { chain, game } = timed;
  const width = 2 * rewards.length;
  const sums = new Float64Array(width);
  const largest = rewards.flatMap(() => [0, 0]);
  const left = { least: [0], most: [0] };
  const room = Math.max(8, chain.starts.length);
  const layer = () => ({
    states: new Int32Array(room),
    chance: new Float64Array(room),
    moments: new Float64Array(room * width),
  });
  let [now, next] = [layer(), layer()];
  let [total, live, t, visits] = [0, chain.starts.length, 0, 0];
  let shares = new Float64Array(8);
  for (const [state, chance] of chain.starts.entries()) {
    now.states[state] = state;
    now.chance[state] = chance;
    for (const [c, reward] of rewards.entries()) {
      const held = reward.atStart?.(state) ?? 0;
      noteSize(largest, c, held);
      now.moments.set([chance * held, chance * held * held], state * width + 2 * c);
    }
  }

  function carry(state: number, row: number, share: number): void {
    const { firstBranch, next: targets, chance, price } = chain.rows;
    const [from, into] = [now.moments, next.moments];
    for (let c = 0; c < rewards.length; c++) {
      const first = from[state * width + 2 * c];
      const second = from[state * width + 2 * c + 1];
      for (let branch = firstBranch[row]; branch < firstBranch[row + 1]; branch++) {
        if (chance[branch] * share === 0) continue;
        const added = rewards[c](price[branch], state, targets[branch]);
        const to = targets[branch] * width + 2 * c;
        noteSize(largest, c, added);
        into[to] += chance[branch] * (first + added * share);
        into[to + 1] += chance[branch] * (second + added * (2 * first + added * share));
      }
    }
  }

  for (; live > 0; t++) {
    const rowOf = t < timed.moves ? timed.rowsAt(t + 1) : undefined;
    let [reached, leastSpend, mostSpend, branches] = [0, Infinity, 0, 0];
    budget.isLastMove = t + 1 >= timed.moves;
    shares = withRoom(shares, live);
    // Where many states are live, it is quicker to look through them all afterwards, and then they are met in order.
    const isDense = live > MANY && 16 * live > chain.states.size;
    for (let place = 0; place < live; place++) {
      const state = now.states[place];
      const share = now.chance[state];
      shares[place] = share;
      if (!rowOf || timed.endsAt(state, t)) {
        observer.ended(state, t, share);
        total += share;
        for (let k = 0; k < width; k++) sums[k] += now.moments[state * width + k];
      } else if (share >= tail.dust) {
        const row = rowOf(state);
        if (share >= SELDOM) visits++;
        const { size } = chain.states;
        if (size > next.chance.length) {
          next.states = withRoom(next.states, size);
          next.chance = withRoom(next.chance, size);
          next.moments = withRoom(next.moments, next.chance.length * width);
        }
        const { firstBranch, price } = chain.rows;
        if (isDense) spread(chain.rows, row, share, next.chance);
        else reached = listed(chain.rows, row, share, next.chance, next.states, reached);
        if (width > 0) carry(state, row, share);
        branches += firstBranch[row + 1] - firstBranch[row];
        if (game.campaign.pool)
          for (let branch = firstBranch[row]; branch < firstBranch[row + 1]; branch++) {
            leastSpend = Math.min(leastSpend, chain.prices.spend(price[branch]));
            mostSpend = Math.max(mostSpend, chain.prices.spend(price[branch]));
          }
      }
      now.chance[state] = 0;
      for (let k = 0; k < width; k++) now.moments[state * width + k] = 0;
    }
    for (let state = 0; isDense && state < next.chance.length; state++)
      if (next.chance[state] > 0) next.states[reached++] = state;
    observer.passed?.(t, now.states.subarray(0, live), shares);
    if (game.campaign.pool && !game.goal) {
      left.least.push(Math.max(0, timed.least(t + 1) - mostSpend));
      left.most.push(timed.most(t + 1) - leastSpend);
    }
    const work = 100 + WORK.state * live + branches * (WORK.branch + WORK.reward * rewards.length);
    budget.spend(work);
    // A campaign of fixed length seldom gets simpler as it goes.
    if (!game.goal) budget.expect((work * (timed.moves - t - 1)) / 2);
    [now, next, live] = [next, now, reached];
  }

  const moments = rewards.map((_, c): Moments => {
    const [mean, square] = [sums[2 * c] / total, sums[2 * c + 1] / total];
    return { mean, variance: tidy(square) === tidy(mean * mean) ? 0 : Math.max(0, square - mean * mean) };
  });
  return { moments, left: game.campaign.pool && left, largest, moves: t, visits };
}

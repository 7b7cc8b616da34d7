import { type Action, menuAt, type RowGroup } from "./actions.ts";
import type { PricedTrack } from "./priced-track.ts";

/** How the tracks play one step together. */
export interface Sharing {
  /** Starts move `t` from these states, and gives the order in which the tracks take their turns. */
  open(t: number, states: ArrayLike<number>): ArrayLike<number>;
  /** What the track whose turn is at `place` does with `balance` left. */
  pick(place: number, balance: number): Action;
}

/** An action counts only if it is the best on offer when the pool is worth one of these multiples of its price. */
const PRICE_FACTORS = [0, 0.5, 0.7, 0.85, 1, 1.2, 1.5, 2];

/** The actions worth weighing, each with the balances at which it is: [action, least, most]. */
function candidates({ menus }: RowGroup, worth: number[], price: number, top: number): [Action, number, number][] {
  const found: [Action, number, number][] = [];
  for (let most = top; most >= 0; ) {
    const menu = menus[Math.min(most, menus.length - 1)];
    const least = menus.indexOf(menu);
    const bestBy = (score: (action: Action) => number) =>
      menu.actions.reduce((a, b) => (score(b) > score(a) + 1e-11 ? b : a));
    const kept = [
      ...PRICE_FACTORS.map((factor) => bestBy(({ index, spend }) => worth[index] - factor * price * spend)),
      // The best of those that are sure to stay within what another is sure to spend fills a gap that a price cannot.
      ...menu.actions.flatMap(({ spends: [limit, chance] }) =>
        chance < 1 - 1e-9
          ? []
          : bestBy(({ index, spends }) =>
              spends.every((amount, at) => at % 2 === 1 || amount <= limit) ? worth[index] : -Infinity,
            ),
      ),
    ];
    for (const action of menu.actions.filter((one) => kept.includes(one))) {
      const above = found.find(([other, from]) => other === action && from === most + 1);
      if (above) above[1] = least;
      else found.push([action, least, most]);
    }
    most = least - 1;
  }
  return found;
}

/**
 * Shares out each step's pool by a stochastic knapsack over the tracks' priced values. The keenest goes first, so that
 * what it turns out not to need passes to the others: W(i, b) = max over actions of worth + Σ P(spend) W(i + 1, b − spend).
 */
export class Knapsack implements Sharing {
  /**
   * A bid for each track, move and state that has come up: the most that it gains for a unit of the pool, where the bid
   * ends, and then for each action its number, least and most balance, worth, and where its pairs of spend and chance end.
   */
  private bids = new Float64Array(1 << 16);
  private bidsEnd = 1;
  /** By move and track, then state. Zero where there is no bid yet. */
  private readonly bidAt: Int32Array[];
  private readonly actions: Action[] = [];
  private readonly order: Int32Array;
  /** The bid at each place in the order. */
  private readonly queue: Int32Array;
  /** W, by place and balance. The place after the last is all zeros. */
  private readonly values: Float64Array;
  private readonly width: number;

  constructor(
    private readonly tracks: PricedTrack[],
    private readonly pool: number[],
    private readonly prices: number[],
  ) {
    this.width = 1 + pool.reduce((a, b) => Math.max(a, b));
    this.bidAt = pool.flatMap(() => tracks.map(() => new Int32Array(0)));
    this.order = new Int32Array(tracks.length);
    this.queue = new Int32Array(tracks.length);
    this.values = new Float64Array((tracks.length + 1) * this.width);
  }

  private bid(track: number, t: number, state: number): number {
    const group = this.tracks[track].group(state, t);
    const worth = group.actions.map((action) => this.tracks[track].worth(action, t));
    const idle = worth[menuAt(group, 0).actions[0].index];
    const keenness = group.actions.reduce(
      (most, { index, spend }) => (spend > 0 ? Math.max(most, (worth[index] - idle) / spend) : most),
      0,
    );
    const at = this.bidsEnd;
    const bid = [keenness, 0];
    for (const [action, least, most] of candidates(group, worth, this.prices[t], this.pool[t]))
      bid.push(
        this.actions.push(action) - 1,
        least,
        most,
        worth[action.index],
        at + bid.length + 5 + action.spends.length,
        ...action.spends,
      );
    bid[1] = this.bidsEnd = at + bid.length;
    if (this.bidsEnd > this.bids.length)
      this.bids = Float64Array.from({ length: 2 * this.bidsEnd }, (_, index) => this.bids[index] ?? 0);
    this.bids.set(bid, at);

    const cell = t * this.tracks.length + track;
    const known = this.bidAt[cell];
    if (state >= known.length)
      this.bidAt[cell] = Int32Array.from({ length: 2 * state + 16 }, (_, index) => known[index] ?? 0);
    this.bidAt[cell][state] = at;
    return at;
  }

  open(t: number, states: ArrayLike<number>): Int32Array {
    const { order, queue, values, width } = this;
    for (let track = 0; track < order.length; track++) {
      const known = this.bidAt[t * order.length + track];
      const bid = (states[track] < known.length && known[states[track]]) || this.bid(track, t, states[track]);
      const { bids } = this;
      let place = track;
      for (; place > 0 && bids[queue[place - 1]] < bids[bid]; place--) {
        queue[place] = queue[place - 1];
        order[place] = order[place - 1];
      }
      queue[place] = bid;
      order[place] = track;
    }
    const { bids } = this;
    for (let place = order.length - 1; place > 0; place--) {
      const row = place * width;
      for (let cell = row; cell < row + width; cell++) values[cell] = -Infinity;
      for (let at = queue[place] + 2, end = bids[at - 1] | 0; at < end; at = bids[at + 4] | 0) {
        const last = row + (bids[at + 2] | 0);
        const worth = bids[at + 3];
        const pairsEnd = bids[at + 4] | 0;
        const shift = width - (bids[at + 5] | 0);
        const chance = bids[at + 6];
        for (let cell = row + (bids[at + 1] | 0); cell <= last; cell++) {
          let total = worth + chance * values[cell + shift];
          for (let pair = at + 7; pair < pairsEnd; pair += 2)
            total += bids[pair + 1] * values[cell + width - (bids[pair] | 0)];
          values[cell] = Math.max(total, values[cell]);
        }
      }
    }
    return order;
  }

  /** The best that the tracks after `place` can do, on average, with what an action leaves of `balance`. */
  rest(place: number, balance: number, { spends }: Action): number {
    let total = 0;
    for (let at = 0; at < spends.length; at += 2)
      total += spends[at + 1] * this.values[(place + 1) * this.width + balance - spends[at]];
    return total;
  }

  pick(place: number, balance: number): Action {
    const { bids, values } = this;
    const left = (place + 1) * this.width + balance;
    let best = -Infinity;
    let action = 0;
    for (let at = this.queue[place] + 2, end = bids[at - 1] | 0; at < end; at = bids[at + 4] | 0) {
      if (balance < bids[at + 1] || balance > bids[at + 2]) continue;
      let total = bids[at + 3];
      for (let pair = at + 5; pair < bids[at + 4]; pair += 2) total += bids[pair + 1] * values[left - (bids[pair] | 0)];
      if (total <= best + 1e-11) continue;
      best = total;
      action = bids[at] | 0;
    }
    return this.actions[action];
  }
}

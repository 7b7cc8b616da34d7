import type { PricedTrack } from "./priced-track.ts";

const HALVINGS = 8;
const REFINEMENTS = 24;

/**
 * Lagrangian relaxation. At any prices, Σ (each track's best value alone) + Σ price × pool is a bound that no policy can
 * beat. This looks for the prices, one for each step, that make it tightest, and leaves the tracks solved at them.
 * `pool` is by move, from 1.
 */
export function pricesFor(tracks: PricedTrack[], pool: number[]): { prices: number[]; bound: number } {
  function relaxed(prices: number[]) {
    const demand = pool.map(() => 0);
    const alone = tracks.reduce((sum, track) => sum + track.solve(prices, demand), 0);
    const bound = pool.reduce((sum, size, t) => sum + size * prices[t], alone);
    const excess = pool.map((size, t) => demand[t] - size);
    if (!best || bound < best.bound) best = { prices, bound, excess };
    return { prices, bound, excess };
  }
  let best: { prices: number[]; bound: number; excess: number[] } | undefined;
  const free = relaxed(pool.map(() => 0));
  if (free.excess.every((excess) => excess <= 0)) return free;

  // One price for all steps comes first. The bound falls with it for as long as more is wanted than there is.
  const isCheap = (price: number) => relaxed(pool.map(() => price)).excess.reduce((a, b) => a + b) > 0;
  let [low, high] = [
    0,
    (Math.abs(free.bound) || 1) /
      Math.max(
        1,
        pool.reduce((a, b) => a + b),
      ) /
      4,
  ];
  for (let doublings = 0; doublings < 60 && isCheap(high); doublings++) [low, high] = [high, 2 * high];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (isCheap(middle)) low = middle;
    else high = middle;
  }

  // Then each step's price follows its own excess, by strides that grow until they overshoot (Rprop).
  let now = best ?? free;
  const strides = pool.map(() => high / 8);
  for (let round = 0; round < REFINEMENTS; round++) {
    const before = now;
    now = relaxed(before.prices.map((price, t) => Math.max(0, price + Math.sign(before.excess[t]) * strides[t])));
    for (const [t, excess] of now.excess.entries()) strides[t] *= excess * before.excess[t] > 0 ? 1.2 : 0.5;
  }
  return relaxed((best ?? now).prices);
}

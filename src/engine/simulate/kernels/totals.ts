// Draws the totals of a pool of dice. See vectorized/dice.ts for the table.
//
// At TOTALS are some equally likely cells, each a total or, where totals share it, UNDECIDED. After them is the alias table
// that decides those: its shift, then each column's cut and two totals.
import { DRAWS_AT_ONCE, NOISE, TOTALS, UNDECIDED } from "../layout";
import { firstOf, putOff, putOffRest, signsOf } from "./put-off";
import { makeNoise, wordAt } from "./random";
import { splat } from "./splat";

@inline function pickFour(to: u32, noise: u32, undecided: v128): v128 {
  let totals = v128.load32_zero(load<u16>(noise, NOISE), TOTALS);
  totals = v128.load32_lane(load<u16>(noise, NOISE + 2), totals, 1, TOTALS);
  totals = v128.load32_lane(load<u16>(noise, NOISE + 4), totals, 2, TOTALS);
  totals = v128.load32_lane(load<u16>(noise, NOISE + 6), totals, 3, TOTALS);
  v128.store(to, totals);
  return i32x4.eq(totals, undecided);
}

/** Picks a cell for each draw with 16 bits. Puts off the undecided, and returns that queue's end. */
export function pickTotals(bytes: u32, to: u32, cells: u32): u32 {
  makeNoise((bytes + 63) >> 6 << 5);
  const places = splat(0x40004 * (cells - 1)), undecided = splat(UNDECIDED);
  let end: u32 = 0;
  for (let noise: u32 = 0; noise << 1 < bytes; noise += 32) {
    v128.store(noise, v128.and(v128.load(noise, NOISE), places), NOISE);
    v128.store(noise, v128.and(v128.load(noise, NOISE + 16), places), NOISE + 16);
  }
  for (let noise: u32 = 0; noise << 1 < bytes; noise += 32, to += 64) {
    const a = pickFour(to, noise, undecided), b = pickFour(to + 16, noise + 8, undecided);
    const c = pickFour(to + 32, noise + 16, undecided), d = pickFour(to + 48, noise + 24, undecided);
    end = putOff(end, to, signsOf(a, b, c, d));
  }
  return end;
}

/** Fills a column with totals. `pass` is a number that no other call since the seed has had. */
export function drawTotals(bytes: u32, column: u32, cells: u32, pass: f64): void {
  const alias = TOTALS + 4 * cells;
  for (let first: u32 = 0; first < bytes; first += 4 * DRAWS_AT_ONCE) {
    let end = pickTotals(min<u32>(bytes - first, 4 * DRAWS_AT_ONCE), column + first, cells);
    for (let entry: u32 = 0; entry < end; entry += 8) {
      const at = firstOf(entry);
      end = putOffRest(end, entry);
      const bits = <u32>wordAt((<u64>pass << 16) + at - column);
      const choice = alias + 12 * (bits >>> load<u32>(alias));
      store<i32>(at, select<i32>(load<i32>(choice, 8), load<i32>(choice, 12), bits < load<u32>(choice, 4)));
    }
  }
}

// Draws the totals of a pool of dice. See vectorized/dice.ts for the table.
//
// At TOTALS are some equally likely cells, each a total or, where totals share it, UNDECIDED. After them is the alias table
// that decides those: its shift, then each column's cut and two totals.
import { DRAWS_AT_ONCE, NOISE, PUT_OFF, TOTALS, UNDECIDED } from "../layout";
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

/** Picks a cell for each draw with 16 bits. Lists in PUT_OFF each sixteen that has an undecided one, and returns that list's end. */
export function pickTotals(bytes: u32, to: u32, cells: u32): u32 {
  makeNoise((bytes + 63) >> 6 << 5);
  const places = splat(0x40004 * (cells - 1)), undecided = splat(UNDECIDED);
  let listEnd: u32 = 0;
  for (let noise: u32 = 0; noise << 1 < bytes; noise += 32) {
    v128.store(noise, v128.and(v128.load(noise, NOISE), places), NOISE);
    v128.store(noise, v128.and(v128.load(noise, NOISE + 16), places), NOISE + 16);
  }
  for (let noise: u32 = 0; noise << 1 < bytes; noise += 32, to += 64) {
    const first = i16x8.narrow_i32x4_s(pickFour(to, noise, undecided), pickFour(to + 16, noise + 8, undecided));
    const second = i16x8.narrow_i32x4_s(pickFour(to + 32, noise + 16, undecided), pickFour(to + 48, noise + 24, undecided));
    const lanes = i8x16.bitmask(i8x16.narrow_i16x8_s(first, second));
    store<u32>(listEnd, to, PUT_OFF);
    store<u32>(listEnd, lanes, PUT_OFF + 4);
    listEnd += <u32>(lanes != 0) << 3;
  }
  return listEnd;
}

/** Fills a column with totals. `pass` is a number that no other call since the seed has had. */
export function drawTotals(bytes: u32, column: u32, cells: u32, pass: f64): void {
  const alias = TOTALS + 4 * cells;
  for (let first: u32 = 0; first < bytes; first += 4 * DRAWS_AT_ONCE) {
    const listEnd = pickTotals(min<u32>(bytes - first, 4 * DRAWS_AT_ONCE), column + first, cells);
    for (let entry: u32 = 0; entry < listEnd; entry += 8)
      for (let lanes = load<u32>(entry, PUT_OFF + 4); lanes != 0; lanes &= lanes - 1) {
        const at = load<u32>(entry, PUT_OFF) + 4 * ctz(lanes);
        const bits = <u32>wordAt((<u64>pass << 16) + at - column);
        const choice = alias + 12 * (bits >>> load<u32>(alias));
        store<i32>(at, select<i32>(load<i32>(choice, 8), load<i32>(choice, 12), bits < load<u32>(choice, 4)));
      }
  }
}

// One step of one track for a block of trials. See horizon-rows.ts for the tables.
//
// Each trial has a word in `states`, a word in `spent` (4 times what chance has made it spend of the pool in this
// step), and a float in each counter's array. A step is a few short loops over a tile of trials, and not one long
// loop, so that arithmetic is done four trials at a time, and no lookup waits for another. The stages are
// exported only so that the optimizer keeps them apart.
import { BESIDE, GROUP, MOST_SPEND, NOISE, ROWS, SPEND_SHIFT, TILE, WORK } from "../layout";
import { countStates } from "./census";
import { firstOf, putOff, putOffRest, signsOf } from "./put-off";
import { makeNoise, startNoise, wordAt } from "./random";
import { splat } from "./splat";

const STATE_MASK = (1 << SPEND_SHIFT) - 1;

/** Looks up four places, which count from ROWS. */
@inline function gather(places: u32): v128 {
  let words = v128.load32_zero(load<u32>(places), ROWS);
  words = v128.load32_lane(load<u32>(places + 4), words, 1, ROWS);
  words = v128.load32_lane(load<u32>(places + 8), words, 2, ROWS);
  return v128.load32_lane(load<u32>(places + 12), words, 3, ROWS);
}

@inline function locateFour(to: u32, states: u32, spent: u32, unspent: v128, last: v128, stride: v128): void {
  const place = i32x4.min_u(i32x4.sub(unspent, v128.load(spent)), last);
  v128.store(to, i32x4.add(place, i32x4.mul(v128.load(states), stride)));
}

/** Finds each trial's place in lists of rows by state and balance. The last row of a list serves all higher balances. */
export function locate(bytes: u32, states: u32, spent: u32, lists: u32, length: u32, left: u32): void {
  const unspent = splat(lists - ROWS + 4 * left);
  const last = splat(lists - ROWS + 4 * (length - 1));
  const stride = splat(length);
  for (let to: u32 = WORK; to < bytes + WORK; to += 64, states += 64, spent += 64) {
    locateFour(to, states, spent, unspent, last, stride);
    locateFour(to + 16, states + 16, spent + 16, unspent, last, stride);
    locateFour(to + 32, states + 32, spent + 32, unspent, last, stride);
    locateFour(to + 48, states + 48, spent + 48, unspent, last, stride);
  }
}

/** A row is known by the place of its middle cell, whose lowest set bit shows how many bits to draw. */
@inline function pickFour(to: u32, places: u32, bits: v128, four: v128): void {
  const middles = gather(places);
  v128.store(to, v128.xor(middles, v128.and(bits, v128.xor(middles, i32x4.sub(middles, four)))));
}

/** Picks a cell in each trial's row with one random byte. */
export function pickCells(bytes: u32, places: u32): void {
  makeNoise(bytes >> 2);
  const four = splat(4);
  for (let to: u32 = WORK, noise: u32 = NOISE; to < bytes + WORK; to += 64, places += 64, noise += 16) {
    const bits = v128.load(noise);
    pickFour(to, places, i32x4.shl(bits, 2), four);
    pickFour(to + 16, places + 16, i32x4.shr_u(bits, 6), four);
    pickFour(to + 32, places + 32, i32x4.shr_u(bits, 14), four);
    pickFour(to + 48, places + 48, i32x4.shr_u(bits, 22), four);
  }
}

@inline function takeFour(from: u32, states: u32, spent: u32, spends: bool, stateMask: v128, spendMask: v128): v128 {
  const cells = gather(from);
  v128.store(states, v128.and(cells, stateMask));
  if (spends) v128.store(spent, i32x4.add(v128.load(spent), v128.and(i32x4.shr_u(cells, SPEND_SHIFT - 2), spendMask)));
  return cells;
}

/** Moves each trial as its cell says. Puts off the undecided, and returns that queue's end. */
@inline function takeCells(bytes: u32, states: u32, spent: u32, spends: bool): u32 {
  const stateMask = splat(STATE_MASK);
  const spendMask = splat(4 * MOST_SPEND);
  let end: u32 = 0;
  for (let at: u32 = 0; at < bytes; at += 64, states += 64, spent += 64) {
    const from = WORK + at;
    const a = takeFour(from, states, spent, spends, stateMask, spendMask);
    const b = takeFour(from + 16, states + 16, spent + 16, spends, stateMask, spendMask);
    const c = takeFour(from + 32, states + 32, spent + 32, spends, stateMask, spendMask);
    const d = takeFour(from + 48, states + 48, spent + 48, spends, stateMask, spendMask);
    end = putOff(end, at, signsOf(a, b, c, d));
  }
  return end;
}

export function take(bytes: u32, states: u32): u32 {
  return takeCells(bytes, states, 0, false);
}

export function takeAndSpend(bytes: u32, states: u32, spent: u32): u32 {
  return takeCells(bytes, states, spent, true);
}

/** The few on a cell that outcomes share draw 32 more bits, from an alias table of the chances that cells left over. */
export function decide(end: u32, states: u32, spent: u32, spends: bool, place: u64): void {
  for (let entry: u32 = 0; entry < end; entry += 8) {
    const trial = firstOf(entry);
    end = putOffRest(end, entry);
    const outcomes = load<u32>(load<u32>(trial, WORK), ROWS + BESIDE);
    const table = load<u32>(outcomes);
    const bits = <u32>wordAt(place + (trial >> 2));
    const column = bits >>> load<u32>(table);
    const choice = table + (column << 3);
    const outcome = outcomes + (select<u32>(column, load<u32>(choice, 8), bits < load<u32>(choice, 4)) << 3);
    const cell = load<u32>(outcome, 4);
    store<u32>(states + trial, cell & STATE_MASK);
    if (spends) store<u32>(spent + trial, load<u32>(spent + trial) + ((cell >> SPEND_SHIFT) << 2));
    // As if it had picked a cell beside which this outcome's counts lie.
    store<u32>(trial, outcome + 8 - ROWS - BESIDE, WORK);
  }
}

/** Adds to one counter's array what each trial's cell counts. */
export function addCounts(bytes: u32, counter: u32, sums: u32): void {
  for (let at: u32 = 0; at < bytes; at += 4, sums += 8)
    store<f64>(sums, load<f64>(sums) + load<f64>(load<u32>(load<u32>(at, WORK), ROWS + BESIDE) + 8 * counter));
}

/**
 * Takes a step, and counts the states that it leads to. `spent` is 0 if all spend the same, `counters` if none has more
 * to add, and `length` if the rows are those of ROWS. The counters' arrays start at `sums`, `apart` bytes apart.
 */
export function stepAll(
  pass: u32, trials: u32, states: u32, spent: u32, counters: u32, sums: u32, apart: u32, lists: u32, length: u32, left: u32,
): void {
  // A trial's dice depend only on the seed, the pass and its number, so cases that share a key share their luck.
  const place = <u64>pass << 16;
  startNoise(place - 8);
  for (let first: u32 = 0; first < trials; first += TILE) {
    const count = min<u32>(TILE, trials - first);
    const bytes = 4 * ((count + GROUP - 1) & -GROUP);
    const tileStates = states + 4 * first;
    const tileSpent = spent + 4 * first;
    if (length) locate(bytes, tileStates, tileSpent, lists, length, left);
    pickCells(bytes, length ? WORK : tileStates);
    decide(spent ? takeAndSpend(bytes, tileStates, tileSpent) : take(bytes, tileStates), tileStates, tileSpent, spent != 0, place + first);
    for (let counter: u32 = 0; counter < counters; counter++) addCounts(bytes, counter, sums + counter * apart + 8 * first);
    countStates(count, tileStates);
  }
}

/** Adds to a counter's array `rate` for each unit that each trial has spent. */
export function addSpent(trials: u32, spent: u32, sums: u32, rate: f64): void {
  const rates = f64x2.splat(rate / 4);
  for (const end = spent + 4 * trials; spent < end; spent += 8, sums += 16)
    v128.store(sums, f64x2.add(v128.load(sums), f64x2.mul(f64x2.convert_low_i32x4_s(v128.load64_zero(spent)), rates)));
}

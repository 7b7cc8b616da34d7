// Plays trials to their goal or cap. See goal-tables.ts for the tables.
//
// A trial is a record of 32-bit lanes, `size` bytes long: its row, its steps, then its counters. A move is
// a record too, and making it is one addition. The row turns negative at an end, and the steps are offset
// so that they turn negative at the cap.
import { NOISE, SLOTS } from "../layout";
import { makeNoise } from "./random";

/** Counts an ending in an open-addressed table, whose slots hold a record and then its count. */
@inline function tally(record: u32, size: u32, table: u32, used: u32): void {
  let hash: u64 = 0;
  for (let at: u32 = 0; at < size; at += 8) hash = (rotl<u64>(hash, 29) + load<u64>(record + at)) * 0x9e3779b97f4a7c15;
  for (let place = <u32>(hash >> 48); ; place = (place + 1) & (SLOTS - 1)) {
    const slot = table + place * (size + 16);
    const count = load<f64>(slot + size);
    let same = true;
    for (let at: u32 = 0; at < size; at += 16)
      if (v128.any_true(v128.xor(v128.load(slot + at), v128.load(record + at)))) same = false;
    if (count == 0) {
      for (let at: u32 = 0; at < size; at += 16) v128.store(slot + at, v128.load(record + at));
      const filled = load<u32>(used) + 1;
      store<u32>(used, filled);
      store<u32>(used + (filled << 2), slot);
    } else if (!same) continue;
    store<f64>(slot + size, count + 1);
    return;
  }
}

@inline function playAbreast(trials: u32, size: u32, start: u32, live: u32, ended: u32, table: u32, used: u32): void {
  let liveEnd = live + trials * size;
  let endedEnd = ended;
  for (let trial = live; trial < liveEnd; trial += size)
    for (let at: u32 = 0; at < size; at += 16) v128.store(trial + at, v128.load(start + at));

  while (liveEnd > live) {
    makeNoise(((liveEnd - live) / size) << 2);
    let kept = live;
    for (let trial = live, noise: u32 = 0; trial < liveEnd; trial += size, noise += 4) {
      // The draw's top bits pick a column of the row's alias table, and its cut picks one of two moves.
      // A row's address carries in its low five bits how far to shift the draw.
      const draw = load<u32>(noise, NOISE);
      const row = load<u32>(trial);
      const column = (row & ~31) + (draw >>> row) * (16 + 2 * size);
      const move = column + <u32>(draw >= load<u32>(column)) * size;
      const head = i32x4.add(v128.load(trial), v128.load(move, 16));
      const signs = i32x4.bitmask(head) & 3;
      if (signs > 1 && i32x4.extract_lane(head, 1) != i32.MIN_VALUE) {
        // The move's wait runs past the cap, so the trial only waits, for the steps that it had left.
        const waits = i32x4.splat(i32.MIN_VALUE - load<i32>(trial, 4));
        const wait = (row & ~31) - size;
        for (let at: u32 = 0; at < size; at += 16)
          v128.store(endedEnd + at, i32x4.add(v128.load(trial + at), i32x4.mul(waits, v128.load(wait + at))));
        endedEnd += size;
        continue;
      }
      // It is written to both lists and kept by one, which costs less than a mispredicted branch.
      v128.store(kept, head);
      v128.store(endedEnd, head);
      for (let at: u32 = 16; at < size; at += 16) {
        const rest = i32x4.add(v128.load(trial + at), v128.load(move + at, 16));
        v128.store(kept + at, rest);
        v128.store(endedEnd + at, rest);
      }
      const goesOn = <u32>(signs == 0) * size;
      kept += goesOn;
      endedEnd += size - goesOn;
    }
    liveEnd = kept;
  }
  for (let record = ended; record < endedEnd; record += size) tally(record, size, table, used);
}

/** `used` points at the number of filled slots, which their addresses follow. */
export function playAll(trials: u32, size: u32, start: u32, live: u32, ended: u32, table: u32, used: u32): void {
  // The common sizes are compiled by themselves, with their constants folded in.
  if (size == 16) playAbreast(trials, 16, start, live, ended, table, used);
  else if (size == 32) playAbreast(trials, 32, start, live, ended, table, used);
  else playAbreast(trials, size, start, live, ended, table, used);
}

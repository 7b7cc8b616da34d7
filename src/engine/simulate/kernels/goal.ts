// Plays trials to their goal or cap. See goal-tables.ts for the tables.
//
// A trial is a record of 32-bit lanes, `size` bytes long: its row, its steps, then its counters. A move is
// a record too, and making it is one addition. The row turns negative at an end, and the steps are offset
// so that they turn negative at the cap.
//
// `size` is a constant wherever it is used, so tests on it cost nothing, and spare small records a loop.
import { NOISE, SLOTS } from "../layout";
import { makeNoise } from "./random";

@inline function copy(to: u32, from: u32, size: u32): void {
  v128.store(to, v128.load(from));
  if (size > 16) v128.store(to, v128.load(from, 16), 16);
  if (size > 32) memory.copy(to, from, size);
}

@inline function differ(a: u32, b: u32, size: u32): bool {
  let bits = v128.xor(v128.load(a), v128.load(b));
  if (size > 16) bits = v128.or(bits, v128.xor(v128.load(a, 16), v128.load(b, 16)));
  if (size > 32) for (let at: u32 = 32; at < size; at += 16) bits = v128.or(bits, v128.xor(v128.load(a + at), v128.load(b + at)));
  return v128.any_true(bits);
}

@inline function stirred(hash: u64, at: u32): u64 {
  return (rotl<u64>((hash + load<u64>(at)) * 0x9e3779b97f4a7c15, 29) + load<u64>(at, 8)) * 0x9e3779b97f4a7c15;
}

/** The entry of a record that was not at its first place. It is added if it is new. */
function entryOf(record: u32, size: u32, place: u32, table: u32, listEnd: u32): u32 {
  for (let entry: u32; (entry = load<u32>(table + (place << 2))) != 0; place = (place + 1) & (SLOTS - 1))
    if (!differ(entry, record, size)) return entry;
  const entry = load<u32>(listEnd);
  store<u32>(listEnd, entry + size + 16);
  store<u32>(table + (place << 2), entry);
  copy(entry, record, size);
  store<u64>(entry + size, 0);
  return entry;
}

/**
 * Counts an ending. `table` is an open-addressed index into `list`, which holds each distinct record and
 * then its count. `listEnd` points at the list's end. An empty slot leads to the zeros at address 0, which are no ending.
 */
@inline function tally(record: u32, size: u32, table: u32, listEnd: u32): void {
  let hash = stirred(0, record);
  if (size > 16) hash = stirred(hash, record + 16);
  if (size > 32) for (let at: u32 = 32; at < size; at += 16) hash = stirred(hash, record + at);
  const place = <u32>(hash >> 48);
  let entry = load<u32>(table + (place << 2));
  if (differ(entry, record, size)) entry = entryOf(record, size, place, table, listEnd);
  store<u64>(entry + size, load<u64>(entry + size) + 1);
}

/** Writes a trial's record after a move, given its first 16 bytes. `to` may be the trial. */
@inline function writeMoved(to: u32, head: v128, trial: u32, move: u32, size: u32): void {
  v128.store(to, head);
  if (size > 16) v128.store(to, i32x4.add(v128.load(trial, 16), v128.load(move, 32)), 16);
  if (size > 32)
    for (let at: u32 = 32; at < size; at += 16) v128.store(to + at, i32x4.add(v128.load(trial + at), v128.load(move + at, 16)));
}

/** Makes a move for each trial from `live` on. Those that end go to `ended`, and the rest close up. Returns the bytes that went. */
@inline function moveAll(live: u32, liveEnd: u32, ended: u32, size: u32): u32 {
  makeNoise(((liveEnd - live) / size) << 2);
  let gone: u32 = 0;
  for (let trial = live, noise: u32 = 0; trial < liveEnd; trial += size, noise += 4) {
    // The draw's top bits pick a column of the row's alias table, and the rest pick one of its two moves.
    // A row's address carries in its low five bits how far to shift the draw.
    const draw = load<u32>(noise, NOISE);
    const row = load<u32>(trial);
    const column = (row & ~31) + (draw >>> row) * (16 + 2 * size);
    const move = column + (<u32>(<i32>(load<u32>(column) - draw) >> 31) & size);
    const head = i32x4.add(v128.load(trial), v128.load(move, 16));
    const signs = i32x4.bitmask(head);
    if (signs & 2) {
      if (i32x4.extract_lane(head, 1) == i32.MIN_VALUE) writeMoved(ended + gone, head, trial, move, size);
      else {
        // The move's wait runs past the cap, so the trial only waits, for the steps that it had left.
        const waits = i32x4.splat(i32.MIN_VALUE - load<i32>(trial, 4));
        for (let at: u32 = 0; at < size; at += 16)
          v128.store(ended + gone + at, i32x4.add(v128.load(trial + at), i32x4.mul(waits, v128.load((row & ~31) - size + at))));
      }
      gone += size;
      continue;
    }
    // Each trial is written to both lists and kept by one, which costs less than a mispredicted branch.
    writeMoved(ended + gone, head, trial, move, size);
    writeMoved(trial - gone, head, trial, move, size);
    gone += (signs & 1) * size;
  }
  return gone;
}

/** Adds fresh trials to those still `going`, and plays all until no more than `left` are. Returns how many are. */
@inline function playAbreast(going: u32, fresh: u32, left: u32, size: u32, start: u32, live: u32, ended: u32, table: u32, listEnd: u32): u32 {
  let liveEnd = live + (going + fresh) * size;
  let endedEnd = ended;
  for (let trial = live + going * size; trial < liveEnd; trial += size) copy(trial, start, size);
  while (liveEnd > live + left * size) {
    const gone = moveAll(live, liveEnd, endedEnd, size);
    liveEnd -= gone;
    endedEnd += gone;
  }
  for (let record = ended; record < endedEnd; record += size) tally(record, size, table, listEnd);
  return (liveEnd - live) / size;
}

// The usual sizes each get a function, in which `playAbreast` is compiled with its constant folded in. They
// are exported only so that the optimizer does not merge them again.
export function playSmall(going: u32, fresh: u32, left: u32, start: u32, live: u32, ended: u32, table: u32, listEnd: u32): u32 {
  return playAbreast(going, fresh, left, 16, start, live, ended, table, listEnd);
}

export function playMedium(going: u32, fresh: u32, left: u32, start: u32, live: u32, ended: u32, table: u32, listEnd: u32): u32 {
  return playAbreast(going, fresh, left, 32, start, live, ended, table, listEnd);
}

export function playAll(going: u32, fresh: u32, left: u32, size: u32, start: u32, live: u32, ended: u32, table: u32, listEnd: u32): u32 {
  if (size == 16) return playSmall(going, fresh, left, start, live, ended, table, listEnd);
  if (size == 32) return playMedium(going, fresh, left, start, live, ended, table, listEnd);
  return playAbreast(going, fresh, left, size, start, live, ended, table, listEnd);
}

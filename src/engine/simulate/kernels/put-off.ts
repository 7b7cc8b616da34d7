// A queue of the words that need a second draw, kept with no branch that depends on luck. An entry at PUT_OFF is the
// place of sixteen words, and a bit for each of them. Each function that adds to it takes its end, and returns the new one.
import { PUT_OFF } from "../layout";

@inline export function signsOf(a: v128, b: v128, c: v128, d: v128): u32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
}

@inline export function putOff(end: u32, place: u32, words: u32): u32 {
  store<u32>(end, place, PUT_OFF);
  store<u32>(end, words, PUT_OFF + 4);
  return end + (<u32>(words != 0) << 3);
}

/** The place of an entry's first word. */
@inline export function firstOf(entry: u32): u32 {
  return load<u32>(entry, PUT_OFF) + (ctz(load<u32>(entry, PUT_OFF + 4)) << 2);
}

/** Sends an entry's other words to the back. */
@inline export function putOffRest(end: u32, entry: u32): u32 {
  const words = load<u32>(entry, PUT_OFF + 4);
  return putOff(end, load<u32>(entry, PUT_OFF), words & (words - 1));
}

import { GENERATOR, NOISE, SEED } from "../layout";

@inline function rotated(x: v128, by: i32): v128 {
  return v128.or(i32x4.shl(x, by), i32x4.shr_u(x, 32 - by));
}

export function makeNoise(bytes: u32): void {
  fillNoise(NOISE, bytes);
}

/** Writes at least `bytes` random bytes: xoshiro128++ (Blackman and Vigna), four at a time. */
export function fillNoise(start: u32, bytes: u32): void {
  let a = v128.load(GENERATOR);
  let b = v128.load(GENERATOR + 16);
  let c = v128.load(GENERATOR + 32);
  let d = v128.load(GENERATOR + 48);
  for (let at = start; at < start + bytes; at += 16) {
    v128.store(at, i32x4.add(rotated(i32x4.add(a, d), 7), a));
    const shifted = i32x4.shl(b, 9);
    c = v128.xor(c, a);
    d = v128.xor(d, b);
    b = v128.xor(b, c);
    a = v128.xor(a, d);
    c = v128.xor(c, shifted);
    d = rotated(d, 11);
  }
  v128.store(GENERATOR, a);
  v128.store(GENERATOR + 16, b);
  v128.store(GENERATOR + 32, c);
  v128.store(GENERATOR + 48, d);
}

/** The word at any place in the seed's SplitMix64 sequence (Steele, Lea and Flood; Vigna's constants). */
@inline export function wordAt(place: u64): u64 {
  let z = load<u64>(SEED) + place * 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/** Starts the generators from the eight words at a place in that sequence. */
export function startNoise(place: u64): void {
  for (let word: u32 = 0; word < 8; word++) store<u64>(8 * word, wordAt(place + word), GENERATOR);
}

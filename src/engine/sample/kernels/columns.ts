// Arithmetic, branches and tallies for many trials at once. See vectorized/ for the interpreter that calls these.
//
// A column is a word for each of some trials, and an operand is a column with a scale and an offset: scale × word +
// offset. A list of trials holds 4 times each one's number, which is its place in a variable. The caller sees to it that
// nothing overflows, and leaves room for a kernel to run up to 64 bytes past the end of a column.
import { COMPRESSIONS } from "../layout";
import { splat } from "./splat";

@inline function operand(at: u32, scale: v128, offset: v128): v128 {
  return i32x4.add(i32x4.mul(v128.load(at), scale), offset);
}

enum Operation { Add, Multiply, Least, Most }

@inline function combine(operation: Operation, bytes: u32, to: u32, a: u32, aScale: i32, aOffset: i32, b: u32, bScale: i32, bOffset: i32): void {
  const aScales = splat(aScale), aOffsets = splat(aOffset);
  const bScales = splat(bScale), bOffsets = splat(bOffset);
  for (const end = to + bytes; to < end; to += 16, a += 16, b += 16) {
    const x = operand(a, aScales, aOffsets), y = operand(b, bScales, bOffsets);
    if (operation == Operation.Add) v128.store(to, i32x4.add(x, y));
    else if (operation == Operation.Multiply) v128.store(to, i32x4.mul(x, y));
    else v128.store(to, operation == Operation.Least ? i32x4.min_s(x, y) : i32x4.max_s(x, y));
  }
}

export function add(bytes: u32, to: u32, a: u32, aScale: i32, aOffset: i32, b: u32, bScale: i32, bOffset: i32): void {
  combine(Operation.Add, bytes, to, a, aScale, aOffset, b, bScale, bOffset);
}

export function multiply(bytes: u32, to: u32, a: u32, aScale: i32, aOffset: i32, b: u32, bScale: i32, bOffset: i32): void {
  combine(Operation.Multiply, bytes, to, a, aScale, aOffset, b, bScale, bOffset);
}

export function min(bytes: u32, to: u32, a: u32, aScale: i32, aOffset: i32, b: u32, bScale: i32, bOffset: i32): void {
  combine(Operation.Least, bytes, to, a, aScale, aOffset, b, bScale, bOffset);
}

export function max(bytes: u32, to: u32, a: u32, aScale: i32, aOffset: i32, b: u32, bScale: i32, bOffset: i32): void {
  combine(Operation.Most, bytes, to, a, aScale, aOffset, b, bScale, bOffset);
}

/**
 * Divides and rounds down. Below 2²², a float's quotient errs by less than its distance from the next whole number, and
 * adding 1.5 × 2²³ leaves that number in the low bits.
 */
export function quotient(bytes: u32, to: u32, a: u32, scale: i32, offset: i32, divisor: f32): void {
  const scales = splat(scale), offsets = splat(offset);
  const divisors = splat(reinterpret<i32>(divisor)), bias = splat(reinterpret<i32>(<f32>12582912));
  for (const end = to + bytes; to < end; to += 16, a += 16) {
    const whole = f32x4.floor(f32x4.div(f32x4.convert_i32x4_s(operand(a, scales, offsets)), divisors));
    v128.store(to, i32x4.sub(f32x4.add(whole, bias), bias));
  }
}

/** Reads a variable of the listed trials. */
export function gather(bytes: u32, to: u32, variable: u32, trials: u32): void {
  const end = to + bytes;
  for (; to + 16 <= end; to += 16, trials += 16) {
    let words = v128.load32_zero(variable + load<u32>(trials));
    words = v128.load32_lane(variable + load<u32>(trials, 4), words, 1);
    words = v128.load32_lane(variable + load<u32>(trials, 8), words, 2);
    v128.store(to, v128.load32_lane(variable + load<u32>(trials, 12), words, 3));
  }
  for (; to < end; to += 4, trials += 4) store<u32>(to, load<u32>(variable + load<u32>(trials)));
}

/** Sets a variable of the listed trials, or of all if `trials` is 0. Returns the greatest size that it was given. */
export function scatter(bytes: u32, variable: u32, a: u32, scale: i32, offset: i32, trials: u32): i32 {
  const scales = splat(scale), offsets = splat(offset);
  let sizes = i32x4.splat(0), at: u32 = 0;
  for (; at + 16 <= bytes; at += 16) {
    const words = operand(a + at, scales, offsets);
    sizes = i32x4.max_s(sizes, i32x4.abs(words));
    if (!trials) v128.store(variable + at, words);
    else {
      v128.store32_lane(variable + load<u32>(trials + at), words, 0);
      v128.store32_lane(variable + load<u32>(trials + at, 4), words, 1);
      v128.store32_lane(variable + load<u32>(trials + at, 8), words, 2);
      v128.store32_lane(variable + load<u32>(trials + at, 12), words, 3);
    }
  }
  for (; at < bytes; at += 4) {
    const word = load<i32>(a + at) * scale + offset;
    sizes = i32x4.max_s(sizes, i32x4.abs(i32x4.splat(word)));
    store<i32>(variable + (trials ? load<u32>(trials + at) : at), word);
  }
  sizes = i32x4.max_s(sizes, i32x4.shuffle(sizes, sizes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.max_s(sizes, i32x4.shuffle(sizes, sizes, 1, 0, 3, 2)), 0);
}

/**
 * Deals the listed trials into two lists, in order: `inside` gets those whose operand is from 0 to `most`, both included.
 * Returns that list's bytes. Each trial is written to both and kept by one, so no branch is mispredicted.
 */
export function split(bytes: u32, trials: u32, a: u32, scale: i32, offset: i32, most: i32, inside: u32, outside: u32): u32 {
  const scales = splat(scale), offsets = splat(offset), mosts = splat(most);
  let kept: u32 = 0, at: u32 = 0;
  for (; at + 16 <= bytes; at += 16) {
    const held = <u32>i32x4.bitmask(i32x4.le_u(operand(a + at, scales, offsets), mosts));
    const four = v128.load(trials + at);
    v128.store(inside + kept, v128.swizzle(four, v128.load(held << 5, COMPRESSIONS)));
    v128.store(outside + at - kept, v128.swizzle(four, v128.load(held << 5, COMPRESSIONS + 16)));
    kept += popcnt(held) << 2;
  }
  for (; at < bytes; at += 4) {
    store<u32>(inside + kept, load<u32>(trials + at));
    store<u32>(outside + at - kept, load<u32>(trials + at));
    kept += <u32>(<u32>(load<i32>(a + at) * scale + offset) <= <u32>most) << 2;
  }
  return kept;
}

@inline function increase(at: u32): void {
  store<u32>(at, load<u32>(at) + 1);
}

/** Adds each trial to the word of `counts` that its operand names. The caller knows that there is one. */
export function tally(bytes: u32, counts: u32, a: u32, scale: i32, offset: i32): void {
  counts += offset << 2;
  scale <<= 2;
  const end = a + bytes;
  for (; a + 16 <= end; a += 16) {
    const first = counts + load<i32>(a) * scale, second = counts + load<i32>(a, 4) * scale;
    const third = counts + load<i32>(a, 8) * scale, fourth = counts + load<i32>(a, 12) * scale;
    increase(first);
    increase(second);
    increase(third);
    increase(fourth);
  }
  for (; a < end; a += 4) increase(counts + load<i32>(a) * scale);
}

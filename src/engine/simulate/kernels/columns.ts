// Arithmetic, branches and tallies for many trials at once. See vectorized/ for the interpreter that calls these.
//
// A column is a word for each of some trials, and an operand is a column with a scale and an offset: scale × word +
// offset. A list of trials holds 4 times each one's number, which is its place in a variable. The caller sees to it that
// nothing overflows, and leaves room for a kernel to run up to 64 bytes past the end of a column.
//
// Loops take sixteen trials a round, as V8's upkeep of a round costs as much as four trials do.
import { COMPRESSIONS } from "../layout";
import { splat } from "./splat";

@inline function operand(at: u32, scale: v128, offset: v128): v128 {
  return i32x4.add(i32x4.mul(v128.load(at), scale), offset);
}

enum Operation { Add, Multiply, Least, Most, Quotient }

/**
 * Divides and rounds down. Below 2²², a float's quotient errs by less than its distance from the next whole number, and
 * adding 1.5 × 2²³ leaves that number in the low bits.
 */
@inline function divided(x: v128, y: v128): v128 {
  const bias = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(f32x4.floor(f32x4.div(f32x4.convert_i32x4_s(x), f32x4.convert_i32x4_s(y))), bias), bias);
}

@inline function combined(operation: Operation, x: v128, y: v128): v128 {
  if (operation == Operation.Add) return i32x4.add(x, y);
  if (operation == Operation.Multiply) return i32x4.mul(x, y);
  if (operation == Operation.Quotient) return divided(x, y);
  return operation == Operation.Least ? i32x4.min_s(x, y) : i32x4.max_s(x, y);
}

@inline function combine(operation: Operation, bytes: u32, to: u32, a: u32, aScale: i32, aOffset: i32, b: u32, bScale: i32, bOffset: i32): void {
  const aBy = splat(aScale), aPlus = splat(aOffset), bBy = splat(bScale), bPlus = splat(bOffset);
  for (const end = to + bytes; to < end; to += 64, a += 64, b += 64) {
    v128.store(to, combined(operation, operand(a, aBy, aPlus), operand(b, bBy, bPlus)));
    v128.store(to + 16, combined(operation, operand(a + 16, aBy, aPlus), operand(b + 16, bBy, bPlus)));
    v128.store(to + 32, combined(operation, operand(a + 32, aBy, aPlus), operand(b + 32, bBy, bPlus)));
    v128.store(to + 48, combined(operation, operand(a + 48, aBy, aPlus), operand(b + 48, bBy, bPlus)));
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

export function quotient(bytes: u32, to: u32, a: u32, aScale: i32, aOffset: i32, b: u32, bScale: i32, bOffset: i32): void {
  combine(Operation.Quotient, bytes, to, a, aScale, aOffset, b, bScale, bOffset);
}

@inline function gatherFour(to: u32, variable: u32, trials: u32): void {
  let words = v128.load32_zero(variable + load<u32>(trials));
  words = v128.load32_lane(variable + load<u32>(trials + 4), words, 1);
  words = v128.load32_lane(variable + load<u32>(trials + 8), words, 2);
  v128.store(to, v128.load32_lane(variable + load<u32>(trials + 12), words, 3));
}

/** Reads a variable of the listed trials. */
export function gather(bytes: u32, to: u32, variable: u32, trials: u32): void {
  const end = to + bytes;
  for (; to + 64 <= end; to += 64, trials += 64) {
    gatherFour(to, variable, trials);
    gatherFour(to + 16, variable, trials + 16);
    gatherFour(to + 32, variable, trials + 32);
    gatherFour(to + 48, variable, trials + 48);
  }
  for (; to < end; to += 4, trials += 4) store<u32>(to, load<u32>(variable + load<u32>(trials)));
}

@inline function scatterFour(variable: u32, trials: u32, isAll: bool, words: v128, sizes: v128): v128 {
  if (isAll) v128.store(variable + trials, words);
  else {
    v128.store32_lane(variable + load<u32>(trials), words, 0);
    v128.store32_lane(variable + load<u32>(trials + 4), words, 1);
    v128.store32_lane(variable + load<u32>(trials + 8), words, 2);
    v128.store32_lane(variable + load<u32>(trials + 12), words, 3);
  }
  return i32x4.max_s(sizes, i32x4.abs(words));
}

@inline function scatterTo(isAll: bool, bytes: u32, variable: u32, a: u32, scale: i32, offset: i32, trials: u32): i32 {
  const by = splat(scale), plus = splat(offset), end = a + bytes;
  let sizes = i32x4.splat(0);
  for (; a + 64 <= end; a += 64, trials += 64) {
    sizes = scatterFour(variable, trials, isAll, operand(a, by, plus), sizes);
    sizes = scatterFour(variable, trials + 16, isAll, operand(a + 16, by, plus), sizes);
    sizes = scatterFour(variable, trials + 32, isAll, operand(a + 32, by, plus), sizes);
    sizes = scatterFour(variable, trials + 48, isAll, operand(a + 48, by, plus), sizes);
  }
  for (; a < end; a += 4, trials += 4) {
    const word = load<i32>(a) * scale + offset;
    sizes = i32x4.max_s(sizes, i32x4.abs(i32x4.splat(word)));
    store<i32>(variable + (isAll ? trials : load<u32>(trials)), word);
  }
  sizes = i32x4.max_s(sizes, i32x4.shuffle(sizes, sizes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.max_s(sizes, i32x4.shuffle(sizes, sizes, 1, 0, 3, 2)), 0);
}

/** Sets a variable of the listed trials, or of all if `trials` is 0. Returns the greatest size that it was given. */
export function scatter(bytes: u32, variable: u32, a: u32, scale: i32, offset: i32, trials: u32): i32 {
  if (trials) return scatterTo(false, bytes, variable, a, scale, offset, trials);
  return scatterTo(true, bytes, variable, a, scale, offset, 0);
}

/** Writes four trials to both lists, each list's own first. Returns the bytes that `inside` keeps. */
@inline function splitFour(trials: u32, words: v128, most: v128, inside: u32, outside: u32): u32 {
  const held = <u32>i32x4.bitmask(i32x4.le_u(words, most));
  const four = v128.load(trials);
  v128.store(inside, v128.swizzle(four, v128.load(held << 5, COMPRESSIONS)));
  v128.store(outside, v128.swizzle(four, v128.load(held << 5, COMPRESSIONS + 16)));
  return popcnt(held) << 2;
}

/**
 * Deals the listed trials into two lists, in order: `inside` gets those whose operand is from 0 to `most`, both included.
 * Returns that list's bytes. No branch depends on a trial, so none is mispredicted.
 */
export function split(bytes: u32, trials: u32, a: u32, scale: i32, offset: i32, most: i32, inside: u32, outside: u32): u32 {
  const by = splat(scale), plus = splat(offset), mosts = splat(most), end = a + bytes;
  let kept: u32 = 0;
  for (; a + 64 <= end; a += 64, trials += 64, outside += 64) {
    kept += splitFour(trials, operand(a, by, plus), mosts, inside + kept, outside - kept);
    kept += splitFour(trials + 16, operand(a + 16, by, plus), mosts, inside + kept, outside - kept + 16);
    kept += splitFour(trials + 32, operand(a + 32, by, plus), mosts, inside + kept, outside - kept + 32);
    kept += splitFour(trials + 48, operand(a + 48, by, plus), mosts, inside + kept, outside - kept + 48);
  }
  for (; a < end; a += 4, trials += 4, outside += 4) {
    store<u32>(inside + kept, load<u32>(trials));
    store<u32>(outside - kept, load<u32>(trials));
    kept += <u32>(<u32>(load<i32>(a) * scale + offset) <= <u32>most) << 2;
  }
  return kept;
}

@inline function increase(at: u32): void {
  store<u32>(at, load<u32>(at) + 1);
}

@inline function increaseFour(places: v128): void {
  increase(i32x4.extract_lane(places, 0));
  increase(i32x4.extract_lane(places, 1));
  increase(i32x4.extract_lane(places, 2));
  increase(i32x4.extract_lane(places, 3));
}

/** Adds each trial to the word of `counts` that its operand names. The caller knows that there is one. */
export function tally(bytes: u32, counts: u32, a: u32, scale: i32, offset: i32): void {
  const by = splat(4 * scale), plus = splat(counts + 4 * offset), end = a + bytes;
  for (; a + 64 <= end; a += 64) {
    const first = operand(a, by, plus), second = operand(a + 16, by, plus);
    const third = operand(a + 32, by, plus), fourth = operand(a + 48, by, plus);
    increaseFour(first);
    increaseFour(second);
    increaseFour(third);
    increaseFour(fourth);
  }
  for (; a < end; a += 4) increase(counts + 4 * (load<i32>(a) * scale + offset));
}

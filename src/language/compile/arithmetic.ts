import { RuleFault } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { tail } from "../../tail.ts";
import { grouped } from "../../words.ts";

// Numbers that behave as on paper. Each result is put back on the fraction that it stands for, so that 0.1 + 0.2 and
// 0.3 are one state, and three thirds make 1. Comparing and rounding then look at 12 digits.

/**
 * A simple fraction within `slack` of `value`, if there is one. Its continued fraction goes by nearest whole numbers, which
 * takes fewer terms and passes over no fraction p/q that is within 1 / 3q².
 */
export function simplestNear(value: number, slack: number, largestBottom: number): number | undefined {
  const size = Math.abs(value);
  let top = 1;
  let bottom = 0;
  let lastTop = 0;
  let lastBottom = 1;
  for (let rest = size; ; ) {
    const whole = Math.floor(rest + 0.5);
    const nextTop = whole * top + lastTop;
    const nextBottom = whole * bottom + lastBottom;
    if (!(Math.abs(nextBottom) <= largestBottom)) return undefined;
    lastTop = top;
    lastBottom = bottom;
    top = nextTop;
    bottom = nextBottom;
    if (Math.abs(top - size * bottom) <= 2 * slack * Math.abs(bottom) && Math.abs(top / bottom - size) <= slack)
      return (Math.sign(value) * top) / bottom + 0;
    rest = 1 / (rest - whole);
  }
}

export function bounded(value: number): number {
  if (Math.abs(value) <= tail.largestNumber) return value + 0;
  throw new RuleFault(`a number passed the limit of ${grouped(LIMITS.number)}. Cap what grows, with \`min\``);
}

/** The fraction that a result stands for. `size` is its largest operand. */
const fraction = (value: number, size: number): number =>
  Number.isInteger(bounded(value) * 1024) ? value + 0 : (simplestNear(value, size * 1e-15, 1e9) ?? value);

/** However large a number is, its whole part and three decimals count. */
const twelveDigits = (value: number) =>
  Number.isInteger(value) ? value : Number(Math.abs(value) < 1e9 ? value.toPrecision(12) : value.toFixed(3));

export function add(a: number, b: number): number {
  const sum = a + b;
  return (sum | 0) === sum ? sum | 0 : fraction(sum, Math.abs(a) + Math.abs(b));
}

export function multiply(a: number, b: number): number {
  const product = a * b;
  return (product | 0) === product ? product | 0 : fraction(product, Math.abs(product));
}

export function divide(a: number, b: number): number {
  if (b === 0) throw new RuleFault("it divides by zero. To allow for that, write `a / b if b != 0 else 0`");
  return Number.isInteger(a) && Number.isInteger(b) ? a / b + 0 : fraction(a / b, Math.abs(a / b));
}

/** Below 0 if `a` is less than `b`, 0 if they are equal, and else above 0. */
export function order(a: number, b: number): number {
  const gap = a - b;
  return gap === 0 || Math.abs(gap) > 1e-11 * Math.abs(a) ? gap : twelveDigits(a) - twelveDigits(b);
}

export function floor(value: number): number {
  const below = Math.floor(value);
  const gap = below + 1 - value;
  return gap < 1e-6 && gap < 1e-11 * Math.abs(value) && twelveDigits(value) === below + 1 ? below + 1 : below + 0;
}

export const ceil = (value: number): number => 0 - floor(-value);

export const round = (value: number): number => (Number.isInteger(value) ? value + 0 : floor(add(value, 0.5)));

export const mod = (a: number, b: number): number =>
  Number.isInteger(a) && Number.isInteger(b) && b !== 0
    ? (((a % b) + b) % b) + 0
    : add(a, -multiply(b, floor(divide(a, b))));

export function sqrt(value: number): number {
  if (value < 0) throw new RuleFault(`it takes the square root of ${value}, which is below 0`);
  return fraction(Math.sqrt(value), Math.sqrt(value));
}

/** By products and square roots alone, as only those have the same last bits in every version of Node. */
function raised(base: number, exponent: number): number {
  let result = 1;
  for (let [left, square] = [Math.floor(exponent), base]; left > 0; left = Math.floor(left / 2), square *= square)
    if (left % 2 === 1) result *= square;
  for (let [left, root] = [exponent % 1, base]; left > 0 && root !== 1; left = (2 * left) % 1) {
    root = Math.sqrt(root);
    if (left >= 0.5) result *= root;
  }
  return result;
}

/** A number below 0 has a real power only where the exponent is a fraction with an odd bottom. */
function signOfPower(base: number, exponent: number): number {
  for (let bottom = 1; bottom < 1000; bottom += 2) {
    const top = multiply(exponent, bottom);
    if (Number.isInteger(top)) return top % 2 === 0 ? 1 : -1;
  }
  throw new RuleFault(`(${written(base)}) ^ ${written(exponent)} has no real value`);
}

export function power(base: number, exponent: number): number {
  if (base === 0 && exponent < 0) throw new RuleFault(`0 ^ ${written(exponent)} has no value, as it divides by zero`);
  if (base === 0) return exponent === 0 ? 1 : 0;
  const size = raised(Math.abs(base), Math.abs(exponent));
  const value = (base < 0 ? signOfPower(base, exponent) : 1) * (exponent < 0 ? 1 / size : size);
  const roundings = Number.isInteger(exponent) ? 2 : 20;
  return fraction(value, roundings * Math.abs(value));
}

/** A number as the diary and messages write it. */
export const written = (value: number): string => String(twelveDigits(value));

import { TooLarge } from "../../../errors.ts";
import type { Budget } from "../../explore/budget.ts";
import { forward, type TimedModel } from "./forward.ts";
import type { Reward } from "./reward.ts";

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * Several counters as the digits of one reward, so that its distribution is their joint one. A digit counts in its
 * counter's greatest common divisor, runs from −most to most, and is wide enough for the longest trial.
 */
export function packedCounters(timed: TimedModel, counters: number[], budget: Budget) {
  if (counters.length < 2) {
    const reward: Reward = ({ counts }) => (counters.length > 0 ? counts[counters[0]] : 0);
    return { reward, unpacked: (sum: number) => [sum] };
  }
  const digits = counters.map((counter) => ({ counter, unit: 0, most: 0, base: 1, worth: 1 }));
  let longest = 0;
  const survey: Reward = ({ counts }) => {
    for (const digit of digits) {
      const size = Math.abs(counts[digit.counter]);
      digit.unit = gcd(size, digit.unit);
      digit.most = Math.max(digit.most, size);
    }
    return 0;
  };
  forward(timed, [survey], budget, { passed() {}, ended: (_, t) => (longest = t) });
  let worth = 1;
  for (const digit of digits) {
    digit.unit ||= 1;
    digit.base = 2 * longest * (digit.most / digit.unit) + 1;
    digit.worth = worth;
    worth *= digit.base;
  }
  if (!Number.isSafeInteger(worth)) throw new TooLarge();

  const reward: Reward = ({ counts }) =>
    digits.reduce((sum, { counter, unit, worth }) => sum + (counts[counter] / unit) * worth, 0);
  function unpacked(sum: number): number[] {
    let rest = sum;
    return digits.map(({ unit, base }) => {
      const higher = Math.round(rest / base);
      const digit = rest - higher * base;
      rest = higher;
      return digit * unit;
    });
  }
  return { reward, unpacked };
}

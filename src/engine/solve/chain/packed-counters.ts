import { TooLarge } from "../../../errors.ts";
import type { Budget } from "../../explore/budget.ts";
import { gcd } from "../../model/gcd.ts";
import { forward, type TimedChain } from "./forward.ts";
import type { Reward } from "./reward.ts";

/**
 * Several counters as the digits of one reward, so that its distribution is their joint one. A digit counts in its
 * counter's greatest common divisor, runs from −most to most, and is wide enough for the longest trial.
 */
export function packedCounters(timed: TimedChain, counters: number[], budget: Budget) {
  const { prices } = timed.chain;
  if (counters.length < 2) {
    const reward: Reward = (price) => (counters.length > 0 ? prices.count(price, counters[0]) : 0);
    return { reward, unpacked: (sum: number) => [sum] };
  }
  const digits = counters.map((counter) => ({ counter, unit: 0, most: 0, base: 1, worth: 1 }));
  let longest = 0;
  const survey: Reward = (price) => {
    for (const digit of digits) {
      const size = Math.abs(prices.count(price, digit.counter));
      digit.unit = gcd(size, digit.unit);
      digit.most = Math.max(digit.most, size);
    }
    return 0;
  };
  forward(timed, [survey], budget, { ended: (_, t) => (longest = t) });
  let worth = 1;
  for (const digit of digits) {
    digit.unit ||= 1;
    digit.base = 2 * longest * (digit.most / digit.unit) + 1;
    digit.worth = worth;
    worth *= digit.base;
  }
  if (!Number.isSafeInteger(worth)) throw new TooLarge();

  const reward: Reward = (price) =>
    digits.reduce((sum, { counter, unit, worth }) => sum + (prices.count(price, counter) / unit) * worth, 0);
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

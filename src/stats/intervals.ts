import type { Interval } from "./result.ts";

export const Z95 = 1.959963984540054;

/** Wilson's 95% interval for a share, which has a width even when there are no hits. */
export function wilson(share: number, trials: number): Interval {
  const spread = (Z95 * Z95) / trials;
  const half = Math.sqrt(spread * (share * (1 - share) + spread / 4));
  const end = (sign: number) => (share + spread / 2 + sign * half) / (1 + spread);
  return [share === 0 ? 0 : end(-1), share === 1 ? 1 : end(1)];
}

export interface Estimate {
  value: number;
  interval: Interval;
}

/** A mean with its 95% interval, from its standard error. An exact one has none. */
export const withError = (value: number, se = 0): Estimate => ({
  value,
  interval: [value - Z95 * se, value + Z95 * se],
});

const root = (a: number, b: number) => Math.sqrt(a * a + b * b);

/** a − b for independent estimates, by squaring and adding their margins. For two shares it is Newcombe's interval. */
export function difference(a: Estimate, b: Estimate): Estimate {
  const value = a.value - b.value;
  const below = root(a.value - a.interval[0], b.interval[1] - b.value);
  const above = root(a.interval[1] - a.value, b.value - b.interval[0]);
  return { value, interval: [value - below, value + above] };
}

/** Whether an interval lies above zero (1), below it (-1), or cannot tell (0). */
export const clearSign = ([low, high]: Interval): number => (low > 1e-9 ? 1 : high < -1e-9 ? -1 : 0);

/**
 * The true shares that could give the observed one, missing on each side with a chance of at most `risk`.
 * It inverts Chernoff's bound, exp(−n KL(observed, true)), which holds for any number of trials.
 */
export function chernoff(share: number, trials: number, risk: number): Interval {
  const term = (a: number, b: number) => (a === 0 ? 0 : a * Math.log(a / b));
  const end = (extreme: number) => {
    let [inside, outside] = [share, extreme];
    for (let halving = 0; halving < 60; halving++) {
      const middle = (inside + outside) / 2;
      if (trials * (term(share, middle) + term(1 - share, 1 - middle)) > -Math.log(risk)) outside = middle;
      else inside = middle;
    }
    return outside;
  };
  return [end(0), end(1)];
}

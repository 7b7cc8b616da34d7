import type { CaseResult, Summary } from "./result.ts";

/** Whether a sampled mean is further from the exact one than chance allows. */
export function disagrees({ mean, sd, se, exact, min = 0, max = 0 }: Summary, trials: number | null): boolean {
  if (exact === undefined || trials === null || trials < 1000) return false;
  // The second term allows for rare outcomes that the trials, and so their sd, have missed.
  const reach = Math.max(max - min, sd, Math.abs(exact), 1);
  return sd > 0 && Math.abs(mean - exact) > 6.5 * se + (20 * reach) / trials;
}

export const disagreementsOf = ({ metrics, trials }: CaseResult): [metric: string, Summary][] =>
  Object.entries(metrics).filter(([, summary]) => disagrees(summary, trials));

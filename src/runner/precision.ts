import type { Plan } from "../engine/plan.ts";
import { BLOCK, type Totals } from "../engine/totals.ts";
import { summariesOf } from "../stats/case-result.ts";

/**
 * How many blocks in all to have played before looking again, or undefined if every mean is precise
 * enough. It aims a little short, so as not to pass the first block that would do by much.
 */
export function blocksForPrecision(plan: Plan, totals: Totals, precision: number): number | undefined {
  let excess = 0;
  for (const { mean, sd, ci95 } of summariesOf(plan, totals).values())
    if (sd > 0) excess = Math.max(excess, (ci95[1] - ci95[0]) / 2 / (precision * Math.max(Math.abs(mean), sd)));
  if (excess <= 1) return undefined;
  const played = Math.ceil(totals.weight / BLOCK);
  const needed = played * excess * excess;
  return Math.max(played + 1, Math.floor(needed > 1.25 * played ? 0.9 * needed : needed));
}

import type { Standing } from "../../engine/model/track.ts";
import { stuckIn } from "../../stats/finishing.ts";
import { percent } from "../../stats/format.ts";
import type { CaseResult } from "../../stats/result.ts";
import { counted } from "../../words.ts";

/** How the campaign at some percentile of luck ends, and the sentence that says so. */
export interface LuckMark {
  /** Absent where there is no goal. */
  standing?: Standing;
  /** Absent where any campaign with that standing will do. */
  value?: number;
  text: string;
}

/**
 * The mark in a case with a goal. A stuck campaign is the unluckiest of all. One that hits the cap comes next or, where
 * longer is better, is the luckiest. The result must have its curves.
 */
export function markToGoal(result: CaseResult, percentile: number, lasts: boolean): LuckMark {
  const { about, curves, unfinished } = result;
  const stuck = stuckIn(result);
  const level = percentile / 100;
  const reaching = (share: number) => curves?.finished.find(({ mean }) => mean >= share - 1e-12)?.t;
  const isStuck = 1 - stuck < level - 1e-12;
  if (lasts) {
    if (isStuck)
      return { standing: "stuck", text: `${percent(stuck)} of campaigns get stuck, and count as the unluckiest.` };
    const value = reaching(Math.max(1 - level - stuck, 2e-12));
    const text = `${percentile}% of campaigns last ${counted(value ?? about.steps ?? 0, about.unit)} or more.`;
    return { standing: value === undefined ? "going" : "done", value, text };
  }
  const value = reaching(level);
  if (value !== undefined)
    return {
      standing: "done",
      value,
      text: `${percentile}% of campaigns take ${counted(value, about.unit)} or fewer.`,
    };
  const within = result.capped > 0 ? ` within ${counted(about.steps ?? 0, about.unit)}` : "";
  return {
    standing: isStuck ? "stuck" : "going",
    text: `${percent(unfinished)} of campaigns do not finish${within}, and count as the unluckiest.`,
  };
}

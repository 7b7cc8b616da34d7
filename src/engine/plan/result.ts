import type { DecisionDeclaration } from "../model/system.ts";
import type { Advice } from "../solve/policy/advice.ts";
import type { Thumb } from "../solve/policy/rule-of-thumb.ts";
import type { SharedBudget } from "../solve/shared/shared-play.ts";

/** Best play in one case. */
export interface PlayResult extends Advice {
  aim: "minimize" | "maximize";
  /** As the scenario writes it, with its variables filled in. */
  objective: string;
  /** What each metric in it is multiplied by. */
  weights: Record<string, number>;
  /** A number that it adds to them, unless that is 0. */
  constant?: number;
  /** The objective's mean under best play. Null if an exploit improves it without limit. */
  value: number | null;
  /** The same with the open decisions left to habit. Null if that may never end. */
  habit: number | null;
  /** What no policy can beat. It equals `value` where the solution is exact. */
  bound: number | null;
  /** False where a budget binds, so that the policy is only near the best, and `value` is sampled. */
  exact: boolean;
  /** The objective's mean if the rows are followed as they stand, where that is not `value`. Null if it is unknown, or that may never end. */
  asPrinted?: number | null;
  /** A short rule to play by, with the objective's mean under it. `se` is there if that is sampled. */
  ruleOfThumb?: Thumb & { value: number; se?: number };
  /** The standard error of `habit`, where it is sampled. */
  habitSe?: number;
  /** The share of campaigns that the habit leaves unfinished. */
  habitUnfinished?: number;
  /** Where a budget binds. The rows then only sum up what the policy does, since each choice depends on all tracks. */
  shared?: SharedBudget;
  /** The diary of an exploit. */
  exploit?: string[];
  /** The rule's words for its decisions. */
  words: Record<string, Pick<DecisionDeclaration, "options" | "sees">>;
}

import { formatPath, leavesIn } from "../scenario/syntax/paths.ts";
import type { CaseResult } from "../stats/result.ts";

/** All that sets a case apart, as plain values by their paths. */
export function settingsOf({ system, setup, rules, change, choose, play }: CaseResult): Map<string, unknown> {
  const played = { ...(choose && { choose }), ...(play && { [play.aim]: play.objective }) };
  const all = { system, setup, rules, change, play: (choose || play) && played };
  const leaves = leavesIn(all, (list) => list.some((item) => typeof item === "object"));
  return new Map(leaves.map(([path, value]) => [formatPath(path), value]));
}

export const isChoicePath = (path: string): boolean => /^play\.choose\b/.test(path);

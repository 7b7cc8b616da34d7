import { isObject, pairsIn } from "../json.ts";
import { formatPath, type Path } from "../scenario/syntax/paths.ts";
import type { CaseResult } from "../stats/result.ts";

function flattened(value: unknown, path: Path): [string, unknown][] {
  const isBranch = isObject(value) && pairsIn(value).length > 0;
  if (!isBranch || (Array.isArray(value) && value.every((item) => typeof item !== "object")))
    return [[formatPath(path), value]];
  return pairsIn(value).flatMap(([key, item]) =>
    flattened(item, [...path, Array.isArray(value) ? String(Number(key) + 1) : key]),
  );
}

/** All that sets a case apart, as plain values by their paths. */
export function settingsOf({ system, setup, rules, change, choose, play }: CaseResult): Map<string, unknown> {
  const played = { ...(choose && { choose }), ...(play && { [play.aim]: play.objective }) };
  return new Map(
    flattened({ system, setup, rules, ...(change && { change }), ...((choose || play) && { play: played }) }, []),
  );
}

export const isChoicePath = (path: string): boolean => /^play\.choose\b/.test(path);

import { useMemo, useRef } from "preact/hooks";
import type { Problem } from "../../../scenario/problems.ts";
import type { Change } from "../../text/change.ts";
import type { Engine } from "../use-engine.ts";

/** A problem, and the path of the change that brought it. */
export interface Blamed extends Problem {
  cause?: string;
}

/** How many keys two paths share, below `setup` or `rules`. */
function kinship(one: string, other: string): number {
  const [keys, others] = [one.split("."), other.split(".")];
  const shared = keys.findIndex((key, index) => key !== others[index]);
  return Math.max(0, (shared < 0 ? keys.length : shared) - 1);
}

/** A problem keeps its cause while that change stands. A new one is put down to the nearest change, or else the last. */
function causeOf({ path, message }: Problem, changes: readonly Change[], earlier: Blamed[]): string | undefined {
  const paths = changes.map(([changed]) => changed);
  const known = earlier.find((old) => old.path === path && old.message === message)?.cause;
  return paths.find((one) => one === known) ?? paths.toSorted((a, b) => kinship(a, path) - kinship(b, path)).at(-1);
}

/** The problems for which the scenario is refused, each with its cause. */
export function useBlame(refused: Engine["refused"]): Blamed[] {
  const latest = useRef<Blamed[]>([]);
  latest.current = useMemo(
    () => refused?.problems.map((one) => ({ ...one, cause: causeOf(one, refused.changes, latest.current) })) ?? [],
    [refused],
  );
  return latest.current;
}

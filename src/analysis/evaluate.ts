import type { Method } from "../engine/plan.ts";
import type { Case } from "../scenario/case.ts";
import type { Figure } from "../stats/figure.ts";
import type { CaseResult } from "../stats/result.ts";

export const DEFAULT_TRIALS = 1_000_000;

/** How some cases are to be answered. */
export interface Ask {
  method: Method;
  seed: string;
  /** With `precision`, the cap. */
  trials: number;
  precision?: number;
  /** The figures that will be read with `estimate`. */
  figures?: Figure[];
  /** Leave out what only a full report shows. */
  lean?: boolean;
  curves?: boolean;
  /** Refuse an exact answer that is not nearly free. */
  cheap?: boolean;
}

/** Answers cases, in order, with `digest` applied to each result as it arrives so that the rest can be dropped. */
export type Evaluate = <T>(
  cases: readonly Case[],
  ask: Ask,
  digest: (result: CaseResult, index: number) => T,
) => Promise<T[]>;

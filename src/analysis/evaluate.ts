import type { Outputs } from "../engine/model/outputs.ts";
import type { Case } from "../scenario/case.ts";
import type { Estimator } from "../stats/estimator.ts";
import type { Figure } from "../stats/figure.ts";
import type { Batches } from "../stats/paired.ts";
import type { CaseResult } from "../stats/result.ts";

export const DEFAULT_TRIALS = 1_000_000;

/** Asks for a metric's mean in each batch of trials, so that cases on the same dice can be set against each other. */
export interface Pairing {
  metric: string;
  /** Trials in a batch. */
  size: number;
  /** Stop once the difference from these is as sure as all the trials would make it on independent dice. */
  against?: { batches: Batches; risk: number };
}

/** How some cases are to be answered. */
export interface Query extends Outputs {
  seed: string;
  figures?: Figure[];
  pairing?: Pairing;
}

/** Answers cases, in order, with `digest` applied to each result as it arrives so that the rest can be dropped. */
export type Evaluate = <T>(
  cases: readonly Case[],
  query: Query,
  digest: (result: CaseResult, index: number, estimate: Estimator, batches?: Batches) => T,
) => Promise<T[]>;

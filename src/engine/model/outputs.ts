export const METHODS = ["simulate", "roll", "exact", "auto"] as const;
export type Method = (typeof METHODS)[number];

/** What is wanted of a case, and by which method. Work that serves none of it is skipped. */
export interface Outputs {
  method: Method;
  /** With a precision, the most that may be played. They decide what it pays to build. */
  trials: number;
  precision?: number;
  /** The method is only a default, so trials that are too long to sample may be solved instead. */
  isDefault?: boolean;
  /**
   * - `means`: means and sds alone. An exact answer is refused unless it is nearly free.
   * - `figures`: also `figures` and `curves`, such distributions as come with them, and exact means beside sampled ones.
   * - `report`, the default: also every distribution, and findings.
   */
  detail?: "means" | "figures" | "report";
  /** Single numbers that will be read from the result. */
  figures?: readonly { metric: string; stat: string; t?: number }[];
  curves?: boolean;
  /** Have the chain bound what trials may have missed, even of a metric in which they vary. */
  ranges?: boolean;
}

/** The metrics of which a quantile is wanted, and so the whole distribution. */
export const distributionsIn = ({ figures = [] }: Outputs): string[] =>
  figures.filter(({ stat, t }) => stat.startsWith("p") && t === undefined).map(({ metric }) => metric);

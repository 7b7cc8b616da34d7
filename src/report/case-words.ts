import { pointText } from "../analysis/answer/axes.ts";
import { axesOf } from "../analysis/facts/axes.ts";
import type { Stat, Term } from "../stats/result.ts";
import { ordinal } from "../words.ts";

export const CUT_SHORT = "cut short by the cap";

/** ` for "solo"`, unless the case needs no words. */
export const forCase = (where: string): string => where && ` for ${where}`;

/** "mean days", "95th percentile of days". */
export function statWords(stat: Exclude<Stat, "sd">, label: string): string {
  if (stat === "mean") return label.startsWith("mean ") ? label : `mean ${label}`;
  return stat === "p50" ? `median ${label}` : `${ordinal(Number(stat.slice(1)))} percentile of ${label}`;
}

/** A figure's words as a column's heading: "the mean time" → "mean time". */
export const withoutThe = (words: string): string => words.replace(/^the /, "");

/** "modifier +0, 2 Hero Points". */
export const settingsWords = (at: Record<string, unknown>, terms: Record<string, Term>): string =>
  pointText(axesOf([{ variant: "", at, terms }]), { at });

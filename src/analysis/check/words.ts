import type { Case } from "../../scenario/case.ts";
import { settingTerm } from "../../scenario/labels.ts";
import { parsePath } from "../../scenario/syntax/paths.ts";
import type { Figure } from "../../stats/figure.ts";
import { type CaseResult, distinct, ONLY_VARIANT, type Term } from "../../stats/result.ts";
import { pointText, variantText } from "../answer/axes.ts";
import { noun } from "../answer/phrases.ts";
import { axesOf } from "../facts/axes.ts";
import { subjectOf } from "../facts/subject.ts";

// The game's words for what `check`, `tune` and `sensitivity` speak of.

/** Why a metric with a `given` has no figures. */
export type Unmet = NonNullable<CaseResult["unmet"]>[string];

export const unmetReason = (why: Unmet): string =>
  why === "impossible" ? "no campaign can meet its condition" : "no trial met its condition";

/** `"teacher" at modifier +0`. Empty for the only case of a scenario that names none. */
export const caseWords = (one: CaseResult): string =>
  [one.variant === ONLY_VARIANT ? "" : variantText(one), pointText(axesOf([one]), one)]
    .filter((part) => part)
    .join(" at ");

/** "the mean time", "the 90th percentile of the cost", "the chance of finishing by day 90". It takes a singular verb. */
export function figureWords(one: CaseResult, { metric, stat, t }: Figure): string {
  const subject = subjectOf([one], { metric, stat, t });
  const words = noun(subject, [one]);
  if (stat !== "mean" || subject.odds) return words;
  return `the mean ${/^(the|mean) /.test(words) ? words.replace(/^(the )?(mean )?/, "") : `of ${words}`}`;
}

/** How some settings of a case are spoken of, by path. Two that would share a label are told apart by their paths. */
export function settingTerms(one: Case, paths: readonly string[]): Record<string, Term> {
  const terms = distinct(paths).map((path) => [path, settingTerm(one, parsePath(path) ?? [path])] as const);
  const isShared = (label: string) => terms.filter(([, term]) => term.label === label).length > 1;
  return Object.fromEntries(
    terms.map(([path, term]) => [path, isShared(term.label) ? { ...term, label: `${term.label} (${path})` } : term]),
  );
}

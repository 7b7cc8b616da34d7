import { caseNamer } from "../analysis/answer/axes.ts";
import { questionOf } from "../analysis/facts/question.ts";
import { USUAL_RISK } from "../stats/figure.ts";
import { percent, plain } from "../stats/format.ts";
import { disagreementsOf } from "../stats/notes.ts";
import { type CaseResult, distinct, groupBy, type Result } from "../stats/result.ts";
import { capitalized, grouped, listed } from "../words.ts";
import type { Article } from "./article.ts";
import { playSnippet } from "./play-snippet.ts";
import { type Detail, resultTables } from "./tables/result-tables.ts";

const MOST_NOTES = 10;

/** How a result was found, in a sentence or two. */
export function methodOf(
  cases: readonly Pick<CaseResult, "method" | "trials">[],
  seed: string,
  risk = USUAL_RISK,
): string {
  const sampled = distinct(cases.flatMap(({ trials }) => trials ?? [])).sort((a, b) => a - b);
  if (sampled.length === 0) return "Solved exactly, with no sampling.";
  const verbs = { simulate: "simulated", roll: "rolled die by die", exact: "solved exactly" };
  const how = listed(distinct(cases.map(({ method }) => verbs[method])), "and");
  const trials = distinct([sampled[0], sampled[sampled.length - 1]])
    .map(grouped)
    .join(" to ");
  return `${capitalized(how)}: ${trials} ${trials === "1" ? "trial" : "trials"}${cases.length > 1 ? " a case" : ""}, seed "${seed}". ± gives the ${percent(1 - 2 * risk)} interval.`;
}

export interface Note {
  text: string;
  /** It is told even to one who asks for no notes. */
  isWarning?: boolean;
}

const notesOfCase = (one: CaseResult): Note[] => [
  ...one.notes.map((text) => ({ text })),
  ...disagreementsOf(one).map(([metric, { mean, exact = 0 }]) => ({
    text: `WARNING: the sampled mean of ${metric} (${plain(mean)}) and the exact one (${plain(exact)}) differ by more than chance allows. Trust neither.`,
    isWarning: true,
  })),
];

/** Each note once, with the cases that it is about. */
export function notesOf({ cases }: Result): Note[] {
  const name = caseNamer(cases);
  const notes = cases.flatMap((one) => notesOfCase(one).map((note) => ({ ...note, one })));
  const alike = [...groupBy(notes, ({ text }) => text).values()];
  const told = alike.slice(0, MOST_NOTES).map(([{ isWarning, text, one }, ...rest]): Note => {
    const more = rest.length > 0 ? ` and ${rest.length} more` : "";
    return { isWarning, text: rest.length + 1 === cases.length ? text : `${name(one)}${more}: ${text}` };
  });
  const others = alike.length - told.length;
  return others > 0 ? [...told, { text: `The result's JSON has ${grouped(others)} more, under its cases.` }] : told;
}

export function resultArticle(result: Result, detail: Detail = "page"): Article {
  const question = questionOf(result);
  const usesExact =
    detail !== "full" &&
    result.cases.some(
      ({ trials, metrics }) => trials !== null && Object.values(metrics).some(({ exact }) => exact !== undefined),
    );
  return {
    title: result.title,
    answer: result.answer,
    findings: result.findings.map(({ text }) => text),
    tables: resultTables(result, question, detail),
    snippet: playSnippet(result.cases),
    method: `${methodOf(result.cases, result.seed)}${usesExact ? " Means are exact where that could be worked out." : ""}`,
  };
}

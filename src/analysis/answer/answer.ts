import type { CaseResult } from "../../stats/result.ts";
import { someOf } from "../../words.ts";
import type { Fact, FactOf } from "../facts/facts.ts";
import { variantText } from "./axes.ts";
import { CAVEATS } from "./caveats.ts";
import { COMPARISONS } from "./comparison.ts";
import { FOLLOW_UPS } from "./follow-ups.ts";
import { ONE_CASE } from "./one-case.ts";
import { sentence } from "./phrases.ts";
import { PLAY } from "./play.ts";
import { SWEEPS } from "./sweep.ts";
import { VERDICTS } from "./verdict.ts";

/** For each of some kinds of fact, its sentences, without their capitals and full stops. `cases` is all of the result's. */
export type Wording<Kind extends Fact["kind"]> = {
  [Each in Kind]: (fact: FactOf<Each>, cases: readonly CaseResult[]) => string[];
};

type Opening = "only" | "under-best-play" | "apart";

const WORDING: Wording<Exclude<Fact["kind"], Opening>> = {
  ...ONE_CASE,
  ...COMPARISONS,
  ...SWEEPS,
  ...VERDICTS,
  ...PLAY,
  ...FOLLOW_UPS,
  ...CAVEATS,
  untold: ({ subjects }) => [
    `the tables have ${someOf(
      subjects.map(({ label }) => label),
      3,
    )}`,
  ],
};

/** The paragraph that tells some facts. A few kinds have no sentence of their own, and open the next. */
export function answerOf(facts: readonly Fact[], cases: readonly CaseResult[]): string {
  const sentences: string[] = [];
  let opening = "";
  for (const fact of facts) {
    if (fact.kind === "only") opening += `for ${variantText(fact.one)}, `;
    else if (fact.kind === "under-best-play") opening += "with best play, ";
    else if (fact.kind === "apart") opening += "by another measure, ";
    else
      for (const text of (WORDING[fact.kind] as (fact: Fact, all: typeof cases) => string[])(fact, cases)) {
        sentences.push(sentence(opening + text));
        opening = "";
      }
  }
  return sentences.join(" ");
}

import { bestUnfinished } from "../../stats/figure.ts";
import { isLasting } from "../../stats/finishing.ts";
import { type CaseResult, distinct } from "../../stats/result.ts";
import { counted, someOf } from "../../words.ts";
import type { Caveat } from "../facts/caveats.ts";
import type { Wording } from "./answer.ts";
import { caseNamer, forOrAt, variantText } from "./axes.ts";
import { chance, noun, share } from "./phrases.ts";

const LACKING = {
  odds: "the odds of each result could not be found",
  ahead: "who ends ahead could not be found",
  timeBy: "the time could not be split as asked",
};

const variants = (some: CaseResult[]) => someOf(distinct(some.map(variantText)), 3);

/** ` for "a" and "b"`, or nothing where that is all of them. */
function forSome(some: CaseResult[], cases: readonly CaseResult[]): string {
  if (some.length === cases.length) return "";
  const names = new Set(some.map(({ variant }) => variant));
  const isWhole = cases.filter(({ variant }) => names.has(variant)).length === some.length;
  return ` for ${isWhole ? variants(some) : someOf(some.map(caseNamer(cases)), 2)}`;
}

export const CAVEATS: Wording<Exclude<Caveat["kind"], "listing" | "apart" | "more"> | "too-soon"> = {
  "no-unit": ({ name, unit, without, with: others }) => [
    `${variants(without)} cannot be compared with ${variants(others)}, as the metric "${name}" has no unit there`,
    `if it counts ${unit} too, give it "unit: ${unit}"`,
  ],

  unmet: ({ name, why, some }, cases) => [
    `"${name}" has no figures${forSome(some, cases)}, as ${why === "impossible" ? "no campaign can meet" : "no trial met"} its condition`,
  ],

  given({ subject, ends }, cases) {
    const [least, most] = ends.map(({ given }) => share(given));
    const named = ends.map(({ one, given }) => `${share(given)} ${forOrAt(cases)} ${caseNamer(cases)(one)}`);
    return [
      least === most
        ? `"${subject.label}" counts only the ${least} of campaigns that meet its condition`
        : `"${subject.label}" counts only the campaigns that meet its condition: from ${named.join(" to ")}`,
    ];
  },

  lacking: ({ what, some }, cases) => [
    `${typeof what === "string" ? LACKING[what] : `${noun(what, [])} could not be found`}${forSome(some, cases)}`,
  ],

  unfinished({ worst, isCapped }, cases) {
    const cap = counted(worst.about.steps ?? 0, worst.about.unit);
    const fate = !isCapped
      ? "do not finish"
      : isLasting(worst.about)
        ? `outlast the cap of ${cap}`
        : `do not finish within ${cap}`;
    return [
      `${cases.length > 1 ? `for ${caseNamer(cases)(worst)}, ` : ""}${chance(bestUnfinished(worst))} ${fate}, and count as they stood`,
    ];
  },

  "too-soon": () => ["some campaigns end too soon to show which is really the higher"],
};

import { caseNamer } from "../analysis/answer/axes.ts";
import { type Played, playedIn } from "../analysis/facts/play.ts";
import type { Path } from "../scenario/syntax/paths.ts";
import type { CaseResult } from "../stats/result.ts";
import { settingsYaml } from "./snippet.ts";
import { fixedPlanSettings } from "./tables/fixed-plan.ts";

function settingsFor(one: Played): [Path, unknown][] {
  const { shared, ruleOfThumb } = one.play;
  if (shared) return fixedPlanSettings(one);
  return Object.entries(ruleOfThumb?.choose ?? {}).map(([decision, rule]) => [["play", "choose", decision], rule]);
}

/** A way to play, ready to paste: the fixed plan or the rule of thumb of the first case that has one. */
export function playSnippet(cases: readonly CaseResult[]): string | undefined {
  const [one, another] = playedIn(cases).filter((each) => settingsFor(each).length > 0);
  if (!one) return undefined;
  const where = cases.length > 1 ? ` for ${caseNamer(cases)(one)}` : "";
  const comments = [
    one.play.shared
      ? `The best fixed plan found${where}. Put it in a variant without \`play\`.`
      : `The rule of thumb${where}. To play by it, put \`choose\` under your \`play\`.`,
    ...(another ? ["The other cases have theirs in result.json."] : []),
  ];
  return settingsYaml(settingsFor(one), comments);
}

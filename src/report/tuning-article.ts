import type { Tuning } from "../analysis/search/tune.ts";
import { parsePath } from "../scenario/syntax/paths.ts";
import { isNotable } from "../stats/finishing.ts";
import { exactly, inWords, percent } from "../stats/format.ts";
import { cutsShort } from "../stats/metric.ts";
import { capitalized, followedBy, grouped, listed, plural } from "../words.ts";
import { type Article, withoutEmptyColumns } from "./article.ts";
import { CUT_SHORT, inCase, pointLabel } from "./case-words.ts";
import { estimateCell, plainCell, settingCell, withUnit } from "./cells.ts";
import { settingsYaml } from "./snippet.ts";

const MOST_LISTED = 15;

function answerOf(tuning: Tuning): string {
  const { candidates, target, scale, label, expectations } = tuning;
  const [best] = candidates;
  const spent = tuning.beside.flatMap(({ metric, scale }, index) => {
    const mean = best.beside[index];
    return mean?.value ? inWords(mean, { unit: scale.unit ?? metric }) : [];
  });
  const gives = `${pointLabel(best.at)}, where ${label} is ${Number.isFinite(best.value) ? inWords(best, { odds: scale.odds }) : "never reached"}${inCase(tuning.case)}`;
  const meeting = candidates.filter(({ met }) => met).length;
  const missed = listed(
    best.failed.map((name) => `"${name}"`),
    "and",
  );
  let verdict = `${grouped(meeting)} of ${plural(candidates.length, "candidate")} ${meeting === 1 ? "meets" : "meet"} every target. The best is ${gives}.`;
  if (target !== undefined) verdict = `The closest to ${inWords(exactly(target), scale)} is ${gives}.`;
  else if (!best.met) verdict = `No candidate meets every target. The nearest is ${gives}; it misses ${missed}.`;
  else if (expectations === 0) verdict = `Of ${plural(candidates.length, "candidate")}, the best is ${gives}.`;
  if (best.exploit)
    verdict =
      "Every candidate has an exploit: best play improves the objective without limit. The figures are the habit's.";
  const finishing = best.unfinished === 1 ? "No trial finishes." : `Only ${percent(1 - best.unfinished)} finish.`;
  return [
    verdict,
    spent.length > 0 &&
      `${isNotable(best.unfinished) && !scale.odds ? "Succeed or fail, it" : "It"} takes ${listed(spent, "and")} on average.`,
    isNotable(best.unfinished) && !scale.odds && finishing,
  ]
    .filter((part) => part)
    .join(" ");
}

export function tuningArticle(tuning: Tuning, title: string, method: string, all = false): Article {
  const { candidates, target, scale, label, skipped, expectations, beside } = tuning;
  const [best] = candidates;
  const hasTargets = target !== undefined || expectations > 0;
  const someUnfinished = candidates.some(({ unfinished }) => cutsShort(unfinished));
  const paths = Object.keys(best.at);
  const listedOnes = all ? candidates : candidates.slice(0, MOST_LISTED);
  return {
    title: followedBy(title, `which settings ${hasTargets ? "hit the target" : "do best"}?`),
    answer: answerOf(tuning),
    findings:
      skipped > 0 ? [`The rules refuse ${plural(skipped, "combination")}. The first: ${tuning.skippedBecause}`] : [],
    tables: [
      withoutEmptyColumns({
        title:
          listedOnes.length < candidates.length
            ? `The best ${MOST_LISTED} of ${grouped(candidates.length)}`
            : undefined,
        head: [
          ...paths,
          withUnit(capitalized(label), scale),
          ...beside.map((one) => withUnit(`Mean ${one.metric}`, one.scale)),
          "Finish",
          target === undefined ? "Met" : "Met (within 1%)",
          "Misses",
          "Trials",
          "Note",
        ],
        rows: listedOnes.map((one) => [
          ...paths.map((path) => settingCell(one.at[path])),
          estimateCell(one, scale),
          ...one.beside.map((mean, index) => (mean ? estimateCell(mean, beside[index].scale) : "")),
          plainCell(someUnfinished ? 1 - one.unfinished : undefined, percent),
          !hasTargets ? "" : one.met ? "yes" : "no",
          one.failed.join("; "),
          plainCell(one.trials ?? undefined),
          one.exploit
            ? "has an exploit; the figures are the habit's"
            : one.givesUp
              ? "finishes too seldom to count"
              : one.cutShort
                ? CUT_SHORT
                : "",
        ]),
      }),
    ],
    snippet: settingsYaml(Object.entries(best.at).map(([path, value]) => [parsePath(path) ?? [path], value])),
    method,
  };
}

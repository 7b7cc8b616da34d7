import { SHARES } from "../../engine/model/metrics/descriptor.ts";
import { valueLabel } from "../../scenario/syntax/paths.ts";
import { bestUnfinished } from "../../stats/figure.ts";
import { optionInWords, ownerOf } from "../../stats/play-words.ts";
import { type CaseResult, own } from "../../stats/result.ts";
import { counted, grouped, listed, someOf } from "../../words.ts";
import { axesOf } from "../facts/axes.ts";
import type { Frequency, Observation } from "../facts/findings.ts";
import type { PlayObservation } from "../facts/play-findings.ts";
import { gapOf, has, meanSubject } from "../facts/subject.ts";
import { caseNamer, pointText, valueOn, variantText } from "./axes.ts";
import { against, amounts, chance, noDifference, noun, share } from "./phrases.ts";

/** ` for "solo"`, or nothing if there is only one case. */
function among(some: readonly CaseResult[], cases: readonly CaseResult[], all = "all cases"): string {
  if (cases.length === 1) return "";
  const first = caseNamer(cases)(some[0]);
  return some.length === 1
    ? ` for ${first}`
    : some.length === cases.length
      ? ` in ${all}`
      : ` in ${grouped(some.length)} cases, such as ${first}`;
}

/** "12% of campaigns", and where. */
function howOften({ share: part, worst, cases: count }: Frequency, cases: readonly CaseResult[]): string {
  const often = `${share(part)} of campaigns`;
  if (cases.length === 1) return often;
  const name = caseNamer(cases)(worst);
  return count > 1 ? `up to ${often} (${name}, the most of ${grouped(count)} such cases)` : `${often} for ${name}`;
}

function trendText(
  { subject, axis, courses, ways, example }: Observation & { kind: "trend" },
  cases: readonly CaseResult[],
): string {
  const what = noun(subject, cases);
  if (!example) return `Changing ${axis.label} makes ${noDifference(courses.map(({ span }) => span))} to ${what}.`;
  const isSteady = axis.numeric && ways.length === 1;
  const ends = isSteady ? [example.legs[0].from, example.legs[0].to] : [example.lowest, example.highest];
  const [from, to] = amounts(subject, ends).map((text, index) => `${text} at ${valueOn(axis, ends[index])}`);
  const point = pointText(
    axesOf(cases).filter(({ path }) => path !== axis.path),
    ends[0],
  );
  const where = `for ${variantText(ends[0])}${point && ` at ${point}`}`;
  if (isSteady)
    return `Raising ${axis.label} ${ways[0] > 0 ? "lifts" : "lowers"} ${what}: ${where}, from ${from} to ${to}.`;
  const moves = axis.numeric
    ? `Raising ${axis.label} moves ${what} both ways`
    : `The choice of ${axis.label} moves ${what}`;
  return `${moves}: ${where}, between ${from} and ${to}.`;
}

function beatenText(
  { pairs: [{ one, by }, ...rest] }: Observation & { kind: "beaten" },
  cases: readonly CaseResult[],
): string {
  const [time, cost] = [one.about.time, one.about.cost].map((name) => meanSubject([one], name ?? ""));
  const grounds = [
    { subject: time, gain: "is faster", even: "takes no longer" },
    { subject: cost, gain: "costs less", even: "costs no more" },
  ].map(({ subject, gain, even }) =>
    has(subject, by) && gapOf(subject, by, one).sign < 0 ? `${gain} (${against(subject, by, one)})` : even,
  );
  const more =
    rest.length > 0 ? ` ${grouped(rest.length)} more ${rest.length > 1 ? "cases are" : "case is"} beaten too.` : "";
  return `${caseNamer(cases)(one)} is beaten by ${variantText(by)}, which ${listed(grounds, "and")}.${more}`;
}

/** `where` names the cases, as in ` in "best"`. */
function playFindingText(found: PlayObservation, where: string): string {
  const [one] = found.cases;
  const { play } = one;
  switch (found.kind) {
    case "exploit":
      return `There is an exploit${where}: a loop ${play?.aim === "minimize" ? "lowers" : "raises"} ${play?.objective} without limit, so there is no best play. The figures are the habit's.`;
    case "hidden":
      return `The best choice for ${someOf(found.decisions, 3)}${where} depends on something that the rule does not show, so the table of advice cannot settle it. Name that in what the decision sees.`;
    case "gives-up": {
      const unfinished = chance(bestUnfinished(one));
      const fact = found.isWorseThanHabit
        ? `Best play wins by not finishing${where}: ${unfinished} of campaigns stay unfinished, against ${share(play?.habitUnfinished ?? 0)} by habit.`
        : `Best play may owe its figure to failing${where}: ${unfinished} of campaigns stay unfinished, and one that gets stuck spends no more.`;
      return `${fact} If finishing matters${SHARES.some((name) => own(play?.weights, name)) ? " more, raise the weight on unfinished in the objective" : `, give it a weight in the objective, such as ${play?.aim === "minimize" ? "+" : "-"} 500 * unfinished`}.`;
    }
    case "false-choice": {
      const said = found.options.map(({ decision, option }) => {
        const owner = ownerOf(decision);
        return `to ${optionInWords(decision, option, own(play?.words, decision))}${owner ? ` (${owner})` : ""}`;
      });
      return `A false choice${where}: it never pays ${someOf(said, 4, "or")}.`;
    }
  }
}

const MOST_OBSTACLES = 3;

function unreachableText(
  { cases: some, obstacles }: Observation & { kind: "unreachable" },
  cases: readonly CaseResult[],
): string {
  const [first] = some;
  const where = among(some, cases, "any case");
  const cap =
    some.length === 1 && first.capped > 0 && obstacles.length === 0
      ? ` within the cap of ${counted(first.about.steps ?? 0, first.about.unit)}`
      : "";
  // A rule in text may have options that neither the habit nor any setting tries.
  const isChosen = !first.play && (first.choose || (first.digest && first.decisions?.length));
  const fact = first.unreachable
    ? `The goal can never be reached${where}${isChosen ? " with these choices" : ""}: no fall of the dice gets there${cap}.`
    : `No campaign reaches the goal${where}.`;
  const remedies = obstacles
    .slice(0, MOST_OBSTACLES)
    .map(({ label, from, to }) =>
      typeof from === "number" && typeof to === "number"
        ? `${label} ${to > from ? "above" : "below"} the present ${from}`
        : `${label} set to ${valueLabel(to)}`,
    );
  const whose = some.length > 1 ? `For ${caseNamer(cases)(first)}, it` : "It";
  return remedies.length > 0 ? `${fact} ${whose} comes within reach with ${remedies.join(", or ")}.` : fact;
}

export function findingText(found: Observation, cases: readonly CaseResult[]): string {
  switch (found.kind) {
    case "disagreement":
      return `WARNING: sampled and exact means differ by more than chance allows${among(found.cases, cases)}. Trust neither.`;
    case "exploit":
    case "hidden":
    case "gives-up":
    case "false-choice":
      return playFindingText(found, among(found.cases, cases));
    case "unreachable":
      return unreachableText(found, cases);
    case "cap":
      return `The cap of ${counted(found.worst.about.steps ?? 0, found.worst.about.unit)} stops ${howOften(found, cases)}. They count as they stood, so the means are cut short.`;
    case "never":
      return `The wait for "${meanSubject(cases, found.name).label}" never ends in ${howOften(found, cases)}, so its mean is cut short.`;
    case "no-effect": {
      const names = someOf(
        found.settings.map((label) => `"${label}"`),
        5,
      );
      return `The ${found.settings.length > 1 ? `settings ${names} have` : `setting ${names} has`} no effect here.`;
    }
    case "event":
      return `${found.name.replace(/[.!]+$/, "")} in ${howOften(found, cases)}.`;
    case "starved": {
      const names = found.tracks.map(([name]) => name);
      const rounded = Math.round(found.tracks[0][1] * 20) * 5;
      const often = `${rounded === 100 ? "nearly all" : `about ${rounded}% of`} ${found.worst.about.unit}`;
      return `The budget starves ${someOf(names, 3)}${among([found.worst], cases)}: ${names.length > 1 ? names[0] : "it"} gets nothing in ${often}.`;
    }
    case "beaten":
      return beatenText(found, cases);
    case "trend":
      return trendText(found, cases);
  }
}

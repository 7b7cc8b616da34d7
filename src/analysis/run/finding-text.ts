import { valueLabel } from "../../scenario/syntax/paths.ts";
import { exactly } from "../../stats/format.ts";
import type { CaseResult } from "../../stats/result.ts";
import { spoken } from "../../stats/spoken.ts";
import { counted, grouped, someOf } from "../../words.ts";
import { axesOf, caseNamer, pointText, valueOn, variantText } from "../answer/axes.ts";
import { amounts, noun } from "../answer/phrases.ts";
import { meanSubject } from "../answer/subject.ts";
import type { Frequency, Observation } from "./findings.ts";
import { playFindingText } from "./play-findings.ts";
import type { Trend } from "./trends.ts";

/** ` for "solo"`, or nothing if there is only one case. */
function among(some: readonly CaseResult[], cases: readonly CaseResult[]): string {
  if (cases.length === 1) return "";
  const first = caseNamer(cases)(some[0]);
  return some.length === 1
    ? ` for ${first}`
    : some.length === cases.length
      ? " in all cases"
      : ` in ${grouped(some.length)} cases, such as ${first}`;
}

/** "12% of campaigns", and where. */
function howOften({ share, worst, cases: count }: Frequency, cases: readonly CaseResult[]): string {
  const often = `${spoken(exactly(share), { odds: true })} of campaigns`;
  if (cases.length === 1) return often;
  const name = caseNamer(cases)(worst);
  return count > 1 ? `up to ${often} (${name}, the most of ${grouped(count)} such cases)` : `${often} for ${name}`;
}

function trendText({ path, metric, numeric, signs, line }: Trend, cases: readonly CaseResult[]): string {
  const subject = meanSubject(cases, metric.name);
  const what = noun(subject, cases);
  const axes = axesOf(cases);
  const axis = axes[Object.keys(cases[0].at).indexOf(path)];
  if (!line) return `Changing ${axis.label} makes no clear difference to ${what}.`;
  const ends = [line[0], line[line.length - 1]];
  const [low, high] = amounts(subject, ends).map((text, index) => `${text} at ${valueOn(axis, ends[index])}`);
  const variant = cases.some((one) => one.variant !== cases[0].variant) ? variantText(line[0]) : "";
  const where = [
    variant,
    pointText(
      axes.filter((other) => other !== axis),
      line[0],
    ),
  ]
    .filter((part) => part)
    .join(", ");
  const span = `from ${low} to ${high}${where ? ` (${where})` : ""}`;
  if (!numeric) return `The choice of ${axis.label} moves ${what} ${span}.`;
  if (signs.length > 1) return `Raising ${axis.label} moves ${what} both ways, and in all ${span}.`;
  return `Raising ${axis.label} ${signs[0] > 0 ? "lifts" : "lowers"} ${what} ${span}.`;
}

const MOST_OBSTACLES = 3;

function unreachableText(
  { cases: some, obstacles }: Observation & { kind: "unreachable" },
  cases: readonly CaseResult[],
): string {
  const [first] = some;
  const where = among(some, cases).replace(" all cases", " any case");
  const cap =
    some.length === 1 && first.capped > 0 && obstacles.length === 0
      ? ` within the cap of ${counted(first.about.steps ?? 0, first.about.unit)}`
      : "";
  const fact = first.unreachable
    ? `The goal can never be reached${where}: no fall of the dice gets there${cap}.`
    : `No campaign reaches the goal${where}.`;
  const remedies = obstacles
    .slice(0, MOST_OBSTACLES)
    .map(({ path, from, to }) =>
      typeof from === "number" && typeof to === "number"
        ? `${path} ${to > from ? "above" : "below"} its present ${from}`
        : `${path}: ${valueLabel(to)}`,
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
    case "no-effect":
      return `${someOf(found.settings, 5)} ${found.settings.length > 1 ? "have" : "has"} no effect here.`;
    case "event":
      return `${found.name} in ${howOften(found, cases)}.`;
    case "starved": {
      const names = found.tracks.map(([name]) => name);
      const share = Math.round(found.tracks[0][1] * 20) * 5;
      const often = `${share === 100 ? "nearly all" : `about ${share}% of`} ${found.worst.about.unit}`;
      return `The budget starves ${someOf(names, 3)}${among([found.worst], cases)}: ${names.length > 1 ? names[0] : "it"} gets nothing in ${often}.`;
    }
    case "beaten": {
      const [{ one, by }, ...rest] = found.pairs;
      const more = ` ${grouped(rest.length)} more ${rest.length > 1 ? "cases are" : "case is"} beaten in this way.`;
      return `${caseNamer(cases)(one)} is beaten by ${variantText(by)}, which is better in time or cost and worse in neither.${rest.length > 0 ? more : ""}`;
    }
    case "trend":
      return trendText(found, cases);
  }
}

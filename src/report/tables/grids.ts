import { caseNamer, pointText } from "../../analysis/answer/axes.ts";
import { axesOf } from "../../analysis/facts/axes.ts";
import { figureIn, has, subjectOf } from "../../analysis/facts/subject.ts";
import { pathLabel, valueLabel } from "../../scenario/syntax/paths.ts";
import { type Figure, figureName, isPlainMean } from "../../stats/figure.ts";
import { inWords } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { isCutShort } from "../../stats/metric.ts";
import { type CaseResult, distinct, groupBy } from "../../stats/result.ts";
import type { Cell, Table } from "../article.ts";
import { CUT_SHORT } from "../case-words.ts";
import { settingCell, withUnit } from "../cells.ts";
import { conditionNotes, givenMark, marginNote } from "./caveats.ts";
import { headingOf } from "./columns.ts";

/** The cases that share a variant and every swept setting but the first two, by what they share. */
export function panelsOf(cases: readonly CaseResult[], axes = axesOf(cases)): Map<string, CaseResult[]> {
  const several = cases.some(({ variant }) => variant !== cases[0].variant);
  const further = axes.slice(2);
  const rest = (one: CaseResult) => pointText(further, one);
  return groupBy(cases, (one) => [several ? one.variant : "", rest(one)].filter((part) => part).join(", "));
}

/** The names in a figure's tables: the game's words, or for a spreadsheet the keys that the scenario uses. */
function namesFor(cases: readonly CaseResult[], figure: Figure, byKey: boolean) {
  const subject = subjectOf(cases, figure);
  const axes = axesOf(cases);
  return byKey
    ? {
        figure: withUnit(figureName(figure), subject),
        axes: axes.map(({ path }) => ({ path, label: pathLabel(path) })),
        case: ({ name }: CaseResult) => name,
      }
    : { figure: headingOf(subject), axes, case: caseNamer(cases, ({ variant }) => variant) };
}

/** One figure alone: a list or, with two sweep axes or more, a grid for each variant. */
export function gridsOf(
  cases: readonly CaseResult[],
  estimates: (Estimate | undefined)[],
  figure: Figure,
  byKey = false,
): Table[] {
  const names = namesFor(cases, figure, byKey);
  const shown = cases.flatMap((one, index) => {
    const found = estimates[index];
    if (!found) return [];
    const subject = subjectOf([one], figure);
    const best = isPlainMean(figure) && has(subject, one) ? figureIn(subject, one) : found;
    const star = isCutShort(one, figure.metric, figure.stat) ? "*" : "";
    const text = `${inWords(best, { odds: subject.odds })}${givenMark(one, figure.metric)}${star}`;
    return { one, best, cell: { text, value: found.value } };
  });
  const cells = new Map(shown.map(({ one, cell }) => [one, cell]));
  const cellOf = (one: CaseResult): Cell => cells.get(one) ?? "";
  const margin = marginNote(
    shown.map(({ best }) => best),
    subjectOf(cases, figure),
  );
  const name = `${names.figure}${cases.some((one) => isCutShort(one, figure.metric, figure.stat)) ? ` (* ${CUT_SHORT})` : ""}`;
  const note = [...conditionNotes(cases, figure.metric), ...margin].join(" ") || undefined;
  const [down, across] = names.axes;
  if (across === undefined)
    return [
      {
        head: [byKey ? "case" : "Case", name],
        rows: cases.map((one) => [names.case(one), cellOf(one)]),
        note,
      },
    ];
  return [...panelsOf(cases)].map(([panel, its]) => ({
    title: `${panel ? `${panel}: ` : ""}${name}`,
    note,
    head: [`${down.label} \\ ${across.label}`, ...distinct(its.map(({ at }) => valueLabel(at[across.path])))],
    rows: [...groupBy(its, ({ at }) => valueLabel(at[down.path])).values()].map((row) => [
      settingCell(row[0].at[down.path]),
      ...row.map(cellOf),
    ]),
  }));
}

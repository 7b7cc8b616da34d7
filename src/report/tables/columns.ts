import { noun } from "../../analysis/answer/phrases.ts";
import { figureIn, has, isLowerBound, type Subject, subjectOf } from "../../analysis/facts/subject.ts";
import { isPlainMean } from "../../stats/figure.ts";
import { unseenBound, withMargin } from "../../stats/format.ts";
import type { CaseResult } from "../../stats/result.ts";
import { spoken } from "../../stats/spoken.ts";
import { capitalized } from "../../words.ts";
import type { Cell } from "../article.ts";
import { withUnit } from "../cells.ts";
import { givenMark } from "./caveats.ts";

export const LOWER_BOUND = "* At least: some campaigns end before they get there, and count as they stood.";

/** "Sword", "Chance of raising CON", "Median time". */
export const titleOf = (subject: Subject): string =>
  capitalized(isPlainMean(subject.figure) && !subject.odds ? subject.label : noun(subject, []).replace(/^the /, "")) +
  (subject.ofFinishers ? " if finished" : "");

export const headingOf = (subject: Subject): string => withUnit(titleOf(subject), subject);

/** A figure under its heading. A case that counts it on another scale says so in the cell. */
export function figureCell(subject: Subject, one: CaseResult, margin = false): Cell {
  const its = subjectOf([one], subject.figure);
  const read = has(subject, one) ? subject : !subject.ofFinishers && has(its, one) ? its : undefined;
  if (!read) return "";
  const found = figureIn(read, one);
  const scale = { odds: read.odds || its.odds, unit: read === subject ? undefined : read.unit };
  const isSampled =
    margin &&
    read === subject &&
    !read.ofFinishers &&
    found.interval[0] !== found.interval[1] &&
    !(scale.odds && unseenBound(found)) &&
    read.figure.stat === "mean";
  const text = isSampled ? withMargin(found, scale) : spoken(found, scale, Math.abs(found.value) < 100 ? 1 : 0);
  return { text: `${text}${givenMark(one, read.name)}${isLowerBound(read, one) ? "*" : ""}`, value: found.value };
}

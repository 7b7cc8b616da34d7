import { caseNamer } from "../analysis/answer/axes.ts";
import { amounts, noun, sentence, verb } from "../analysis/answer/phrases.ts";
import { questionOf } from "../analysis/facts/question.ts";
import { figureIn, gapOf, has, meanSubject } from "../analysis/facts/subject.ts";
import { FINISHED } from "../engine/model/metrics/descriptor.ts";
import type { Result } from "../stats/result.ts";
import { spokenGap } from "../stats/spoken.ts";
import { plural } from "../words.ts";
import { listingOf } from "./tables/listed-metrics.ts";

const MOST_TOLD = 4;

/** What of an earlier result can be drawn behind another's charts: its cases that measure the same thing in the same steps. */
export function drawableBehind(before: Result, now: Result): Result | undefined {
  const [lead] = questionOf(now).subjects;
  const present = new Map(now.cases.map((one) => [one.name, one]));
  const cases = before.cases.filter((old) => {
    const one = present.get(old.name);
    if (!one || one.about.unit !== old.about.unit || one.about.goal !== old.about.goal) return false;
    return has(lead, old) || !has(lead, one);
  });
  return cases.length > 0 ? { ...before, cases } : undefined;
}

/** How the key figures have moved from one result to another: the answer's first, and the largest. */
export function movesInWords(before: Result, now: Result): string[] {
  const earlier = new Map(before.cases.map((one) => [one.name, one]));
  const { key, idle } = listingOf(now.cases, questionOf(now));
  const listed = [...key, ...idle.filter(({ role }) => role)];
  // A change that ends the failures leaves the chance of finishing out of the new answer.
  const wasRisky = questionOf(before).subjects[0].name === FINISHED && !listed.some(({ name }) => name === FINISHED);
  const subjects = wasRisky ? [meanSubject(now.cases, FINISHED), ...listed] : listed;
  const matched = now.cases.flatMap((one) => {
    const old = earlier.get(one.name);
    return old ? [{ one, old }] : [];
  });
  if (matched.length === 0) return ["No case has the name that it had before, so there is nothing to compare."];
  const figures = matched.flatMap(({ one, old }) =>
    subjects.flatMap((subject, place) => (has(subject, one) ? [{ one, old, subject, isLead: place === 0 }] : [])),
  );
  const shared = figures.filter(({ subject, old }) => has(subject, old));
  if (shared.length === 0) return ["These figures were not measured before, so there is nothing to compare."];
  const moves = shared.flatMap((figure) => {
    const { subject, one, old } = figure;
    const gap = gapOf(subject, one, old);
    const size = Math.abs(gap.value) / Math.max(Math.abs(figureIn(subject, old).value), 1e-9);
    return gap.sign === 0 || gap.inDoubt ? [] : [{ ...figure, gap, size }];
  });
  const name = caseNamer(now.cases);
  const told = moves
    .sort((a, b) => Number(b.isLead) - Number(a.isLead) || b.size - a.size)
    .slice(0, MOST_TOLD)
    .map(({ one, old, subject, gap }) => {
      const where = now.cases.length > 1 ? `for ${name(one)}, ` : "";
      const move = `${verb(subject, gap.sign > 0 ? "rise" : "fall")} by ${spokenGap(gap, subject)}`;
      return sentence(
        `${where}${subject.ofFinishers ? "among those who finish, " : ""}${noun(subject, [old, one])} ${move}, from ${amounts(subject, [old, one]).join(" to ")}`,
      );
    });
  if (moves.length > MOST_TOLD) told.push(`${plural(moves.length - MOST_TOLD, "more figure")} moved.`);
  const fresh = now.cases.length - matched.length;
  const isWhole = fresh === 0 && shared.length === figures.length;
  if (told.length === 0)
    told.push(`The changes make no clear difference${isWhole ? "" : " to the figures that can be compared"}.`);
  return fresh > 0 ? [...told, `There is nothing earlier to compare with ${plural(fresh, "new case")}.`] : told;
}

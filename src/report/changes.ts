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

/** How the key figures have moved from one result to another of the same cases: the answer's first, and the largest. */
export function movesInWords(before: Result, now: Result): string[] {
  const earlier = new Map(before.cases.map((one) => [one.name, one]));
  const { key, idle } = listingOf(now.cases, questionOf(now));
  const listed = [...key, ...idle.filter(({ role }) => role)];
  // A change that ends the failures leaves the chance of finishing out of the new answer.
  const wasRisky = questionOf(before).subjects[0].name === FINISHED && !listed.some(({ name }) => name === FINISHED);
  const subjects = wasRisky ? [meanSubject(now.cases, FINISHED), ...listed] : listed;
  const moves = now.cases.flatMap((one) =>
    subjects.flatMap((subject, place) => {
      const old = earlier.get(one.name);
      if (!old || !has(subject, old) || !has(subject, one)) return [];
      const gap = gapOf(subject, one, old);
      const size = Math.abs(gap.value) / Math.max(Math.abs(figureIn(subject, old).value), 1e-9);
      return gap.sign === 0 || gap.inDoubt ? [] : [{ one, old, subject, gap, size, isLead: place === 0 }];
    }),
  );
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
  return told.length > 0 ? told : ["The changes make no clear difference."];
}

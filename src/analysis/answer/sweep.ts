import { exactly } from "../../stats/format.ts";
import { type CaseResult, distinct } from "../../stats/result.ts";
import { asSaid, bare, spoken, spokenGap } from "../../stats/spoken.ts";
import { isPlural, listed, singular, someOf } from "../../words.ts";
import type { Axis } from "../facts/axes.ts";
import type { Course } from "../facts/course.ts";
import { type Extent, gapOf, type Subject } from "../facts/subject.ts";
import type { SweepFact } from "../facts/sweep.ts";
import type { Wording } from "./answer.ts";
import { axisNames, placeOn, pointText, valueOn, variantText } from "./axes.ts";
import {
  against,
  amount,
  amounts,
  clauses,
  comparison,
  inTheTables,
  noDifference,
  noun,
  nounAtEnd,
  they,
  times,
  verb,
} from "./phrases.ts";

const MOST_LINES = 4;

/** "from 0 to 5". */
const spanOn = (axis: Axis, line: readonly CaseResult[]) =>
  `from ${valueOn({ ...axis, unit: axis.unit === "%" ? "%" : undefined }, line[0])} to ${valueOn(axis, line[line.length - 1])}`;

/** "falls from 64 days to 8". */
function courseText({ subject, shape, legs, lowest, highest, isExact }: Course, axis: Axis): string {
  if (shape === "flat") return `${verb(subject, "stay")} ${isExact ? "at" : "near"} ${amount(subject, lowest)}`;
  if (shape === "uneven") {
    const [low, high] = amounts(subject, [lowest, highest]);
    return `${verb(subject, "move")} unevenly between ${low} (at ${placeOn(axis, lowest)}) and ${high} (at ${placeOn(axis, highest)}), as the table shows`;
  }
  const figures = amounts(subject, [legs[0].from, ...legs.map(({ to }) => to)]);
  const parts = legs.map(({ way, to }, index) => {
    const [from, at] = [
      index === 0 ? ` from ${figures[0]}` : "",
      index < legs.length - 1 ? ` at ${placeOn(axis, to)}` : "",
    ];
    return `${verb(subject, way > 0 ? "rise" : "fall")}${from} to ${figures[index + 1]}${at}`;
  });
  return parts.join(", then ");
}

/** "3 days", or "3 to 9 days". */
function rangeText(subject: Subject, { lowest, highest, span }: Extent): string {
  const [high, low] = amounts(subject, [highest, lowest]);
  return span.value === 0 ? high : `${low} to ${high}`;
}

const nameOf = ({ cases }: Extent) => variantText(cases[0]);

export const SWEEPS: Wording<Exclude<SweepFact["kind"], "listing" | "only">> = {
  line({ axis, courses, plateau }) {
    const [{ cases }] = courses;
    const parts = courses.map((course) => `${nounAtEnd(course.subject, cases)} ${courseText(course, axis)}`);
    const none = noDifference(courses.map(({ span }) => span));
    return [
      `with ${axis.label} going ${spanOn(axis, cases)}, ${clauses(parts)}`,
      ...(plateau ? [`going past ${valueOn(axis, plateau)} makes ${none}`] : []),
    ];
  },

  frontier({ time, cost, prices }) {
    const [first, last] = [prices[0], prices[prices.length - 1]].map(exactly);
    const unit = time.unit ?? time.label;
    return asSaid(first, cost) === asSaid(last, cost)
      ? [`each ${singular(unit)} saved costs about ${spoken(first, cost)}`]
      : [
          `the first ${unit} saved cost about ${spoken(first, cost)} each, and the last about ${spoken(last, bare(cost))}`,
        ];
  },

  reach({ subject, axes, most, least, ratio, still, between }) {
    const [axis] = axes;
    const matter = axes.length > 1 || isPlural(axis.label) ? "matter" : "matters";
    const moves = (extent: Extent | Course) =>
      "legs" in extent
        ? courseText(extent, axis)
        : `${verb(subject, "run")} from ${amounts(subject, [extent.lowest, extent.highest]).join(" to ")}`;
    const lead =
      "legs" in most ? `raising ${axis.label} ${spanOn(axis, most.cases)} matters` : `${axisNames(axes)} ${matter}`;
    const where = `for ${nameOf(most)}, where ${nounAtEnd(subject, most.cases)} ${moves(most)}`;
    const others = between > 0 ? `; the table has the ${between > 1 ? `other ${between}` : "other one"}` : "";
    if (still.length > 0) {
      const figure = still.length === 1 ? ` (${amount(subject, still[0].lowest)})` : "";
      return [`${lead} ${where}, but not for ${someOf(still.map(nameOf), 3, "or")}${figure}${others}`];
    }
    const lesser = "legs" in least ? `, where ${they(subject)} ${moves(least)}` : ` (${rangeText(subject, least)})`;
    return [`${lead} ${ratio >= 2 ? "far " : ""}more ${where}, than for ${nameOf(least)}${lesser}${others}`];
  },

  "head-start"({ subject, start, courses }) {
    const parts = courses.map((course) => {
      const way = Math.sign(asSaid(course.span, subject) - asSaid(exactly(start), subject));
      return `${["shrinks to", "stays", "grows to"][way + 1]} ${spokenGap(course.span, subject, true)} for ${nameOf(course)}`;
    });
    return [`a head start of ${spokenGap(exactly(start), subject)} ${clauses(parts)}`];
  },

  ends({ subject, axis, ends: [first, last], isFlat }) {
    const what = `at ${pointText([axis], first.cases[0])}, ${nounAtEnd(subject, [...first.cases, ...last.cases])}`;
    const named = (some: readonly CaseResult[]) =>
      amounts(subject, some).map((text, index) => `${text} for ${variantText(some[index])}`);
    const at = `at ${placeOn(axis, last.cases[0])}`;
    const flat = `${axis.label} makes ${noDifference([first.span, last.span])}`;
    if (first.cases.length > MOST_LINES) {
      const [start, end] = [first, last].map(({ lowest, highest, span }) =>
        span.value === 0 ? `${amount(subject, lowest)} for all` : `between ${named([lowest, highest]).join(" and ")}`,
      );
      return [
        `${what} ${verb(subject, "are")} ${start}`,
        isFlat ? flat : `${at} ${they(subject)} ${verb(subject, "are")} ${end}`,
      ];
    }
    const later = amounts(subject, last.cases);
    const alike = `${later.length > 2 ? "all" : "both"} are ${later[0]}`;
    return [
      `${what} ${verb(subject, "are")} ${listed(named(first.cases), "and")}`,
      isFlat ? flat : `${at} ${last.span.value === 0 ? alike : `they are ${listed(later, "and")}`}`,
    ];
  },

  crossing({ subject, axis, stretches }) {
    const parts = stretches.map(({ sign, pairs, shown, pace }, index) => {
      const ones = pairs.map(([one]) => one);
      if (sign === 0) {
        const about = pairs.every((pair) => gapOf(subject, ...pair).value === 0) ? "" : "about ";
        return `${about}level ${ones.length > 1 ? spanOn(axis, ones) : `at ${index === 0 ? pointText([axis], ones[0]) : valueOn(axis, ones[0])}`}`;
      }
      const place = index === 0 ? pointText([axis], shown[0]) : valueOn(axis, shown[0]);
      const than = pace ? `${times(exactly(pace))} as fast` : comparison(subject, sign).than;
      return `${than} at ${place} (${against(subject, ...shown, index === 0)})`;
    });
    const between = stretches.slice(1).flatMap(({ sign, pairs }, index) => {
      const before = stretches[index];
      return before.sign * sign < 0
        ? `between ${valueOn(axis, before.pairs[before.pairs.length - 1][0])} and ${valueOn(axis, pairs[0][0])}`
        : [];
    });
    const [one, base] = stretches[0].shown;
    const isPace = subject.role === "time" && subject.figure.stat === "mean";
    return [
      `${isPace ? "" : `in ${nounAtEnd(subject, [one, base])}, `}against ${variantText(base)}, ${variantText(one)} is ${clauses(parts)}`,
      ...(between.length > 0 ? [`they cross ${between.join(", and again ")}`] : []),
    ];
  },

  leader({ subject, axis, line, way, level, rivals, hasFigure }) {
    const word = comparison(subject, way)[rivals > 1 ? "most" : "than"];
    const tie = `${line.isExact ? "it is level" : "it is about level"}${rivals > 1 ? " with another" : ""}`;
    const where =
      level.length > 0
        ? `except at ${someOf(
            level.map((one) => valueOn(axis, one)),
            3,
          )}, where ${tie}`
        : "throughout";
    return [`${nameOf(line)} is ${word} ${where}${hasFigure ? ` (${rangeText(subject, line)})` : ""}`];
  },

  turns: ({ subject, axis, courses }) => [
    courses.length === 1
      ? `for ${nameOf(courses[0])}, ${noun(subject, [])} ${courseText(courses[0], axis)}`
      : `${someOf(courses.map(nameOf), 3)} do not move steadily, as the table shows`,
  ],

  reordered: () => ["some change places on the way, as the table shows"],

  level: ({ gaps }) => [`there is ${noDifference(gaps)} between them anywhere`],

  range({ subject, axes, extent: { cases, lowest, highest, span, isExact }, places, isNamed }) {
    const what = `${isNamed ? `for ${variantText(lowest)}, ` : ""}${nounAtEnd(subject, cases)}`;
    if (span.sign === 0)
      return [
        `${what} ${verb(subject, "are")} ${isExact ? "" : "about "}${amount(subject, lowest)}, whatever the ${axisNames(axes, "or")}`,
      ];
    const ends = [lowest, highest];
    const [low, high] = amounts(subject, ends).map(
      (text, end) =>
        `${text} (${places[end].length > 0 ? pointText(places[end], ends[end]) : `as at ${pointText(axes, ends[end])}`})`,
    );
    return [`${what} ${verb(subject, "run")} from ${low} to ${high}`];
  },

  effects({ effects, strongest }) {
    const parts = effects.map(({ axis, ways, courses }) => {
      if (ways.length === 0)
        return `does not ${courses.every(({ isExact }) => isExact) ? "" : "clearly "}depend on ${axis.label}`;
      if (!axis.numeric) return `depends on ${axis.label}`;
      return `${ways.length > 1 ? "moves both ways" : ways[0] > 0 ? "rises" : "falls"} with ${axis.label}`;
    });
    const leader = strongest
      ? `; over these ranges, ${strongest.label} matters ${effects.length > 2 ? "most" : "more"}`
      : "";
    return [`it ${listed(parts, "and")}${leader}`];
  },

  gaps({ subject, axes, base, gaps, namesSubject }) {
    const name = `${namesSubject ? `over the whole sweep, in ${noun(subject, [])}, ` : ""}${variantText(gaps[0].one)}`;
    const clear = gaps.filter(({ sign }) => sign !== 0);
    if (clear.length === 0) return [`${name} makes ${noDifference(gaps)} anywhere`];
    const [lowest, highest] = [clear[0], clear[clear.length - 1]];
    const most = (gap: typeof lowest, word = "") => `${spokenGap(gap, subject)} (${word}${pointText(axes, gap.one)})`;
    const is = `${name} is ${comparison(subject, highest.sign).than} than ${variantText(base)}`;
    if (lowest.sign !== highest.sign)
      return [`${is} by up to ${most(highest)}, and ${comparison(subject, -1).than} by up to ${most(lowest)}`];
    const [least, largest] = lowest.sign > 0 ? [lowest, highest] : [highest, lowest];
    const level = gaps.filter(({ sign }) => sign === 0);
    if (level.length > 0)
      return [
        `${is} by up to ${most(largest)}, with ${noDifference(level)} in ${level.length} of the ${gaps.length} cases`,
      ];
    const [from, to] = distinct([least, largest].map((gap) => spokenGap(gap, subject, true)));
    return [
      `${is} in every case, by ${to === undefined ? spokenGap(largest, subject) : `${from} to ${most(largest, "most at ")}`}`,
    ];
  },

  more: ({ count }) => inTheTables(count),
};

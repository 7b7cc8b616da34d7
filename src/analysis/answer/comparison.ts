import { isPlainMean } from "../../stats/figure.ts";
import { exactly } from "../../stats/format.ts";
import { type CaseResult, distinct } from "../../stats/result.ts";
import { bare, spoken, spokenGap } from "../../stats/spoken.ts";
import { listed, someOf } from "../../words.ts";
import { type ComparisonFact, isTie, type Listing, type Move } from "../facts/comparison.ts";
import { bestWay, gapOf } from "../facts/subject.ts";
import type { Wording } from "./answer.ts";
import { caseNamer, forOrAt, variantText } from "./axes.ts";
import {
  against,
  amount,
  amounts,
  comparison,
  destination,
  noDifference,
  noun,
  nounAtEnd,
  share,
  times,
  verb,
} from "./phrases.ts";

const MOST_PLACES = 5;

/** `36 days for "a" and 20 days for "b"`, or the two ends of many. */
function sideBySide({ subject, groups, extent: { cases, lowest, highest }, among }: Listing): string {
  const name = caseNamer(among);
  const said = (one: CaseResult) => amounts(subject, [one])[0];
  if (!groups) {
    const [low, high] = amounts(subject, [lowest, highest]);
    return lowest === highest
      ? `${low} in ${cases.length} cases`
      : `between ${low} (${name(lowest)}) and ${high} (${name(highest)})`;
  }
  if (groups[0].length === among.length) return `${said(lowest)}${among.length > 1 ? " in each case" : ""}`;
  return listed(
    groups.map((some) => `${said(some[0])} ${forOrAt(among)} ${listed(some.map(name), "and")}`),
    "and",
  );
}

/** "12 points of Sword (80% against 69%)", or "29 to 39 points in each of Ride and Lore". */
function movesText(moves: Move[]): string {
  const sorted = moves.toSorted((a, b) => Math.abs(b.gap.value) - Math.abs(a.gap.value));
  const each = ({ subject, gap, one, base }: Move) =>
    `${spokenGap(gap, subject)} of ${subject.label} (${against(subject, one, base, false)})`;
  if (moves.length <= 2) return listed(sorted.map(each), "and");
  const [{ subject, gap }, least] = [sorted[0], sorted[sorted.length - 1]];
  const from = distinct([least.gap, gap].map((end) => spokenGap(end, subject, true))).slice(0, -1);
  return `${[...from, spokenGap(gap, subject)].join(" to ")} in each of ${someOf(
    moves.map((move) => move.subject.label),
    4,
  )}`;
}

export const COMPARISONS: Wording<ComparisonFact["kind"]> = {
  listing(fact) {
    const { subject, counting } = fact;
    if (subject.ofFinishers && isPlainMean(subject.figure)) return [`those who finish average ${sideBySide(fact)}`];
    const whose = subject.ofFinishers
      ? "among those who finish"
      : counting === "as they stood"
        ? "with campaigns counted as they stood"
        : counting;
    return [`${whose ? `${whose}, ` : ""}${noun(subject, [])} ${verb(subject, "are")} ${sideBySide(fact)}`];
  },

  pair({ subject, one, base, gap, ratio, isNamed, isClose, isBound }, cases) {
    const [ours, theirs] = amounts(subject, [one, base]);
    const is = verb(subject, "are");
    if (!isNamed) {
      const figures =
        gap.value === 0 && !isBound
          ? `${ours} for both`
          : gap.sign === 0 && !isBound
            ? `about ${ours} for both`
            : `${ours} against ${theirs}`;
      return [`${noun(subject, [one, base])} ${is} ${figures}`];
    }
    const name = caseNamer(cases);
    const size = ratio
      ? subject.odds
        ? gap.sign > 0
          ? `${times(ratio)} as likely`
          : `${spoken(ratio, {})} times less likely`
        : `${times(ratio)} as long`
      : gap.sign === 0
        ? noDifference([gap])
        : `${isClose ? "only " : ""}${spokenGap(gap, subject)} ${gap.sign > 0 ? "more" : "less"}`;
    return [
      `${nounAtEnd(subject, [one, base])} ${is} ${ours} for ${name(one)} against ${theirs} for ${name(base)}${isBound ? "" : `: ${size}`}`,
    ];
  },

  arrivals({ subject, one, base, shares: [ours, theirs] }, cases) {
    const [name, where] = [caseNamer(cases), destination(subject) ?? `"${subject.label}"`];
    return [
      `${share(ours)} of campaigns get to ${where} in time for ${name(one)}, against ${share(theirs)} for ${name(base)}`,
    ];
  },

  luck({ subject, one, base, gap, spreads, ratio }, cases) {
    const name = caseNamer(cases);
    const [ours, theirs] = spreads.map(({ p5, p95 }, index) => {
      const high = spoken(exactly(p95), index === 0 ? subject : bare(subject));
      return p5 === p95 ? `exactly ${high}` : `${spoken(exactly(p5), bare(subject))} to ${high}`;
    });
    const isNear = (mark: number) => Math.abs(ratio / mark - 1) <= 0.1;
    const luck = isNear(0.5) ? "half the" : isNear(2) ? "twice the" : ratio < 1 ? "less" : "more";
    const same = `${gap.value === 0 ? "" : "about "}the same ${subject.isTime && subject.better !== "higher" ? "pace" : "average"}`;
    const range = subject.isTime
      ? `nine in ten take ${ours}`
      : `in nine campaigns of ten, ${noun(subject, [one])} ${verb(subject, "are")} ${ours}`;
    return [`${same}, with ${luck} luck: ${range} for ${name(one)}, against ${theirs} for ${name(base)}`];
  },

  tracks({ moves }) {
    const [{ subject, base, one }] = moves;
    const isOne = moves.every((move) => move.one === one);
    const s = isOne ? "s" : "";
    const verbs = subject.better === "lower" ? [`add${s}`, `save${s}`] : [`gain${s}`, `give${s} up`];
    const parts = verbs.flatMap((word, place) => {
      const some = moves.filter(({ gap }) => gap.sign === 1 - 2 * place);
      return some.length > 0 ? `${word} ${movesText(some)}` : [];
    });
    const idle = moves.filter(({ gap }) => gap.sign === 0);
    const rest = `make${s} ${noDifference(idle.map(({ gap }) => gap))} to ${someOf(
      idle.map((move) => move.subject.label),
      3,
      "or",
    )}`;
    const who = isOne ? variantText(one) : "the other variants";
    return [`against ${variantText(base)}, ${who} ${listed([...parts, ...(idle.length > 0 ? [rest] : [])], "and")}`];
  },

  ranking({ subject, places: all, cost, among }) {
    const [name, cases] = [caseNamer(among), all.flat()];
    const [what, is] = [nounAtEnd(subject, cases), verb(subject, "are")];
    if (all.length === 1) {
      const none = noDifference(cases.map((one) => gapOf(subject, one, cases[0])));
      return [
        `there is ${none} between the ${cases.length}: ${what} ${is} ${isTie(subject, cases) ? "" : "about "}${amount(subject, cases[0])}`,
      ];
    }
    const places = all.length > MOST_PLACES ? [...all.slice(0, MOST_PLACES - 2), all[all.length - 1]] : all;
    const figures = amounts(
      subject,
      places.map(([one]) => one),
    );
    const told = places.map((place, index) => {
      const figure = cost ? `${figures[index]}, ${amount(cost, place[0])}` : figures[index];
      return `${someOf(place.map(name), 2)} (${place.length > 1 ? `${isTie(subject, place) ? "" : "about "}${figure} each` : figure})`;
    });
    const [best, worst] = [1, -1].map((way) => comparison(subject, way * bestWay(subject)).most);
    const are = (place: CaseResult[]) => (place.length > 1 ? "are" : "is");
    const isPace = subject.role === "time" && subject.figure.stat === "mean";
    const lead = isPace ? `on average, the ${best} ${are(places[0])}` : `${what} ${is} ${best} for`;
    const skipped = places === all ? "" : `after ${cases.length - places.flat().length} more, `;
    return [
      `${lead} ${told.slice(0, -1).join(", then ")}`,
      `${skipped}the ${worst} ${are(places[places.length - 1])} ${told.at(-1)}`,
    ];
  },

  readings({ most: { subject, one, base }, next, slight, idle }, cases) {
    const name = caseNamer(cases);
    const [from, to] = amounts(subject, [base, one]);
    const following = next.map((move) => `${name(move.one)} (${amounts(subject, [move.one], false)})`);
    const make = (some: Move[], what: string) =>
      some.length > 0
        ? [
            `${someOf(
              some.map((move) => name(move.one)),
              3,
            )} ${some.length > 1 ? "make" : "makes"} ${what}`,
          ]
        : [];
    return [
      `${name(one)} matters most: it moves ${nounAtEnd(subject, cases)} from ${from} (${name(base)}) to ${to}`,
      ...(next.length > 0 ? [`next ${next.length > 1 ? "come" : "comes"} ${someOf(following, MOST_PLACES - 2)}`] : []),
      ...make(slight, "little difference"),
      ...make(idle, `${noDifference(idle.map(({ gap }) => gap))} to ${noun(subject, [])}`),
    ];
  },
};

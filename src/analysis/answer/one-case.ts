import { NOTABLE_SHARE } from "../../stats/finishing.ts";
import { exactly } from "../../stats/format.ts";
import type { CaseResult } from "../../stats/result.ts";
import { bare, spoken } from "../../stats/spoken.ts";
import { counted, listed, singular } from "../../words.ts";
import type { OneCaseFact } from "../facts/one-case.ts";
import { figureIn, type Subject } from "../facts/subject.ts";
import type { Wording } from "./answer.ts";
import { amount, atTheEnd, clauses, destination, noun, share, verb } from "./phrases.ts";

const MOST_TRACKS = 6;

const said = (value: number, subject: Subject, withUnit = false) =>
  spoken(exactly(value), withUnit ? subject : bare(subject));
const moves = (subject: Subject, way: number) => verb(subject, way > 0 ? "climb" : subject.track ? "fade" : "fall");
const length = ({ about }: CaseResult) => counted(about.steps ?? 0, about.unit);

export const ONE_CASE: Wording<OneCaseFact["kind"]> = {
  figure: ({ subject, one, isMean, isLead }) => [
    `${noun(subject, [one])} ${verb(subject, isMean ? "average" : "are")} ${amount(subject, one)}${isLead || subject.track ? atTheEnd(subject, [one]) : ""}`,
  ],

  time({ subject, one, cost, often }) {
    const lasts = subject.better === "higher";
    const paid = cost ? ` and ${lasts ? "costs " : ""}${amount(cost, one)}` : "";
    const takes = `${lasts ? "lasts" : "takes"} ${amount(subject, one)}${paid}`;
    return [often === "on average" ? `it ${takes} ${often}` : `it ${often} ${takes}`];
  },

  // The middle and the bad end or, where the rule does not say which end is bad, both.
  spread({ subject, spread: { p5, p50, p95 }, isGoal }) {
    const [low, middle, high] = [said(p5, subject), said(p50, subject, true), said(p95, subject, !isGoal)];
    if (!isGoal) return [`nine in ten ${subject.track ? "end" : "are"} between ${low} and ${high}`];
    if (subject.better === "higher") return [`half last ${middle} or more, and the unluckiest 5% only ${low} or fewer`];
    if (subject.better === "lower") return [`half finish within ${middle}, and the unluckiest 5% need ${high} or more`];
    return [`half take ${middle} or fewer, and nine in ten take ${low} to ${high}`];
  },

  // A wait that may not end is told by its median, which campaigns that run out leave whole.
  wait({ subject, one, summary: { never = 0, p50, p95, max } }) {
    const { unit, goal } = one.about;
    const where = destination(subject);
    const [lead, arrive] = where ? ["", `get to ${where}`] : [`${subject.label}: `, "get there"];
    const short = `still short ${max === undefined || goal ? "at the end" : `after ${counted(max, unit)}`}`;
    const mean = `${noun(subject, [one])} ${verb(subject, "average")} ${amount(subject, one)}`;
    if (never >= 1) return [`${lead}none ${arrive} in time`];
    if (never >= 0.5 || (p50 === undefined && never >= NOTABLE_SHARE))
      return [`${lead}${never >= 0.5 ? "only " : ""}${share(1 - never)} ${arrive}; the rest are ${short}`];
    if (p50 === undefined || p95 === undefined) return [mean];
    const half = p50 === 0 ? "at once" : `within ${counted(p50, unit)}`;
    if (never >= NOTABLE_SHARE) return [`${lead}half ${arrive} ${half}; ${share(never)} are ${short}`];
    return p50 === p95 ? [mean] : [mean, `half get there ${half}, and 95% within ${counted(p95, unit)}`];
  },

  curve({ subject, one, legs, isMedian }) {
    const turns = legs.slice(0, -1).map(({ way, from, to }, index) => {
      const start = index === 0 ? ` from ${said(from.mean, subject)}` : "";
      return `${moves(subject, way)}${start} to ${said(to.mean, subject)} by ${singular(one.about.unit)} ${to.t}`;
    });
    const end = `${verb(subject, "end")} at ${isMedian ? said(legs[legs.length - 1].to.mean, subject) : amount(subject, one)}`;
    return [`${isMedian ? "typically" : "on average"}, ${noun(subject, [one])} ${clauses([...turns, end])}`];
  },

  drift: ({ subject, one, start, way }) => [
    `in ${length(one)}, ${noun(subject, [one])} ${moves(subject, way)} from ${said(start, subject)} to ${amount(subject, one)} on average`,
  ],

  drifts({ one, drifts }) {
    const told = drifts.length > MOST_TRACKS ? [...drifts.slice(0, 2), ...drifts.slice(-2)] : drifts;
    const [first, ...rest] = ["climbs", "ends where it began,", "fades"].flatMap((word, place) => {
      const parts = told
        .filter(({ way }) => way === 1 - place)
        .map(({ subject, start, way }, index) => {
          const figures = `${way === 0 ? "at" : `from ${said(start, subject)} to`} ${amount(subject, one)}`;
          return `${subject.label} ${index === 0 ? `${word} ` : ""}${figures}`;
        });
      return parts.length > 0 ? listed(parts, "and") : [];
    });
    const others =
      told.length < drifts.length ? [`the other ${drifts.length - told.length} change by amounts in between`] : [];
    return [`in ${length(one)}, on average, ${first}`, ...rest, ...others];
  },

  outlay: ({ one, spent }) => [
    `succeed or fail, it takes ${listed(
      spent.map((subject) => spoken(figureIn(subject, one), subject)),
      "and",
    )} on average`,
  ],
};

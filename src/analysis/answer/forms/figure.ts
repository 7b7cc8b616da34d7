import { FINISHED } from "../../../engine/model/metrics/descriptor.ts";
import { isPlainMean } from "../../../stats/figure.ts";
import { NOTABLE_SHARE } from "../../../stats/finishing.ts";
import { exactly } from "../../../stats/format.ts";
import { type CaseResult, own, type Summary } from "../../../stats/result.ts";
import { bare, spoken } from "../../../stats/spoken.ts";
import { counted, listed } from "../../../words.ts";
import { amount, atTheEnd, destination, noun, sentence, verb } from "../phrases.ts";
import type { Question } from "../question.ts";
import { figureIn, has, meanSubject, type Subject } from "../subject.ts";
import { curveOf, tellCourse, tellTracks } from "./course.ts";

// One case: each figure and its spread.

const share = (value: number) => spoken(exactly(value), { odds: true });

/** Whether the advice on best play has already given the chance of finishing. */
const isObjective = ({ play }: CaseResult) =>
  play !== undefined && play.policy.length > 0 && Object.entries(play.weights).join() === `${FINISHED},1`;

/** The middle and the bad end or, where the rule does not say which end is bad, both. */
function spread(subject: Subject, { p5, p50, p95 }: Summary, isGoal: boolean): string[] {
  if (p5 === undefined || p50 === undefined || p95 === undefined || p5 === p95 || subject.odds) return [];
  const [low, high] = [p5, p95].map((value) => spoken(exactly(value), bare(subject)));
  const middle = spoken(exactly(p50), subject);
  if (!isGoal)
    return [`Nine in ten ${subject.track ? "end" : "are"} between ${low} and ${spoken(exactly(p95), subject)}.`];
  if (subject.better === "higher") return [`Half last ${middle} or more, and the unluckiest 5% only ${low} or fewer.`];
  if (subject.better === "lower") return [`Half finish within ${middle}, and the unluckiest 5% need ${high} or more.`];
  return [`Half take ${middle} or fewer, and nine in ten take ${low} to ${high}.`];
}

function tellTime(subject: Subject, one: CaseResult, summary: Summary, cost?: Subject): string[] {
  const lasts = subject.better === "higher";
  const paid = cost ? ` and ${lasts ? "costs " : ""}${amount(cost, one)}` : "";
  const takes = `${lasts ? "lasts" : "takes"} ${amount(subject, one)}${paid}`;
  if (summary.sd === 0 && one.unfinished === 0 && !own(one.metrics, cost?.name ?? "")?.sd)
    return [`It always ${takes}.`];
  return [`It ${takes} on average.`, ...(one.unfinished < 0.05 ? spread(subject, summary, true) : [])];
}

/** A wait that may not end is told by its median, which campaigns that run out leave whole. */
function tellWait(subject: Subject, one: CaseResult, { never = 0, p50, p95, max }: Summary): string[] {
  const { unit } = one.about;
  const where = destination(subject);
  const [lead, arrive] = where ? ["", `get to ${where}`] : [`${subject.label}: `, "get there"];
  const limit = max === undefined || one.about.goal ? "at the end" : `after ${counted(max, unit)}`;
  if (never >= 1) return [sentence(`${lead}none ${arrive} in time`)];
  if (never >= 0.5 || (p50 === undefined && never >= NOTABLE_SHARE))
    return [
      sentence(`${lead}${never >= 0.5 ? "only " : ""}${share(1 - never)} ${arrive}; the rest are still short ${limit}`),
    ];
  const mean = sentence(`${noun(subject, [one])} ${verb(subject, "average")} ${amount(subject, one)}`);
  if (p50 === undefined || p95 === undefined) return [mean];
  const half = p50 === 0 ? "at once" : `within ${counted(p50, unit)}`;
  if (never >= NOTABLE_SHARE)
    return [sentence(`${lead}half ${arrive} ${half}; ${share(never)} are still short ${limit}`)];
  return p50 === p95 ? [mean] : [mean, `Half get there ${half}, and 95% within ${counted(p95, unit)}.`];
}

/** What a try at a goal costs, whether or not it succeeds. */
function tellOutlay(one: CaseResult, cost?: Subject): string[] {
  const spent = [meanSubject([one], one.about.time ?? one.about.unit), ...(cost ? [cost] : [])];
  const texts = spent.map((subject) => spoken(figureIn(subject, one), subject));
  return one.about.steps === 1 ? [] : [`Succeed or fail, it takes ${listed(texts, "and")} on average.`];
}

function tellOne(subject: Subject, one: CaseResult, cost: Subject | undefined, isLead: boolean): string[] {
  const summary = isPlainMean(subject.figure) ? own(one.metrics, subject.name) : undefined;
  const curve = curveOf(subject, one);
  if (summary?.never !== undefined) return tellWait(subject, one, summary);
  if (summary && subject.isTime && subject.role === "time") return tellTime(subject, one, summary, cost);
  const isMean = subject.figure.stat === "mean" && !subject.odds && summary?.sd !== 0;
  const stated = `${noun(subject, [one])} ${verb(subject, isMean ? "average" : "are")} ${amount(subject, one)}${isLead ? atTheEnd(subject, [one]) : ""}`;
  const isGoalOdds = isLead && subject.odds && subject.role && one.about.goal && isPlainMean(subject.figure);
  if (isGoalOdds && subject.name === FINISHED && isObjective(one)) return tellOutlay(one, cost);
  return [
    sentence(curve?.some(({ mean, sd }) => sd || mean !== curve[0].mean) ? tellCourse(subject, one, curve) : stated),
    ...(isGoalOdds ? tellOutlay(one, cost) : summary && isLead ? spread(subject, summary, false) : []),
  ];
}

export function tellFigure({ subjects: all, cost, cases: [one] }: Question): string[] {
  const subjects = all.filter((subject) => has(subject, one));
  const tracks = subjects.filter((subject) => subject.track !== undefined && curveOf(subject, one));
  return subjects.flatMap((subject, index) => {
    if (tracks.length > 1 && tracks.includes(subject)) return subject === tracks[0] ? tellTracks(tracks, one) : [];
    return tellOne(subject, one, cost, index === 0);
  });
}

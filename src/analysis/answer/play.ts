import { FINISHED, OBJECTIVE, UNFINISHED } from "../../engine/model/metrics/descriptor.ts";
import type { PlayResult } from "../../engine/plan/result.ts";
import type { PolicyRow } from "../../engine/solve/policy/policy-table.ts";
import { exactly, meanOf } from "../../stats/format.ts";
import { Z95 } from "../../stats/intervals.ts";
import { metricOf } from "../../stats/metric.ts";
import { optionInWords, ownerOf, situationInWords } from "../../stats/play-words.ts";
import { type CaseResult, distinct, groupBy, own } from "../../stats/result.ts";
import { bare, spoken } from "../../stats/spoken.ts";
import { listed, plural, singular, someOf } from "../../words.ts";
import { caseNamer } from "./axes.ts";
import { sentence } from "./phrases.ts";

const MOST_SITUATIONS = 3;
const MOST_DECISIONS = 3;
const MOST_CASES = 3;

export type Played = CaseResult & { play: PlayResult };

export const playedIn = (cases: readonly CaseResult[]): Played[] =>
  cases.filter((one): one is Played => one.play !== undefined);

const shareOf = (rows: PolicyRow[]) => rows.reduce((sum, { share }) => sum + share, 0);

/** "hire the teacher on the d20, d12 and d10; otherwise go on alone". */
function adviceOn(rows: PolicyRow[], one: Played): string {
  const { decision } = rows[0];
  const said = ([{ choice }]: PolicyRow[]) => optionInWords(decision, choice, own(one.play.words, decision));
  const groups = [...groupBy(rows, ({ choice }) => choice).values()];
  const owner = ownerOf(decision) && `for ${ownerOf(decision)}, `;
  if (groups.length === 1)
    return `${owner}${one.play.omittedRows > 0 && Object.keys(rows[0].when).length > 0 ? "nearly " : ""}always ${said(rows)}`;
  // The choice that takes the most rows to describe is left as the rest.
  groups.sort((a, b) => a.length - b.length || Number(b[0].choice) - Number(a[0].choice) || shareOf(b) - shareOf(a));
  const rest = groups.pop() as PolicyRow[];
  const told = groups.slice(0, 2).map((its) => {
    const likeliest = its.toSorted((a, b) => b.share - a.share).slice(0, its.length > MOST_SITUATIONS ? 2 : undefined);
    const places = its
      .filter((row) => likeliest.includes(row))
      .map((row) => situationInWords(row, one.play, one.about));
    const more =
      its.length > places.length ? [`in ${plural(its.length - places.length, "more situation")} (see the table)`] : [];
    return `${said(its)} ${[...places, ...more].join(", or ")}`;
  });
  return `${owner}${told.join("; ")}; ${groups.length > 2 ? "the table has the rest" : `otherwise ${said(rest)}`}`;
}

function advice(one: Played): string[] {
  const { policy, shared, hidden = [] } = one.play;
  if (shared) {
    const unit = metricOf([one], one.about.cost ?? "").unit;
    const shares = shared.given
      .toSorted((a, b) => b.amount - a.amount)
      .map(({ track, amount }) => `${track} ${Number(amount.toFixed(2))}`);
    return [
      `of ${spoken(exactly(shared.size), { unit })} a ${singular(one.about.unit)}, give on average ${someOf(shares, 6)}`,
    ];
  }
  const decisions = [
    ...groupBy(
      policy.filter(({ decision }) => !hidden.includes(decision)),
      ({ decision }) => decision,
    ).values(),
  ];
  return decisions.length > MOST_DECISIONS + 1
    ? ["the table says what to do"]
    : decisions.map((rows) => adviceOn(rows, one));
}

/** "gold, with a failure counted as 500 gp,". An objective of any other form is given as it is written. */
function objectiveInWords(one: Played): string {
  const {
    objective,
    constant,
    weights: { [UNFINISHED]: failure, ...weights },
  } = one.play;
  const { label, ...scale } = metricOf([one], OBJECTIVE);
  const [first, ...others] = Object.entries(weights);
  if (label !== OBJECTIVE) return label;
  const written = objective.replace(/\s*\*\s*/g, " × ");
  if (constant) return written;
  if (!first && failure === 1) return "the chance of not finishing";
  if (first?.[1] !== 1 || others.length > 0) return written;
  const name =
    first[0] === FINISHED
      ? "the chance of finishing"
      : first[0] === one.about.time
        ? "the time"
        : metricOf([one], first[0]).label;
  return failure ? `${name}, with a failure counted as ${spoken(exactly(failure), scale)},` : name;
}

/** Best play against the habit, in the objective's own units. */
function worth(one: Played): string[] {
  const { value, habit, habitSe = 0, bound, aim, shared } = one.play;
  if (value === null) return [];
  const scale = metricOf([one], OBJECTIVE);
  const within = (mean: number, se: number) => ({
    value: mean,
    interval: [mean - Z95 * se, mean + Z95 * se] as [number, number],
  });
  const best = shared ? meanOf(one.metrics[OBJECTIVE]) : exactly(value);
  const usual = within(habit ?? 0, habitSe);
  const more = [0, 1, 2].find((digits) => spoken(best, scale, digits) !== spoken(usual, scale, digits));
  const isSame =
    habit !== null && (more === undefined || Math.abs(value - habit) <= best.interval[1] - value + Z95 * habitSe);
  const name = objectiveInWords(one);
  const digits = Math.max(more ?? 0, shared ? 1 : 0);
  const figure = spoken(best, name === scale.unit ? bare(scale) : scale, digits);
  if (isSame) return [`the habit does as well as that: ${name} ${scale.odds ? "is" : "averages"} ${figure} either way`];
  const habits = distinct(
    one.play.habits.map(({ decision, option }) => optionInWords(decision, option, own(one.play.words, decision))),
  );
  const usually = habits.length > 0 && habits.length <= 2 ? ` (always ${listed(habits, "and")})` : "";
  const against =
    habit === null ? "the habit may never finish" : `the habit${usually} gets ${spoken(usual, bare(scale), digits)}`;
  const told = [
    `that ${aim === "minimize" ? "brings" : "lifts"} ${name} to ${figure}${scale.odds ? "" : " on average"}, where ${against}`,
  ];
  if (!shared) return told;
  const { fixedPlan, price } = shared;
  const unit = metricOf([one], one.about.cost ?? "").unit;
  return [
    ...told,
    `no way of playing can beat ${spoken(exactly(bound ?? 0), bare(scale), digits)}, and the best fixed plan found gets ${spoken(within(fixedPlan.value, fixedPlan.se), bare(scale), digits)}`,
    // A budget that suffices on average has no price, though more of it may still help.
    ...(price === 0
      ? []
      : [
          `one more ${unit ?? "point of the budget"} each ${singular(one.about.unit)} is worth about ${Number(Math.abs(price).toPrecision(2))}`,
        ]),
  ];
}

/** What best play does, and what it is worth. Of many cases it tells a few, from the first to the last. */
export function playSentences(cases: readonly CaseResult[]): string[] {
  const played = playedIn(cases).filter(({ play }) => play.policy.length > 0);
  const name = caseNamer(cases);
  if (played.length === 1) {
    const [first, ...rest] = [...advice(played[0]), ...worth(played[0])];
    return first ? [cases.length > 1 ? `for ${name(played[0])}: ${first}` : first, ...rest].map(sentence) : [];
  }
  const advised = new Map(played.map((one) => [one, advice(one)]));
  const [first = []] = advised.values();
  const everywhere = first.filter((text) => [...advised.values()].every((its) => its.includes(text)));
  const itsOwn = (one: Played) => advised.get(one)?.filter((text) => !everywhere.includes(text)) ?? [];
  const alike = [...groupBy(played, (one) => itsOwn(one).join("; ")).values()].filter(
    ([one]) => itsOwn(one).length > 0,
  );
  const told = alike.length > MOST_CASES ? [alike[0], alike[alike.length >> 1], alike[alike.length - 1]] : alike;
  const where = (its: Played[]) =>
    its.length === cases.length
      ? "in every case"
      : `for ${its.length > 2 ? `${name(its[0])} and ${its.length - 1} more` : listed(its.map(name), "and")}`;
  const said = (its: Played[], texts: string[]) =>
    texts.map((text, index) => sentence(index === 0 ? `best play ${where(its)}: ${text}` : text));
  return [...told.flatMap((its) => said(its, itsOwn(its[0]))), ...said(played, everywhere)];
}

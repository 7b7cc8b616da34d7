import { caseNamer } from "../../analysis/answer/axes.ts";
import { type Played, playedIn } from "../../analysis/facts/play.ts";
import { OBJECTIVE } from "../../engine/model/metrics/descriptor.ts";
import { RARE_ROW } from "../../engine/solve/policy/advice.ts";
import type { PolicyRow } from "../../engine/solve/policy/policy-table.ts";
import { exactly, gapInWords, inWords, percent, plain, scaleOf } from "../../stats/format.ts";
import { metricOf } from "../../stats/metric.ts";
import { optionInWords, ownerOf, rangeInWords, seenWords } from "../../stats/play-words.ts";
import { type CaseResult, distinct, own } from "../../stats/result.ts";
import { capitalized, listed, ordinal, plural, singular } from "../../words.ts";
import { type Table, withoutEmptyColumns } from "../article.ts";
import { plainCell } from "../cells.ts";
import { type Excerpt, MOST_ROWS } from "./fit.ts";
import { sharesOf } from "./fixed-plan.ts";
import type { PageTable } from "./page-table.ts";

const BRIEF_CASES = 2;
const MOST_HABITS = 3;

/** A loss of less than this share of the objective does not show in its digits. */
const UNSEEN_LOSS = 5e-5;

/** Rows with those first that would be missed the most: the dear ones, then those that are not the habit, then the likely. */
export function byWorth(rows: readonly PolicyRow[], { habits }: Played["play"]): PolicyRow[] {
  const isHabit = (row: PolicyRow) =>
    Number(habits.some(({ decision, option }) => decision === row.decision && option === row.choice));
  return rows.toSorted(
    (a, b) => (b.worth ?? Infinity) - (a.worth ?? Infinity) || isHabit(a) - isHabit(b) || b.share - a.share,
  );
}

/** "Where there is no row, play by habit: hire the teacher." */
function habitNote({ play: { habits, policy, words } }: Played): string {
  const decisions = distinct(policy.map(({ decision }) => decision));
  const said = distinct(habits.map(({ decision, option }) => optionInWords(decision, option, own(words, decision))));
  const isKnown = habits.length === decisions.length && said.length <= MOST_HABITS;
  const isPlain =
    isKnown && (habits.length === said.length ? decisions.every((name) => !ownerOf(name)) : said.length === 1);
  return `Where there is no row, play by habit: ${isPlain ? listed(said, "and") : "take the first option on offer"}.`;
}

/** The objective in the game's words if it is one metric, and otherwise as the scenario writes it. */
export function objectiveLabel(one: Played): string {
  const { weights, constant, objective } = one.play;
  const [first, ...others] = Object.entries(weights);
  return first?.[1] === 1 && others.length === 0 && !constant ? metricOf([one], first[0]).label : objective;
}

/** What is lost by following the habit in place of some rows. */
function lossNote(one: Played, dropped: PolicyRow[]): string {
  const { value } = one.play;
  const lost = dropped.reduce((sum, { worth = Infinity }) => sum + worth, 0);
  const rows = `${plural(dropped.length, "row")} that ${dropped.length === 1 ? "matters" : "matter"} least`;
  if (lost === Infinity) return `Without the ${rows}, a campaign may never end.`;
  const isUnseen = lost <= UNSEEN_LOSS * Math.abs(value ?? 0);
  const size = gapInWords(exactly(Number(lost.toPrecision(2))), scaleOf([one], OBJECTIVE));
  return `Leaving out the ${rows} ${isUnseen ? "loses next to nothing" : `makes ${objectiveLabel(one)} worse by about ${size}`}.`;
}

/** What all the rows get, where that is not what best play does. */
function shortfallNote(one: Played): string | undefined {
  const { asPrinted, value } = one.play;
  if (asPrinted === undefined || value === null) return undefined;
  if (asPrinted === null) return "Followed as printed, the rows may do worse than best play, or never end.";
  const [printed, best] = [asPrinted, value].map((mean) => inWords(exactly(mean), scaleOf([one], OBJECTIVE)));
  return `Followed as printed, the whole table brings ${objectiveLabel(one)} to ${printed}, ${printed === best ? "a shade worse than best play" : `where best play gets ${best}`}.`;
}

function policyTable(one: Played, where: string, most: number): Table {
  const { policy, omittedRows, words } = one.play;
  const dropped = new Set(byWorth(policy, one.play).slice(most));
  const rows = policy.filter((row) => !dropped.has(row));
  const notes = [
    habitNote(one),
    shortfallNote(one),
    dropped.size > 0 && lossNote(one, [...dropped]),
    omittedRows > 0 &&
      `Next to nothing is lost without ${plural(omittedRows, "rare situation")}, which under ${percent(RARE_ROW)} of campaigns meet.`,
  ];
  const labelOf = (decision: string, key: string) =>
    key === "t" ? capitalized(singular(one.about.unit)) : seenWords(decision, key, one.play).label;
  const columns = new Map(
    rows.flatMap(({ decision, when }) => Object.keys(when).map((key) => [key, labelOf(decision, key)])),
  );
  const cellOf = (row: PolicyRow, key: string) => {
    const range = rangeInWords(row, key, one.play);
    return key === "t" && one.about.steps ? range.replace(new RegExp(`\\b${one.about.steps + 1}$`), "the end") : range;
  };
  const keys = [...columns.keys()].sort((a, b) => Number(a === "t") - Number(b === "t"));
  return withoutEmptyColumns({
    title: `What to do${where}, and in how many campaigns that comes up`,
    head: ["For", ...keys.map((key) => columns.get(key) as string), "Do", "Comes up in"],
    rows: rows.map((row) => [
      ownerOf(row.decision),
      ...keys.map((key) => (key in row.when ? cellOf(row, key) : "any")),
      capitalized(optionInWords(row.decision, row.choice, own(words, row.decision))),
      plainCell(row.share, percent),
    ]),
    note: notes.filter((note) => note).join(" "),
    whole: true,
  });
}

/** "KF a season". */
export const spendingHeading = ({ about }: Played): string =>
  `${own(about.units, about.cost ?? "") ?? "points of budget"} a ${singular(about.unit)}`;

export const amountText = (amount: number): string => plain(Number(amount.toFixed(2)));

/** A choice on a shared budget depends on every track, so what is shown is a plan that can be followed, and the split. */
export function budgetTable(one: Played, where: string): Table {
  const { unit, milestones } = one.about;
  return {
    title: `How the budget is split${where}`,
    head: ["Paid", "For", "In the best fixed plan", `${capitalized(spendingHeading(one))}, with best play`],
    rows: sharesOf(one).map(({ track, amount, plan }, place) => [
      ordinal(place + 1),
      track,
      plan,
      plainCell(amount, amountText),
    ]),
    note: `The fixed plan pays in this order for as long as the budget lasts. Best play decides afresh each ${singular(unit)}, from how all of them stand.${milestones ? " A phase that gives one of the fixed plan's settings still overrides it." : ""}`,
  };
}

function exploitTable({ play }: Played, where: string): Table {
  return {
    title: `The exploit${where}`,
    head: ["Diary"],
    rows: [...(play.exploit ?? []), "…and so on."].map((line) => [line]),
  };
}

/** What best play does in each case. Unless `whole`, in a few cases only, and the rows that matter most. */
export function playTables(cases: readonly CaseResult[], whole: boolean): Excerpt {
  const name = caseNamer(cases);
  const played = playedIn(cases).filter(
    ({ play }) => play.exploit || play.shared || play.policy.some(({ when }) => whole || Object.keys(when).length > 0),
  );
  const shown = whole ? played : played.slice(0, BRIEF_CASES);
  const most = whole ? Infinity : Math.floor(MOST_ROWS / shown.length);
  const tables = shown.map((one): PageTable => {
    const where = cases.length > 1 ? `, for ${name(one)}` : "";
    const table = one.play.exploit
      ? exploitTable(one, where)
      : one.play.shared
        ? budgetTable(one, where)
        : policyTable(one, where, most);
    return cases.length > 1 ? { ...table, ofCase: name(one) } : table;
  });
  const isCut = shown.some(({ play }) => !play.shared && play.policy.length > most);
  const leftOut = [
    ...(isCut ? ["some rows of advice"] : []),
    ...(shown.length < played.length ? ["best play in the other cases"] : []),
  ];
  return { tables, leftOut };
}

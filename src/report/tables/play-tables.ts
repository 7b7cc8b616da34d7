import { caseNamer } from "../../analysis/answer/axes.ts";
import { type Played, playedIn } from "../../analysis/answer/play.ts";
import { RARE_ROW } from "../../engine/solve/policy/advice.ts";
import type { PolicyRow } from "../../engine/solve/policy/policy-table.ts";
import { percent, plain } from "../../stats/format.ts";
import { optionInWords, ownerOf, rangeInWords, seenWords } from "../../stats/play-words.ts";
import { type CaseResult, own } from "../../stats/result.ts";
import { capitalized, plural, singular } from "../../words.ts";
import { type Table, withoutEmptyColumns } from "../article.ts";
import { plainCell } from "../cells.ts";
import { type Excerpt, MOST_ROWS } from "./fit.ts";

const BRIEF_CASES = 2;

function policyTable(one: Played, where: string, most: number): Table {
  const { policy, omittedRows, words } = one.play;
  const likeliest = new Set(policy.toSorted((a, b) => b.share - a.share).slice(0, most));
  const rows = policy.filter((row) => likeliest.has(row));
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
    note:
      omittedRows > 0
        ? `Left out: ${plural(omittedRows, "situation")} that fewer than ${percent(RARE_ROW)} of campaigns meet.`
        : undefined,
  });
}

/** A choice on a shared budget depends on every track, so what is shown is the split, and a plan that can be followed. */
function budgetTable({ play, about }: Played, where: string): Table {
  const { given = [], fixedPlan } = play.shared ?? {};
  const planFor = (track: string) =>
    fixedPlan?.choices
      .filter(({ decision }) => ownerOf(decision) === track)
      .map(({ decision, choice }) => optionInWords(decision, choice, own(play.words, decision)));
  return {
    title: `How the budget is split${where}`,
    head: [
      "For",
      `${own(about.units, about.cost ?? "") ?? "Share"} a ${singular(about.unit)}, with best play`,
      "In the best fixed plan",
    ],
    rows: given.map(({ track, amount }) => [
      track,
      plainCell(amount, (value) => plain(Number(value.toFixed(2)))),
      planFor(track)?.join(", ") || "as now",
    ]),
    note: `Best play decides afresh each ${singular(about.unit)}, from how all of them stand.${about.milestones ? " A phase that gives one of the fixed plan's settings still overrides it." : ""}`,
  };
}

function exploitTable({ play }: Played, where: string): Table {
  return {
    title: `The exploit${where}`,
    head: ["Diary"],
    rows: [...(play.exploit ?? []), "…and so on."].map((line) => [line]),
  };
}

/** What best play does in each case. Unless `whole`, in a few cases only, and their likeliest rows. */
export function playTables(cases: readonly CaseResult[], whole: boolean): Excerpt {
  const name = caseNamer(cases);
  const played = playedIn(cases).filter(
    ({ play }) => play.exploit || play.policy.some(({ when }) => whole || Object.keys(when).length > 0),
  );
  const shown = whole ? played : played.slice(0, BRIEF_CASES);
  const most = whole ? Infinity : Math.floor(MOST_ROWS / shown.length);
  const tables = shown.map((one) => {
    const where = cases.length > 1 ? `, for ${name(one)}` : "";
    return one.play.exploit
      ? exploitTable(one, where)
      : one.play.shared
        ? budgetTable(one, where)
        : policyTable(one, where, most);
  });
  const isCut = shown.some(({ play }) => !play.shared && play.policy.length > most);
  const leftOut = [
    ...(isCut ? ["the rarer rows of advice"] : []),
    ...(shown.length < played.length ? ["best play in the other cases"] : []),
  ];
  return { tables, leftOut };
}

/** The settings of the first fixed plan, by path. */
export function fixedPlanSettings(cases: readonly CaseResult[]): [path: string[], value: unknown][] {
  const choices = playedIn(cases).find(({ play }) => play.shared)?.play.shared?.fixedPlan.choices ?? [];
  return choices.map(({ decision, choice, setting }) => [setting ?? ["play", "choose", decision], choice]);
}

import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, type Odds, own, type Result } from "../../stats/result.ts";
import { capitalized, grouped } from "../../words.ts";
import type { Cell, Table } from "../article.ts";
import { chanceCell, chanceText, LEAST_CHANCE, rangeCell, withUnit } from "../cells.ts";
import { namingColumns } from "./case-table.ts";
import { sampledNote, stoppedNote } from "./caveats.ts";
import type { Excerpt } from "./fit.ts";
import { groupsOf } from "./groups.ts";
import { casesLeftOut, sideBySide } from "./side-by-side.ts";

const MOST_ROWS = { alone: 50, sideBySide: 30 };

/** A value is unlikely if less than this share of campaigns reach it, from one end or the other. */
const UNLIKELY = 0.0005;

export type CaseOdds = Odds & { one: CaseResult };

/** The odds of each case that has some, with that case. */
export function oddsIn({ cases, odds = [] }: Result): CaseOdds[] {
  const byName = new Map(cases.map((one) => [one.name, one]));
  return odds.map((its) => ({ ...its, one: byName.get(its.case) as CaseResult }));
}

/** Those that count the metric in the same unit as the first, and so can share a table's rows or a chart's axis. */
export function alikeOdds(all: CaseOdds[]): CaseOdds[] {
  const unitOf = ({ one, metric }: CaseOdds) => own(one.about.units, metric);
  return all.filter((its) => unitOf(its) === unitOf(all[0]));
}

/** "Hits", "Training time (days)". */
export function oddsHeading(some: CaseOdds[]): string {
  const { label, unit } = metricOf(
    some.map(({ one }) => one),
    some[0].metric,
  );
  return withUnit(capitalized(label), { unit });
}

/** Every value of some cases in rising order, with the lowest and the highest that is likely in any of them. */
export function valuesOf(some: readonly Odds[]): { values: number[]; low: number; high: number } {
  const all = some.flatMap(({ values }) => values).sort((a, b) => a.value - b.value);
  const likely = all.filter(({ atLeast, atMost }) => Math.min(atLeast, atMost) >= UNLIKELY);
  return {
    values: distinct(all.map(({ value }) => value)),
    low: likely[0].value,
    high: likely[likely.length - 1].value,
  };
}

export const chanceOfAtLeast = ({ values }: Odds, least: number): number =>
  values.find(({ value }) => value >= least)?.atLeast ?? 0;

/** The chance of a group of values: of any in it, of its first or more, and of its last or less. */
const CHANCES = {
  exactly: ({ values }: Odds, from: number, to: number) =>
    Math.min(
      1,
      values.reduce((sum, { value, exactly }) => (from <= value && value <= to ? sum + exactly : sum), 0),
    ),
  atLeast: chanceOfAtLeast,
  atMost: ({ values }: Odds, _: number, to: number) => values.findLast(({ value }) => value <= to)?.atMost ?? 0,
};

type Chance = keyof typeof CHANCES;

/** Whether an exact distribution may go on below its first value, and above its last. */
const cutEnds = ({ one, values }: CaseOdds): boolean[] =>
  [values[0], values[values.length - 1]].map(({ exactly }) => one.trials === null && exactly < LEAST_CHANCE);

function cellOf(chance: Chance, odds: CaseOdds, group: number[]): Cell {
  const share = CHANCES[chance](odds, group[0], group[group.length - 1]);
  const [isCutBelow, isCutAbove] = cutEnds(odds);
  const mayOccur = share === 0 && (group[0] < odds.values[0].value ? isCutBelow : isCutAbove);
  return mayOccur ? { text: chanceText(LEAST_CHANCE / 2), value: 0 } : chanceCell(share);
}

function groupsIn(some: readonly Odds[], most: number): number[][] {
  const { values, low, high } = valuesOf(some);
  return groupsOf(values, most, low, high);
}

/** What a reader must know of these odds, besides the figures. */
export function oddsCaveats(some: CaseOdds[]): string[] {
  const [cases, { metric }] = [some.map(({ one }) => one), some[0]];
  const isCut = some.flatMap(cutEnds).includes(true);
  return [
    ...stoppedNote(cases, metric),
    ...sampledNote(cases, metric),
    ...(isCut ? ["Values that are rarer than 1 in a trillion are not listed."] : []),
  ];
}

/** Each value of each case, with its three chances. */
export function everyOddsTable(result: Result): Table | undefined {
  const all = oddsIn(result);
  if (all.length === 0) return undefined;
  const names = result.cases.length > 1 ? namingColumns(result.cases) : [];
  return {
    title: "The odds of every value",
    head: [
      ...names.map(({ head }) => head),
      alikeOdds(all).length === all.length ? oddsHeading(all) : all[0].metric,
      "Exactly",
      "At least",
      "At most",
    ],
    rows: all.flatMap(({ one, values }) => {
      const named = names.map(({ cell }) => cell(one));
      return values.map(({ value, exactly, atLeast, atMost }) => [
        ...named,
        rangeCell([value]),
        ...[exactly, atLeast, atMost].map(chanceCell),
      ]);
    }),
    note: oddsCaveats(all).join(" ") || undefined,
    whole: true,
  };
}

function aloneTable(odds: CaseOdds, groups: number[][]): Table {
  const chances: Chance[] = ["exactly", "atLeast", "atMost"];
  return {
    title: "The odds of each result",
    head: [oddsHeading([odds]), "Exactly", "At least", "At most"],
    rows: groups.map((group) => [rangeCell(group), ...chances.map((chance) => cellOf(chance, odds, group))]),
  };
}

/** One table for a lone case. For several, one for each kind of chance, with the cases side by side. */
export function oddsTables(result: Result): Excerpt {
  const all = oddsIn(result);
  if (all.length === 0) return { tables: [], leftOut: [] };
  const isAlone = result.cases.length === 1;
  const columnsOf = (chance: Chance) => (some: CaseOdds[]) => ({
    corner: oddsHeading(some),
    rows: groupsIn(some, MOST_ROWS.sideBySide).map((group) => [
      rangeCell(group),
      ...some.map((odds) => cellOf(chance, odds, group)),
    ]),
  });
  const { table, shown } = sideBySide(alikeOdds(all), result.cases, columnsOf("atLeast"));
  const groups = groupsIn(shown, isAlone ? MOST_ROWS.alone : MOST_ROWS.sideBySide);
  const tables = isAlone
    ? [aloneTable(all[0], groups)]
    : [
        { ...table, title: "The chance of at least each result" },
        { ...table, title: "The chance of exactly each result", rows: columnsOf("exactly")(shown).rows },
        { ...table, title: "The chance of at most each result", rows: columnsOf("atMost")(shown).rows },
      ];
  const count = groups.flat().length;
  const isGrouped = groups.length < count;
  const grouping = `The ${grouped(count)} values are grouped. For a group, "exactly" is any of its values, "at least" is its first or more, and "at most" is its last or less.`;
  tables[0].note = [...(isGrouped ? [grouping] : []), ...oddsCaveats(shown)].join(" ") || undefined;
  return {
    tables,
    leftOut: [
      ...(isGrouped ? ["the odds of single values"] : []),
      ...casesLeftOut(shown.length, all.length, "the odds"),
    ],
  };
}

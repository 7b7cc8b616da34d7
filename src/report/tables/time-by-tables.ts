import type { TimeBy } from "../../engine/plan/time-by.ts";
import { percent } from "../../stats/format.ts";
import { type Estimate, withError } from "../../stats/intervals.ts";
import { cutsShort, metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, type Result } from "../../stats/result.ts";
import { capitalized, grouped, singular } from "../../words.ts";
import { type Cell, type Table, withoutEmptyColumns } from "../article.ts";
import { estimateCell, plainCell, rangeCell } from "../cells.ts";
import { namingColumns } from "./case-table.ts";
import type { Excerpt } from "./fit.ts";
import { groupsOf } from "./groups.ts";
import { casesLeftOut, sideBySide } from "./side-by-side.ts";

const MOST_ROWS = 24;

type Value = TimeBy["values"][number]["value"];

export type CaseTimes = TimeBy & { one: CaseResult };

export const timesIn = ({ cases }: Result): CaseTimes[] =>
  cases.flatMap((one) => (one.timeBy?.values.length ? [{ ...one.timeBy, one }] : []));

/** Those whose steps are of the same kind as the first's. */
export const alikeTimes = (all: CaseTimes[]): CaseTimes[] =>
  all.filter(({ one }) => one.about.unit === all[0].one.about.unit);

export const stateLabel = ({ one, of }: CaseTimes): string => metricOf([one], of).label;

export const timesTitle = (first: CaseTimes): string => `Where the ${first.one.about.unit} go, by ${stateLabel(first)}`;

/** The first case's values in its order. Any other follows the value that it follows in its own case. */
function inOrder(some: readonly TimeBy[]): Value[] {
  const order: Value[] = [];
  for (const { values } of some) {
    let place = 0;
    for (const { value } of values) {
      const known = order.indexOf(value);
      if (known < 0) order.splice(place, 0, value);
      place = (known < 0 ? place : known) + 1;
    }
  }
  return order;
}

/** The values of some cases as rows, in the order in which each is first met. A row holds several if there are many. */
export function rowsOfValues(some: readonly TimeBy[]): Value[][] {
  const order = inOrder(some);
  const numbers = order.filter((value) => typeof value === "number");
  if (order.length <= MOST_ROWS) return order.map((value) => [value]);
  if (numbers.length < order.length)
    return [...order.slice(0, MOST_ROWS - 1).map((value) => [value]), order.slice(MOST_ROWS - 1)];
  const groups = groupsOf(
    numbers.toSorted((a, b) => a - b),
    MOST_ROWS,
  );
  const groupOf = new Map(groups.flatMap((group) => group.map((value) => [value, group])));
  return distinct(numbers.map((value) => groupOf.get(value) as number[]));
}

export function valueCell(row: Value[]): Cell {
  const [value] = row;
  if (row.every((each) => typeof each === "number")) return rangeCell(row);
  if (row.length > 1) return `${grouped(row.length)} others`;
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}

/** The mean steps at some values. Their errors are added up, which is the most that the error of their sum can be. */
export function stepsAt({ values }: TimeBy, row: Value[]): Estimate {
  const wanted = new Set(row);
  const its = values.filter(({ value }) => wanted.has(value));
  const [value, se] = (["steps", "se"] as const).map((key) => its.reduce((sum, each) => sum + each[key], 0));
  return withError(value, se);
}

export function timesNote(some: CaseTimes[], rows: Value[][] = []): string {
  const [{ one }] = some;
  const rolled = some.reduce((least, { trials }) => Math.min(least, trials ?? Infinity), Infinity);
  const isGrouped = rows.some(({ length }) => length > 1);
  const parts = [
    `Each ${singular(one.about.unit)} counts for the value at its start. The values are in the order in which they are first met.`,
    isGrouped && `The ${grouped(rows.flat().length)} values are grouped.`,
    rolled < Infinity &&
      `These come from ${grouped(rolled)} rolled campaigns, and ± gives the 95% interval${isGrouped ? ", or more for a group" : ""}.`,
    some.some(({ one }) => cutsShort(one.unfinished)) && "Campaigns that do not finish count as they stood.",
  ];
  return parts.filter((part) => part).join(" ");
}

const shareCell = ({ values }: TimeBy, { value }: Estimate): Cell =>
  plainCell(Math.min(1, value / values.reduce((sum, { steps }) => sum + steps, 0)), percent);

/** Each value of each case. */
export function everyTimeTable(result: Result): Table | undefined {
  const all = timesIn(result);
  if (all.length === 0) return undefined;
  const names = result.cases.length > 1 ? namingColumns(result.cases) : [];
  const unit = alikeTimes(all).length === all.length ? all[0].one.about.unit : "steps";
  const rows = all.flatMap((times) =>
    times.values.map(({ value, steps, se, firstMet }) => {
      const spent = withError(steps, se);
      return [
        ...names.map(({ cell }) => cell(times.one)),
        valueCell([value]),
        estimateCell(spent, {}),
        shareCell(times, spent),
        plainCell(firstMet),
        plainCell(times.trials === null ? undefined : se),
      ];
    }),
  );
  return withoutEmptyColumns({
    title: `Mean ${unit} at every value`,
    head: [
      ...names.map(({ head }) => head),
      capitalized(stateLabel(all[0])),
      `Mean ${unit}`,
      "Share of the time",
      `First met after (${unit})`,
      "Standard error",
    ],
    rows,
    note: timesNote(all),
    whole: true,
  });
}

export function timeByTables(result: Result): Excerpt {
  const all = timesIn(result);
  if (all.length === 0) return { tables: [], leftOut: [] };
  const [first] = all;
  const isAlone = result.cases.length === 1;
  const { table, shown } = sideBySide(alikeTimes(all), result.cases, (some) => ({
    corner: capitalized(stateLabel(first)),
    rows: rowsOfValues(some).map((row) => [
      valueCell(row),
      ...some.map((times) => estimateCell(stepsAt(times, row), {})),
      ...(isAlone ? [shareCell(first, stepsAt(first, row))] : []),
    ]),
  }));
  const rows = rowsOfValues(shown);
  return {
    tables: [
      {
        title: `${timesTitle(first)}${isAlone ? "" : ", on average"}`,
        head: isAlone ? [table.head[0], `Mean ${first.one.about.unit}`, "Share of the time"] : table.head,
        rows: table.rows,
        note: timesNote(shown, rows),
      },
    ],
    leftOut: [
      ...(rows.some(({ length }) => length > 1) ? ["the time at single values"] : []),
      ...casesLeftOut(shown.length, all.length, "where the time goes"),
    ],
  };
}

import { caseNamer } from "../../analysis/answer/axes.ts";
import type { CaseResult } from "../../stats/result.ts";
import { grouped } from "../../words.ts";
import type { Cell, Table } from "../article.ts";
import { columnsThatFit, spacedOut } from "./fit.ts";

const MOST_COLUMNS = 12;

/** Some of many cases: evenly spaced along a sweep of one variant, and otherwise the first. */
export function someCases<Item extends { one: CaseResult }>(all: readonly Item[], most: number): Item[] {
  const isSweep = all.every(({ one }) => one.variant === all[0].one.variant);
  return isSweep ? spacedOut(all, most) : all.slice(0, most);
}

/** "the odds in 3 of the 12 cases", where not all are shown. */
export const casesLeftOut = (shown: number, all: number, what: string): string[] =>
  shown < all ? [`${what} in ${grouped(all - shown)} of the ${grouped(all)} cases`] : [];

/** A table with a column for each case that fits the screen. `columnsOf` gives the rows for those that are shown. */
export function sideBySide<Item extends { one: CaseResult }>(
  all: readonly Item[],
  cases: readonly CaseResult[],
  columnsOf: (shown: Item[]) => { corner: string; rows: Cell[][] },
): { table: Table; shown: Item[] } {
  const name = caseNamer(cases, ({ variant }) => variant);
  for (let most = Math.min(all.length, MOST_COLUMNS); ; most--) {
    const shown = someCases(all, most);
    const { corner, rows } = columnsOf(shown);
    const table = { head: [corner, ...shown.map(({ one }) => name(one))], rows };
    if (most <= 2 || columnsThatFit(table) > shown.length) return { table, shown };
  }
}

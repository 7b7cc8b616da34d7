import type { Result } from "../../stats/result.ts";
import type { Table } from "../article.ts";
import { aheadTables, everyAheadTable } from "./ahead-table.ts";
import type { Excerpt } from "./fit.ts";
import { everyOddsTable, oddsTables } from "./odds-tables.ts";
import { everyTimeTable, timeByTables } from "./time-by-tables.ts";

interface FollowUp {
  /** Its key under `ask`. */
  key: "odds" | "ahead" | "timeBy";
  /** Its spreadsheet in a report's folder. */
  file: string;
  brief(result: Result): Excerpt;
  /** Undefined if the result has no such figures. */
  whole(result: Result): Table | undefined;
}

/** The follow-up questions, in the order in which they are shown. */
export const FOLLOW_UPS: FollowUp[] = [
  { key: "odds", file: "odds.csv", brief: oddsTables, whole: everyOddsTable },
  { key: "ahead", file: "ahead.csv", brief: aheadTables, whole: everyAheadTable },
  { key: "timeBy", file: "time-by.csv", brief: timeByTables, whole: everyTimeTable },
];

/** Every figure of each follow-up question that a result answers. */
export const followUpSheets = (result: Result): (FollowUp & { table: Table })[] =>
  FOLLOW_UPS.flatMap((followUp) => {
    const table = followUp.whole(result);
    return table ? [{ ...followUp, table }] : [];
  });

import { meanSubject } from "../../analysis/facts/subject.ts";
import { isGoalTime, isLasting } from "../../stats/finishing.ts";
import { cutsShort } from "../../stats/metric.ts";
import type { CaseResult, Result } from "../../stats/result.ts";
import type { Table } from "../article.ts";
import { chanceCell } from "../cells.ts";
import { namingColumns } from "./case-table.ts";
import { stoppedNote } from "./caveats.ts";
import { type Excerpt, MOST_ROWS } from "./fit.ts";
import { casesLeftOut, someCases } from "./side-by-side.ts";

/** Each variant against the first, in words that hold for all of them. */
export interface Races {
  title: string;
  /** The three ways to end: "Better", "Level", "Worse". */
  outcomes: string[];
  rows: { one: CaseResult; chances: number[] }[];
  note: string;
}

export function racesIn({ cases, ahead = [] }: Result): Races | undefined {
  if (ahead.length === 0) return undefined;
  const byName = new Map(cases.map((one) => [one.name, one]));
  const caseOf = (name: string) => byName.get(name) as CaseResult;
  const [{ metric, against, way }] = ahead;
  const raced = ahead.flatMap((row) => [caseOf(row.case), caseOf(row.against)]);
  const isJudged = way !== undefined && ahead.every((row) => row.way === way);
  const isToGoal = raced.every(({ about }) => isGoalTime(about, metric) && !isLasting(about));
  const first = `"${caseOf(against).variant}"`;
  const notes = [
    `Each is the chance for one character, beside one of ${first} who rolls separate dice.`,
    ...(isToGoal ? [] : stoppedNote(raced, metric)),
    isToGoal &&
      raced.some(({ unfinished }) => cutsShort(unfinished)) &&
      "One who never finishes is later than any who does, and two such are level.",
    raced.some(({ trials }) => trials !== null) && "The chances are worked out from sampled campaigns.",
  ];
  return {
    title: isToGoal
      ? `Who finishes first, against ${first}`
      : `Who ends ahead in ${meanSubject(raced, metric).label}, against ${first}`,
    outcomes: isToGoal
      ? ["Sooner", "Level", "Later"]
      : isJudged
        ? ["Better", "Level", "Worse"]
        : ["Higher", "Level", "Lower"],
    rows: ahead.map((row) => {
      const chances = [row.better, row.level, row.worse];
      return { one: caseOf(row.case), chances: !isJudged && row.way === "lower" ? chances.reverse() : chances };
    }),
    note: notes.filter((note) => note).join(" "),
  };
}

export function tableOfRaces({ title, outcomes, rows, note }: Races, cases: readonly CaseResult[]): Table {
  const names = namingColumns(cases);
  return {
    title,
    head: [...names.map(({ head }) => head), ...outcomes],
    rows: rows.map(({ one, chances }) => [...names.map(({ cell }) => cell(one)), ...chances.map(chanceCell)]),
    note,
    whole: true,
  };
}

export function everyAheadTable(result: Result): Table | undefined {
  const races = racesIn(result);
  return races && tableOfRaces(races, result.cases);
}

export function aheadTables(result: Result): Excerpt {
  const races = racesIn(result);
  if (!races) return { tables: [], leftOut: [] };
  const rows = someCases(races.rows, MOST_ROWS);
  return {
    tables: [tableOfRaces({ ...races, rows }, result.cases)],
    leftOut: casesLeftOut(rows.length, races.rows.length, "who ends ahead"),
  };
}

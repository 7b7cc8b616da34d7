import { caseNamer } from "../../analysis/answer/axes.ts";
import { withMargin } from "../../stats/format.ts";
import type { Result } from "../../stats/result.ts";
import { capitalized, grouped } from "../../words.ts";
import { type Chart, type Table, textOf } from "../article.ts";
import { someCases } from "../tables/side-by-side.ts";
import {
  alikeTimes,
  everyTimeTable,
  rowsOfValues,
  stateLabel,
  stepsAt,
  timesIn,
  timesNote,
  timesTitle,
  valueCell,
} from "../tables/time-by-tables.ts";
import { barsOf } from "./bars.ts";
import { chart } from "./frame.ts";

const MOST_CASES = 4;

/** The mean steps that are spent at each value of some state. */
export function timeByChart(result: Result, width: number): Chart | undefined {
  const all = timesIn(result);
  if (all.length === 0) return undefined;
  const shown = someCases(alikeTimes(all), MOST_CASES);
  const rows = rowsOfValues(shown);
  const name = caseNamer(result.cases, ({ variant }) => variant);
  const state = capitalized(stateLabel(all[0]));
  const bars = rows.flatMap((row) =>
    shown.map((times) => {
      const steps = stepsAt(times, row);
      const value = textOf(valueCell(row));
      return {
        row: typeof row[0] === "string" ? value : `${state} ${value}`,
        series: name(times.one),
        value: steps.value,
        text: withMargin(steps, {}),
      };
    }),
  );
  const some = shown.length < all.length ? ` These are ${shown.length} of the ${grouped(all.length)} cases.` : "";
  return chart(width, {
    kind: "time-by",
    title: timesTitle(all[0]),
    subtitle: `${timesNote(shown, rows)}${some}`,
    ...barsOf(bars, width, state, `Mean ${all[0].one.about.unit}`),
    table: everyTimeTable(result) as Table,
  });
}

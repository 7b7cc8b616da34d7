import { playedIn } from "../../analysis/facts/play.ts";
import { OBJECTIVE } from "../../engine/model/metrics/descriptor.ts";
import { scaleOf, withMargin } from "../../stats/format.ts";
import { type Estimate, withError } from "../../stats/intervals.ts";
import type { CaseResult } from "../../stats/result.ts";
import { capitalized } from "../../words.ts";
import type { Chart } from "../article.ts";
import { estimateCell, withUnit } from "../cells.ts";
import { objectiveLabel } from "../tables/play-tables.ts";
import { barsOf } from "./bars.ts";
import { chart } from "./frame.ts";

/** What the habit, the rule of thumb and best play each get, in a scenario of one case. */
export function waysToPlayChart(cases: readonly CaseResult[], width: number): Chart | undefined {
  const [one] = playedIn(cases);
  if (cases.length > 1 || !one?.play.exact) return undefined;
  const { aim, habit, habitSe, ruleOfThumb, value } = one.play;
  if (habit === null || value === null) return undefined;
  const ways: [string, Estimate][] = [["By habit", withError(habit, habitSe)]];
  if (ruleOfThumb && Object.keys(ruleOfThumb.choose).length > 0)
    ways.push(["By the rule of thumb", withError(ruleOfThumb.value, ruleOfThumb.se)]);
  ways.push(["With best play", withError(value)]);
  const scale = scaleOf(cases, OBJECTIVE);
  const heading = withUnit(capitalized(objectiveLabel(one)), scale);
  const bars = ways.map(([row, mean]) => ({ row, series: "", value: mean.value, text: withMargin(mean, scale) }));
  return chart(width, {
    kind: "ways-to-play",
    title: "What playing well gains",
    subtitle: `Each bar is the mean. ${aim === "maximize" ? "Higher" : "Lower"} is better.`,
    ...barsOf(bars, width, "Played", heading, scale),
    table: { head: ["Played", heading], rows: ways.map(([way, mean]) => [way, estimateCell(mean, scale)]) },
  });
}

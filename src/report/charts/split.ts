import { caseNamer } from "../../analysis/answer/axes.ts";
import { playedIn } from "../../analysis/facts/play.ts";
import { plain } from "../../stats/format.ts";
import type { CaseResult } from "../../stats/result.ts";
import { singular } from "../../words.ts";
import type { Chart } from "../article.ts";
import { sharesOf } from "../tables/fixed-plan.ts";
import { amountText, budgetTable, spendingHeading } from "../tables/play-tables.ts";
import { barsOf } from "./bars.ts";
import { chart } from "./frame.ts";

/** What best play gives each skill of a short budget, in the first case that has one. */
export function splitChart(cases: readonly CaseResult[], width: number): Chart | undefined {
  const one = playedIn(cases).find(({ play }) => play.shared);
  if (!one?.play.shared) return undefined;
  const where = cases.length > 1 ? `For ${caseNamer(cases)(one)}. ` : "";
  const bars = sharesOf(one).map(({ track, amount, plan }) => ({
    row: `${track} (${plan})`,
    series: "",
    value: amount,
    text: amountText(amount),
  }));
  return chart(width, {
    kind: "split",
    title: `How best play splits ${plain(one.play.shared.size)} ${spendingHeading(one)}`,
    subtitle: `${where}The bars are averages, as best play decides afresh each ${singular(one.about.unit)}. In brackets is the best fixed plan, which pays from the top down.`,
    ...barsOf(bars, width, "For", `Mean ${spendingHeading(one)}`),
    table: budgetTable(one, ""),
  });
}

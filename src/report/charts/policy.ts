import { caseNamer } from "../../analysis/answer/axes.ts";
import { type Played, playedIn } from "../../analysis/facts/play.ts";
import type { Option } from "../../engine/model/decision.ts";
import type { PolicyRow } from "../../engine/solve/policy/policy-table.ts";
import { percent } from "../../stats/format.ts";
import { optionInWords, ownerOf, situationInWords } from "../../stats/play-words.ts";
import { type CaseResult, distinct, groupBy, own } from "../../stats/result.ts";
import { capitalized, singular } from "../../words.ts";
import type { Chart } from "../article.ts";
import { numberCell, plainCell } from "../cells.ts";
import { byWorth } from "../tables/play-tables.ts";
import { chart, numbered, seriesColor, seriesName, tooltip } from "./frame.ts";
import { rowLayout } from "./ranges.ts";
import { ticksBetween } from "./ticks.ts";

const MOST_CHARTS = 2;
const MOST_BARS = 24;

/** A decision's options, taken or not, in an order that no setting changes. Each then keeps its colour as settings move. */
function optionsOf(decision: string, { policy, neverTaken }: Played["play"]): Option[] {
  const offered = [
    ...policy.flatMap((row) => (row.decision === decision ? [row.choice] : [])),
    ...neverTaken.flatMap((row) => (row.decision === decision ? [row.option] : [])),
  ];
  if (offered.every((option) => typeof option === "boolean")) return [true, false];
  return distinct(offered).sort((a, b) => Number(a) - Number(b) || (String(a) < String(b) ? -1 : 1));
}

/** One decision, with a bar for each situation along the steps, coloured by what to do. */
function policyChart(one: Played, all: PolicyRow[], where: string, width: number): Chart {
  const { play, about } = one;
  const { decision } = all[0];
  const situationOf = ({ when: { t: _, ...when } }: PolicyRow) =>
    capitalized(situationInWords({ decision, when }, play, about) || "always");
  const spanOf = ({ when: { t } }: PolicyRow) => (Array.isArray(t) ? t : [1, about.steps ?? 1]);
  const bars = [...groupBy(all, situationOf).values()];
  const kept = new Set(distinct(byWorth(all, play).map(situationOf)).slice(0, MOST_BARS));
  const rows = bars
    .filter((bar) => kept.has(situationOf(bar[0])))
    .sort((a, b) => spanOf(a[0])[0] - spanOf(b[0])[0])
    .flat();
  const advice = ({ choice }: Pick<PolicyRow, "choice">) =>
    capitalized(optionInWords(decision, choice, own(play.words, decision)));
  const { labels, y, size } = rowLayout(rows.map(situationOf), width, 30);
  const values = rows.map((row, index) => {
    const [from, to] = spanOf(row);
    return {
      row: labels[index],
      series: seriesName(advice(row), size.width),
      from,
      to,
      left: from - 0.5,
      right: to + 0.5,
      share: row.share,
    };
  });
  const step = singular(about.unit);
  const last = Math.max(...values.map(({ to }) => to));
  const x = {
    field: "left",
    type: "quantitative",
    title: capitalized(step),
    scale: { domain: [0.5, last + 0.5], nice: false, zero: false },
    axis: { format: ",d", grid: false, values: ticksBetween(1, last, Math.round(size.width / 40)) },
  };
  const details = tooltip({
    series: "Do",
    from: [`From ${step}`, ","],
    to: [`To ${step}`, ","],
    share: ["Campaigns that meet it", ".1%"],
  });
  return chart(width, {
    kind: "policy",
    title: `What to do${ownerOf(decision) && ` for ${ownerOf(decision)}`}, ${step} by ${step}`,
    subtitle: `${where}Find your situation and the ${step}. In a gap, play by habit.${bars.length > kept.size ? ` Of ${bars.length} situations, these ${kept.size} matter most; the table of advice has them all.` : ""}`,
    values,
    body: {
      ...size,
      mark: { type: "bar", height: 20, stroke: "white", strokeWidth: 1 },
      encoding: {
        x,
        x2: { field: "right" },
        y,
        color: seriesColor(
          values.map(({ series }) => series),
          size.width,
          optionsOf(decision, play).map((choice) => seriesName(advice({ choice }), size.width)),
        ),
        tooltip: details,
      },
    },
    table: {
      head: ["When", `From ${step}`, `To ${step}`, "Do", "Campaigns that meet it"],
      rows: rows.map((row) => [
        situationOf(row),
        ...spanOf(row).map(numberCell),
        advice(row),
        plainCell(row.share, percent),
      ]),
    },
  });
}

/** A chart for each decision that turns on the time, in the first case that has one. */
export function policyCharts(cases: readonly CaseResult[], width: number): Chart[] {
  const isTimed = (rows: PolicyRow[]) => rows.some(({ when }) => "t" in when);
  const one = playedIn(cases).find(({ play }) => play.exact && isTimed(play.policy));
  if (!one) return [];
  const where = cases.length > 1 ? `For ${caseNamer(cases)(one)}. ` : "";
  const timed = [...groupBy(one.play.policy, ({ decision }) => decision).values()].filter(isTimed);
  return numbered(timed.slice(0, MOST_CHARTS).map((rows) => policyChart(one, rows, where, width)));
}

import { caseNamer } from "../../analysis/answer/axes.ts";
import type { Result } from "../../stats/result.ts";
import { grouped } from "../../words.ts";
import type { Chart } from "../article.ts";
import { chanceText } from "../cells.ts";
import { racesIn, tableOfRaces } from "../tables/ahead-table.ts";
import { someCases } from "../tables/side-by-side.ts";
import { chart, PALETTE, seriesColor, tooltip } from "./frame.ts";
import { rowLayout } from "./ranges.ts";
import { textWidth } from "./text-width.ts";

const MOST_ROWS = 40;
const COLORS = [PALETTE[0], "#6b737b", PALETTE[1]];

/** A bar for each variant, split into its chances of ending ahead of the first, level, and behind. */
export function aheadChart(result: Result, width: number): Chart | undefined {
  const races = racesIn(result);
  if (!races) return undefined;
  const rows = someCases(races.rows, MOST_ROWS);
  const name = caseNamer(result.cases, ({ variant }) => variant);
  const { labels, y, size } = rowLayout(
    rows.map(({ one }) => name(one)),
    width,
    32,
  );
  const values = rows.flatMap(({ chances }, index) =>
    chances.map((chance, place) => {
      const from = chances.slice(0, place).reduce((sum, earlier) => sum + earlier, 0);
      const text = chanceText(chance);
      return {
        row: labels[index],
        series: races.outcomes[place],
        from,
        to: Math.min(1, from + chance),
        middle: from + chance / 2,
        text,
        inside: textWidth(text, 12) + 4 < chance * size.width ? text : "",
      };
    }),
  );
  const x = (field: string) => ({
    field,
    type: "quantitative",
    title: "Share of pairs",
    scale: { domain: [0, 1] },
    axis: { format: "%", values: [0, 0.25, 0.5, 0.75, 1], grid: false },
  });
  const color = { ...seriesColor(races.outcomes, size.width + 70), scale: { domain: races.outcomes, range: COLORS } };
  const details = tooltip({ row: "Case", series: "Ends", text: "Chance" });
  const some =
    rows.length < races.rows.length ? ` These are ${rows.length} of ${grouped(races.rows.length)} cases.` : "";
  return chart(width, {
    kind: "ahead",
    title: races.title,
    subtitle: `${races.note}${some}`,
    values,
    body: {
      ...size,
      layer: [
        {
          mark: { type: "bar", height: 24 },
          encoding: { x: x("from"), x2: { field: "to" }, y, color, tooltip: details },
        },
        {
          mark: { type: "text", fontSize: 12, color: "#ffffff" },
          encoding: { x: x("middle"), y, text: { field: "inside" } },
        },
      ],
    },
    table: tableOfRaces(races, result.cases),
  });
}

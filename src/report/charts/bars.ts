import type { Scale } from "../../stats/format.ts";
import { INK, numberFormat, seriesColor, seriesName, tooltip, wrap } from "./frame.ts";
import { rowLayout } from "./ranges.ts";
import { textWidth } from "./text-width.ts";
import { possibleLabels } from "./ticks.ts";

export interface Bar {
  row: string;
  series: string;
  value: number;
  /** The figure, as it is written at the bar's end. */
  text: string;
}

/** The data and the body of a chart of amounts, with a bar for each series in each row. */
export function barsOf(bars: Bar[], width: number, rowTitle: string, valueTitle: string, scale: Scale = {}) {
  const series = new Set(bars.map((bar) => bar.series)).size;
  const { labels, y, size } = rowLayout(
    bars.map(({ row }) => row),
    width - 20,
    series === 1 ? 28 : 10 + 15 * series,
  );
  const values = bars.map((bar, index) => ({
    ...bar,
    tip: Math.max(0, bar.value),
    row: labels[index],
    series: seriesName(bar.series, size.width + 70),
  }));
  const room = Math.max(...bars.map(({ text }) => textWidth(text, 11))) + 8;
  const [start, most] = [Math.min, Math.max].map((pick) => pick(0, ...bars.map(({ value }) => value)));
  const end = start + (most - start || 1) / Math.max(0.3, 1 - room / size.width);
  const x = {
    field: "value",
    type: "quantitative",
    title: wrap(valueTitle, size.width),
    scale: { domain: [start, end], nice: false },
    axis: {
      tickCount: Math.round(size.width / 80),
      format: numberFormat(scale),
      ...(scale.odds &&
        possibleLabels(
          bars.map(({ value }) => value),
          true,
        )),
    },
  };
  const place = {
    x,
    y: { ...y, scale: { paddingInner: 0.25, paddingOuter: 0.1 } },
    yOffset: { field: "series", type: "nominal", sort: null },
  };
  const color = seriesColor(
    values.map((bar) => bar.series),
    size.width + 70,
  );
  const details = tooltip({ row: rowTitle, ...(series > 1 && { series: "Case" }), text: valueTitle });
  return {
    values,
    body: {
      ...size,
      layer: [
        { mark: "bar", encoding: { ...place, color, tooltip: details } },
        {
          mark: { type: "text", align: "left", dx: 4, fontSize: 11, color: INK },
          encoding: { ...place, x: { ...x, field: "tip" }, text: { field: "text" } },
        },
      ],
    },
  };
}

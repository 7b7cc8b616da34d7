import { bestMean } from "../../stats/compare.ts";
import { isOutlay, stuckShare } from "../../stats/finishing.ts";
import type { Scale } from "../../stats/format.ts";
import { cutsShort, isCutShort } from "../../stats/metric.ts";
import type { CaseResult, Summary } from "../../stats/result.ts";
import { spoken } from "../../stats/spoken.ts";
import type { Chart, Table, Topic } from "../article.ts";
import { estimateCell, plainCell, withUnit } from "../cells.ts";
import { givenNote } from "../tables/caveats.ts";
import {
  axisTitle,
  chart,
  INK,
  LINES,
  label,
  lineCount,
  numberFormat,
  seriesColor,
  seriesName,
  tooltip,
} from "./frame.ts";
import { textWidth } from "./text-width.ts";
import { possibleLabels } from "./ticks.ts";

/** A mean with the 5–95% range of its campaigns or, for odds, with its own interval. */
export function rangeOf(summary: Summary, { odds }: Scale) {
  const { value: mean, interval: ci95 } = bestMean(summary);
  const { p5 = mean, p95 = mean } = summary;
  return { mean: Number(mean.toPrecision(5)), low: odds ? ci95[0] : p5, high: odds ? ci95[1] : p95 };
}

export const cutShortNote = (cases: readonly CaseResult[], metric: string): string =>
  (cases.some((one) => isCutShort(one, metric)) ? " A cap cuts some means short." : "") +
  (cases.some((one) => cutsShort(stuckShare(one)) && isOutlay(one, metric))
    ? " Some campaigns get stuck, and count as they stood."
    : "") +
  givenNote(cases, metric)
    .map((note) => ` ${note}`)
    .join("");

/** What the dots are, where they are not means with a spread. `shape` is what shows a chance's interval. */
export function dotKey(values: readonly { low: number; high: number }[], { odds }: Scale, shape: string): string {
  if (!odds) return "Each dot is the figure for one case.";
  const isSampled = values.some(({ low, high }) => low !== high);
  return `Each dot is the chance in one case${isSampled ? `; the ${shape} shows how far sampling may be off` : ""}.`;
}

export function rangeTable(rows: [name: string, summary: Summary | undefined][], metric: string, scale: Scale): Table {
  return {
    head: ["Case", withUnit(metric, scale), "5%", "95%"],
    rows: rows.flatMap(([name, summary]) =>
      summary ? [[name, estimateCell(bestMean(summary), scale), plainCell(summary.p5), plainCell(summary.p95)]] : [],
    ),
  };
}

/** The y axis and the size of a chart that has a row for each name. `names` are in order, and may repeat. */
export function rowLayout(names: string[], width: number, rowHeight = 20) {
  const labels = names.map((name) => label(name, width * 0.42));
  const widest = labels
    .flatMap((text) => text.split("\n"))
    .reduce((most, line) => Math.max(most, textWidth(line, 12)), 0);
  const lines = lineCount(labels);
  // Vega hangs further lines below the first, so each label moves up by half of them.
  const labelOffset = { expr: "-7 * (length(split(datum.value, '\\n')) - 1)" };
  const axis = {
    ...LINES,
    labelOffset,
    labelLineHeight: 14,
    labelOverlap: false,
    ticks: false,
    domain: false,
    labelPadding: 8,
    maxExtent: width,
  };
  return {
    labels,
    y: { field: "row", type: "nominal", sort: null, title: null, axis },
    size: {
      width: Math.round(width - widest - 48),
      height: new Set(labels).size * Math.max(rowHeight, 14 * lines + 8),
    },
  };
}

export interface Ranged {
  row: string;
  series: string;
  summary: Summary;
}

/** A dot and a bar for each of many things: variants, or skills. */
export function rangesChart(
  width: number,
  ranged: Ranged[],
  metric: string,
  scale: Scale,
  heading: Topic & { title: string; subtitle: string },
): Chart {
  const series = new Set(ranged.map((one) => one.series)).size;
  const { labels, y, size } = rowLayout(
    ranged.map(({ row }) => row),
    width,
    series === 1 ? 32 : 14 + 9 * series,
  );
  const values = ranged.map((one, index) => ({
    row: labels[index],
    series: seriesName(one.series, size.width + 70),
    ...rangeOf(one.summary, scale),
    text: spoken(bestMean(one.summary), { odds: scale.odds }, scale.odds ? 0 : 1),
  }));
  const format = numberFormat(scale);
  const axis = {
    format,
    tickCount: Math.round(size.width / 70),
    orient: size.height > 600 ? "top" : "bottom",
    ...possibleLabels(
      values.flatMap(({ low, high }) => [low, high]),
      scale.odds,
    ),
  };
  const x = (field: string) => ({
    field,
    type: "quantitative",
    title: axisTitle(metric, scale, size.width),
    axis,
    scale: scale.odds ? { domain: [0, 1] } : { zero: false, padding: 12, nice: false },
  });
  const color = seriesColor(
    values.map((one) => one.series),
    size.width + 70,
  );
  // Lines between the rows keep each one's series together.
  const rows = series > 1 ? { ...y, axis: { ...y.axis, grid: true, tickBand: "extent" } } : y;
  const figures = {
    mark: { type: "text", dy: -10, fontSize: 11, color: INK },
    encoding: { x: x("mean"), y, text: { field: "text" } },
  };
  const shared = { y: rows, color, yOffset: { field: "series", type: "nominal", sort: null } };
  return chart(width, {
    ...heading,
    subtitle:
      `${heading.subtitle}${!scale.odds && values.some(({ low, high }) => low !== high) ? " The dot is the mean; nine campaigns in ten end on the bar." : ` ${dotKey(values, scale, "bar")}`}`.trim(),
    values,
    body: {
      ...size,
      layer: [
        {
          mark: { type: "rule", strokeWidth: 4, opacity: 0.35, strokeCap: "round" },
          encoding: { ...shared, x: x("low"), x2: { field: "high" } },
        },
        {
          mark: { type: "circle", size: 56, opacity: 1 },
          encoding: {
            ...shared,
            x: x("mean"),
            tooltip: tooltip({ row: "Name", mean: ["Mean", format], low: ["From", format], high: ["To", format] }),
          },
        },
        ...(series === 1 ? [figures] : []),
      ],
    },
    table: rangeTable(
      ranged.map((one) => [series > 1 ? `${one.row}, ${one.series}` : one.row, one.summary]),
      metric,
      scale,
    ),
  });
}

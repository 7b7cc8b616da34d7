import { caseNamer } from "../../analysis/answer/axes.ts";
import { axesOf } from "../../analysis/facts/axes.ts";
import { valueLabel } from "../../scenario/syntax/paths.ts";
import { bestMean } from "../../stats/compare.ts";
import { scaleOf } from "../../stats/format.ts";
import { distinct, own } from "../../stats/result.ts";
import { capitalized } from "../../words.ts";
import type { Chart } from "../article.ts";
import { withUnit } from "../cells.ts";
import { panelsOf } from "../tables/grids.ts";
import {
  axisTitle,
  type Canvas,
  chart,
  evenly,
  LINES,
  label,
  metricTitle,
  numberFormat,
  thinned,
  tooltip,
  wrap,
} from "./frame.ts";
import { cutShortNote, rangeTable } from "./ranges.ts";
import { textWidth } from "./text-width.ts";

const MOST_PANELS = 30;
const MOST_TICKS = 40;
const CELL = 30;

/** A metric's mean over two swept settings, with a panel for each variant and each value of any others. */
export function heatMap({ width, cases }: Canvas, metric: string): Chart {
  const having = cases.filter(({ metrics }) => own(metrics, metric));
  const [downAxis, acrossAxis] = axesOf(cases);
  const [down, across] = [downAxis.path, acrossAxis.path];
  const title = metricTitle(having, metric);
  const nameOf = caseNamer(cases, ({ variant }) => variant);
  const everyTick = [down, across].map((path) => distinct(having.map(({ at }) => valueLabel(at[path]))));
  const [rows, columns] = everyTick.map((ticks) => thinned(ticks, MOST_TICKS));
  const allPanels = [...panelsOf(having)];
  const panels = allPanels.slice(0, Math.min(MOST_PANELS, Math.ceil(4000 / (rows.length * columns.length))));
  const room = width - 60 - Math.min(120, Math.max(...rows.map((row) => textWidth(row, 12))));
  const abreast = evenly(panels.length, Math.min(3, Math.floor((room + 16) / (columns.length * CELL + 16))));
  const panelWidth = Math.floor(Math.min((room + 16) / abreast - 16, columns.length * 90));
  const cell = panelWidth / columns.length;
  const scale = scaleOf(having, metric);

  const drawn = panels.flatMap(([panel, its], order) =>
    its
      .filter(({ at }) => rows.includes(valueLabel(at[down])) && columns.includes(valueLabel(at[across])))
      .map((one) => ({ panel, order, one })),
  );
  const means = drawn.map(({ one }) => bestMean(one.metrics[metric]).value);
  const domain = scale.odds ? [0, 1] : [Math.min(...means), Math.max(...means)];
  const inPercent = (share: number) =>
    share > 0 && share < 0.005 ? "<1" : share < 1 && share >= 0.995 ? ">99" : (share * 100).toFixed(0);
  const written = (mean: number) => (scale.odds ? inPercent(mean) : mean.toFixed(domain[1] < 10 ? 1 : 0));
  const columnLabel = (text: string) => (Number.isNaN(Number(text)) ? label(text, cell - 4) : text);
  const values = drawn.map(({ panel, order, one }, index) => ({
    panel: label(panel, panelWidth * 0.9),
    order,
    name: nameOf(one),
    x: columnLabel(valueLabel(one.at[across])),
    y: label(valueLabel(one.at[down]), 120),
    mean: Number(means[index].toPrecision(5)),
    text: written(means[index]),
    dark: means[index] - domain[0] > 0.55 * (domain[1] - domain[0]),
  }));
  const labelled = values.every(({ text }) => textWidth(text, 11) < cell - 2);
  const plain = { ...LINES, ticks: false, domain: false, labelPadding: 5 };
  const encoding = {
    x: {
      field: "x",
      type: "ordinal",
      sort: null,
      title: wrap(withUnit(capitalized(acrossAxis.label), acrossAxis), panelWidth),
      axis: { ...plain, labelAngle: 0 },
    },
    y: {
      field: "y",
      type: "ordinal",
      sort: null,
      title: wrap(withUnit(capitalized(downAxis.label), downAxis), 200),
      axis: plain,
    },
    tooltip: tooltip({ name: "Case", mean: ["Mean", numberFormat(scale)] }),
  };
  const legend = {
    orient: "bottom",
    format: numberFormat(scale),
    gradientLength: Math.min(220, room),
    titleLimit: 0,
    tickCount: 3,
  };
  const color = {
    field: "mean",
    type: "quantitative",
    title: axisTitle(title, scale, room),
    scale: { scheme: "blues", domain },
    legend,
  };
  const ink = { condition: { test: "datum.dark", value: "#ffffff" }, value: "#10202e" };
  const spec = {
    width: panelWidth,
    height: rows.length * (rows.length > 20 ? 16 : 26),
    layer: [
      { mark: { type: "rect", stroke: "white", strokeWidth: 0.5 }, encoding: { ...encoding, color } },
      ...(labelled
        ? [{ mark: { type: "text", fontSize: 11 }, encoding: { ...encoding, text: { field: "text" }, color: ink } }]
        : []),
    ],
  };
  const facet = { field: "panel", type: "nominal", sort: { field: "order", op: "min" }, title: null, header: LINES };
  const partial =
    drawn.length < having.length
      ? ` It shows ${drawn.length} of the ${having.length} cases; summary.csv has them all.`
      : "";
  return chart(width, {
    kind: "heat-map",
    of: metric,
    title: `${title} by ${downAxis.label} and ${acrossAxis.label}`,
    subtitle: `${scale.odds ? "The odds, in percent." : having[0].metrics[metric].p50 === undefined ? "The figure in each case." : "The mean in each case."}${cutShortNote(having, metric)}${partial}`,
    values,
    body:
      allPanels.length > 1
        ? { facet, columns: abreast, spacing: 16, spec, resolve: { axis: { x: "independent" } } }
        : spec,
    table: rangeTable(
      drawn.map(({ one }) => [nameOf(one), one.metrics[metric]]),
      title,
      scale,
    ),
  });
}

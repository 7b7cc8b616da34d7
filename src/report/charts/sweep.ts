import { caseNamer } from "../../analysis/answer/axes.ts";
import { axesOf } from "../../analysis/facts/axes.ts";
import { valueLabel } from "../../scenario/syntax/paths.ts";
import { scaleOf } from "../../stats/format.ts";
import { distinct, own } from "../../stats/result.ts";
import { capitalized } from "../../words.ts";
import type { Chart } from "../article.ts";
import { withUnit } from "../cells.ts";
import { jumpBetween, movesInSteps } from "./best-play-steps.ts";
import {
  axisTitle,
  beforeLayer,
  beforeNote,
  type Canvas,
  chart,
  coveredNote,
  LINES,
  label,
  metricTitle,
  NOW,
  numberFormat,
  rowsOf,
  seriesColor,
  seriesName,
  tooltip,
  variantTip,
  wrap,
} from "./frame.ts";
import { HALOS, withHalos } from "./lines.ts";
import { cutShortNote, dotKey, rangeOf, rangeTable } from "./ranges.ts";
import { possibleLabels, roundHeights, ticksAmong } from "./ticks.ts";

/** More bands than these only muddy each other. */
const MOST_BANDS = 3;

/** Where the means differ by more than this factor, a plain scale would hide how the low lines lie. */
const WIDE_RATIO = 10;

/** A metric's mean, with its 5–95% band, along the one swept setting. */
export function sweepChart(canvas: Canvas, metric: string): Chart {
  const { width, cases } = canvas;
  const [axis] = axesOf(cases);
  const { path } = axis;
  const name = metricTitle(cases, metric);
  const scale = scaleOf(cases, metric);
  const points = distinct(cases.map(({ at }) => valueLabel(at[path])));
  const numeric = cases.every(({ at }) => typeof at[path] === "number");
  const isStepped = numeric && movesInSteps(cases, metric);
  const means = rowsOf(canvas, (one) => {
    const summary = own(one.metrics, metric);
    if (!summary) return [];
    const x = numeric ? one.at[path] : label(valueLabel(one.at[path]), (width - 84) / points.length - 8);
    const row = { series: seriesName(one.variant, width), x, ...rangeOf(summary, scale), isJump: false };
    const line = cases.includes(one) ? cases : canvas.before;
    const previous =
      isStepped &&
      line
        .toSorted((a, b) => Number(a.at[path]) - Number(b.at[path]))
        .findLast((other) => other.variant === one.variant && Number(other.at[path]) < Number(x));
    if (!previous) return [row];
    const from = Number(previous.at[path]);
    return [{ ...row, x: from + jumpBetween(previous, one) * (Number(x) - from), isJump: true }, row];
  });
  const values = withHalos(means, ({ x, mean }) => [x, mean]);
  const title = wrap(withUnit(capitalized(axis.label), axis), width - 80);
  const swept = points.map(Number).sort((a, b) => a - b);
  const ticks = {
    values: !numeric || points.length <= 12 ? swept : ticksAmong(swept, Math.round(width / 60)),
    format: axis.signed ? "+,.6~r" : ",.6~r",
  };
  const shape = isStepped ? { interpolate: "step-after" } : {};
  const steps = isStepped
    ? " It jumps where best play changes its plan. Between two dots, the place of a jump is an estimate."
    : "";
  const x = numeric
    ? {
        field: "x",
        type: "quantitative",
        title,
        scale: { zero: false, nice: false, padding: 12 },
        axis: { grid: false, ...ticks },
      }
    : {
        field: "x",
        type: "ordinal",
        title,
        sort: null,
        scale: { type: "point", padding: 0.5 },
        axis: { ...LINES, labelAngle: 0 },
      };
  const format = numberFormat(scale);
  const spread = distinct(values.filter(({ low, high }) => low !== high).map(({ series }) => series));
  const isBanded = spread.length <= MOST_BANDS;
  const heights = values.flatMap(({ low, mean, high }) => (isBanded ? [low, mean, high] : [mean]));
  const [least, most] = [Math.min, Math.max].map((pick) =>
    values.reduce((end, { mean }) => pick(end, mean), values[0].mean),
  );
  const isSqueezed =
    !scale.odds &&
    distinct(values.map(({ series }) => series)).length > 1 &&
    heights.every((height) => height > 0) &&
    most > WIDE_RATIO * least;
  const y = (field: string) => ({
    field,
    type: "quantitative",
    title: axisTitle(name, scale, 240),
    ...(isSqueezed && { scale: { type: "log", nice: false, padding: 10 } }),
    axis: {
      format,
      tickCount: 6,
      ...possibleLabels(heights, scale.odds),
      ...(isSqueezed && { values: roundHeights(heights) }),
    },
  });
  const color = seriesColor(
    values.map(({ series }) => series),
    width,
  );
  const encoding = { x, y: y("mean"), color };
  const details = tooltip({
    ...variantTip(cases),
    x: title.join(" "),
    mean: ["Mean", format],
    low: ["From", format],
    high: ["To", format],
  });
  const hasSpread = !scale.odds && spread.length > 0;
  const key = hasSpread
    ? `The line is the mean; ${isBanded ? "nine campaigns in ten end inside the band" : "the table has the spreads"}.`
    : dotKey(isBanded ? values : [], scale, "band");
  const squeezed = isSqueezed ? " The scale is logarithmic: each doubling takes the same height." : "";
  const band = {
    transform: NOW,
    mark: { type: "area", opacity: 0.14, ...shape },
    encoding: { x, y: y("low"), y2: { field: "high" }, color },
  };
  const nameOf = caseNamer(cases, ({ variant }) => variant);
  return chart(width, {
    kind: "sweep",
    of: metric,
    title: `${name} by ${axis.label}`,
    subtitle: `${coveredNote(cases, metric)}${key}${squeezed}${steps}${cutShortNote(cases, metric)}${beforeNote(canvas)}`,
    values,
    body: {
      width: width - 84,
      height: 260,
      layer: [
        ...(isBanded ? [band] : []),
        { transform: NOW, mark: { type: "line", ...shape }, encoding: { ...encoding, ...HALOS } },
        ...beforeLayer(canvas, encoding, shape),
        {
          transform: [...NOW, { filter: "!datum.isJump" }],
          mark: { type: "circle", opacity: points.length > 40 ? 0 : 1, size: 44 },
          encoding: { ...encoding, tooltip: details },
        },
      ],
    },
    table: rangeTable(
      cases.map((one) => [nameOf(one), own(one.metrics, metric)]),
      hasSpread ? `${name}, on average` : name,
      scale,
    ),
  });
}

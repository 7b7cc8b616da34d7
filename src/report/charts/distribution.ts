import { tidy } from "../../engine/model/histogram.ts";
import { percent, plain, scaleOf } from "../../stats/format.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, own } from "../../stats/result.ts";
import { capitalized } from "../../words.ts";
import type { Chart } from "../article.ts";
import { numberCell, plainCell } from "../cells.ts";
import { givenNote } from "../tables/caveats.ts";
import {
  axisTitle,
  beforeLayer,
  beforeNote,
  type Canvas,
  chart,
  MUTED,
  NOW,
  rowsOf,
  seriesColor,
  seriesName,
  tooltip,
  variantTip,
} from "./frame.ts";
import { HALOS, withHalos } from "./lines.ts";
import { ticksAmong } from "./ticks.ts";

const MOST_BINS = 160;

/** Values that are rarer than this are left to result.json. */
export const RAREST = 1e-7;

/** Equal bins that hold all but the far tails, each a whole number of the values' own spacing. */
function binsFor(histograms: [number, number][][]) {
  const likely = histograms.flatMap((histogram) => {
    let below = 0;
    return histogram.flatMap(([value, share]) => {
      below += share;
      return below > 0.0005 && below - share < 0.998 ? [value] : [];
    });
  });
  const values = distinct(likely).sort((a, b) => a - b);
  const [first, last] = [values[0], values[values.length - 1]];
  const spacing = values
    .slice(1)
    .reduce((least, value, index) => Math.min(least, tidy(value - values[index])), last - first || 1);
  const size = tidy(spacing * Math.ceil(((last - first) / spacing + 1) / MOST_BINS));
  const indexOf = (value: number) => Math.floor((value - first + spacing / 2) / size);
  return { values, first, size, spacing, indexOf, count: indexOf(last) + 1 };
}

/** The distribution of a metric in each case. */
export function distributionChart(canvas: Canvas, metric: string, where: string): Chart | undefined {
  const { width, cases } = canvas;
  const histogramOf = ({ metrics }: CaseResult) => own(metrics, metric)?.histogram;
  const histograms = cases.map(histogramOf).filter((histogram) => histogram !== undefined);
  if (histograms.every(({ length }) => length < 2)) return undefined;
  const { values: likely, first, size, spacing, indexOf, count } = binsFor(histograms);
  const bins = rowsOf(canvas, (one) => {
    const shares = new Array<number>(histogramOf(one) ? count : 0).fill(0);
    for (const [value, share] of histogramOf(one) ?? []) if (indexOf(value) in shares) shares[indexOf(value)] += share;
    const series = seriesName(one.variant, width);
    // An empty bin at each end brings the outline down to the axis.
    return (shares.length > 0 ? [0, ...shares, 0] : []).map((share, index) => ({
      series,
      value: tidy(first + (index - 1) * size + (size - spacing) / 2),
      share: Number(share.toPrecision(4)),
    }));
  });
  const values = withHalos(bins, ({ value, share }) => [value, share]);
  const name = capitalized(metricOf(cases, metric).label);
  const scale = { unit: scaleOf(cases, metric).unit };
  const tallest = values.reduce((most, { share }) => Math.max(most, share), 0);
  // One certain outcome would flatten every other curve.
  const spread = values.filter(({ share }) => share < 0.999).reduce((most, { share }) => Math.max(most, share), 0);
  const edge = first - spacing / 2;
  const encoding = {
    x: {
      field: "value",
      type: "quantitative",
      title: axisTitle(name, scale, width - 80),
      scale: { domain: [edge - 0.1 * size, edge + (count + 0.1) * size], zero: false, nice: false },
      axis: { grid: false, format: ",.12~r", values: ticksAmong(likely, Math.round(width / 60)) },
    },
    y: {
      field: "share",
      type: "quantitative",
      title: "Share of campaigns",
      axis: { format: ".1~%", tickCount: 5 },
      stack: null,
      scale: tallest > spread ? { domain: [0, spread * 1.3] } : {},
    },
    color: seriesColor(
      cases.filter(histogramOf).map(({ variant }) => seriesName(variant, width)),
      width,
      cases.map(({ variant }) => seriesName(variant, width)),
    ),
  };
  const cut = cases.some(({ capped, metrics }) => capped >= 0.0005 || own(metrics, metric)?.never)
    ? " Campaigns that ran out of time count as they stood."
    : "";
  const given = givenNote(cases, metric)
    .map((note) => ` ${note}`)
    .join("");
  const median = cases.length === 1 ? own(cases[0].metrics, metric)?.p50 : undefined;
  const middle = median === undefined ? "" : ` The upright line is the median, ${plain(median)}.`;
  const medianLayer = {
    data: { values: [{ value: median }] },
    mark: { type: "rule", color: MUTED, strokeWidth: 1.5 },
    encoding: { x: encoding.x },
  };
  return chart(width, {
    kind: "distribution",
    of: metric,
    title: `${name}: how the campaigns spread`,
    subtitle: `${where}The share that ends at each value${size > spacing ? `, in steps of ${plain(size)}` : ""}.${tallest > spread ? " A certain value runs off the top." : ""}${middle}${cut}${given}${beforeNote(canvas)}`,
    values,
    body: {
      width: width - 84,
      height: 240,
      layer: [
        {
          transform: NOW,
          mark: { type: "area", interpolate: "step", opacity: cases.length > 3 ? 0.06 : 0.2, clip: true },
          encoding,
        },
        {
          transform: NOW,
          mark: { type: "line", interpolate: "step", clip: true },
          encoding: { ...encoding, ...HALOS },
        },
        ...(median === undefined ? [] : [medianLayer]),
        ...beforeLayer(canvas, encoding, { interpolate: "step" }),
        {
          transform: [...NOW, { filter: "datum.share > 0" }],
          mark: { type: "circle", opacity: 0, size: 150, clip: true },
          encoding: {
            ...encoding,
            tooltip: tooltip({
              ...variantTip(cases),
              value: [`${name}${size > spacing ? `, ±${plain(size / 2)}` : ""}`, ","],
              share: ["Share", ".2%"],
            }),
          },
        },
      ],
    },
    table: {
      title: "Each value that comes up more than once in 10 million campaigns",
      head: ["Variant", name, "Share"],
      rows: cases.flatMap((one) =>
        (histogramOf(one) ?? [])
          .filter(([, share]) => share > RAREST)
          .map(([value, share]) => [one.variant, numberCell(value), plainCell(share, percent)]),
      ),
    },
  });
}

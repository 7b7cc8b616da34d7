import { scaleOf } from "../../stats/format.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, groupBy, own } from "../../stats/result.ts";
import { capitalized, singular } from "../../words.ts";
import type { Chart } from "../article.ts";
import { numberCell, plainCell } from "../cells.ts";
import {
  axisTitle,
  beforeLayer,
  beforeNote,
  type Canvas,
  chart,
  evenly,
  LINES,
  label,
  MUTED,
  NOW,
  rowsOf,
  seriesColor,
  seriesName,
  tooltip,
  variantTip,
} from "./frame.ts";
import { HALOS, outline, withHalos } from "./lines.ts";
import { possibleLabels, ticksBetween } from "./ticks.ts";

const MOST_PANELS = 24;
const MOST_POINTS = 2000;

/** Small multiples of each track's first measure over time. A second measure in the same unit is dotted in. */
export function driftChart(canvas: Canvas, where: string): Chart | undefined {
  const { width } = canvas;
  const cases = canvas.cases.filter(({ about }) => !about.goal && about.steps !== 1);
  const tracks = [
    ...groupBy(
      distinct(cases.flatMap(({ curves }) => Object.keys(curves ?? {}))),
      (name) => metricOf(cases, name).track ?? name,
    ),
  ];
  if (tracks.length === 0) return undefined;
  const panels = tracks.slice(0, MOST_PANELS);
  const abreast = evenly(panels.length, Math.min(panels.length === 4 ? 2 : 4, Math.floor(width / 170)));
  const panelWidth = Math.floor((width - 64) / abreast - 26);
  const [, [first, second]] = tracks[0];
  const scale = scaleOf(cases, first);
  const hasSecond = second !== undefined && scaleOf(cases, second).unit === scale.unit;

  const panelName = (track: string, main: string) =>
    track === main || metricOf(cases, main).label !== `${track} ${metricOf(cases, main).measure}`
      ? metricOf(cases, main).label
      : track;
  const marks = (one: CaseResult) => new Set(one.about.milestones?.map(({ t }) => t));
  const mostPoints = Math.max(24, Math.min(250, MOST_POINTS / (panels.length * cases.length)));
  const points = rowsOf({ ...canvas, cases }, (one) =>
    panels.flatMap(([track, [main, other]], order) => {
      const curve = own(one.curves, main) ?? [];
      const [milestones, kept] = [marks(one), new Set(outline(curve, mostPoints, ({ p50 = 0 }) => p50))];
      const [panel, series] = [label(panelName(track, main), panelWidth * 0.9), seriesName(one.variant, width)];
      return curve
        .filter((point) => kept.has(point) || milestones.has(point.t))
        .map(({ t, p5, p25, p50, p75, p95 }) => ({
          panel,
          order,
          series,
          t,
          p5,
          p25,
          p50,
          p75,
          p95,
          second: own(one.curves, other ?? "")?.[t].p50,
          milestone: milestones.has(t) || undefined,
        }));
    }),
  );
  const values = withHalos(points, ({ t, p50 = 0 }) => [t, p50]);
  const rows = cases.flatMap(({ variant, curves }) =>
    tracks.flatMap(([track, [main, other]]) =>
      (own(curves, main) ?? []).map(({ t, p5, p25, p50, p75, p95 }) => {
        const figures = [p5, p25, p50, p75, p95, ...(hasSecond ? [own(curves, other ?? "")?.[t].p50] : [])];
        return [track, variant, numberCell(t), ...figures.map((value) => plainCell(value))];
      }),
    ),
  );
  const secondTitle = hasSecond ? [`Median ${metricOf(cases, second).measure}`] : [];
  const units = distinct(cases.map(({ about }) => about.unit));
  const last = values.reduce((most, { t }) => Math.max(most, t), 0);
  const labels = possibleLabels(
    values.flatMap(({ p5 = 0, p25 = 0, p50 = 0, p75 = 0, p95 = 0 }) => [p5, p25, p50, p75, p95]),
  );
  const x = {
    field: "t",
    type: "quantitative",
    title: capitalized(units[0]),
    scale: { nice: false },
    axis: { grid: false, format: ",d", values: ticksBetween(0, last, Math.max(3, Math.round(panelWidth / 45))) },
  };
  const measure =
    tracks.every(([track, [name]]) => track === name) && tracks.length > 1
      ? "value"
      : tracks.length === 1
        ? metricOf(cases, first).label
        : metricOf(cases, first).measure;
  const y = (field: string) => ({
    field,
    type: "quantitative",
    title: axisTitle(measure, scale, 140),
    scale: { zero: false },
    axis: { tickCount: 4, ...labels },
  });
  const color = seriesColor(
    cases.map(({ variant }) => seriesName(variant, width)),
    width,
  );
  const band = (low: string, high: string, opacity: number) => ({
    transform: NOW,
    mark: { type: "area", opacity },
    encoding: { x, y: y(low), y2: { field: high }, color },
  });
  const banded = panels.every(([, [main]]) => cases.filter(({ curves }) => own(curves, main)).length <= 3);
  const hasMilestones = values.some(({ milestone }) => milestone);
  const details = tooltip({
    panel: "Name",
    ...variantTip(cases),
    t: [capitalized(singular(units[0])), ","],
    p50: ["Median", ","],
    p5: ["5%", ","],
    p95: ["95%", ","],
    ...(hasSecond && { second: [secondTitle[0], ","] }),
  });
  const layer = [
    ...(banded ? [band("p5", "p95", 0.13), band("p25", "p75", 0.2)] : []),
    ...(hasMilestones
      ? [
          {
            transform: [{ filter: "datum.milestone && !datum.before" }],
            mark: { type: "rule", color: MUTED },
            encoding: { x },
          },
        ]
      : []),
    ...(hasSecond
      ? [
          {
            transform: [{ filter: "!datum.before && isValid(datum.second)" }],
            mark: { type: "line", strokeDash: [1, 3], strokeCap: "round", strokeWidth: 1.5 },
            encoding: { x, y: y("second"), color },
          },
        ]
      : []),
    {
      transform: NOW,
      mark: "line",
      encoding: { x, y: y("p50"), color, ...HALOS },
    },
    ...beforeLayer(canvas, { x, y: y("p50"), color }),
    {
      transform: NOW,
      mark: { type: "circle", opacity: 0, size: 60 },
      encoding: { x, y: y("p50"), color, tooltip: details },
    },
  ];
  const key = [
    `${where}The line is the median${banded ? "; the bands hold half, and nine in ten, of the campaigns" : ""}.`,
    hasSecond && `Dotted: the median ${metricOf(cases, second).measure}.`,
    hasMilestones && "An upright line marks a new phase.",
    units.length > 1 && `It counts one ${units.slice(1).map(singular).join(" or ")} a ${singular(units[0])}.`,
    beforeNote(canvas).trim(),
    cases.some(({ curves }) => (own(curves, first)?.length ?? 0) > mostPoints) &&
      `The lines skip some ${units[0]}; the table has them all.`,
    tracks.length > panels.length &&
      `These are the first ${panels.length} of ${tracks.length}; the table has them all.`,
  ];
  return chart(width, {
    kind: "drift",
    title: `${capitalized(measure)} by ${singular(units[0])}`,
    subtitle: key.filter((part) => part).join(" "),
    values,
    body: {
      facet: { field: "panel", type: "nominal", sort: { field: "order", op: "min" }, title: null, header: LINES },
      columns: abreast,
      spacing: 18,
      spec: { width: panelWidth, height: Math.min(240, Math.max(110, Math.round(panelWidth * 0.75))), layer },
      resolve: { axis: { x: "independent" }, scale: { y: measure === "value" ? "independent" : "shared" } },
    },
    table: {
      head: ["Name", "Variant", capitalized(units[0]), "5%", "25%", "Median", "75%", "95%", ...secondTitle],
      rows,
    },
  });
}

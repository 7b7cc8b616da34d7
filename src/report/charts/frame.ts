import type { TopLevelSpec } from "vega-lite";
import { meanSubject } from "../../analysis/facts/subject.ts";
import type { Scale } from "../../stats/format.ts";
import { type CaseResult, distinct, groupBy, own } from "../../stats/result.ts";
import { capitalized } from "../../words.ts";
import { type Chart, printable, type Table, type Topic } from "../article.ts";
import { withUnit } from "../cells.ts";
import { titleOf } from "../tables/columns.ts";
import { textWidth } from "./text-width.ts";

// What all charts share. Users' text goes into data values and titles only, never into a field's name or an expression.

/** Okabe and Ito's colours, which colour-blind readers can tell apart, with grey and olive for their black and yellow. */
export const PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c8c8c", "#999933"];
export const MUTED = "#808890";
/** For text inside a chart. The page's dark theme knows this colour. */
export const INK = "#40464d";
export const CHART_WIDTH = 720;
const LABEL_SIZE = 12;

/** What a chart is drawn from. */
export interface Canvas {
  /** In pixels, all included. */
  width: number;
  cases: CaseResult[];
  /** The same cases under other settings, to draw faintly behind. */
  before: CaseResult[];
}

/** Text in lines that fit a width. A word too long for a line is split. */
export function wrap(text: string, width: number, size = LABEL_SIZE, bold = false): string[] {
  const fits = (line: string) => textWidth(line.trimEnd(), size, bold) <= width;
  const lines = [""];
  for (const word of printable(text).split(/(?<= )/))
    for (const piece of fits(word) ? [word] : [...word]) {
      if (lines[lines.length - 1] === "" || fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  return lines.map((line) => line.trimEnd());
}

/**
 * A name as a data value, with line breaks for `LINES` to split at. Vega groups by values in plain
 * objects, so a name that every object has gets an invisible mark.
 */
export const label = (text: string, width: number): string =>
  wrap(text in {} ? `${text}\u200b` : text, width).join("\n");

export const LINES = { labelExpr: "split(datum.label, '\\n')", labelLimit: 0 };

export const lineCount = (labels: string[]): number =>
  labels.reduce((most, text) => Math.max(most, text.split("\n").length), 1);

/** Colour by the field `series`, with a legend if there is more than one. Each has the colour of its place `among` all that could be drawn. */
export function seriesColor(names: string[], width: number, among = names) {
  const places = distinct([...among, ...names]);
  const domain = distinct(names);
  const widest = Math.max(...domain.flatMap((name) => name.split("\n")).map((line) => textWidth(line, LABEL_SIZE)));
  const columns = Math.max(1, Math.floor((width - 70) / (widest + 36)));
  const legend = {
    ...LINES,
    title: null,
    orient: "top",
    columns,
    symbolOpacity: 1,
    symbolType: "circle",
    symbolStrokeWidth: 0,
    rowPadding: 4,
  };
  return {
    field: "series",
    type: "nominal",
    scale: { domain, range: domain.map((name) => PALETTE[places.indexOf(name) % PALETTE.length]) },
    legend: domain.length > 1 ? legend : null,
  };
}

/** Names a variant whose line another covers, so that the reader does not hunt for it. */
export function coveredNote(cases: readonly CaseResult[], metric: string): string {
  const lines = [...groupBy(cases, ({ variant }) => variant)].map(([variant, its]) => ({
    variant,
    figures: its.flatMap(({ metrics }) => [own(metrics, metric)?.mean, own(metrics, metric)?.sd].map(Number)),
  }));
  const notes = lines.flatMap(({ variant, figures }, index) => {
    const alike = (other: (typeof lines)[number]) =>
      figures.every((figure, place) => Math.abs(figure - other.figures[place]) <= 0.005 * Math.abs(figure));
    const cover = lines.slice(index + 1).findLast(alike);
    return cover ? [`"${variant}" lies under "${cover.variant}". `] : [];
  });
  return notes.slice(0, 3).join("");
}

/** How many of some panels to put in a row, so that the rows come out even. */
export const evenly = (panels: number, most: number): number =>
  Math.ceil(panels / Math.ceil(panels / Math.max(1, most)));

export const seriesName = (name: string, width: number): string => label(name, width - 110);

export const metricTitle = (cases: readonly CaseResult[], metric: string): string =>
  titleOf(meanSubject(cases, metric));

export const axisTitle = (name: string, scale: Scale, room: number): string[] =>
  wrap(withUnit(capitalized(name), scale), room, LABEL_SIZE);

export const numberFormat = ({ odds }: Scale): string => (odds ? ".3~%" : ",.6~r");

export const tooltip = (fields: Record<string, string | [title: string, format: string]>) =>
  Object.entries(fields).map(([field, how]) =>
    typeof how === "string"
      ? { field, type: "nominal", title: how }
      : { field, type: "quantitative", title: how[0], format: how[1] },
  );

/** A tooltip's line for the variant, where there is more than one. */
export const variantTip = (cases: readonly CaseResult[]): Record<string, string> =>
  cases.some(({ variant }) => variant !== cases[0].variant) ? { series: "Variant" } : {};

export const NOW = [{ filter: "!datum.before" }];

/** The layer that shows a line as it was before the settings changed. */
export const beforeLayer = ({ before }: Canvas, encoding: object, mark: object = {}) =>
  before.length > 0
    ? [
        {
          transform: [{ filter: "datum.before" }],
          mark: { type: "line", strokeDash: [4, 3], strokeWidth: 1.25, opacity: 0.8, clip: true, ...mark },
          encoding,
        },
      ]
    : [];

export const beforeNote = ({ before }: Canvas): string => (before.length > 0 ? " Dashed: before your changes." : "");

/** Rows for the cases, then marked rows for their earlier selves. */
export function rowsOf<Row>({ cases, before }: Canvas, rows: (one: CaseResult) => Row[]): (Row & { before?: true })[] {
  const shown = new Set(cases.map(({ name }) => name));
  const earlier = before.filter(({ name }) => shown.has(name)).flatMap(rows);
  return [...(cases.flatMap(rows) as (Row & object)[]), ...earlier.map((row) => ({ ...row, before: true as const }))];
}

/** At most about `most` of some points, evenly spaced, with the last one kept. */
export function thinned<T>(points: readonly T[], most: number): T[] {
  const stride = Math.ceil(points.length / most);
  return points.filter((_, index) => index % stride === 0 || index === points.length - 1);
}

export interface Drawing extends Topic {
  title: string;
  subtitle: string;
  values: object[];
  /** The rest of a Vega-Lite spec. Compiling every chart in the tests is what checks it. */
  body: object;
  table: Table;
}

/** Charts of one kind, told apart by their places: sweep, sweep-2. */
export const numbered = <T extends Chart | undefined>(charts: T[]): T[] =>
  charts.map((one, index) => (one && index > 0 ? { ...one, id: `${one.kind}-${index + 1}` } : one));

/** A chart in the house style. */
export function chart(width: number, { kind, of, title, subtitle, values, body, table }: Drawing): Chart {
  const guide = {
    labelFontSize: LABEL_SIZE,
    titleFontSize: LABEL_SIZE,
    titleFontWeight: "normal",
    labelColor: INK,
    titleColor: INK,
  };
  const spec = {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    description: printable(`${title}. ${subtitle}`),
    title: {
      text: wrap(title, width - 30, 16, true),
      subtitle: wrap(subtitle, width - 30),
      anchor: "start",
      frame: "bounds",
      offset: 12,
    },
    background: "white",
    padding: 8,
    data: { values },
    ...body,
    config: {
      font: "Helvetica, Arial, sans-serif",
      view: { stroke: null },
      mark: { aria: false },
      line: { strokeJoin: "round" },
      title: {
        fontSize: 16,
        subtitleFontSize: LABEL_SIZE,
        subtitleColor: "#555c64",
        subtitlePadding: 6,
        color: "#1b1f23",
      },
      axis: {
        ...guide,
        gridColor: "#e6e8eb",
        domainColor: "#aab0b7",
        tickColor: "#aab0b7",
        titlePadding: 8,
        labelOverlap: true,
        labelSeparation: 6,
        titleLimit: 0,
      },
      legend: guide,
      header: { ...guide, labelFontWeight: "bold", labelPadding: 4 },
    },
  };
  return { id: kind, kind, of, title, spec: spec as TopLevelSpec, table };
}

/** An axis that runs from no chance to a certainty. */
export const chanceAxis = (field: string, title: string) => ({
  field,
  type: "quantitative" as const,
  title,
  axis: { format: "%", values: [0, 0.25, 0.5, 0.75, 1] },
  scale: { domain: [0, 1] },
});

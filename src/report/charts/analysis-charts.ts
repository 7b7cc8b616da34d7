import { settingText } from "../../analysis/answer/axes.ts";
import type { Sensitivity } from "../../analysis/search/sensitivity.ts";
import type { Candidate, Tuning } from "../../analysis/search/tune.ts";
import { exactly, inWords } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { distinct } from "../../stats/result.ts";
import { capitalized, grouped, plural } from "../../words.ts";
import type { Chart } from "../article.ts";
import { withoutThe } from "../case-words.ts";
import { estimateCell, settingCell } from "../cells.ts";
import { NARROW } from "../search-article.ts";
import { demandWords, quantityWords } from "../target-words.ts";
import {
  axisTitle,
  CHART_WIDTH,
  chart,
  label as dataLabel,
  lineCount,
  MUTED,
  numberFormat,
  PALETTE,
  tooltip,
} from "./frame.ts";
import { rowLayout } from "./ranges.ts";
import { textWidth } from "./text-width.ts";
import { possibleLabels } from "./ticks.ts";

const MOST_ROWS = 20;

/** Rows with their names beside them or, in a narrow chart, above them. */
function rowsFor(names: string[], width: number, rowHeight: number) {
  const beside = rowLayout(names, width, rowHeight);
  if (width >= NARROW) return beside;
  const labels = names.map((name) => dataLabel(name, width - 40));
  const labelOffset = { expr: "-2 - 14 * length(split(datum.value, '\\n'))" };
  return {
    labels,
    y: { ...beside.y, axis: { ...beside.y.axis, labelAlign: "left", labelPadding: 0, labelOffset } },
    size: { width: width - 32, height: new Set(labels).size * (rowHeight + 14 * lineCount(labels) + 2) },
  };
}

const mark = (at: number) => ({
  data: { values: [{ at }] },
  mark: { type: "rule", color: MUTED, strokeWidth: 1.5 },
  encoding: { x: { field: "at", type: "quantitative" } },
});

function colorBy(domain: string[], range: string[], present: string[], width: number) {
  const used = (_: string, index: number) => present.includes(domain[index]);
  return {
    field: "kind",
    type: "nominal",
    scale: { domain: domain.filter(used), range: range.filter(used) },
    legend: { title: null, orient: "top", direction: width < CHART_WIDTH ? "vertical" : "horizontal" },
  };
}

/** A bar from the base figure to each setting's effect, the largest on top. */
export function tornadoChart(found: Sensitivity, width = CHART_WIDTH): Chart {
  const { base, scale } = found;
  const moving = found.effects.filter(({ change }) => change !== 0);
  const every = distinct(moving.map(({ path }) => path));
  const paths = every.slice(0, MOST_ROWS);
  const idle = distinct(found.effects.map(({ path }) => path)).length - every.length;
  const leftOut = [
    every.length > paths.length &&
      ` These are the ${paths.length} largest of the ${every.length} settings that move it; the table has them all.`,
    idle > 0 && ` One notch changes nothing in ${plural(idle, "other setting")}.`,
  ];
  const effects = moving.filter(({ path }) => paths.includes(path));
  const { labels, y, size } = rowsFor(
    effects.map(({ term, from }) => `${capitalized(term.label)} (${settingText(from, term)})`),
    width,
    24,
  );
  const values = effects.map(({ term, from, to, value, withinNoise }, index) => {
    const turn =
      typeof to === "number" && typeof from === "number"
        ? to > from
          ? "a notch up"
          : "a notch down"
        : "another choice";
    const outermost =
      effects.findIndex((other) => other.path === effects[index].path && other.value > base === value > base) === index;
    return {
      row: labels[index],
      base,
      value,
      to: settingText(to, term),
      tip: outermost ? settingText(to, term) : "",
      kind: withinNoise ? "within noise" : turn,
    };
  });
  const x = {
    field: "value",
    type: "quantitative",
    title: axisTitle(withoutThe(found.label), scale, size.width),
    scale: {
      zero: false,
      padding: 8 + Math.min(size.width / 4, Math.max(0, ...values.map(({ tip }) => textWidth(tip, 11)))),
      nice: false,
    },
    axis: {
      format: numberFormat(scale),
      tickCount: 6,
      ...possibleLabels([base, ...values.map(({ value }) => value)], scale.odds),
    },
  };
  const color = colorBy(
    ["a notch down", "a notch up", "another choice", "within noise"],
    [...PALETTE.slice(0, 3), "#b8bec5"],
    values.map(({ kind }) => kind),
    width,
  );
  const tips = (filter: string, align: string, dx: number) => ({
    transform: [{ filter }],
    mark: { type: "text", align, dx, fontSize: 11, color: MUTED },
    encoding: { x, y, text: { field: "tip" } },
  });
  const details = tooltip({ row: "Setting", to: "Changed to", value: ["Gives", numberFormat(scale)] });
  return chart(width, {
    kind: "tornado",
    title: `What moves ${found.label}`,
    subtitle: `Each bar starts at ${inWords({ value: base, interval: found.baseInterval }, scale)}, and ends at the figure that the value beside it gives.${leftOut.filter((text) => text).join("")}`,
    values,
    body: {
      ...size,
      height: Math.max(size.height, 24),
      layer: [
        { mark: { type: "bar", height: 15 }, encoding: { x, x2: { field: "base" }, y, color, tooltip: details } },
        tips("datum.value > datum.base", "left", 4),
        tips("datum.value < datum.base", "right", -4),
        mark(base),
      ],
    },
    table: {
      head: ["Setting", "To", capitalized(withoutThe(found.label))],
      rows: moving.map(({ term, to, value }) => [
        capitalized(term.label),
        settingCell(to),
        estimateCell(exactly(value), scale),
      ]),
    },
  });
}

/** What a tuning's chart is of: its own figure or else a target, the first that some candidate misses. */
function aimOf({ candidates, figure, target, scale, words }: Tuning) {
  if (figure) {
    const [lines, key] = target === undefined ? [[], ""] : [[target], " The line is the target."];
    return { scale, label: withoutThe(words), lines, key, read: (one: Candidate): Estimate => one };
  }
  const place = Math.max(
    0,
    candidates[0].targets.findIndex((_, index) => candidates.some(({ targets }) => targets[index].miss)),
  );
  const told = candidates[0].targets[place];
  const label = withoutThe(quantityWords(told));
  const some = candidates[0].targets.length > 1 ? " The colours are for all the targets." : "";
  return {
    scale: told.scale,
    label: told.words.step ? `change in ${label}` : label,
    lines: told.bounds.filter(Number.isFinite),
    key: ` ${capitalized(demandWords(told))}${told.cases > 1 ? ", and each dot is the worst case" : ""}.${some}`,
    read: ({ targets }: Candidate): Estimate => targets[place],
  };
}

/** The best candidates' figures, beside the target. */
export function tuningChart(tuning: Tuning, width = CHART_WIDTH): Chart {
  const { candidates, terms } = tuning;
  const { scale, label, lines, key, read } = aimOf(tuning);
  const best = candidates
    .map((one) => ({
      ...read(one),
      met: one.met,
      settings: Object.entries(one.at)
        .map(([path, value]) => `${terms[path].label} ${settingText(value, terms[path])}`)
        .join(", "),
    }))
    .filter(({ value }) => Number.isFinite(value))
    .slice(0, MOST_ROWS);
  const { labels, y, size } = rowsFor(
    best.map(({ settings }) => settings),
    width,
    22,
  );
  const values = best.map(({ value, met }, index) => ({
    row: labels[index],
    value,
    kind: met ? "meets the aim" : "misses it",
  }));
  const format = numberFormat(scale);
  const x = {
    field: "value",
    type: "quantitative",
    title: axisTitle(label, scale, size.width),
    scale: { zero: false, padding: 16, nice: false },
    axis: { format, tickCount: 6, ...possibleLabels([...lines, ...best.map(({ value }) => value)], scale.odds) },
  };
  const color = colorBy(
    ["meets the aim", "misses it"],
    PALETTE,
    values.map(({ kind }) => kind),
    width,
  );
  const encoding = {
    x,
    y: { ...y, axis: { ...y.axis, grid: true } },
    color,
    tooltip: tooltip({ row: "Settings", value: ["Gives", format] }),
  };
  return chart(width, {
    kind: "candidates",
    title: "The best candidates",
    subtitle: `The best is on top.${key}${best.length < candidates.length ? ` These are ${best.length} of ${grouped(candidates.length)}.` : ""}`,
    values,
    body: {
      ...size,
      layer: [{ mark: { type: "circle", size: 110, opacity: 1 }, encoding }, ...lines.map(mark)],
    },
    table: {
      head: ["Settings", capitalized(label)],
      rows: best.map((one) => [one.settings, estimateCell(one, scale)]),
    },
  });
}

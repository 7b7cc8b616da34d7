import { caseNamer } from "../../analysis/answer/axes.ts";
import type { Result } from "../../stats/result.ts";
import { grouped } from "../../words.ts";
import type { Chart, Table } from "../article.ts";
import { chanceText } from "../cells.ts";
import { stoppedNote } from "../tables/caveats.ts";
import {
  alikeOdds,
  type CaseOdds,
  chanceOfAtLeast,
  everyOddsTable,
  oddsHeading,
  oddsIn,
  valuesOf,
} from "../tables/odds-tables.ts";
import { someCases } from "../tables/side-by-side.ts";
import {
  beforeLayer,
  beforeNote,
  chanceAxis,
  chart,
  INK,
  NOW,
  PALETTE,
  seriesColor,
  seriesName,
  thinned,
  tooltip,
  wrap,
} from "./frame.ts";
import { HALOS, withHalos } from "./lines.ts";
import { ticksAmong } from "./ticks.ts";

const MOST_POINTS = 300;
/** Up to so many values, each has a dot, and the far tails are drawn too. */
const FEW_VALUES = 30;
/** In pixels: what a chance takes up when it is written beside its dot. */
const LABEL_WIDTH = 44;

/** The chance of at least each value, with a line for each case. */
export function oddsChart(result: Result, width: number, earlier?: Result): Chart | undefined {
  const all = oddsIn(result);
  if (all.length === 0) return undefined;
  const shown = someCases(alikeOdds(all), PALETTE.length);
  const cases = shown.map(({ one }) => one);
  const before = (earlier ? oddsIn(earlier) : []).filter((old) =>
    shown.some((now) => now.case === old.case && now.metric === old.metric),
  );
  const canvas = { width, cases, before: before.map(({ one }) => one) };
  const { values: every, low, high } = valuesOf([...shown, ...before]);
  const likely = every.length <= FEW_VALUES ? every : every.filter((value) => low <= value && value <= high);
  const drawn = thinned(likely, MOST_POINTS);
  const name = caseNamer(result.cases, ({ variant }) => variant);
  const pointsOf = (odds: CaseOdds) =>
    drawn.map((value) => {
      const chance = chanceOfAtLeast(odds, value);
      return { series: seriesName(name(odds.one), width), value, chance, text: chanceText(chance) };
    });
  const values = withHalos(
    [...shown.flatMap(pointsOf), ...before.flatMap(pointsOf).map((row) => ({ ...row, before: true as const }))],
    ({ value, chance }) => [value, chance],
  );
  const heading = oddsHeading(shown);
  const isFew = drawn.length <= FEW_VALUES;
  const gap = drawn.slice(1).reduce((least, value, index) => Math.min(least, value - drawn[index]), Infinity);
  const isLabelled = shown.length === 1 && (drawn[drawn.length - 1] - drawn[0]) / gap < (width - 130) / LABEL_WIDTH;
  const encoding = {
    x: {
      field: "value",
      type: "quantitative",
      title: wrap(heading, width - 80),
      scale: { zero: false, nice: false, padding: isLabelled ? 24 : 10 },
      axis: { grid: false, format: ",.12~r", values: ticksAmong(drawn, Math.round(width / 60)) },
    },
    y: chanceAxis("chance", "Chance of at least that"),
    color: seriesColor(
      values.map(({ series }) => series),
      width,
    ),
  };
  // The chance holds from just above the value before, so the line drops first.
  const steps = { interpolate: "step-before" };
  const details = tooltip({ ...(shown.length > 1 && { series: "Case" }), value: ["At least", ","], text: "Chance" });
  const notes = [
    `Find a value along the bottom. The ${isFew ? "dot" : "line"} above it gives the chance of that much or more.`,
    shown.length < all.length && `These are ${shown.length} of the ${grouped(all.length)} cases.`,
    drawn.length < every.length &&
      `${drawn.length < likely.length ? "Some values" : "The rarest values"} are not drawn; the table has them all.`,
    ...stoppedNote(cases, shown[0].metric),
    beforeNote(canvas).trim(),
  ];
  const labels = {
    transform: NOW,
    mark: { type: "text", align: "left", dx: 5, dy: -8, fontSize: 11 },
    encoding: { ...encoding, color: { value: INK }, text: { field: "text" } },
  };
  return chart(width, {
    kind: "odds",
    title: `${heading}: the chance of at least each value`,
    subtitle: notes.filter((note) => note).join(" "),
    values,
    body: {
      width: width - (isLabelled ? 110 : 84),
      height: 260,
      layer: [
        { transform: NOW, mark: { type: "line", ...steps }, encoding: { ...encoding, ...HALOS } },
        ...beforeLayer(canvas, encoding, steps),
        {
          transform: NOW,
          mark: { type: "circle", opacity: isFew ? 1 : 0, size: isFew ? 48 : 150 },
          encoding: { ...encoding, tooltip: details },
        },
        ...(isLabelled ? [labels] : []),
      ],
    },
    table: everyOddsTable(result) as Table,
  });
}

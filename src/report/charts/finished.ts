import { finishedBy } from "../../stats/figure.ts";
import { percent } from "../../stats/format.ts";
import { distinct } from "../../stats/result.ts";
import { capitalized, singular } from "../../words.ts";
import type { Chart } from "../article.ts";
import { numberCell, plainCell } from "../cells.ts";
import {
  beforeLayer,
  beforeNote,
  type Canvas,
  chanceAxis,
  chart,
  NOW,
  rowsOf,
  seriesColor,
  seriesName,
  thinned,
  tooltip,
  variantTip,
} from "./frame.ts";
import { HALOS, withHalos } from "./lines.ts";
import { ticksBetween } from "./ticks.ts";

/** The chance of having reached the goal by each step. */
export function finishedChart(all: Canvas, where: string): Chart | undefined {
  const cases = all.cases.filter(({ curves, about }) => curves?.finished && about.unit === all.cases[0].about.unit);
  const canvas = { ...all, cases };
  const { width } = canvas;
  const ends = cases.map(
    ({ curves, unfinished }) => curves?.finished.find(({ mean }) => mean >= 0.998 * (1 - unfinished))?.t ?? 0,
  );
  const end = Math.max(0, ...ends);
  if (end < 2) return undefined;
  const steps = Array.from({ length: end + 1 }, (_, t) => t);
  const points = rowsOf(canvas, (one) => {
    const series = seriesName(one.variant, width);
    return thinned(steps, 250).map((t) => ({ series, t, share: Number((finishedBy(one, t) ?? 0).toPrecision(5)) }));
  });
  const values = withHalos(points, ({ t, share }) => [t, share]);
  const { unit } = cases[0].about;
  const few = end <= 30;
  const encoding = {
    x: {
      field: "t",
      type: "quantitative",
      title: capitalized(unit),
      scale: { nice: false },
      axis: { format: ",d", values: ticksBetween(0, end, Math.round(width / 60)) },
    },
    y: chanceAxis("share", "Chance of being done"),
    color: seriesColor(distinct(values.map(({ series }) => series)), width),
  };
  const interpolate = few ? "linear" : "step-after";
  return chart(width, {
    kind: "finished",
    title: `Chance of being done by ${singular(unit)} N`,
    subtitle: `${where}The share of campaigns that has reached the goal.${beforeNote(canvas)}`,
    values,
    body: {
      width: width - 84,
      height: 240,
      layer: [
        {
          transform: NOW,
          mark: { type: "line", interpolate },
          encoding: { ...encoding, ...HALOS },
        },
        ...beforeLayer(canvas, encoding, { interpolate }),
        {
          transform: NOW,
          mark: { type: "circle", opacity: few ? 1 : 0, size: few ? 36 : 150 },
          encoding: {
            ...encoding,
            tooltip: tooltip({ ...variantTip(cases), t: [`By ${singular(unit)}`, ","], share: ["Done", ".1%"] }),
          },
        },
      ],
    },
    table: {
      title: "Until nearly all who finish have done so",
      head: ["Variant", capitalized(unit), "Done"],
      rows: cases.flatMap((one) =>
        steps.map((t) => [one.variant, numberCell(t), plainCell(finishedBy(one, t), percent)]),
      ),
    },
  });
}

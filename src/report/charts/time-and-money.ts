import { caseNamer } from "../../analysis/answer/axes.ts";
import { hasDoubt, needsOdds } from "../../analysis/answer/odds-first.ts";
import { playedIn } from "../../analysis/answer/play.ts";
import { meanSubject } from "../../analysis/answer/subject.ts";
import { bestMean } from "../../stats/compare.ts";
import { isLasting } from "../../stats/finishing.ts";
import { scaleOf } from "../../stats/format.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, own } from "../../stats/result.ts";
import type { Chart, Topic } from "../article.ts";
import { estimateCell, withUnit } from "../cells.ts";
import { gameOf } from "./best-play-steps.ts";
import { dotLabelLayer, dotLabels } from "./dot-labels.ts";
import { axisTitle, type Canvas, chart, PALETTE, seriesColor, seriesName, tooltip } from "./frame.ts";
import { cutShortNote } from "./ranges.ts";

/** How the dots are told: as variants, or as the points of a frontier, which a line joins. */
interface Dots extends Topic {
  title: string;
  key: string;
  heading: string;
  name(one: CaseResult): string;
  joined?: boolean;
}

/** Each variant's mean time against its mean cost. */
export const timeAndMoneyChart = ({ width, cases }: Canvas, where: string): Chart | undefined =>
  dotsChart(width, cases, {
    kind: "time-and-money",
    title: "Time against cost",
    key: `${where}Each dot is a variant's means.`,
    heading: "Variant",
    name: ({ variant }) => variant,
  });

/** Where a sweep changes the objective alone, best play moves along the frontier of time against money. */
export function frontierCharts(cases: readonly CaseResult[], width: number): Chart[] {
  const played = playedIn(cases);
  const points = played.filter((one) => gameOf(one) === gameOf(played[0]));
  if (distinct(points.map(({ play }) => play.objective)).length < 2) return [];
  const key = "Each dot is best play for one objective.";
  const dots: Dots = {
    kind: "frontier",
    title: "The frontier of time against cost",
    key,
    heading: "Case",
    name: caseNamer(points),
    joined: true,
  };
  return [dotsChart(width, points, dots) ?? []].flat();
}

function dotsChart(
  width: number,
  all: readonly CaseResult[],
  { kind, title, key, heading, name, joined }: Dots,
): Chart | undefined {
  const { time = "", cost = "" } = all[0].about;
  const cases = all.filter(({ metrics }) => own(metrics, time) && own(metrics, cost));
  const varies = (metric: string) =>
    cases.some(({ metrics }) => metrics[metric].mean !== cases[0].metrics[metric].mean);
  if (!varies(time) || cases.every(({ metrics }) => metrics[cost].mean === 0)) return undefined;
  const [timeScale, costScale] = [scaleOf(cases, time), scaleOf(cases, cost)];
  const [timeName, costName] = [time, cost].map((metric) => metricOf(cases, metric).label);
  const values = cases.map(({ metrics }, index) => ({
    series: seriesName(name(cases[index]), width),
    time: bestMean(metrics[time]).value,
    cost: bestMean(metrics[cost]).value,
  }));
  const end = (field: "time" | "cost") => 1.15 * Math.max(...values.map((row) => row[field]));
  const axis = (field: "time" | "cost", title: string[]) => ({
    field,
    type: "quantitative",
    title,
    axis: { tickCount: 5 },
    scale: { domain: [0, end(field)], nice: false },
  });
  const size = { width: width - 90, height: 240 };
  const dots = values.map((row, index) => ({
    name: name(cases[index]),
    x: (size.width * row.time) / end("time"),
    y: size.height * (1 - row.cost / end("cost")),
  }));
  const few = !joined && cases.length <= PALETTE.length;
  const position = {
    x: axis("time", axisTitle(`mean ${timeName}`, timeScale, width - 90)),
    y: axis("cost", axisTitle(`mean ${costName}`, costScale, 240)),
  };
  const isFair = [time, cost]
    .map((metric) => meanSubject(cases, metric))
    .every((subject) => !needsOdds(subject, cases) && !hasDoubt(subject, cases));
  const better = isFair ? ` Lower and further ${isLasting(cases[0].about) ? "right" : "left"} is better.` : "";
  return chart(width, {
    kind,
    title,
    subtitle: `${key}${better}${cutShortNote(cases, time)}`,
    values,
    body: {
      ...size,
      layer: [
        ...(joined ? [{ mark: { type: "line", color: PALETTE[0], opacity: 0.5 }, encoding: position }] : []),
        {
          mark: { type: "circle", size: 160, opacity: 0.85 },
          encoding: {
            ...position,
            color: few
              ? seriesColor(
                  values.map(({ series }) => series),
                  width,
                )
              : { value: PALETTE[0] },
            tooltip: tooltip({
              series: heading,
              time: [withUnit(timeName, timeScale), ",.4~r"],
              cost: [withUnit(costName, costScale), ",.4~r"],
            }),
          },
        },
        dotLabelLayer(dotLabels(dots, size.width, size.height)),
      ],
    },
    table: {
      head: [heading, withUnit(timeName, timeScale), withUnit(costName, costScale)],
      rows: cases.map(({ metrics }, index) => [
        name(cases[index]),
        estimateCell(bestMean(metrics[time]), timeScale),
        estimateCell(bestMean(metrics[cost]), costScale),
      ]),
    },
  });
}

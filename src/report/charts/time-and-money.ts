import { caseNamer } from "../../analysis/answer/axes.ts";
import { hasDoubt, needsOdds } from "../../analysis/facts/odds-first.ts";
import { playedIn } from "../../analysis/facts/play.ts";
import { meanSubject } from "../../analysis/facts/subject.ts";
import { bestMean } from "../../stats/compare.ts";
import { isLasting } from "../../stats/finishing.ts";
import { exactly, type Scale, scaleOf } from "../../stats/format.ts";
import { metricOf } from "../../stats/metric.ts";
import { type CaseResult, distinct, own } from "../../stats/result.ts";
import { spoken } from "../../stats/spoken.ts";
import { singular } from "../../words.ts";
import type { Chart, Topic } from "../article.ts";
import { estimateCell, withUnit } from "../cells.ts";
import { gameOf } from "./best-play-steps.ts";
import { dotLabelLayer, dotLabels } from "./dot-labels.ts";
import { axisTitle, type Canvas, chart, INK, PALETTE, seriesColor, seriesName, tooltip } from "./frame.ts";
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

/** The most stretches of a frontier that have room for their prices. */
const MOST_PRICES = 8;

/** The cost of a unit of time saved between each point of a frontier and the next, placed half way. */
function pricesAlong(points: readonly { time: number; cost: number }[], scale: Scale) {
  const sorted = points.toSorted((a, b) => a.time - b.time);
  const prices = sorted.slice(1).flatMap((slow, index) => {
    const fast = sorted[index];
    const [saved, extra] = [slow.time - fast.time, fast.cost - slow.cost];
    if (saved <= 1e-6 * slow.time || extra <= 0) return [];
    return { time: fast.time + saved / 2, cost: slow.cost + extra / 2, text: spoken(exactly(extra / saved), scale) };
  });
  return prices.length <= MOST_PRICES ? prices : [];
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
  /** Variants are seen from zero. A frontier fills the chart, with room on the right for its labels. */
  const domainOf = (field: "time" | "cost") => {
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...values.map((row) => row[field])));
    const margin = joined ? 0.12 * (most - least) : 0;
    return margin > 0
      ? [Math.max(Math.min(0, least), least - margin), most + (field === "time" ? 2 : 1) * margin]
      : [0, 1.15 * most];
  };
  const domains = { time: domainOf("time"), cost: domainOf("cost") };
  const shareOf = (row: (typeof values)[number], field: "time" | "cost") =>
    (row[field] - domains[field][0]) / (domains[field][1] - domains[field][0]);
  const axis = (field: "time" | "cost", title: string[]) => ({
    field,
    type: "quantitative",
    title,
    axis: { tickCount: 5 },
    scale: { domain: domains[field], nice: false, zero: false },
  });
  const size = { width: width - 90, height: 240 };
  const dots = values.map((row, index) => ({
    name: name(cases[index]),
    x: size.width * shareOf(row, "time"),
    y: size.height * (1 - shareOf(row, "cost")),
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
  const isExact = cases.every(({ metrics }) => metrics[time].exact !== undefined && metrics[cost].exact !== undefined);
  const prices = joined && isFair && isExact && !isLasting(cases[0].about) ? pricesAlong(values, costScale) : [];
  const priceKey =
    prices.length > 0
      ? ` Under each stretch is what one ${singular(timeScale.unit ?? timeName)} saved costs there.`
      : "";
  const priceLayer = {
    data: { values: prices },
    mark: {
      type: "text",
      align: "right",
      baseline: "top",
      dx: -4,
      dy: 4,
      fontSize: 12,
      fontWeight: "bold",
      color: INK,
    },
    encoding: { ...position, text: { field: "text" } },
  };
  return chart(width, {
    kind,
    title,
    subtitle: `${key}${better}${priceKey}${cutShortNote(cases, time)}`,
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
        ...(prices.length > 0 ? [priceLayer] : []),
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

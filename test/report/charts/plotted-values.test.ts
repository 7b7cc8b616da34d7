import { expect, test } from "vitest";
import { charts, type Result } from "../../../src/index.ts";
import { tosses, variants, voyages } from "../../support/by-hand.ts";
import { plotted } from "../../support/plotted.ts";

const specOf = (result: Result, id: string) => charts(result).find((chart) => chart.id === id)?.spec as object;

test("the chance of being done rises to the share that finishes", async () => {
  // 1d4 days. With one face wrecked, the curve stops at 3 in 4.
  const result = await voyages(variants({ safe: {}, risky: { wrecks: 1 } }));
  const curve = (name: string, shares: number[]) => shares.map((share, day) => [name, day, share]);
  expect(plotted(specOf(result, "finished"), "line", ["color", "x", "y"])).toEqual([
    ...curve("safe", [0, 0.25, 0.5, 0.75, 1]),
    ...curve("risky", [0, 0.25, 0.5, 0.75, 0.75]),
  ]);
});

test("a distribution has each value's share", async () => {
  // Four coins fall 1, 4, 6, 4 and 1 ways in 16.
  const bars = plotted(specOf(await tosses({ setup: { start: 10 } }), "distribution"), "line", ["x", "y"]);
  expect(bars.filter(([, share]) => share)).toEqual([1, 4, 6, 4, 1].map((ways, heads) => [10 + heads, ways / 16]));
});

test("a wide distribution is binned without losing its middle", async () => {
  // 1d200 in bins of two days: 1 and 2 are drawn at 1.5, with 2 in 200.
  const bars = plotted(specOf(await voyages({ setup: { die: 200 } }), "distribution"), "line", ["x", "y"]);
  expect(bars.filter(([, share]) => share)).toEqual(Array.from({ length: 100 }, (_, bin) => [1.5 + 2 * bin, 0.01]));
});

test("a sweep draws the mean inside the band from 5% to 95%", async () => {
  const result = await voyages({ setup: { die: 100 }, sweep: { "setup.delay": [0, 10] } });
  expect(plotted(specOf(result, "sweep"), "line", ["x", "y"])).toEqual([
    [0, 50.5],
    [10, 60.5],
  ]);
  expect(plotted(specOf(result, "sweep"), "area", ["x", "y", "y2"])).toEqual([
    [0, 5, 95],
    [10, 15, 105],
  ]);
});

test("a heat map has the first swept setting down and the second across", async () => {
  // delay + (die + 1) / 2.
  const result = await voyages({ sweep: { "setup.die": [3, 9], "setup.delay": [0, 10] } });
  expect(plotted(specOf(result, "heat-map"), "text", ["y", "x", "text"])).toEqual([
    ["3", "0", "2"],
    ["3", "10", "12"],
    ["9", "0", "5"],
    ["9", "10", "15"],
  ]);
  expect(plotted(specOf(result, "heat-map"), "rect", ["color"]).flat()).toEqual([2, 12, 5, 15]);
});

test("many variants each get a dot at the mean and a bar from 5% to 95%", async () => {
  // 1d20 has a mean of 10.5, 5% at 1 and 95% at 19.
  const delays = [0, 3, 1, 7, 5];
  const ranked = delays.toSorted();
  const ships = variants(Object.fromEntries(delays.map((delay) => [`late ${delay}`, { die: 20, delay }])));
  const result = await voyages(ships);
  expect(plotted(specOf(result, "ranges"), "circle", ["y", "x"])).toEqual(
    ranked.map((days) => [`late ${days}`, days + 10.5]),
  );
  expect(plotted(specOf(result, "ranges"), "rule", ["x", "x2"])).toEqual(ranked.map((days) => [days + 1, days + 19]));
});

test("time goes across and cost goes up", async () => {
  const result = await voyages(variants({ barge: { die: 9, wage: 2 }, sloop: { die: 3, wage: 8 } }));
  expect(plotted(specOf(result, "time-and-money"), "circle", ["color", "x", "y"])).toEqual([
    ["barge", 5, 10],
    ["sloop", 2, 16],
  ]);
});

test("a score by week is the median, inside the band from 5% to 95%", async () => {
  // The median of n coins is n / 2 rounded down. No heads has a chance of 1 / 2ⁿ, which is under 5% from five coins on.
  const result = await tosses({ setup: { weeks: 6 } });
  expect(plotted(specOf(result, "drift"), "line", ["x", "y"])).toEqual(
    [0, 0, 1, 1, 2, 2, 3].map((p50, week) => [week, p50]),
  );
  expect(plotted(specOf(result, "drift"), "area", ["y", "y2"]).join(" ")).toBe("0,0 0,1 0,2 0,3 0,4 1,4 1,5");
  // A quarter of two coins show no heads, and three quarters at most one.
  expect(plotted(specOf(result, "drift"), "area", ["y", "y2"], 1)[2]).toEqual([0, 1]);
});

test("values that lie far apart are not binned together", async () => {
  // 1d40 days at 10 gp, drawn because it is a metric of the user's own.
  const metrics = { paid: { of: "gold", take: "max" } };
  const spec = specOf(await voyages({ setup: { die: 40, wage: 10 }, metrics }), "distribution-2");
  const bars = plotted(spec, "line", ["x", "y"]).filter(([, share]) => share);
  expect(bars).toEqual(Array.from({ length: 40 }, (_, face) => [10 * (face + 1), 0.025]));
});

test("many skills each get a row with their rating at the end", async () => {
  // With no seasons played, each stays where it starts, under its peak.
  const ratings = { Axe: 10, Bow: 20, Club: 30, Dart: 40, Epee: 50 };
  const skills = Object.entries(ratings).map(([name, rating]) => [name, { rating, peak: 90 }]);
  const result = await tosses({ system: "kung-fu", setup: { seasons: 0, skills: Object.fromEntries(skills) } });
  expect(plotted(specOf(result, "ranges-at-the-end"), "circle", ["y", "x"])).toEqual(Object.entries(ratings));
});

test("a lone distribution marks its median", async () => {
  expect(plotted(specOf(await voyages({ setup: { die: 9 } }), "distribution"), "rule", ["x"])).toEqual([[5]]);
});

test("lines far apart share a logarithmic scale, and say so", async () => {
  const ships = { sloop: { "setup.die": 3 }, barge: { "setup.die": 99 } };
  const spec = specOf(await voyages({ variants: ships, sweep: { "setup.delay": [0, 1] } }), "sweep");
  expect(plotted(spec, "line", ["y"]).flat()).toEqual([2, 50, 3, 51]);
  expect(JSON.stringify(spec)).toMatch(/scale is logarithmic.*"type":"log".*"values":\[1,2,5,10,20,50\]/);
});

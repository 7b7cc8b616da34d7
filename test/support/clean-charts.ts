import { logger } from "vega";
import { expect } from "vitest";
import type { Chart } from "../../src/report/article.ts";
import { resultCharts } from "../../src/report/charts/result-charts.ts";
import { svgOf } from "../../src/report/charts/view.ts";
import type { Result } from "../../src/stats/result.ts";

export async function expectClean({ id, spec }: Chart, width: number): Promise<void> {
  const complaints: unknown[] = [];
  const svg = await svgOf(
    spec,
    logger(2, undefined, (_, __, message) => complaints.push(message)),
  );
  expect(complaints, id).toEqual([]);
  expect(svg, id).not.toMatch(/NaN|undefined|…<|<script|<b>/);
  expect(Number(/width="(\d+)/.exec(svg)?.[1]), id).toBeLessThan(width * 1.12);
}

/** Wide, and narrow with an earlier result behind. */
export async function expectCleanCharts(result: Result): Promise<void> {
  for (const [width, earlier] of [
    [720, undefined],
    [360, result],
  ] as const) {
    const charts = resultCharts(result, width, earlier);
    expect(charts.length).toBeGreaterThan(0);
    for (const chart of charts) await expectClean(chart, width);
  }
}

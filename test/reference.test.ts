import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Method } from "../src/engine/model/outputs.ts";
import { solved } from "./support/rule-text.ts";
import { evaluate, fromData } from "./support/scenarios.ts";

// Each line is a scenario with its exact answer, as reference/README.md describes.
interface Line {
  scenario: { system: string };
  unfinished: number;
  metrics: Record<string, { mean: number; sd: number; p50?: number; p95?: number }>;
}

const answer = async ({ scenario }: Line, method: Method, trials: number) =>
  (await evaluate(fromData(scenario).cases, { method, trials, seed: "reference" }, (result) => result))[0];

describe.each(readdirSync("test/reference").filter((name) => name.endsWith(".jsonl")))("%s", (file) => {
  const lines: Line[] = readFileSync(`test/reference/${file}`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  test.each(lines)("line %$ is matched by both samplers", async (line) => {
    for (const [method, trials] of [
      ["simulate", 200_001],
      ["roll", 6001],
    ] as const) {
      const result = await answer(line, method, trials);
      expect([result.method, result.trials]).toEqual([method, trials]);
      const allowed = (sd: number) => (5 * sd) / Math.sqrt(trials) + (sd > 0 ? 5 / trials : 1e-7);
      expect(Math.abs(result.unfinished - line.unfinished)).toBeLessThan(
        allowed(Math.sqrt(line.unfinished * (1 - line.unfinished))),
      );
      for (const [name, { mean, sd }] of Object.entries(line.metrics))
        expect(Math.abs(result.metrics[name].mean - mean), `${method} ${name}`).toBeLessThan(allowed(sd));
    }
  });

  test.each(lines)("line %$ is matched by the solver, unless its budget binds", async (line) => {
    const result = await answer(line, "auto", 1);
    if (file.includes("crowded") && result.method !== "exact")
      return expect(answer(line, "exact", 1)).rejects.toThrow("budget can run short");
    expect(result.method).toBe("exact");
    expect(result.unfinished).toBeCloseTo(line.unfinished, 7);
    for (const [name, { mean, sd, p50, p95 }] of Object.entries(line.metrics)) {
      expect(result.metrics[name].mean, name).toBeCloseTo(mean, 7);
      expect(result.metrics[name].sd, name).toBeCloseTo(sd, 3);
      if (p50 !== undefined) expect(result.metrics[name], name).toMatchObject({ p50, p95 });
    }
  });
});

test.each(readdirSync("test/reference/lists"))("%s has the mean that its first line gives", async (name) => {
  const file = readFileSync(`test/reference/lists/${name}`, "utf8");
  const [, metric, mean] = /^# expect: (\w+) (\S+)/.exec(file) as string[];
  const { metrics, unfinished } = await solved(file);
  expect(metric === "finished" ? 1 - unfinished : metrics[metric].mean).toBeCloseTo(Number(mean), 8);
});

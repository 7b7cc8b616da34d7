// biome-ignore lint/suspicious/noTsIgnore: it fails only where a program lacks the optional package
/** @ts-ignore */
import type { TopLevelSpec } from "vega-lite";
import { runScenario } from "./analysis/run/run.ts";
import type { Method } from "./engine/model/outputs.ts";
import type { System } from "./engine/model/system.ts";
import { checkRunOptions, isMap, need, warn } from "./library-arguments.ts";
import { resultCharts } from "./report/charts/result-charts.ts";
import { withRunner } from "./runner/pool.ts";
import { diskFiles, loadScenarioFile } from "./scenario/files/load.ts";
import { loadRuleModule } from "./scenario/files/rule-module.ts";
import { gatherDraft } from "./scenario/layers/draft.ts";
import { pathIn } from "./scenario/layers/sweep.ts";
import { Problems } from "./scenario/problems.ts";
import { libraryOf } from "./scenario/rulebook.ts";
import { scenarioOf, type Scenario as Validated } from "./scenario/scenario.ts";
import { nodeOf } from "./scenario/syntax/node.ts";
import type { Result } from "./stats/result.ts";

export { Refusal } from "./errors.ts";
export * from "./rule-api.ts";
export type { CaseResult, Result, Summary } from "./stats/result.ts";

/** A validated scenario, from `loadScenario` or `buildScenario`. */
export interface Scenario {
  readonly title: string;
}

export interface RunOptions {
  trials?: number;
  seed?: string | number;
  method?: Method;
  /** A share: 0.001 is 0.1%. */
  precision?: number;
  /** Values by path, as `--set` gives them. */
  set?: Record<string, unknown>;
  /** By default, the available cores. */
  workers?: number;
  /** Hears of trials played, of trials planned so far and, during a long solve, of the states gone through. */
  onProgress?(progress: { done: number; total: number; states?: number }): void;
  signal?: AbortSignal;
}

/** Passes a scenario's notes on as warnings, but for those already `told`. */
function warned(scenario: Validated, told: string[] = []): Validated {
  for (const note of scenario.notes) if (!told.includes(note)) warn(note);
  return scenario;
}

/** Reads a scenario file. Throws a `Refusal` that lists every problem in it. */
export function loadScenario(file: string): Scenario {
  need(typeof file === "string" && file !== "", "loadScenario takes the path of a file", file);
  return warned(loadScenarioFile(file));
}

/**
 * Makes a scenario from what a file would hold. Paths are relative to the working folder. `system` may
 * also come from `defineSystem`; that one runs on the calling thread, as closures cannot reach a worker.
 */
export function buildScenario(data: {
  system?: string | System | Record<string, unknown>;
  [key: string]: unknown;
}): Scenario {
  need(isMap(data), 'buildScenario takes an object such as { system: "step-die" }', data);
  const { system, ...keys } = data;
  const problems = new Problems();
  const isObject = typeof system === "object" && system !== null && "model" in system;
  const draft = gatherDraft(
    nodeOf({ ...keys, system: isObject ? undefined : system }, ""),
    "scenario",
    diskFiles(),
    problems,
  );
  return warned(
    scenarioOf(isObject ? { ...draft, system: system as System } : draft, libraryOf(loadRuleModule), {}, problems),
  );
}

/** Runs a scenario. The result is what `whetstone run --json` prints. */
export async function run(scenario: Scenario, options: RunOptions = {}): Promise<Result> {
  need(isMap(scenario) && "source" in scenario, "run takes what loadScenario or buildScenario returns", scenario);
  checkRunOptions(options);
  const { trials, seed, method, precision, set = {} } = options;
  const { draft, library } = (scenario as Validated).source;
  const keys = Object.entries({ trials, seed, method, precision }).filter(([, value]) => value !== undefined);
  const final = scenarioOf(draft, library, {
    keys: Object.fromEntries(keys.map(([key, value]) => [key, nodeOf(value, "")])),
    set: Object.entries(set).map(([key, value]) => ({ path: pathIn({ key, at: "set" }), value: nodeOf(value, "set") })),
  });
  warned(final, (scenario as Validated).notes);
  const result = await withRunner(options, ({ evaluate }) => runScenario(final, evaluate));
  // A program gets plain objects, as it would from `JSON.parse`.
  for (const one of result.cases)
    for (const key of ["at", "setup", "rules"] as const) one[key] = JSON.parse(JSON.stringify(one[key]));
  return result;
}

/** The Vega-Lite specs that a report draws for a result. */
export const charts = (result: Result): { id: string; title: string; spec: TopLevelSpec }[] => {
  need(Array.isArray(result?.cases) && isMap(result.cases[0]?.metrics), "charts takes the result of a run", result);
  return resultCharts(result).map(({ id, title, spec }) => ({ id, title, spec }));
};

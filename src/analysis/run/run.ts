import { LIMITS } from "../../limits.ts";
import type { Case } from "../../scenario/case.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Estimator } from "../../stats/estimator.ts";
import type { Figure } from "../../stats/figure.ts";
import type { CaseResult, Result } from "../../stats/result.ts";
import { DEFAULT_TRIALS, type Evaluate, type Query } from "../evaluate.ts";
import { Assembly, checkResultSize, figuresFor, keepsDetail } from "./assemble.ts";
import { NO_PROBES, probe } from "./probes.ts";

/** How a scenario asks to be run. `fallback` is the command's own default method. */
export function queryOf({ method, seed, trials, precision }: Scenario, fallback: Query["method"]): Query {
  return {
    method: method ?? fallback,
    seed,
    trials: trials ?? (precision ? LIMITS.trials : DEFAULT_TRIALS),
    precision,
    ranges: precision !== undefined || undefined,
  };
}

export interface RunExtras extends Pick<Query, "detail"> {
  /** Keep histograms and curves however many cases there are. */
  full?: boolean;
  /** A figure that `onCase` will read. */
  figure?: Figure;
  /** Sees each case whole. */
  onCase?(result: CaseResult, index: number, estimate: Estimator): void;
}

export async function runScenario(
  scenario: Scenario,
  evaluate: Evaluate,
  { full, detail = "report", figure, onCase }: RunExtras = {},
): Promise<Result> {
  const whole = keepsDetail(scenario.cases.length, full);
  checkResultSize(scenario, whole);
  const assembly = new Assembly(scenario.cases, whole, scenario.ask);
  const query = {
    ...queryOf(scenario, "simulate"),
    isDefault: scenario.method === undefined,
    figures: [...figuresFor(scenario.ask), ...(figure ? [figure] : [])],
    curves: assembly.needsCurves,
    detail,
  };
  const unsolved = new Set<Case>();
  const finishes = await evaluate(scenario.cases, query, (result, index, estimate) => {
    onCase?.(result, index, estimate);
    assembly.add(result, index, estimate);
    if (result.method !== "exact" && Object.values(result.metrics).every(({ exact }) => exact === undefined))
      unsolved.add(scenario.cases[index]);
    return result.unfinished < 1;
  });
  const hopeless = scenario.cases.filter((_, index) => !finishes[index]);
  return assembly.result(
    scenario,
    detail === "report" ? await probe(scenario, evaluate, hopeless, unsolved) : NO_PROBES,
  );
}

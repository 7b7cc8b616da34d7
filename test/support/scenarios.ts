import { queryOf, runScenario } from "../../src/analysis/run/run.ts";
import type { System } from "../../src/engine/model/system.ts";
import { buildScenario } from "../../src/index.ts";
import { Runner } from "../../src/runner/runner.ts";
import { inlineExecutor } from "../../src/runner/task.ts";
import { loadRuleModule } from "../../src/scenario/files/rule-module.ts";
import { gatherDraft } from "../../src/scenario/layers/draft.ts";
import { Problems } from "../../src/scenario/problems.ts";
import { libraryOf } from "../../src/scenario/rulebook.ts";
import { type Overrides, type Scenario, scenarioOf } from "../../src/scenario/scenario.ts";
import { parseYaml } from "../../src/scenario/syntax/yaml.ts";

/** Answers cases on the test's own thread. */
export const { evaluate } = new Runner(inlineExecutor());

/** A scenario from the text of a file called s.yaml, which may extend `others`. */
export function fromText(text: string, others: Record<string, string> = {}, overrides: Overrides = {}): Scenario {
  const problems = new Problems();
  const fileSource = { resolve: (path: string) => path, read: (file: string) => parseYaml(others[file], file) };
  const draft = gatherDraft(parseYaml(text, "s.yaml"), "s.yaml", fileSource, problems);
  return scenarioOf(draft, libraryOf(loadRuleModule), overrides, problems);
}

export const fromData = (data: { system: string | System | Record<string, unknown>; [key: string]: unknown }) =>
  buildScenario(data) as Scenario;

export const resultOf = (scenario: Scenario) => runScenario(scenario, evaluate);

/** The first case's result. */
export const caseOf = async (data: Parameters<typeof fromData>[0]) => (await resultOf(fromData(data))).cases[0];

/** The first case's figures alone, for a test of many scenarios. Findings take longer than figures do. */
export async function firstCaseOf(scenario: Scenario) {
  const query = { ...queryOf(scenario, "simulate"), curves: true };
  return (await evaluate(scenario.cases.slice(0, 1), query, (result) => result))[0];
}

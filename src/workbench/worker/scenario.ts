import { DEFAULT_TRIALS } from "../../analysis/evaluate.ts";
import { Refusal } from "../../errors.ts";
import type { Target } from "../../report/page/targets.tsx";
import type { Draft } from "../../scenario/layers/draft.ts";
import { type Problem, Problems, ScenarioRefusal, targetIndex } from "../../scenario/problems.ts";
import type { Library } from "../../scenario/rulebook.ts";
import { type Scenario, scenarioOf } from "../../scenario/scenario.ts";
import { child, nodeOf } from "../../scenario/syntax/node.ts";
import { looseValue } from "../../scenario/syntax/scalars.ts";
import { grouped } from "../../words.ts";
import { MOST_CASES } from "../limits.ts";

export interface Loaded {
  scenario: Scenario;
  /** The targets that name something which the scenario does not have, and their problems. */
  lapsed: Target[];
  problems: Problem[];
}

/** The scenario as a page runs it. A target that does not fit is set aside, so that the rest can be seen. */
export function pageScenario(draft: Draft, library: Library, only: string[] | undefined, found: Problems): Loaded {
  try {
    const scenario = scenarioOf(draft, library, { only }, found);
    if (scenario.all.length > MOST_CASES)
      throw new Refusal(
        `A page runs ${grouped(MOST_CASES)} cases at most. Sweep fewer values, or use the command line.`,
      );
    const trials = Math.min(scenario.trials ?? DEFAULT_TRIALS, DEFAULT_TRIALS);
    return { scenario: { ...scenario, precision: undefined, trials }, lapsed: [], problems: [] };
  } catch (error) {
    const expect = child(draft.rest, "expect");
    const problems = error instanceof ScenarioRefusal ? error.problems : [];
    if (expect?.kind !== "list" || problems.length === 0 || !problems.every((one) => targetIndex(one) >= 0))
      throw error;
    const problemOf = (index: number) => problems.find((problem) => targetIndex(problem) === index);
    const lapsed = expect.items.flatMap((item, index): Target[] => {
      const name = looseValue(child(item, "name") ?? nodeOf(`Target ${index + 1}`, ""));
      const evidence = problemOf(index)?.message;
      return evidence ? [{ name: String(name), status: "inapplicable", evidence }] : [];
    });
    const items = expect.items.filter((_, index) => !problemOf(index));
    const rest = {
      ...draft.rest,
      entries: draft.rest.entries.map((entry) =>
        entry.value === expect ? { ...entry, value: { ...expect, items } } : entry,
      ),
    };
    return { ...pageScenario({ ...draft, rest }, library, only, new Problems()), lapsed, problems };
  }
}

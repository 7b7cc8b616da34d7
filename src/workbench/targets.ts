import { check } from "../analysis/check/check.ts";
import { DEFAULT_TRIALS, type Evaluate } from "../analysis/evaluate.ts";
import { placeText } from "../place.ts";
import { evidenceOf, isNamed } from "../report/evidence.ts";
import type { Target } from "../report/page/targets.tsx";
import type { Expectation } from "../scenario/expectations.ts";
import { type Problem, ScenarioRefusal } from "../scenario/problems.ts";
import type { Scenario } from "../scenario/scenario.ts";

/** The trials of the first look. A target that is too close to call gets more. */
const TRIALS = 4096;

/** A scenario's design targets, judged quickly. One that cannot be judged is not applicable, and has a problem. */
export async function targetsOf(
  scenario: Scenario,
  evaluate: Evaluate,
): Promise<{ targets: Target[]; problems: Problem[] }> {
  const trials = Math.min(scenario.trials ?? DEFAULT_TRIALS, TRIALS);
  const problems: Problem[] = [];
  const problemOf = ({ at }: Expectation) => problems.find((problem) => problem.at === at);
  for (;;) {
    const expect = scenario.expect.filter((one) => !problemOf(one));
    try {
      const quickly = { ...scenario, expect, method: "auto" as const, tolerance: undefined, trials };
      const [{ expectations }] = await check([{ scenario: quickly }], evaluate);
      const targets = scenario.expect.flatMap((one): Target[] => {
        const [verdict, problem] = [expectations.find(({ at }) => at === placeText(one.at)), problemOf(one)];
        if (verdict)
          return [
            {
              name: isNamed(verdict) ? verdict.name : undefined,
              status: verdict.status,
              evidence: evidenceOf(verdict),
            },
          ];
        return problem ? [{ name: one.name ?? one.metric, status: "inapplicable", evidence: problem.message }] : [];
      });
      return { targets, problems };
    } catch (error) {
      const found = error instanceof ScenarioRefusal ? error.problems : [];
      const own = found.filter(({ at }) => expect.some((one) => one.at === at));
      if (own.length === 0) throw error;
      problems.push(...own);
    }
  }
}

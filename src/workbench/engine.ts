// The page's worker: the command line's own code, behind messages.
import { check } from "../analysis/check.ts";
import { DEFAULT_TRIALS } from "../analysis/evaluate.ts";
import { tell } from "../analysis/explain.ts";
import { runScenario } from "../analysis/run.ts";
import { messageOf } from "../errors.ts";
import * as api from "../rule-api.ts";
import { Runner } from "../runner/runner.ts";
import { soloCrew } from "../runner/task.ts";
import { nodeOf } from "../scenario/node.ts";
import { ScenarioRefusal } from "../scenario/problems.ts";
import { asSystem, libraryOf, rulebookOf } from "../scenario/rulebook.ts";
import { type Scenario, scenarioOf } from "../scenario/scenario.ts";
import { pathIn } from "../scenario/sweep.ts";
import { parseYaml } from "../scenario/yaml.ts";
import { controlsOf } from "./controls.ts";
import { scenarioYaml } from "./copy.ts";
import type { Reply, Request } from "./protocol.ts";

/** Users' rule modules as CommonJS, which the command puts in front of this script. */
declare const RULES: Record<string, (module: { exports: { default?: unknown } }, require: () => typeof api) => void>;

const library = libraryOf((reference) => {
  const module: { exports: { default?: unknown } } = { exports: {} };
  RULES[reference](module, () => api);
  return rulebookOf(asSystem(module.exports.default), reference);
});

const FIRST_TRIALS = 1024;
/** The page stops here, where the command line might go on. */
const MOST_TRIALS = DEFAULT_TRIALS;

let latest = new AbortController();

function scenarioFor({ recipe: { draft, overrides }, changes }: Request): Scenario {
  const typed = changes.map(([key, text]) => ({ path: pathIn({ key, at: key }), value: parseYaml(text, key, false) }));
  const keys = {
    ...overrides.keys,
    ...(changes.length > 0 && { method: nodeOf("auto", ""), precision: nodeOf(null, "") }),
  };
  const scenario = scenarioOf(draft, library, { ...overrides, keys, set: [...(overrides.set ?? []), ...typed] });
  return changes.length > 0 && (scenario.trials ?? 0) > MOST_TRIALS ? { ...scenario, trials: MOST_TRIALS } : scenario;
}

async function answer(request: Request, signal: AbortSignal): Promise<void> {
  const { evaluate } = new Runner(soloCrew(), { signal });
  const send = async (message: Reply) => {
    signal.throwIfAborted();
    postMessage({ ...message, id: request.id });
    // A newer request can only arrive between tasks.
    await new Promise((resume) => setTimeout(resume));
  };
  const scenario = scenarioFor(request);
  const { cases, seed, trials = DEFAULT_TRIALS } = scenario;
  if (request.story) {
    const one = cases.find(({ name }) => name === request.story?.case) ?? cases[0];
    return send({ kind: "story", story: await tell(one, seed, request.story.percentile, evaluate) });
  }

  const run = async (some: number, quick: boolean) => {
    const result = await runScenario({ ...scenario, trials: some }, evaluate, { quick });
    await send({ kind: "result", result: JSON.stringify(result), final: !quick });
    return result.cases.every(({ method }) => method === "exact");
  };
  const changed = request.changes.length > 0;
  let exact = changed && (await run(Math.min(trials, FIRST_TRIALS), true));
  await send({ kind: "controls", controls: controlsOf(cases), yaml: scenarioYaml(scenario) });
  const judge = async (some: number) => {
    const [{ expectations }] = await check(
      [{ scenario: { ...scenario, method: "auto", tolerance: undefined, trials: some } }],
      evaluate,
    );
    await send({ kind: "verdicts", verdicts: expectations });
  };
  if (scenario.expect.length > 0) await judge(Math.min(trials, 4 * FIRST_TRIALS));
  for (let some = 16 * FIRST_TRIALS; changed && !exact && some < trials / 2; some *= 8) exact = await run(some, true);
  if (changed) await run(trials, false);
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  postMessage({ kind: "heard", id: data.id });
  if (!data.story) {
    latest.abort();
    latest = new AbortController();
  }
  const { signal } = latest;
  try {
    await answer(data, signal);
  } catch (error) {
    const problems =
      error instanceof ScenarioRefusal ? error.problems : [{ at: "", path: "", message: messageOf(error) }];
    if (!signal.aborted) postMessage({ kind: "problems", problems, id: data.id });
  }
});

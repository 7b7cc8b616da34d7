import type { Evaluate } from "../../analysis/evaluate.ts";
import { tell } from "../../analysis/explain/explain.ts";
import { runScenario } from "../../analysis/run/run.ts";
import { listen } from "../../engine/model/heartbeat.ts";
import type { Method, Outputs } from "../../engine/model/outputs.ts";
import { orderedJson } from "../../json.ts";
import { type Progress, Runner } from "../../runner/runner.ts";
import { type Executor, inlineExecutor } from "../../runner/task.ts";
import { gameOfCase } from "../../scenario/case.ts";
import { Problems } from "../../scenario/problems.ts";
import { type Library, libraryOf } from "../../scenario/rulebook.ts";
import { distinct } from "../../stats/result.ts";
import type { Reply, Request } from "../protocol.ts";
import { targetsOf } from "../targets.ts";
import { clausesOf } from "./clauses.ts";
import { Crew } from "./crew.ts";
import { draftOf } from "./load.ts";
import { nowAndThen } from "./now-and-then.ts";
import { problemsOf } from "./problems.ts";
import { pageScenario } from "./scenario.ts";
import { search } from "./search.ts";
import { controlsOf } from "./sections.ts";
import { wordsOf } from "./words.ts";

const FIRST_TRIALS = 1024;

/** The milliseconds for the page to draw a first look before a sharper one replaces it. */
const DRAWING_TIME = 200;

const pause = (time: number) => new Promise((resume) => setTimeout(resume, time));

/** The page waits for `quick` work, which stays on this thread. The rest may spread to others. */
type Evaluators = Record<"quick" | "long", Evaluate>;

async function answer(
  request: Request,
  library: Library,
  { quick, long }: Evaluators,
  post: (reply: Reply) => void,
  signal: AbortSignal,
) {
  const send = async (reply: Reply) => {
    post(reply);
    // A newer request can only arrive between tasks.
    await pause(0);
    signal.throwIfAborted();
  };
  await send({ kind: "working" });

  const found = new Problems();
  const draft = draftOf(request.project, found);
  const systems = distinct([draft, ...draft.variants].flatMap(({ system }) => system ?? []));
  const rulebooks = systems.flatMap((system) => new Problems().during(() => library(system, "")) ?? []);
  post({ kind: "words", words: wordsOf(rulebooks.map(({ system }) => system)) });
  const loaded = pageScenario(draft, library, request.project.only, found);
  if (request.search) return post({ kind: "found", found: await search(request.search, loaded, long) });
  const { scenario, lapsed, problems } = loaded;
  const { cases, seed, trials = FIRST_TRIALS } = scenario;
  if (request.story) {
    const one = cases.find(({ name }) => name === request.story?.case) ?? cases[0];
    return post({
      kind: "story",
      story: await tell(one, seed, request.story.percentile, quick),
      asked: request.story,
    });
  }

  /** Runs the scenario and shows it. Returns whether the figures are exact. */
  const look = async (some: number, method: Method, detail: Outputs["detail"], evaluate = long) => {
    const result = await runScenario({ ...scenario, trials: Math.min(trials, some), method }, evaluate, { detail });
    if (!request.known) await send({ kind: "result", result: orderedJson(result), final: detail === "report" });
    return result.cases.every((one) => one.method === "exact");
  };
  // A long campaign is sampled roughly in less time than it takes to solve.
  const firstLook = () =>
    look(FIRST_TRIALS, cases.every((one) => gameOfCase(one).goal) ? "auto" : "simulate", "figures", quick);
  let exact = !request.known && (await firstLook());
  await send({
    kind: "controls",
    ...controlsOf(scenario, request.original && draftOf(request.original, new Problems())),
    notes: scenario.notes,
    clauses: clausesOf(cases[0]),
  });
  // A look that is thrown away warms the engine for the first change.
  if (request.known) return void (await firstLook());
  await pause(DRAWING_TIME);

  const judged = await targetsOf(scenario, quick);
  await send({ kind: "targets", targets: [...judged.targets, ...lapsed], problems: [...problems, ...judged.problems] });
  for (let some = 16 * FIRST_TRIALS; !exact && some < trials / 2; some *= 8)
    exact = await look(some, "auto", "figures");
  await look(trials, "auto", "report");
}

/** Answers requests with the command line's own code. A new scenario stops all work on the one before. */
export function session(
  modules: Parameters<typeof libraryOf>[0],
  post: (reply: Reply & { id: number }) => void,
  threads = 1,
) {
  let latest = new AbortController();
  return async (request: Request): Promise<void> => {
    if (!request.story) {
      latest.abort();
      latest = new AbortController();
    }
    const { signal } = latest;
    const reply = (message: Reply) => signal.aborted || post({ ...message, id: request.id });
    const sign = nowAndThen((states?: number) => reply({ kind: "working", states }));
    const tellProgress = nowAndThen((progress: Progress) => reply({ kind: "progress", ...progress }));
    const onProgress = (progress: Progress) => (request.search ? tellProgress(progress) : sign(progress.states));
    const evaluateOn = (executor: Executor) => new Runner(executor, { signal, onProgress }).evaluate;
    const crew = new Crew({
      threads,
      signal,
      hire: (ports) => reply({ kind: "helpers", ports }),
      onLife: () => sign(undefined),
    });
    const evaluators = { quick: evaluateOn(inlineExecutor()), long: evaluateOn(crew) };
    const stopListening = listen(sign);
    try {
      await answer(request, libraryOf(modules), evaluators, reply, signal);
    } catch (error) {
      reply({ kind: "problems", problems: problemsOf(error) });
    }
    stopListening();
    crew.close();
    reply({ kind: "done" });
  };
}

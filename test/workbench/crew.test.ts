import { expect, test } from "vitest";
import { runScenario } from "../../src/analysis/run/run.ts";
import { orderedJson } from "../../src/json.ts";
import { Runner } from "../../src/runner/runner.ts";
import { type Executor, inlineExecutor } from "../../src/runner/task.ts";
import { Problems, refuse } from "../../src/scenario/problems.ts";
import { type Library, libraryOf } from "../../src/scenario/rulebook.ts";
import { scenarioOf } from "../../src/scenario/scenario.ts";
import { Crew, type CrewOptions } from "../../src/workbench/worker/crew.ts";
import { help } from "../../src/workbench/worker/helper.ts";
import { draftOf } from "../../src/workbench/worker/load.ts";

const library = libraryOf((_, at) => refuse(at, "system", "no modules"));
const TEXT = "system: step-die\nmethod: roll\ntrials: 50000\nsweep: { rules.range: [2, 3, 4] }";
const scenario = scenarioOf(draftOf({ main: "s", files: { s: TEXT } }, new Problems()), library, {});
const run = async (executor: Executor, signal?: AbortSignal) =>
  orderedJson(await runScenario(scenario, new Runner(executor, { signal }).evaluate, { detail: "figures" }));
const alone = run(inlineExecutor());

/** Runs with helpers on this thread, which find their rules by `theirs`. Without it they never start. */
async function withCrew(theirs: Library | undefined, options: Partial<CrewOptions> = {}) {
  await alone;
  const { signal = new AbortController().signal } = options;
  const counts = { hired: 0, tasks: 0 };
  const hire = (ports: MessagePort[]) => {
    counts.hired += ports.length;
    for (const port of theirs ? ports : [])
      help(port, (source, at) => {
        counts.tasks++;
        return (theirs as Library)(source, at);
      });
  };
  const crew = new Crew({ threads: 3, signal, hire, onLife() {}, headStart: 0, ...options });
  const json = await run(crew, signal).finally(crew.close);
  return { json, hired: counts.hired, wasHelped: counts.tasks > 0 };
}

const broken: Library = () => refuse("", "", "broken");

test.each([
  ["helpers that work", library, {}, { hired: 3, wasHelped: true }],
  ["helpers that fail", broken, {}, { hired: 3, wasHelped: true }],
  ["helpers that never start", undefined, {}, { hired: 3, wasHelped: false }],
  ["a run that does not prove long", library, { headStart: Infinity }, { hired: 0, wasHelped: false }],
])("with %s, the result is that of one thread", async (_, theirs, options, expected) => {
  expect(await withCrew(theirs, options)).toEqual({ json: await alone, ...expected });
});

test("a run that is stopped does not wait for its helpers", async () => {
  const stopping = new AbortController();
  const stop: Library = (source, at) => {
    stopping.abort();
    return library(source, at);
  };
  await expect(withCrew(stop, { signal: stopping.signal })).rejects.toThrow(/stopped|abort/);
});

import { beat, sharePulse } from "../engine/model/heartbeat.ts";
import { Refusal } from "../errors.ts";
import { loadRuleModule } from "../scenario/files/rule-module.ts";
import { withoutStdout } from "../scenario/files/rule-output.ts";
import { libraryOf } from "../scenario/rulebook.ts";
import type { Mapping } from "../scenario/syntax/node.ts";
import { type Done, perform, type Task } from "./task.ts";

export interface WorkerRequest {
  task: Task;
  source: string | Mapping;
  /** Shared memory: all 0 until the rule is loaded, then beating for as long as the engine keeps control. */
  pulse: Float64Array;
}

/** An error loses its class on the way between threads, so a refusal travels as data. */
export type Reply = Done | { refusal: string };

// The main thread has seen the module load, so here it cannot be in an endless loop.
const library = libraryOf((file, at) => loadRuleModule(file, at, (work) => work()));

export default function work({ task, source, pulse }: WorkerRequest): Reply {
  try {
    const rulebook = library(source, "");
    sharePulse(pulse);
    beat();
    return withoutStdout(() => perform(task, rulebook));
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  } finally {
    pulse.fill(0);
  }
}

import { sharePulse } from "../engine/model/heartbeat.ts";
import { Refusal } from "../errors.ts";
import { loadRuleModule } from "../scenario/files/rule-module.ts";
import { withoutStdout } from "../scenario/files/rule-output.ts";
import { libraryOf } from "../scenario/rulebook.ts";
import type { Mapping } from "../scenario/syntax/node.ts";
import { type Done, perform, type Task } from "./task.ts";

export interface WorkerRequest {
  task: Task;
  source: string | Mapping;
  /** Shared memory: 0 until the rule is loaded, then changing for as long as the engine keeps control. */
  pulse?: Int32Array;
}

/** An error loses its class on the way between threads, so a refusal travels as data. */
export type Reply = Done | { refusal: string };

const library = libraryOf(loadRuleModule);

export default function work({ task, source, pulse }: WorkerRequest): Reply {
  try {
    const rulebook = library(source, "");
    if (pulse) {
      pulse[0] = 1;
      sharePulse(pulse);
    }
    return withoutStdout(() => perform(task, rulebook));
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  } finally {
    pulse?.fill(0);
  }
}

import { interruptibly } from "../../engine/model/heartbeat.ts";
import { type Done, perform, type Task } from "../../runner/task.ts";
import type { Library } from "../../scenario/rulebook.ts";
import type { Mapping } from "../../scenario/syntax/node.ts";
import { nowAndThen } from "./now-and-then.ts";

export interface HelperRequest {
  task: Task;
  source: string | Mapping;
}

export type HelperReply =
  { kind: "ready" } | { kind: "working"; states: number } | { kind: "done"; done: Done } | { kind: "failed" };

/** Does the tasks that another worker sends through a port, one at a time. */
export function help(port: MessagePort, library: Library): void {
  const post = (reply: HelperReply) => port.postMessage(reply);
  port.onmessage = ({ data: { task, source } }: MessageEvent<HelperRequest>) => {
    const sign = nowAndThen((states: number) => post({ kind: "working", states }));
    try {
      post({ kind: "done", done: interruptibly(sign, () => perform(task, library(source, ""))) });
    } catch {
      post({ kind: "failed" });
    }
  };
  post({ kind: "ready" });
}

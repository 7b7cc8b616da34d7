import { fileURLToPath } from "node:url";
import type { Piscina } from "piscina";
import { interruptibly } from "../engine/model/heartbeat.ts";
import { messageOf, Refusal } from "../errors.ts";
import { packageFile } from "../package-file.ts";
import { neverReturns } from "../scenario/files/rule-module.ts";
import { blamed, type Rulebook } from "../scenario/rulebook.ts";
import { threadsThatFit, usableCores } from "./cores.ts";
import { Runner, type RunnerOptions } from "./runner.ts";
import { type Done, type Executor, inlineExecutor, perform, type Task } from "./task.ts";
import { watched } from "./watched.ts";
import type { Reply, WorkerRequest } from "./worker.ts";

/** Work that takes fewer milliseconds than this is done before threads could start. */
const HEAD_START = 120;

/** A task that overruns it by more than this is begun again on a thread, so that Ctrl-C is not kept waiting. */
const GRACE = 400;

class OutOfTime extends Error {}

/** A worker thread ended in mid-task. */
export class WorkerDied extends Error {}

/** Worker threads, started when first needed. */
class Pool implements Executor {
  readonly threads: number;
  private readonly inline = inlineExecutor();
  private piscina?: Promise<Piscina>;
  private headStart: number;
  private underWay = 0;

  constructor(workers?: number) {
    this.threads = Math.min(workers ?? usableCores(), threadsThatFit());
    this.headStart = workers === undefined ? HEAD_START : 0;
  }

  async perform(task: Task, rulebook: Rulebook, onStates = (_: number) => {}): Promise<Done> {
    const { trusted, text, reference = rulebook.system.name } = rulebook;
    const source = text ?? rulebook.reference;
    if (source === undefined) return this.inline.perform(task, rulebook, onStates);
    if (task.isLong) this.headStart = 0;
    const quick = trusted && this.headStart > 0 ? this.here(task, rulebook) : undefined;
    if (quick) return quick;

    this.piscina ??= import("piscina").then(({ Piscina }) => {
      const filename = fileURLToPath(packageFile("dist/worker.cjs"));
      const resourceLimits = { maxYoungGenerationSizeMb: 24 };
      const piscina = new Piscina({
        filename,
        minThreads: task.threads,
        maxThreads: this.threads,
        idleTimeout: Infinity,
        concurrentTasksPerWorker: 2,
        resourceLimits,
        recordTiming: false,
      });
      // An idle thread that dies is replaced. One that dies in mid-task fails its task.
      return piscina.on("error", () => undefined);
    });
    const pulse = new Float64Array(new SharedArrayBuffer(2 * Float64Array.BYTES_PER_ELEMENT));
    const request: WorkerRequest = { task, source, pulse };
    const running: Promise<Reply> = (await this.piscina).run(request).catch((error) => {
      if (!/^worker exited|out of memory/i.test(messageOf(error))) throw error;
      throw new WorkerDied(`A worker thread died while it ran ${reference} (${messageOf(error)}).`);
    });
    this.underWay++;
    const reply = await watched(running, pulse, {
      busyThreads: () => Math.min(this.underWay, this.threads),
      onStates,
      stalled: trusted ? undefined : () => blamed(neverReturns(), reference, false),
    }).finally(() => this.underWay--);
    if ("refusal" in reply) throw new Refusal(reply.refusal);
    return reply;
  }

  /** Does a task on this thread, unless that takes the rest of the head start. */
  private here(task: Task, rulebook: Rulebook): Done | undefined {
    const deadline = performance.now() + this.headStart;
    const check = () => {
      if (performance.now() > deadline + GRACE) throw new OutOfTime();
    };
    try {
      return interruptibly(check, () => perform({ ...task, slice: this.headStart / 2 }, rulebook));
    } catch (error) {
      if (error instanceof OutOfTime) return undefined;
      throw error;
    } finally {
      this.headStart = deadline - performance.now();
    }
  }

  async close(): Promise<void> {
    await (await this.piscina)?.destroy();
  }
}

export interface PoolOptions extends RunnerOptions {
  /** By default, the available cores. */
  workers?: number;
}

/** Runs `work` with a runner on worker threads, and stops the threads however it ends. */
export async function withRunner<T>(options: PoolOptions, work: (runner: Runner) => Promise<T>): Promise<T> {
  const { signal } = options;
  signal?.throwIfAborted();
  const pool = new Pool(options.workers);
  let abort = () => {};
  const aborted = new Promise<never>((_, reject) => {
    abort = () => reject(signal?.reason);
  });
  signal?.addEventListener("abort", abort);
  try {
    return await Promise.race([work(new Runner(pool, options)), aborted]);
  } finally {
    signal?.removeEventListener("abort", abort);
    await pool.close();
  }
}

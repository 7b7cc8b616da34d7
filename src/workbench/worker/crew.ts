import { type Done, type Executor, inlineExecutor, type Task } from "../../runner/task.ts";
import type { Rulebook } from "../../scenario/rulebook.ts";
import type { HelperReply, HelperRequest } from "./helper.ts";

/** The milliseconds of work after which a run has proved long enough to repay starting helpers. */
const HEAD_START = 600;

interface Job {
  task: Task;
  rulebook: Rulebook;
  onStates?(states: number): void;
  resolve(done: Done | Promise<Done>): void;
}

export interface CrewOptions {
  threads: number;
  signal: AbortSignal;
  /** Has a helper started on each port. */
  hire(ports: MessagePort[]): void;
  /** A helper has shown that it is getting somewhere. */
  onLife(): void;
  headStart?: number;
}

/**
 * Does tasks on this thread until a run proves long, and then on helpers. Once one is ready, this thread only deals
 * tasks out, so that none waits for it. If none ever is, the run goes on here.
 */
export class Crew implements Executor {
  readonly threads: number;
  private readonly inline = inlineExecutor();
  private readonly waiting: Job[] = [];
  private readonly ports: MessagePort[] = [];
  /** The helpers that are ready, and what each is doing. */
  private readonly helpers = new Map<MessagePort, Job | undefined>();
  private isBusy = false;
  private headStart: number;

  constructor(private readonly options: CrewOptions) {
    this.threads = options.threads;
    this.headStart = options.headStart ?? HEAD_START;
    options.signal.addEventListener("abort", this.close);
  }

  perform(task: Task, rulebook: Rulebook, onStates?: Job["onStates"]): Promise<Done> {
    return new Promise((resolve) => {
      this.waiting.push({ task, rulebook, onStates, resolve });
      this.deal();
    });
  }

  /** Fails the tasks that are not done. */
  readonly close = (): void => {
    this.options.signal.removeEventListener("abort", this.close);
    for (const port of this.ports) port.close();
    for (const job of [...this.waiting.splice(0), ...this.helpers.values()])
      job?.resolve(Promise.reject(new Error("The run was stopped.")));
    this.helpers.clear();
  };

  private get inHand(): number {
    return this.waiting.length + Number(this.isBusy);
  }

  private deal(): void {
    if (this.headStart <= 0 && this.ports.length === 0 && this.threads > 1 && this.inHand > 1) this.hire();
    for (const [port, busy] of this.helpers) {
      const job = busy ? undefined : this.waiting.shift();
      if (!job) continue;
      const { text, reference, system } = job.rulebook;
      this.helpers.set(port, job);
      port.postMessage({ task: job.task, source: text ?? reference ?? system.name } satisfies HelperRequest);
    }
    const job = this.helpers.size === 0 && !this.isBusy ? this.waiting.shift() : undefined;
    if (job) this.doHere(job);
  }

  private doHere({ task, rulebook, onStates, resolve }: Job): void {
    const started = performance.now();
    this.isBusy = true;
    resolve(
      this.inline.perform(task, rulebook, onStates).finally(() => {
        this.headStart -= performance.now() - started;
        this.isBusy = false;
        this.deal();
      }),
    );
  }

  private hire(): void {
    const channels = Array.from({ length: this.threads }, () => new MessageChannel());
    for (const { port1 } of channels) {
      port1.onmessage = ({ data }: MessageEvent<HelperReply>) => this.hear(port1, data);
      this.ports.push(port1);
    }
    this.options.hire(channels.map(({ port2 }) => port2));
  }

  private hear(port: MessagePort, reply: HelperReply): void {
    if (this.options.signal.aborted) return;
    const job = this.helpers.get(port);
    if (reply.kind === "working" && reply.states > 0) job?.onStates?.(reply.states);
    else this.options.onLife();
    if (reply.kind === "working") return;
    if (reply.kind === "done") job?.resolve(reply.done);
    // An error loses its class and its place on the way between threads, so the task is made to fail again here.
    if (reply.kind === "failed" && job) this.doHere(job);
    this.helpers.set(port, undefined);
    this.deal();
  }
}

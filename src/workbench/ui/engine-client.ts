import { PATIENCE_SECONDS } from "../limits.ts";
import type { Reply, Request, WorkerSource } from "../protocol.ts";
import { afterPatience } from "./patience.ts";

/** A worker that has not heard a request after this many milliseconds is deep in an old one, and is replaced. */
const HEARING_TIME = 400;

const RAN_AWAY = `It ran for ${PATIENCE_SECONDS} seconds and got nowhere, so it was stopped. Does a loop never end, or is the scenario very large?`;

const NO_START = "This browser would not start the page's engine.";

async function scriptUrl({ rules, packed }: WorkerSource): Promise<string> {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
  const script = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return URL.createObjectURL(new Blob([rules, script], { type: "text/javascript" }));
}

/** Keeps a worker answering for the latest scenario, and stops one that runs away. */
export class EngineClient {
  private worker?: Promise<Worker | undefined>;
  /** The page keeps the worker's helpers, so that it can stop them whatever the worker is doing. */
  private readonly helpers: Promise<Worker | undefined>[] = [];
  private url?: Promise<string>;
  private hasSpoken = false;
  /** What has been asked about the latest scenario, until the worker shows that it has heard. */
  private unheard: Omit<Request, "id">[] = [];
  private id = 0;
  private unanswered = 0;
  private timer?: number;
  private hearing?: number;
  private onReply: (reply: Reply) => void = () => {};

  constructor(private readonly source: () => WorkerSource) {}

  /** Drops whatever was asked before. */
  ask(request: Omit<Request, "id">, onReply: (reply: Reply) => void): void {
    const isAtWork = this.hasSpoken && this.unanswered > 0;
    this.id++;
    this.dismissHelpers();
    this.unanswered = 0;
    this.forgetUnheard();
    this.onReply = onReply;
    this.askAlso(request);
    if (isAtWork) this.replaceUnlessHeard();
  }

  /** Asks something more about the same scenario. */
  askAlso(request: Omit<Request, "id">): void {
    this.worker ??= this.start()
      .then((worker) =>
        Object.assign(worker, {
          onmessage: ({ data }: MessageEvent<Reply & { id: number }>) => this.hear(data),
          onerror: ({ message }: ErrorEvent) => this.fail(message ?? NO_START),
        }),
      )
      .catch(() => void this.fail(NO_START));
    this.unanswered++;
    this.unheard.push(request);
    const message = { ...request, id: this.id };
    this.worker.then((worker) => worker?.postMessage(message));
    this.watch();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.worker?.then((worker) => worker?.terminate());
    this.dismissHelpers();
    this.worker = undefined;
    this.hasSpoken = false;
    this.unanswered = 0;
    this.forgetUnheard();
  }

  private async start(): Promise<Worker> {
    this.url ??= scriptUrl(this.source());
    return new Worker(await this.url);
  }

  /** The worker does without a helper that will not start. */
  private hire(port: MessagePort): void {
    const helper = this.start().catch(() => undefined);
    helper.then((worker) => worker?.postMessage(undefined, [port]));
    this.helpers.push(helper);
  }

  private dismissHelpers(): void {
    for (const helper of this.helpers.splice(0)) helper.then((worker) => worker?.terminate());
  }

  private replaceUnlessHeard(): void {
    this.hearing ??= window.setTimeout(() => {
      const { unheard } = this;
      this.stop();
      for (const request of unheard) this.askAlso(request);
    }, HEARING_TIME);
  }

  private forgetUnheard(): void {
    clearTimeout(this.hearing);
    this.hearing = undefined;
    this.unheard = [];
  }

  private hear(reply: Reply & { id: number }): void {
    this.hasSpoken = true;
    if (reply.id !== this.id) {
      if (reply.kind === "working" && reply.states !== undefined) this.replaceUnlessHeard();
      return;
    }
    this.forgetUnheard();
    if (reply.kind === "done") this.unanswered--;
    if (this.unanswered === 0) this.dismissHelpers();
    if (reply.kind === "helpers") for (const port of reply.ports) this.hire(port);
    this.watch();
    this.onReply(reply);
  }

  private watch(): void {
    clearTimeout(this.timer);
    if (this.unanswered > 0) this.timer = afterPatience(() => this.fail(RAN_AWAY));
  }

  private fail(message: string): void {
    this.stop();
    this.onReply({ kind: "problems", problems: [{ code: "invalid", message, at: "", path: "" }], isStall: true });
  }
}

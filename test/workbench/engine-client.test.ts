import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Reply, Request } from "../../src/workbench/protocol.ts";
import { EngineClient } from "../../src/workbench/ui/engine-client.ts";

let workers: FakeWorker[];
let hearRequest: () => void;

class FakeWorker {
  readonly ids: number[] = [];
  isStopped = false;
  onmessage = (_: { data: Reply & { id: number } }) => {};
  constructor() {
    workers.push(this);
  }
  postMessage({ id }: Request) {
    this.ids.push(id);
    hearRequest();
  }
  terminate() {
    this.isStopped = true;
  }
}

beforeEach(() => {
  workers = [];
  vi.useFakeTimers({ now: 0, toFake: ["setTimeout", "setInterval", "clearTimeout", "clearInterval", "Date"] });
  vi.stubGlobal("Worker", FakeWorker).stubGlobal("window", globalThis);
});
afterEach(() => {
  vi.useRealTimers().unstubAllGlobals().restoreAllMocks();
});

/** A client that has asked something. The page's thread runs for a millisecond at a time, and then waits for `wait`. */
async function asking(wait: number) {
  let [now, calls] = [0, 0];
  vi.spyOn(performance, "now").mockImplementation(() => {
    now += calls++ % 2 ? 1 : wait || 1;
    return now;
  });
  const client = new EngineClient(() => ({ rules: "", packed: gzipSync("").toString("base64") }));
  const stoppedAt: number[] = [];
  const ask = () =>
    new Promise<void>((resolve) => {
      hearRequest = resolve;
      client.ask(
        { project: { main: "s", files: {} } },
        ({ kind }) => kind === "problems" && stoppedAt.push(Date.now() / 1000),
      );
    });
  await ask();
  return { ask, stoppedAt };
}

test.each([
  ["an idle machine", 0, 15],
  ["a machine that gives it a quarter of the time", 3, 60],
  ["a browser whose clock moves in jumps", 100, 150],
])("a silent worker on %s is stopped in the end", async (_, wait, seconds) => {
  const { stoppedAt } = await asking(wait);
  await vi.advanceTimersByTimeAsync(300_000);
  expect([stoppedAt, workers[0].isStopped]).toEqual([[seconds], true]);
});

test("a worker that tells of a solve is left to it, until there is a newer request", async () => {
  const { ask, stoppedAt } = await asking(0);
  setInterval(() => workers[0].onmessage({ data: { id: 1, kind: "working", states: 7 } }), 500);
  await vi.advanceTimersByTimeAsync(100_000);
  expect([stoppedAt, workers[0].isStopped]).toEqual([[], false]);
  await ask();
  await vi.advanceTimersByTimeAsync(400);
  expect([workers[0].isStopped, workers[1].ids]).toEqual([true, [2]]);
});

test("a request that comes just as a solve begins goes to a new worker", async () => {
  const { ask } = await asking(0);
  await ask();
  workers[0].onmessage({ data: { id: 1, kind: "working", states: 7 } });
  await vi.advanceTimersByTimeAsync(400);
  expect(workers.map(({ ids, isStopped }) => [ids, isStopped])).toEqual([
    [[1, 2], true],
    [[2], false],
  ]);
});

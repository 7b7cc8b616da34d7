import { afterEach, describe, expect, test, vi } from "vitest";
import { BEATS, beat, STATES } from "../../src/engine/model/heartbeat.ts";
import { buildScenario, type RunOptions, run } from "../../src/index.ts";
import type { Progress } from "../../src/runner/runner.ts";
import { watched } from "../../src/runner/watched.ts";
import { withinPatience } from "../../src/scenario/files/rule-module.ts";
import { longSolve, STATES_SO_FAR } from "../support/long-solve.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const processorTime = (seconds: () => number) =>
  vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: 1e6 * seconds(), system: 0 }));

describe("a long solve on the calling thread", () => {
  const solve = (isOver: () => boolean, options: RunOptions) =>
    run(buildScenario({ system: longSolve(isOver) }), { method: "exact", trials: 10, ...options });

  test("tells its states, to a listener that may use Math.random", async () => {
    const heard: Progress[] = [];
    const onProgress = (progress: Progress) => Math.random() < 1 && heard.push(progress);
    await solve(() => heard.some(({ states }) => states), { onProgress });
    expect(heard).toContainEqual({ done: 0, total: 10, states: STATES_SO_FAR });
    expect(heard.at(-1)).toStrictEqual({ done: 10, total: 10 });
  });

  test("stops at the signal", async () => {
    const stop = new AbortController();
    const onProgress = ({ states }: Progress) => states && stop.abort(new Error("enough"));
    let stepsAfter = 0;
    const isOver = () => stop.signal.aborted && stepsAfter++ > 1000;
    await expect(solve(isOver, { onProgress, signal: stop.signal })).rejects.toThrow(/^enough$/);
    expect(stepsAfter).toBe(0);
  });

  test("does not blame the rule for the listener's error", async () => {
    const onProgress = ({ states }: Progress) => {
      if (states) throw new Error("mine");
    };
    await expect(solve(() => false, { onProgress })).rejects.toThrow(/^mine$/);
  });
});

describe("a worker's pulse", () => {
  /** The seconds by the clock until it is accused, within a minute, when the process gets so many processors. */
  async function accusedAfter(processors: number, threads: number, isBeating = false) {
    vi.useFakeTimers({ now: 0 });
    processorTime(() => (processors * Date.now()) / 1000);
    const pulse = new Float64Array([1, 0]);
    if (isBeating) setInterval(() => pulse[BEATS]++, 1000);
    let seconds: number | undefined;
    const watch = { busyThreads: () => threads, onStates() {}, stalled: () => new Error() };
    watched(new Promise(() => {}), pulse, watch).catch(() => {
      seconds = Math.round(Date.now() / 1000);
    });
    await vi.advanceTimersByTimeAsync(60_000);
    return seconds;
  }

  test.each([
    [1, 1, 5],
    [3, 1, 5],
    [0.25, 1, 20],
    [2, 16, 40],
    [0, 1, undefined],
  ])(
    "that stands still, with %d processors for %d threads, is accused after %s seconds",
    async (cpus, threads, time) => {
      expect(await accusedAfter(cpus, threads)).toBe(time);
    },
  );

  test("that beats is never accused", async () => {
    expect(await accusedAfter(1, 1, true)).toBeUndefined();
  });

  test("carries its states", async () => {
    const pulse = new Float64Array(2);
    pulse[STATES] = 5e9;
    let onStates = (_: number) => {};
    const heard = new Promise<number>((resolve) => {
      onStates = resolve;
    });
    expect(await watched(heard, pulse, { busyThreads: () => 1, onStates })).toBe(5e9);
  });
});

describe("a rule's code on the main thread", () => {
  /** Spends a second of processor time in `work`, and hangs. Begun again, it returns. */
  function hangingOnce(work: (spend: () => void) => void) {
    let [seconds, tries] = [0, 0];
    processorTime(() => seconds);
    return withinPatience(() => {
      if (tries++ > 0) return "returned";
      work(() => seconds++);
      for (;;);
    }, 0.25);
  }

  test("is accused once it has had its time", () => {
    expect(() => hangingOnce((spend) => spend())).toThrow("without returning");
  });

  test("is begun again if other programs had the processor", () => {
    expect(hangingOnce(() => {})).toBe("returned");
  });

  test("is begun again if the time went on the engine's work", () => {
    const solving = (spend: () => void) => {
      spend();
      for (let beats = 0; beats < 100; beats++) beat();
    };
    expect(hangingOnce(solving)).toBe("returned");
  });
});

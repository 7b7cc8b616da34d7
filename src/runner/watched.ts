import { BEATS, STATES } from "../engine/model/heartbeat.ts";
import { cpuSeconds, PATIENCE_SECONDS } from "../scenario/files/rule-module.ts";

/** In seconds. */
const TICK = 0.1;

export interface Watch {
  /** How many threads share the process's time. */
  busyThreads(): number;
  onStates(states: number): void;
  /** The error for a pulse that stands still. Without it, that is no fault. */
  stalled?(): unknown;
}

/**
 * A worker's task, with its pulse watched. Only the time that its thread has spent on a processor counts against it.
 * Node 20 tells that only for the whole process, so each busy thread is taken to get an equal part.
 */
export function watched<T>(running: Promise<T>, pulse: Float64Array, watch: Watch): Promise<T> {
  let timer: NodeJS.Timeout;
  const stopped = new Promise<never>((_, reject) => {
    let last = { beats: 0, cpu: 0 };
    let seconds = 0;
    timer = setInterval(() => {
      const now = { beats: pulse[BEATS], cpu: cpuSeconds() };
      const isStill = now.beats === last.beats && now.beats !== 0;
      seconds = isStill ? seconds + Math.min(TICK, (now.cpu - last.cpu) / watch.busyThreads()) : 0;
      last = now;
      try {
        watch.onStates(pulse[STATES]);
        if (watch.stalled && seconds >= PATIENCE_SECONDS) throw watch.stalled();
      } catch (error) {
        reject(error);
      }
    }, 1000 * TICK);
  });
  return Promise.race([running, stopped]).finally(() => clearInterval(timer));
}

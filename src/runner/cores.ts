import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { posix } from "node:path";

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** The cores' worth of time that Linux's control groups allow: the least along the way to the root. Infinity if no limit. */
export function cpuQuota(read = textOf): number {
  const quotas = read("/proc/self/cgroup")
    .split("\n")
    .flatMap((line) => {
      const [, controllers, group] = /^\d+:([^:]*):(\/.*)$/.exec(line) ?? [];
      if (group === undefined || (controllers !== "" && !controllers.split(",").includes("cpu"))) return [];
      const parts = group.split("/");
      return parts.map((_, depth) => {
        const file = (name: string) =>
          read(posix.join("/sys/fs/cgroup", controllers && "cpu", ...parts.slice(0, depth + 1), name));
        const [time, period] =
          controllers === "" ? file("cpu.max").split(" ") : [file("cpu.cfs_quota_us"), file("cpu.cfs_period_us")];
        return Number(time) / Number(period);
      });
    });
  return Math.min(...quotas.filter((quota) => quota > 0));
}

/** How many threads can run at once. Node 20 counts the machine's cores, whatever a container's share of them. */
export const usableCores = (): number => Math.min(availableParallelism(), Math.ceil(cpuQuota()));

/**
 * Address space that V8 and the allocator reserve: for the main thread with room to grow, for each worker, and on any
 * thread for the kernels' largest memory.
 */
const RESERVED = { main: 2.5e9, worker: 0.8e9, kernels: 1.35e9 };

/** How many workers fit under `ulimit -v`. One too many ends the whole process. */
export function threadsThatFit(read = textOf): number {
  const limit = Number(/^Max address space\s+(\d+)/m.exec(read("/proc/self/limits"))?.[1] ?? Infinity);
  return Math.max(1, Math.floor((limit - RESERVED.main - RESERVED.kernels) / (RESERVED.worker + RESERVED.kernels)));
}

import type { Query } from "../analysis/evaluate.ts";
import type { Plan } from "../engine/plan/plan.ts";
import { Refusal } from "../errors.ts";
import type { Case } from "../scenario/case.ts";
import type { Sharing } from "./sharing.ts";
import type { Done, Executor, Task } from "./task.ts";

/** Deals a case's blocks out to the threads, as tasks. */
export class Scheduler {
  /** Once it is set, no more blocks are dealt. */
  failed = false;
  /** Long cases share the executor one after another, so that a worker keeps its tables. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly executor: Executor,
    private readonly signal?: AbortSignal,
  ) {}

  private async perform(task: Task, one: Case): Promise<Done> {
    this.signal?.throwIfAborted();
    const done = await this.executor.perform(task, one.rulebook);
    if (done.tooLarge)
      throw new Refusal(`"${one.name}" has no exact answer, because ${done.tooLarge}. Use --method simulate or auto.`);
    return done;
  }

  /** Plays a range of blocks on every thread, in pieces that shrink towards the end. */
  share(task: Task, one: Case, { tasks, slice }: Sharing, pace: number, keep: (done: Done) => void): Promise<unknown> {
    let next = task.from;
    const drain = async () => {
      while (next < task.to && !this.failed) {
        const blocks = Math.min(slice / pace, Math.max((task.to - next) / tasks, 20 / pace));
        let from = next;
        const to = Math.min(task.to, from + Math.ceil(blocks));
        for (next = to; from < to; ) {
          const done = await this.perform({ ...task, from, to, slice: 4 * slice }, one);
          keep(done);
          from = done.next;
          pace = done.pace;
        }
      }
    };
    const shared = this.turn.then(() => Promise.all(Array.from({ length: tasks }, drain)));
    this.turn = shared.catch(() => undefined);
    return shared;
  }

  /**
   * Plays a case's blocks, and gives what came of the first task, which plans it. Helpers each take a block at once, so
   * that they build their tables while the first does.
   */
  async start(task: Task, one: Case, sharing: Sharing, keep: (done: Done) => void): Promise<Done> {
    const helpers = Math.min(sharing.helpers, task.to - task.from - 1);
    const how = { method: (task.how as Query).method, detail: "means" } as const;
    const tasks = Array.from({ length: helpers + 1 }, (_, place): Task => {
      const block = { ...task, from: task.from + place, to: task.from + place + 1, isLong: true };
      return helpers === 0 ? task : place === 0 ? block : { ...block, how, helps: true };
    });
    const started = tasks.map(async (each) => {
      const done = await this.perform(each, one);
      keep(done);
      return { ...done, totals: undefined };
    });
    const rest = Promise.race(started).then(({ plan, next, pace }) => {
      const from = Math.max(next, task.from + helpers + 1);
      return from < task.to && this.share({ ...task, how: (plan as Plan).method, from }, one, sharing, pace, keep);
    });
    const all = Promise.all([...started, rest]);
    // A fault that the first block meets is the one to tell, as it is with one thread.
    all.catch(() => undefined);
    const first = await started[0];
    await all;
    return first;
  }
}

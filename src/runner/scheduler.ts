import type { Sampling } from "../engine/plan/prepared.ts";
import { Refusal } from "../errors.ts";
import type { Case } from "../scenario/case.ts";
import type { Sharing } from "./sharing.ts";
import type { Done, Executor, Task } from "./task.ts";

/** Milliseconds of play for each value that a task hands back, so that merging those is a small part of the run. */
const SLICE_PER_VALUE = 0.03;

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
    const { explored } = task;
    const first = await this.executor.perform({ ...task, explored: undefined, isExplored: !!explored }, one.rulebook);
    const done = first.lacksExplored ? await this.executor.perform(task, one.rulebook) : first;
    if (done.tooLarge)
      throw new Refusal(
        `"${one.name}" has no exact answer, because ${done.tooLarge}. Set the method to simulate or auto.`,
      );
    return done;
  }

  /** Plays a range of blocks on every thread, in pieces that shrink towards the end. */
  share(task: Task, one: Case, { tasks, slice }: Sharing, pace: number, keep: (done: Done) => void): Promise<unknown> {
    let next = task.from;
    const drain = async () => {
      while (next < task.to && !this.failed) {
        const blocks = Math.min(slice / pace, Math.max((task.to - next) / tasks, slice / 20 / pace));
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

  /** Plays a case's blocks, and gives what came of the first task, which plans it. */
  async start(task: Task, one: Case, sharing: Sharing, keep: (done: Done) => void): Promise<Done> {
    const first = await this.perform(task, one);
    const { plan, explored, next: from, pace } = first;
    keep(first);
    const tallied = first.totals?.curves.reduce((sum, { values }) => sum + values.length, 0) ?? 0;
    const slice = Math.max(sharing.slice, tallied * SLICE_PER_VALUE);
    if (from < task.to)
      await this.share(
        { ...task, how: plan?.method as Sampling, explored, from },
        one,
        { ...sharing, slice },
        pace,
        keep,
      );
    return first;
  }
}

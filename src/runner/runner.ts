import type { Evaluate, Query } from "../analysis/evaluate.ts";
import { FINISHED } from "../engine/metrics/descriptor.ts";
import type { Plan } from "../engine/plan.ts";
import { BLOCK, mergedTotals, type Solution, type Totals } from "../engine/totals.ts";
import { Refusal } from "../errors.ts";
import { type Case, gameOfCase, headingOf } from "../scenario/case.ts";
import { caseResult } from "../stats/case-result.ts";
import { estimatorOf } from "../stats/estimator.ts";
import type { Batches } from "../stats/paired.ts";
import { blocksForPrecision } from "./precision.ts";
import { type Sharing, sharingOf } from "./sharing.ts";
import type { Done, Executor, Task } from "./task.ts";

export interface Progress {
  /** Trials played, and trials planned so far. A case that is solved exactly counts as played. */
  done: number;
  total: number;
}

export interface RunnerOptions {
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** What came of a case, or of one shard's part of it. */
export interface Answer {
  plan: Plan;
  totals?: Totals;
  batches?: Batches;
}

/** Blocks from `from` up to but not including `to`. */
export type Range = [from: number, to: number];

/** How long a case's first task runs, in milliseconds. */
const SLICE = { whileCasesWait: 1000, beforeSharing: 10 };

let jobs = 0;

/** Splits cases into tasks for an executor, and joins what comes back. Nothing it returns depends on timing. */
export class Runner {
  private readonly progress: Progress = { done: 0, total: 0 };
  /** Long cases share the executor one after another, so that a worker keeps its tables. */
  private turn: Promise<unknown> = Promise.resolve();
  private failed = false;

  constructor(
    private readonly executor: Executor,
    private readonly options: RunnerOptions = {},
  ) {}

  private report(done: number, total = 0): void {
    this.progress.done += done;
    this.progress.total += total;
    this.options.onProgress?.({ ...this.progress });
  }

  private async perform(task: Task, one: Case): Promise<Done> {
    this.options.signal?.throwIfAborted();
    const done = await this.executor.perform(task, one.rulebook);
    if (done.tooLarge)
      throw new Refusal(`"${one.name}" has no exact answer, because ${done.tooLarge}. Use --method simulate or auto.`);
    return done;
  }

  /** Plays a range of blocks on every thread, in pieces that shrink towards the end. */
  private share(
    task: Task,
    one: Case,
    { tasks, slice }: Sharing,
    pace: number,
    keep: (done: Done) => void,
  ): Promise<unknown> {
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
  private async start(task: Task, one: Case, sharing: Sharing, keep: (done: Done) => void): Promise<Done> {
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

  private async answer(one: Case, query: Query, [from, last]: Range, slice: number, sharing: Sharing): Promise<Answer> {
    const { trials, precision } = query;
    const key = JSON.stringify([query.seed, one.variant, Object.entries(one.at).sort(([a], [b]) => (a < b ? -1 : 1))]);
    let to = precision ? Math.min(last, from + 1) : last;
    const task: Task = {
      job: ++jobs,
      settings: one.settings,
      metrics: one.metrics,
      change: one.change,
      play: one.play,
      key,
      how: query,
      pairing: query.pairing,
      from,
      to,
      trials,
      slice,
      threads: sharing.threads,
    };
    let totals: Totals | undefined;
    const keep = ({ totals: more }: Done) => {
      if (more) totals = totals ? mergedTotals(totals, more) : more;
      this.report(more?.weight ?? 0);
    };
    const { plan, batches, pace } = (await this.start(task, one, sharing, keep)) as Done & { plan: Plan };
    if (!totals || batches) {
      this.report(trialsIn([from, to], trials) - (totals?.weight ?? 0));
      return { plan, totals, batches };
    }

    for (;;) {
      const wanted = precision && blocksForPrecision(plan, totals, precision);
      if (wanted && to === last) plan.notes.push("The trials ran out before every mean was as precise as asked.");
      else if (wanted === to) plan.notes.push("A mean that rests on a very rare event is less precise than asked.");
      if (!wanted || to === last || wanted === to || this.failed) return { plan, totals };
      const next = to;
      to = Math.min(last, wanted);
      this.report(0, trialsIn([next, to], trials));
      await this.share({ ...task, how: plan.method, from: next, to }, one, sharing, pace, keep);
    }
  }

  /** Answers each case that `rangeOf` gives blocks to, and hands it to `keep`. */
  async each(
    cases: readonly Case[],
    query: Query,
    rangeOf: (index: number) => Range,
    keep: (answer: Answer, index: number) => void,
  ): Promise<void> {
    const wanted = [...cases.keys()].filter((index) => rangeOf(index)[0] < rangeOf(index)[1]);
    this.report(
      0,
      wanted.reduce((sum, index) => sum + trialsIn(query.precision ? [0, 1] : rangeOf(index), query.trials), 0),
    );
    this.failed = false;
    if (wanted.length === 0) return;
    const trials = wanted.length === 1 ? trialsIn(rangeOf(wanted[0]), query.trials) : 0;
    const sharing = sharingOf(gameOfCase(cases[wanted[0]]), this.executor.threads, query, trials);
    let taken = 0;
    const drain = async () => {
      while (taken < wanted.length && !this.failed) {
        const slice = wanted.length - taken >= sharing.tasks ? SLICE.whileCasesWait : SLICE.beforeSharing;
        const index = wanted[taken++];
        const one = cases[index];
        const answer = await this.answer(one, query, rangeOf(index), slice, sharing).catch((error) => {
          this.failed = true;
          throw error;
        });
        if (!this.failed) keep(answer, index);
      }
    };
    await Promise.all(Array.from({ length: sharing.tasks }, drain));
  }

  readonly evaluate: Evaluate = async (cases, query, digest) => {
    const digests: ReturnType<typeof digest>[] = [];
    const curves = query.curves || query.figures?.some(({ metric }) => metric === FINISHED) || false;
    await this.each(
      cases,
      query,
      () => [0, blocksIn(query.trials)],
      ({ plan, totals, batches }, index) => {
        const found = (plan.solution ?? totals) as Solution;
        const result = caseResult(headingOf(cases[index]), plan, found, curves);
        digests[index] = digest(result, index, estimatorOf(result, plan, found), batches);
      },
    );
    return digests;
  };
}

export const blocksIn = (trials: number): number => Math.ceil(trials / BLOCK);

const trialsIn = ([from, to]: Range, trials: number) => Math.min(trials, to * BLOCK) - from * BLOCK;

import type { Evaluate, Query } from "../analysis/evaluate.ts";
import { FINISHED } from "../engine/model/metrics/descriptor.ts";
import { BLOCK, mergedTotals, type Solution, type Totals } from "../engine/model/totals.ts";
import type { Plan } from "../engine/plan/plan.ts";
import type { Sampling } from "../engine/plan/prepared.ts";
import { type Case, gameOfCase, headingOf } from "../scenario/case.ts";
import type { Rulebook } from "../scenario/rulebook.ts";
import { caseResult } from "../stats/case-result.ts";
import { estimatorOf } from "../stats/estimator.ts";
import type { Batches } from "../stats/paired.ts";
import { blocksForPrecision } from "./precision.ts";
import { Scheduler } from "./scheduler.ts";
import { type Sharing, sharingOf } from "./sharing.ts";
import type { Done, Executor, Task } from "./task.ts";

export interface Progress {
  /** Trials played, and trials planned so far. A case that is solved exactly counts as played. */
  done: number;
  total: number;
  /** The states that the solves now under way have gone through. Absent if there is none to tell of. */
  states?: number;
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

/** A count of states is told no more often than this, in milliseconds. */
const TELLING_TIME = 100;

let jobs = 0;

/** Has an executor answer cases, and joins what comes back. Nothing it returns depends on timing. */
export class Runner {
  private readonly progress: Progress = { done: 0, total: 0 };
  private readonly solving = new Map<Task, number>();
  private readonly scheduler: Scheduler;

  constructor(
    private readonly executor: Executor,
    private readonly options: RunnerOptions = {},
  ) {
    this.scheduler = new Scheduler(
      { threads: executor.threads, perform: (task, rulebook) => this.perform(task, rulebook) },
      options.signal,
    );
  }

  private perform(task: Task, rulebook: Rulebook): Promise<Done> {
    let told = performance.now();
    const onStates = (states: number) => {
      if (states === 0 || performance.now() - told < TELLING_TIME) return;
      told = performance.now();
      this.solving.set(task, states);
      this.report(0);
      this.options.signal?.throwIfAborted();
    };
    return this.executor.perform(task, rulebook, onStates).finally(() => this.solving.delete(task));
  }

  private report(done: number, total = 0): void {
    this.progress.done += done;
    this.progress.total += total;
    const states = [...this.solving.values()].reduce((sum, some) => sum + some, 0);
    this.options.onProgress?.({ ...this.progress, ...(states > 0 && { states }) });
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
      isLong: sharing.isLong,
    };
    let totals: Totals | undefined;
    const keep = ({ totals: more }: Done) => {
      if (more) totals = totals ? mergedTotals(totals, more) : more;
      this.report(more?.weight ?? 0);
    };
    const { plan, batches, pace, explored } = (await this.scheduler.start(task, one, sharing, keep)) as Done & {
      plan: Plan;
    };
    if (!totals || batches) {
      this.report(trialsIn([from, to], trials) - (totals?.weight ?? 0));
      return { plan, totals, batches };
    }

    for (;;) {
      const wanted = precision && blocksForPrecision(plan, totals, precision);
      if (wanted && to === last) plan.notes.push("The trials ran out before every mean was as precise as asked.");
      else if (wanted === to) plan.notes.push("A mean that rests on a very rare event is less precise than asked.");
      if (!wanted || to === last || wanted === to || this.scheduler.failed) return { plan, totals };
      const next = to;
      to = Math.min(last, wanted);
      this.report(0, trialsIn([next, to], trials));
      await this.scheduler.share(
        { ...task, how: plan.method as Sampling, explored, from: next, to },
        one,
        sharing,
        pace,
        keep,
      );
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
    this.scheduler.failed = false;
    if (wanted.length === 0) return;
    const trials = wanted.length === 1 ? trialsIn(rangeOf(wanted[0]), query.trials) : 0;
    const sharing = sharingOf(gameOfCase(cases[wanted[0]]), this.executor.threads, query, trials);
    let taken = 0;
    const drain = async () => {
      while (taken < wanted.length && !this.scheduler.failed) {
        const slice = wanted.length - taken >= sharing.tasks ? SLICE.whileCasesWait : SLICE.beforeSharing;
        const index = wanted[taken++];
        const one = cases[index];
        const answer = await this.answer(one, query, rangeOf(index), slice, sharing).catch((error) => {
          this.scheduler.failed = true;
          throw error;
        });
        if (!this.scheduler.failed) keep(answer, index);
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

import type { Pairing } from "../analysis/evaluate.ts";
import { EndlessTrial } from "../engine/model/endless.ts";
import { interruptibly } from "../engine/model/heartbeat.ts";
import { withoutMathRandom } from "../engine/model/module/audit.ts";
import type { Outputs } from "../engine/model/outputs.ts";
import { Accumulator, BLOCK, type Totals } from "../engine/model/totals.ts";
import type { Explored } from "../engine/plan/explored.ts";
import { overshootOf } from "../engine/plan/overshoot.ts";
import type { Plan } from "../engine/plan/plan.ts";
import type { Fixing } from "../engine/plan/play-result.ts";
import { Prepared, type Sampling } from "../engine/plan/prepared.ts";
import { RuleFault, TooLarge, unlessTooLarge } from "../errors.ts";
import { type GameInputs, gameFor } from "../scenario/case.ts";
import { withChosen } from "../scenario/play/play.ts";
import { blamed, type Rulebook } from "../scenario/rulebook.ts";
import type { Batches } from "../stats/paired.ts";
import { playBatches } from "./batches.ts";
import { planned } from "./prepared-case.ts";

/** Some blocks of one case. Plain data, so that it can cross threads. */
export interface Task extends GameInputs {
  /** Equal for tasks of one case, so that its tables are reused. */
  job: number;
  /** Names the case's dice. */
  key: string;
  /** The outputs wanted, for a case's first task, which plans it. After that, the method that was planned. */
  how: Outputs | Sampling;
  /** For a later task: what the first explored. It is sent only to a thread that asks, as `isExplored` lets it. */
  explored?: Explored;
  isExplored?: boolean;
  /** How many threads its run can use. */
  threads: number;
  /** Its case is known to need threads. */
  isLong?: boolean;
  /** For a first task: play all the trials that it needs in batches, if that can be done. */
  pairing?: Pairing;
  /** The blocks from `from` up to but not including `to`, out of `trials` trials in all. */
  from: number;
  to: number;
  trials: number;
  /** Stop after the block that ends this many milliseconds in. It decides who plays a block, never how. */
  slice: number;
}

export interface Done {
  plan?: Plan;
  totals?: Totals;
  batches?: Batches;
  /** The first block not played. */
  next: number;
  /** The milliseconds that a block took. */
  pace: number;
  /** From a first task that leaves blocks for other threads. */
  explored?: Explored;
  /** Nothing was done, as this thread has yet to be sent what was explored. */
  lacksExplored?: boolean;
  /** Why there is no exact answer, if only one would do. */
  tooLarge?: string;
}

let held: { job: number; prepared: Prepared } | undefined;

function release(): void {
  held?.prepared.release();
  held = undefined;
}

/** Ranges cost time, so they are found only where exact moments cannot say what the trials have missed. */
function needsRanges({ figures, detail, ranges }: Outputs, plan: Plan, totals: Totals): boolean {
  if (figures?.some(({ t }) => t !== undefined) && !plan.about.goal) return true;
  if (plan.exactMoments) return false;
  const isRead = (name: string) =>
    detail !== "figures" || !figures || plan.parties.length > 0 || figures.some(({ metric }) => metric === name);
  return ranges || plan.metrics.some(({ name }, index) => isRead(name) && totals.metrics[index].values.length === 1);
}

function work(task: Task, rulebook: Rulebook): Done {
  const { job, how } = task;
  if (typeof how === "object") return start(task, how, rulebook);
  if (held?.job !== job) {
    if (task.isExplored && !task.explored) return { next: task.from, pace: 0, lacksExplored: true };
    release();
    held = { job, prepared: new Prepared(gameFor(rulebook, task), task.explored) };
  }
  return playBlocks(held.prepared, how, task);
}

/** A case's first task plans it. */
function start(task: Task, outputs: Outputs, rulebook: Rulebook): Done {
  const started = performance.now();
  release();
  const fixing: Fixing = (choose) => gameFor(rulebook, { ...task, play: task.play && withChosen(task.play, choose) });
  const { prepared, plan } = planned(gameFor(rulebook, task), outputs, fixing);
  held = { job: task.job, prepared };
  const { method } = plan;
  if (method === "exact") return { plan, next: task.to, pace: 0 };
  // Another thread would have to solve for the policy too, so that long is played here before any is shared.
  const slice = Math.max(task.slice, plan.play ? performance.now() - started : 0);
  const done = playPaired(prepared, plan, method, task) ?? playBlocks(prepared, method, { ...task, slice });
  const explored =
    task.threads > 1 && (done.next < task.to || outputs.precision) ? prepared.explored(method) : undefined;
  if (needsRanges(outputs, plan, done.totals as Totals))
    plan.ranges = prepared.ranges(outputs.ranges || outputs.figures?.length ? "thorough" : "quick");
  return { plan, ...done, explored };
}

/** Where exact moments are known they bound what the trials miss, which a pairing's batches cannot. */
function playPaired(
  prepared: Prepared,
  plan: Plan,
  method: Sampling,
  { pairing, key, trials, to }: Task,
): Done | undefined {
  if (
    !pairing ||
    plan.exactMoments ||
    !plan.metrics.some(({ name, isConditional }) => name === pairing.metric && !isConditional)
  )
    return undefined;
  const played = unlessTooLarge(() => playBatches(prepared.sampler(method), key, trials, pairing));
  if (!(played instanceof TooLarge)) return { ...played, next: to, pace: 0 };
  prepared.forget();
  return undefined;
}

/**
 * Tables grow as trials find new states, and can fill up. So that no result depends on which blocks a thread has played
 * before, they are then emptied, and only a block that fills them by itself is played without them.
 */
function playBlocks(prepared: Prepared, method: Sampling, { key, from, to, trials, slice }: Task): Done {
  let next = from;
  function play(how: Sampling, end: number): Done {
    const sampler = prepared.sampler(how);
    const totals = new Accumulator(sampler.game);
    const started = performance.now();
    for (next = from; next < end && (next === from || performance.now() - started < slice); next++)
      sampler.play(`${key} ${next}`, Math.min(BLOCK, trials - next * BLOCK), totals);
    sampler.flush?.(totals);
    return {
      totals: totals.totals(),
      next,
      pace: Math.max(0.001, (performance.now() - started) / Math.max(1, next - from)),
    };
  }
  for (let end = to, tries = 0; tries < 2; tries++, end = Math.max(next, from + 1)) {
    const done = unlessTooLarge(() => play(method, end));
    if (!(done instanceof TooLarge)) return done;
    prepared.forget();
  }
  return play(prepared.withoutTables(), from + 1);
}

/** Nobody is told why a check of exact means was given up, and finding that out takes time. */
const isCheck = ({ how }: Task) => typeof how === "object" && how.detail === "means";

/** Does a task on this thread. */
export function perform(task: Task, rulebook: Rulebook): Done {
  try {
    return rulebook.trusted ? work(task, rulebook) : withoutMathRandom(() => work(task, rulebook));
  } catch (error) {
    // Half-built tables are of no use.
    release();
    if (error instanceof TooLarge && isCheck(task)) return { next: task.from, pace: 0, tooLarge: "it is too large" };
    const mayOvershoot = rulebook.text && (error instanceof TooLarge || error instanceof EndlessTrial);
    const cause = mayOvershoot ? overshootOf(gameFor(rulebook, task))?.slice(0, -1) : undefined;
    if (cause && error instanceof EndlessTrial)
      throw blamed(new RuleFault(`${error.message}. ${cause}`), rulebook.system.name, true);
    if (error instanceof TooLarge)
      return { next: task.from, pace: 0, tooLarge: cause ? `${error.message}. ${cause}` : error.message };
    throw blamed(error, rulebook.reference ?? rulebook.system.name, rulebook.trusted);
  }
}

/** Where tasks are done. */
export interface Executor {
  /** How many tasks it can do at once. */
  threads: number;
  /** `onStates` hears now and then how many states the task has gone through. If it throws, so does the task. */
  perform(task: Task, rulebook: Rulebook, onStates?: (states: number) => void): Promise<Done>;
}

/** Does tasks one at a time on this thread, and lets other things happen between them. */
export function inlineExecutor(): Executor {
  let rested = performance.now();
  return {
    threads: 1,
    async perform(task, rulebook, onStates) {
      if (performance.now() - rested > 50) {
        await new Promise((resume) => setTimeout(resume));
        rested = performance.now();
      }
      // The caller's code runs in the midst of the rule's, but keeps its Math.random and its own errors.
      const { random } = Math;
      const thrown: unknown[] = [];
      const tell = (states: number) => {
        if (states === 0) return;
        const barred = Math.random;
        Math.random = random;
        try {
          onStates?.(states);
        } catch (error) {
          thrown.push(error);
          throw error;
        } finally {
          Math.random = barred;
        }
      };
      try {
        return interruptibly(tell, () => perform({ ...task, slice: Math.min(task.slice, 100) }, rulebook));
      } catch (error) {
        throw thrown.length > 0 ? thrown[0] : error;
      }
    },
  };
}

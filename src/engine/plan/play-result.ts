import { RuleFault, TooLarge, unlessTooLarge } from "../../errors.ts";
import { EndlessTrial } from "../model/endless.ts";
import type { Game } from "../model/game.ts";
import { momentsOf, tidy } from "../model/histogram.ts";
import { Accumulator, BLOCK, type Sampler, type Totals } from "../model/totals.ts";
import { roller } from "../simulate/roll.ts";
import { type Advice, exactAdvice, RARE_ROW, sampledAdvice } from "../solve/policy/advice.ts";
import type { BestPlay } from "../solve/policy/best-play.ts";
import { type Plan, planOf } from "./plan.ts";
import { Prepared, type Sampling } from "./prepared.ts";
import type { PlayResult } from "./result.ts";

function sampled(sampler: Sampler, blocks: number): Totals {
  const totals = new Accumulator(sampler.game);
  for (let block = 0; block < blocks; block++) sampler.play(`check ${block}`, BLOCK, totals);
  sampler.flush?.(totals);
  return totals.totals();
}

function underHabit(game: Game, metric: number): Pick<PlayResult, "habit" | "habitSe" | "habitUnfinished"> {
  const prepared = new Prepared(game);
  try {
    const { solution, method } = planOf(prepared, { method: "auto", detail: "figures", trials: 4 * BLOCK });
    const { metrics, unfinished, weight } =
      solution ?? sampled(prepared.sampler(method as Sampling), method === "roll" ? 1 : 4);
    const { mean, variance } = momentsOf(metrics[metric]);
    return {
      habit: tidy(mean),
      habitSe: solution ? undefined : tidy(Math.sqrt(variance / weight)),
      habitUnfinished: tidy(unfinished / weight),
    };
  } catch (error) {
    if (error instanceof EndlessTrial) return { habit: null };
    throw error;
  } finally {
    prepared.release();
  }
}

/** A module's loops may have had to be merged, which is right only if their rounds change no local variable. Rolling shows it. */
function goesAsSolved(best: BestPlay, plan: Plan, metric: number): boolean {
  const game = best.played();
  if (game.trusted || best.models[0].manner.loops === "plain") return true;
  const solved = plan.solution ? momentsOf(plan.solution.metrics[metric]) : plan.exactMoments?.[metric];
  const { mean, variance } = momentsOf(sampled(roller(game), 1).metrics[metric]);
  const noise = 5 * Math.sqrt(Math.max(variance, solved?.variance ?? 0) / BLOCK);
  return Math.abs(mean - Number(best.bound)) <= noise + 1e-6 * (1 + Math.abs(mean));
}

/** What is told of best play. On a shared budget `value` is the bound for now, until the trials give their mean. */
export function playResult(game: Game, best: BestPlay, plan: Plan, withAdvice: boolean): PlayResult {
  const { sense, metric, text, weights, constant } = game.objective as NonNullable<Game["objective"]>;
  const policies = best.shared ? undefined : best.policies;
  // The exact mean has its tails followed as far as they matter.
  const solved = plan.solution ? momentsOf(plan.solution.metrics[metric]) : plan.exactMoments?.[metric];
  const isDeeper = solved && Math.abs(solved.mean - Number(best.bound)) > 1e-9 * (1 + Math.abs(solved.mean));
  const bound = best.bound === null ? null : tidy(isDeeper ? solved.mean : best.bound);
  if (policies && !goesAsSolved(best, plan, metric))
    throw new RuleFault(
      "campaigns do not go as its decisions were solved. A round of turn.repeat may change a local variable: keep that in the state",
    );
  const none: Advice = { policy: [], neverTaken: [], habits: [] };
  const advice =
    !withAdvice || best.exploit
      ? none
      : policies
        ? unlessTooLarge(() => exactAdvice(game, best.models, policies, plan.visits))
        : sampledAdvice(best);
  if (advice instanceof TooLarge) plan.notes.push("The policy has too many situations to put in a table.");
  const { policy, ...rest } = advice instanceof TooLarge ? none : advice;
  const met = policy.filter(({ share }) => share >= RARE_ROW);
  return {
    aim: sense > 0 ? "maximize" : "minimize",
    objective: text,
    weights,
    constant,
    value: bound,
    ...(withAdvice ? underHabit({ ...game, objective: undefined }, metric) : { habit: null }),
    bound,
    exact: best.shared === undefined,
    policy: met,
    omittedRows: policy.length - met.length,
    ...rest,
    shared: withAdvice ? best.shared?.describe() : undefined,
    words: Object.fromEntries([...game.decisions].map(([name, { options, sees }]) => [name, { options, sees }])),
  };
}

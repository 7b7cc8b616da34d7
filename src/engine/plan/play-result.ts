import { RuleFault, TooLarge, unlessTooLarge } from "../../errors.ts";
import { EndlessTrial, type Game } from "../model/game.ts";
import { momentsOf, tidy } from "../model/histogram.ts";
import { Accumulator, BLOCK } from "../model/totals.ts";
import { roller } from "../simulate/roll.ts";
import { type Advice, exactAdvice, RARE_ROW, sampledAdvice } from "../solve/policy/advice.ts";
import type { BestPlay } from "../solve/policy/best-play.ts";
import { type Plan, Prepared } from "./plan.ts";
import type { PlayResult } from "./result.ts";

function underHabit(game: Game, metric: number): Pick<PlayResult, "habit" | "habitSe" | "habitUnfinished"> {
  const prepared = new Prepared(game);
  try {
    const { solution, method } = prepared.plan({ method: "auto", detail: "figures" });
    const totals = new Accumulator(game);
    if (!solution) {
      const sampler = prepared.sampler(method);
      for (let block = 0; block < (method === "roll" ? 1 : 4); block++) sampler.play(`habit ${block}`, BLOCK, totals);
      sampler.flush?.(totals);
    }
    const { metrics, unfinished, weight } = solution ?? totals.totals();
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

/** Whether campaigns played by the policy average what the solver found. Rolling is the one way that merges no loops. */
function goesAsSolved(best: BestPlay, plan: Plan, metric: number): boolean {
  const solved = plan.solution ? momentsOf(plan.solution.metrics[metric]) : plan.exactMoments?.[metric];
  const isNear = (mean: number, noise = 0) =>
    Math.abs(mean - Number(best.bound)) <= noise + 1e-6 * (1 + Math.abs(mean));
  if (solved && !isNear(solved.mean)) return false;
  if (!best.isUnproven) return true;
  const game = best.played();
  const totals = new Accumulator(game);
  roller(game).play("proof", BLOCK, totals);
  const { mean, variance } = momentsOf(totals.totals().metrics[metric]);
  return isNear(mean, 5 * Math.sqrt(Math.max(variance, solved?.variance ?? 0) / BLOCK));
}

/** What is told of best play. On a shared budget `value` is the bound for now, until the trials give their mean. */
export function playResult(game: Game, best: BestPlay, plan: Plan, withAdvice: boolean): PlayResult {
  const { sense, metric, text, weights, constant } = game.objective as NonNullable<Game["objective"]>;
  const bound = best.bound === null ? null : tidy(best.bound);
  if (best.chains && !goesAsSolved(best, plan, metric))
    throw new RuleFault(
      "campaigns do not go as its decisions were solved. A round of turn.repeat may change a local variable: keep that in the state",
    );
  const none: Advice = { policy: [], neverTaken: [], habits: [] };
  const advice =
    !withAdvice || best.exploit
      ? none
      : best.chains
        ? unlessTooLarge(() => exactAdvice(best.chains ?? []))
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
    shared: withAdvice ? best.shared?.() : undefined,
    words: Object.fromEntries([...game.decisions].map(([name, { options, sees }]) => [name, { options, sees }])),
  };
}

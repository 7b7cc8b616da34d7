import { Refusal, RuleFault, TooLarge, unlessTooLarge } from "../../errors.ts";
import { EndlessTrial } from "../model/endless.ts";
import type { Game } from "../model/game.ts";
import { momentsOf, tidy } from "../model/histogram.ts";
import type { Method } from "../model/outputs.ts";
import { Accumulator, BLOCK, type Sampler, type Totals } from "../model/totals.ts";
import { roller } from "../simulate/roll.ts";
import { type Advice, exactAdvice, sampledAdvice } from "../solve/policy/advice.ts";
import type { BestPlay } from "../solve/policy/best-play.ts";
import type { Thumb } from "../solve/policy/rule-of-thumb.ts";
import { type Plan, planOf } from "./plan.ts";
import { Prepared, type Sampling } from "./prepared.ts";
import type { PlayResult } from "./result.ts";

function sampled(sampler: Sampler, blocks: number): Totals {
  const totals = new Accumulator(sampler.game);
  for (let block = 0; block < blocks; block++) sampler.play(`check ${block}`, BLOCK, totals);
  sampler.flush?.(totals);
  return totals.totals();
}

/** The objective when a game's open decisions are left to habit. With `isExact`, it is solved at whatever cost. */
function underHabit(game: Game, isExact: boolean): Pick<PlayResult, "habit" | "habitSe" | "habitUnfinished"> {
  const { metric } = game.objective as NonNullable<Game["objective"]>;
  const prepared = new Prepared({ ...game, objective: undefined });
  const planned = (method: Method) => planOf(prepared, { method, detail: "figures", trials: 4 * BLOCK });
  try {
    const exact = isExact ? unlessTooLarge(() => planned("exact")) : undefined;
    const { solution, method } = exact && !(exact instanceof TooLarge) ? exact : planned("auto");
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

/** A rule of thumb with what it gets when it is played as `play.choose`. If that is no more than the habit gets, it is the habit. */
function played(
  thumb: Thumb,
  fixing: Fixing,
  { habit, habitSe, aim }: PlayResult,
  isExact: boolean,
): PlayResult["ruleOfThumb"] {
  const usual = habit === null ? undefined : { choose: {}, trees: {}, value: habit, se: habitSe };
  if (Object.keys(thumb.choose).length === 0) return usual;
  try {
    const { habit: value, habitSe: se } = underHabit(fixing(thumb.choose), isExact);
    return value !== null && (habit === null || (aim === "maximize" ? value > habit : value < habit))
      ? { ...thumb, value, se }
      : usual;
  } catch (error) {
    // The decision also comes up where the rule cannot be read.
    if (error instanceof Refusal || error instanceof RuleFault) return undefined;
    throw error;
  }
}

/** The same game, with these decisions fixed too. */
export type Fixing = (choose: Thumb["choose"]) => Game;

/** What is told of best play. On a shared budget `value` is the bound for now, until the trials give their mean. */
export function playResult(game: Game, best: BestPlay, plan: Plan, withAdvice: boolean, fixing: Fixing): PlayResult {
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
  const none: Advice = { policy: [], omittedRows: 0, neverTaken: [], habits: [] };
  const found: ReturnType<typeof exactAdvice> | TooLarge =
    !withAdvice || best.exploit
      ? { advice: none, lost: 0 }
      : policies
        ? unlessTooLarge(() => exactAdvice(game, best.models, policies, Number(bound), plan.visits))
        : { advice: sampledAdvice(best), lost: 0 };
  if (found instanceof TooLarge)
    plan.notes.push("The policy has too many situations to put in a table or a short rule.");
  const { advice = none, lost = 0, thumb = undefined } = found instanceof TooLarge ? {} : found;
  const isExact = plan.method === "exact" && thumb !== undefined;
  const result: PlayResult = {
    aim: sense > 0 ? "maximize" : "minimize",
    objective: text,
    weights,
    constant,
    value: bound,
    ...(withAdvice ? underHabit(game, isExact) : { habit: null }),
    bound,
    exact: best.shared === undefined,
    ...advice,
    asPrinted: lost === 0 ? undefined : Number.isFinite(lost) ? tidy(Number(bound) - sense * lost) : null,
    shared: withAdvice ? best.shared?.describe() : undefined,
    words: Object.fromEntries([...game.decisions].map(([name, { options, sees }]) => [name, { options, sees }])),
  };
  return { ...result, ruleOfThumb: thumb && played(thumb, fixing, result, isExact) };
}

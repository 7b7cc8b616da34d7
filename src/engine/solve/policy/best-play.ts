import type { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { Game } from "../../model/game.ts";
import type { WeightedSum } from "../../model/metrics/weighted-sum.ts";
import { starvation } from "../../model/starvation.ts";
import type { Sampler } from "../../model/totals.ts";
import { Payoff } from "../payoff.ts";
import { type SharedBudget, sharedPlay } from "../shared/shared-play.ts";
import { backwardInduction, type TrackSolution } from "./backward-induction.ts";
import { inducedChain } from "./induced-chain.ts";
import { deciderOf, type Narrator, type Policy } from "./policy.ts";
import { policyIteration } from "./policy-iteration.ts";

/** A game's decisions, solved. */
export interface BestPlay {
  /** The game as the policies play it. If there is an exploit, that is how the habit does. */
  played(narrator?: Narrator): Game;
  /** Null if there is an exploit. */
  bound: number | null;
  models: RuleModel[];
  /** For each track, unless there is an exploit. */
  policies?: Policy[];
  /** Where the policies share out a pool that runs short, so that no track can be played or solved alone. */
  shared?: { describe(): SharedBudget; sampler(): Sampler };
  /** The game as it is played to show the exploit, starting inside its loop. */
  exploit?(narrator: Narrator): Game;
}

/** By step: the most that a policy can ask of the pool, and the most that it can spend. */
function demandOf(game: Game, model: RuleModel, policy: Policy, budget: Budget) {
  const { size, rows, state, t: stepOf, source } = inducedChain(game, model, policy, budget);
  const [asks, spends]: number[][] = [[], []];
  for (let node = 0; node < size; node++) {
    if (source[node] < 0) continue;
    const t = stepOf[node];
    asks[t] = Math.max(asks[t] ?? 0, model.rows.least[model.row(state[node], model.phaseAt(t), game.balance(t))]);
    for (
      let branch = rows.firstBranch[rows.firstChoice[node]];
      branch < rows.firstBranch[rows.firstChoice[node + 1]];
      branch++
    )
      spends[t] = Math.max(spends[t] ?? 0, model.prices.spend(rows.price[branch]));
  }
  return { asks, spends };
}

/** Whether each track, in the file's order, finds all that it asks for. */
const poolSuffices = (game: Game, demands: { asks?: number[]; spends?: number[] }[]) =>
  Array.from({ length: game.steps }, (_, step) => step + 1).every((t) => {
    let left = game.balance(t);
    return demands.every(({ asks = [], spends = [] }) => {
      const isEnough = left >= (asks[t] ?? 0);
      left -= spends[t] ?? 0;
      return isEnough;
    });
  });

/** Finds the policy that serves a game's objective best, over models whose decisions are open. Throws `TooLarge`. */
export function bestPlay(game: Game, models: RuleModel[], budget: Budget): BestPlay {
  const { sense, metric } = game.objective as NonNullable<Game["objective"]>;
  const payoffs = models.map(
    (model, track) => new Payoff(game, game.metrics[metric].source as WeightedSum, model, track, sense),
  );
  const habitual = { ...game, objective: undefined };
  const playedBy = (policies: Policy[], bound: number, order?: NonNullable<Game["policy"]>["order"]): BestPlay => ({
    played: (narrator) => ({ ...habitual, policy: { decider: deciderOf(models, policies, narrator), order } }),
    bound: sense * bound,
    models,
    policies,
  });
  const totalOf = (solutions: TrackSolution[]) => solutions.reduce((sum, { value }) => sum + value, 0);
  const exact = (solutions: TrackSolution[]) =>
    playedBy(
      solutions.map(({ policy }) => policy),
      totalOf(solutions),
    );

  if (!game.capped) {
    const solution = policyIteration(game, models[0], payoffs[0], budget);
    if (!("exploit" in solution)) return exact([solution]);
    const [track] = game.tracks;
    const exploit = (narrator: Narrator): Game => ({
      ...habitual,
      policy: { decider: deciderOf(models, [solution.exploit], narrator, solution.t) },
      balance: (t) => game.balance(solution.t + t - 1),
      tracks: [
        { ...track, start: () => models[0].stateAt(solution.from), phase: (t) => track.phase?.(solution.t + t - 1) },
      ],
    });
    return { played: () => habitual, bound: null, models, exploit };
  }
  const alone = () => models.map((model, track) => backwardInduction(game, model, payoffs[track], budget));
  if (models.length === 1 || !game.campaign.pool) return exact(alone());
  let shared = starvation(game).length > 0 ? sharedPlay(game, models, payoffs, budget) : undefined;
  if (!shared?.binds) {
    const solutions = alone();
    if (
      poolSuffices(
        game,
        solutions.map(({ mayAsk }) => ({ asks: mayAsk, spends: mayAsk })),
      )
    )
      return exact(solutions);
    shared ??= sharedPlay(game, models, payoffs, budget);
    // Leaving a track short on purpose could pay, and would then show in the bound.
    const value = totalOf(solutions);
    const demands = () => solutions.map(({ policy }, track) => demandOf(game, models[track], policy, budget));
    if (shared.bound <= value + 1e-6 * Math.abs(value) && poolSuffices(game, demands())) return exact(solutions);
  }
  return { ...playedBy(shared.policies, shared.bound, shared.order), shared };
}

import { RuleFault, TooLarge, unlessTooLarge } from "../../../errors.ts";
import { Budget } from "../../explore/budget.ts";
import { modelsOf, type SparseModel } from "../../explore/sparse-model.ts";
import type { Game } from "../../model/game.ts";
import type { WeightedSum } from "../../model/metrics/weighted-sum.ts";
import { starvation } from "../../model/starvation.ts";
import { payoffOf } from "../chain/payoff.ts";
import { type SharedBudget, sharedPlay } from "../shared/shared-play.ts";
import { backwardInduction, type TrackSolution } from "./backward-induction.ts";
import type { InducedChain } from "./induced-chain.ts";
import { type Narrator, type Policy, withPolicy } from "./policy.ts";
import { policyIteration } from "./policy-iteration.ts";

const MOST_PLAYS = 2_000_000;
/** A module's loops are followed path by path, which is right whatever they change, for up to this many plays. */
const MOST_UNMERGED_PLAYS = 300_000;
const WORK = 4e8;

/** A game's decisions, solved. */
export interface BestPlay {
  /** The game as the policy plays it. If there is an exploit, that is how the habit does. */
  played(narrator?: Narrator): Game;
  /** Null if there is an exploit. */
  bound: number | null;
  /** Where the solution is exact, each track's chain. */
  chains?: InducedChain[];
  shared?(): SharedBudget;
  /** The game as it is played to show the exploit, starting inside its loop. */
  exploit?(narrator: Narrator): Game;
  /** Whether the player ever has a choice. */
  hasDecisions: boolean;
  /** A module's loops had to be merged, which is right only if their rounds change no local variable. */
  isUnproven?: boolean;
}

/** Whether each track, in the file's order, finds all that it asks for. */
const poolSuffices = (game: Game, solutions: TrackSolution[], part: "spends" | "mayAsk") =>
  Array.from({ length: game.steps }, (_, step) => step + 1).every((t) => {
    let left = game.balance(t);
    return solutions.every(({ demand }) => {
      const { asks = 0, [part]: takes = 0 } = demand?.[t] ?? {};
      const isEnough = left >= (part === "spends" ? asks : takes);
      left -= takes;
      return isEnough;
    });
  });

function solved(game: Game, models: SparseModel[]): BestPlay {
  const { sense, metric } = game.objective as NonNullable<Game["objective"]>;
  const budget = new Budget(WORK);
  const payoffs = models.map((model) => payoffOf(game, game.metrics[metric].source as WeightedSum, model, sense));
  const habitual = { ...game, objective: undefined };
  const playedBy = (policies: Policy[], sharing?: Game["sharing"]) => (narrator?: Narrator) => ({
    ...habitual,
    trusted: true,
    sharing,
    tracks: models.map((model, track) => withPolicy(model, policies[track], game.steps + 1, narrator)),
  });
  const hasDecisions = () => models.some(({ decisions }) => decisions.size > 0);
  const exact = (solutions: TrackSolution[]): BestPlay => ({
    played: playedBy(solutions.map(({ policy }) => policy)),
    bound: sense * solutions.reduce((sum, { value }) => sum + value, 0),
    chains: solutions.map(({ chain }) => chain),
    hasDecisions: hasDecisions(),
  });

  if (!game.capped) {
    const solution = policyIteration(game, models[0], payoffs[0], budget);
    if (!("exploit" in solution)) return exact([solution]);
    const exploit = (narrator: Narrator): Game => {
      const played = playedBy([solution.exploit])(narrator);
      const [track] = played.tracks;
      const phase = (t: number) => track.phase?.(solution.t + t - 1);
      const balance = (t: number) => game.balance(solution.t + t - 1);
      return { ...played, balance, tracks: [{ ...track, start: () => ({ ...solution.from }), phase }] };
    };
    return { played: () => habitual, bound: null, exploit, hasDecisions: true };
  }
  const alone = () => models.map((model, track) => backwardInduction(game, model, payoffs[track], budget));
  if (models.length === 1 || !game.campaign.pool) return exact(alone());

  let shared = starvation(game).length > 0 ? sharedPlay(game, models, payoffs, budget) : undefined;
  if (!shared?.binds) {
    const solutions = alone();
    if (poolSuffices(game, solutions, "mayAsk")) return exact(solutions);
    shared ??= sharedPlay(game, models, payoffs, budget);
    // Leaving a track short on purpose could pay, and would then show in the bound.
    const value = solutions.reduce((sum, solution) => sum + solution.value, 0);
    if (poolSuffices(game, solutions, "spends") && shared.bound <= value + 1e-6 * Math.abs(value))
      return exact(solutions);
  }
  return {
    played: playedBy(shared.policies, shared.sharing),
    bound: sense * shared.bound,
    shared: shared.describe,
    hasDecisions: hasDecisions(),
  };
}

function remedyFor({ capped }: Game, { message }: TooLarge): string {
  if (message.includes("repeat a loop")) return "Give the loop a limit, or make each round of it a step";
  return `${capped ? "Shorten the campaign" : "Cap it with `steps`"}, keep what only adds up in a counted metric and not in the state`;
}

/** Finds the policy that serves a game's objective best. */
export function bestPlay(game: Game): BestPlay {
  const attempt = (mergesChoices: boolean) => {
    const models = modelsOf(game, mergesChoices ? MOST_PLAYS : MOST_UNMERGED_PLAYS);
    return unlessTooLarge(() =>
      solved(
        game,
        models.map((model) => Object.assign(model, { mergesChoices })),
      ),
    );
  };
  let found = attempt(game.trusted);
  const isUnproven = found instanceof TooLarge && !game.trusted;
  if (isUnproven) found = attempt(true);
  if (found instanceof TooLarge)
    throw new RuleFault(
      `best play cannot be found, because ${found.message}. ${remedyFor(game, found)}, or fix the decisions with \`play.choose\``,
    );
  if (!found.hasDecisions && game.decisions.size === 0)
    throw new RuleFault(
      "it has no decisions, so `play` has nothing to choose. Add a `choose` to the rule, or remove `play`",
    );
  return { ...found, isUnproven };
}

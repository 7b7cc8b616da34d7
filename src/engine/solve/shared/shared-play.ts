import { streamOf } from "../../../dice/stream.ts";
import type { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { Option } from "../../model/decision.ts";
import type { Game } from "../../model/game.ts";
import { readMetrics } from "../../model/totals.ts";
import type { Payoff } from "../payoff.ts";
import type { Policy } from "../policy/policy.ts";
import { menuAt, type Way } from "./actions.ts";
import { type FixedPlan, fixedSharing, improvedPlan } from "./fixed-plan.ts";
import { Knapsack, type Sharing } from "./knapsack.ts";
import { PricedTrack } from "./priced-track.ts";
import { pricesFor } from "./prices.ts";
import { type MoveObserver, sharedPlayer, sharedSampler } from "./shared-sampler.ts";

/** The moves of all tracks that go into comparing two fixed plans, and into each figure that is reported. */
const SEARCH_MOVES = 15_000;
const FIGURE_MOVES = 300_000;

/** How a pool that runs short is shared out. All figures but the price are sampled. */
export interface SharedBudget {
  /** What one more of the pool, at every step, would add to the objective, at the margin. */
  price: number;
  /** What each track is given a step, on average, of the pool's `size`. */
  given: { track: string; amount: number }[];
  size: number;
  /** The best plan found that makes each decision always in one way, where it departs from the habit. */
  fixedPlan: { value: number; se: number; choices: { decision: string; choice: Option; setting?: string[] }[] };
}

const decisionsIn = (model: RuleModel) =>
  Array.from(model.rows.decision.subarray(0, model.rows.nodes)).flatMap((number, node) =>
    number < 0 ? [] : [model.decisionAt(node)],
  );

/** Best play of tracks whose pool runs short. It is near the best, and `bound` says how near. */
export function sharedPlay(game: Game, models: RuleModel[], payoffs: Payoff[], budget: Budget) {
  const { sense, metric } = game.objective as NonNullable<Game["objective"]>;
  const moves = game.steps + (models.some(({ hasFinish }) => hasFinish) ? 1 : 0);
  const pool = Array.from({ length: moves + 1 }, (_, t) => (t === 0 ? 0 : game.balance(t)));
  const tracks = models.map((model, index) => new PricedTrack(game, model, payoffs[index], moves, budget));
  const { prices, bound } = pricesFor(tracks, pool);
  const knapsack = new Knapsack(tracks, pool, prices);

  let [move, order]: [number, number[]] = [0, []];
  const policies = tracks.map((track, index): Policy => {
    const waysAt = (state: number, balance: number) => menuAt(track.group(state, move), balance).ways;
    const { rows } = track.model;
    return {
      settled: Infinity,
      at(state, _, balance) {
        const action = knapsack.pick(order.indexOf(index), balance);
        const { row, choices } = waysAt(state, balance).find((way) => way.action === action) as Way;
        return { row, option: (node) => Math.max(0, choices[node - rows.firstNode[row]]) };
      },
      worth: ({ state, balance, row, node }) =>
        Array.from({ length: rows.firstChoice[node + 1] - rows.firstChoice[node] }, (_, option) => {
          const ways = waysAt(state, balance).filter(({ choices }) => choices[node - rows.firstNode[row]] === option);
          return Math.max(
            ...ways.map(
              ({ action }) => track.worth(action, move) + knapsack.rest(order.indexOf(index), balance, action),
            ),
          );
        }),
    };
  });
  function orderAt(t: number, states: unknown[]): number[] {
    move = t;
    order = Array.from(
      knapsack.open(
        t,
        states.map((state, track) => models[track].idOf(state)),
      ),
    );
    return order;
  }

  function sampled(how: Sharing, seed: string, work: number, observe?: MoveObserver) {
    const trials = Math.max(100, Math.ceil(work / (moves * tracks.length)));
    const [playTrial, draw] = [sharedPlayer(game, tracks, pool, how, observe), streamOf(seed)];
    const values = Array.from({ length: trials }, () => readMetrics(game, playTrial(draw), [])[metric]);
    const value = values.reduce((a, b) => a + b) / trials;
    return {
      trials,
      value,
      se: Math.sqrt(values.reduce((sum, one) => sum + (one - value) * (one - value), 0)) / trials,
    };
  }

  function describe(): SharedBudget {
    const unit = game.campaign.pool?.unit ?? 1;
    const spent = tracks.map(() => 0);
    const { trials } = sampled(knapsack, "shares", FIGURE_MOVES / 3, (track, _, { spend }) => {
      spent[track] += spend;
    });
    const options = new Map<string, Option[]>();
    const habits = new Map<string, Set<Option>>();
    for (const { name, options: offered } of models.flatMap(decisionsIn)) {
      options.set(name, [...new Set([...(options.get(name) ?? []), ...offered])]);
      habits.set(name, (habits.get(name) ?? new Set()).add(offered[0]));
    }
    const score = (plan: FixedPlan) => sense * sampled(fixedSharing(tracks, plan), "search", SEARCH_MOVES).value;
    // One search starts from the habits, and one from the last option of each decision: from all, and from nothing.
    const starts = [new Map(), new Map([...options].map(([name, offered]) => [name, offered[offered.length - 1]]))];
    const plan = starts
      .map((start) => improvedPlan(start, options, score))
      .reduce((a, b) => (score(b) > score(a) ? b : a));
    const { value, se } = sampled(fixedSharing(tracks, plan), "fixed plan", FIGURE_MOVES);
    const choices = [...plan].filter(([name, choice]) =>
      [...(habits.get(name) ?? [])].some((habit) => habit !== choice),
    );
    return {
      price: (sense * prices.slice(1, game.steps + 1).reduce((a, b) => a + b, 0)) / unit,
      given: models.map(({ name }, index) => ({
        track: name ?? `${index + 1}`,
        amount: (unit * spent[index]) / trials / game.steps,
      })),
      size: (unit * pool.reduce((a, b) => a + b)) / game.steps,
      fixedPlan: {
        value,
        se,
        choices: choices.map(([decision, choice]) => ({
          decision,
          choice,
          setting: game.decisions.get(decision)?.setting,
        })),
      },
    };
  }
  return {
    bound,
    binds: prices.some((price) => price > 0),
    policies,
    order: orderAt,
    describe,
    sampler: () => sharedSampler(game, tracks, pool, knapsack),
  };
}

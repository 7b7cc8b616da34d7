import type { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { Decision, Option } from "../../model/decision.ts";
import type { Game } from "../../model/game.ts";
import { SELDOM } from "../chain/forward.ts";
import { chainIn, LinearSystem } from "../linear-system.ts";
import { inducedChain, occasionsIn } from "./induced-chain.ts";
import type { Policy, StepPolicy } from "./policy.ts";

const MOST_MOVES = 3_000_000;
const FEW_SITUATIONS = 3000;
const NEGLIGIBLE = 1e-12;
const SITUATION_WORK = 1000;

/** A decision at one step. */
export interface Situation {
  decision: Decision;
  /** The step, where the policy can depend on it. */
  t?: number;
  /** What best play takes. */
  choice: Option;
  /** Its number among the decisions of its name in its step, from 1. It is null where paths that meet differ in that. */
  nth(): number | null;
  /** By option: how much of the objective it loses, if best play takes over after it. */
  losses(): number[];
}

/** A situation as some way of playing meets it. */
export interface Meeting {
  situation: Situation;
  /** Its node in that way's chain, and how often a campaign passes that on average. */
  node: number;
  visits: number;
}

export interface Manner {
  /** The place of the option that it takes. */
  take(situation: Situation): number;
  /** Whether that can depend on the step's number. */
  isTimed: boolean;
}

/** The chain that some way of playing makes. */
interface Followed {
  /** Those of its decisions. Where they are many, the all but impossible are left out. */
  nodes: number[];
  /** By node. Undefined if a campaign may never end, and each situation then counts as met once. */
  visits?: Float64Array;
  meetings(nodes: number[]): Meeting[];
  /** The chance that a campaign meets any of some nodes. */
  shareOf(nodes: number[]): number;
}

/** The situations of one track, and what comes of playing them in one way or another. */
export class Situations {
  /** A far cap is seldom come near, so other manners are first followed only twice as far as best play goes. */
  private horizon = Infinity;
  private readonly known = new Map<number, Situation>();
  private readonly decisions = new Map<number, Decision>();
  private readonly occasions = new Map<string, (number | null)[]>();

  constructor(
    private readonly game: Game,
    readonly model: RuleModel,
    private readonly policy: Policy,
  ) {}

  decisionAt(node: number): Decision {
    if (!this.decisions.has(node)) this.decisions.set(node, this.model.decisionAt(node));
    return this.decisions.get(node) as Decision;
  }

  private at(state: number, step: number, node: number): Situation {
    const { game, model, policy, occasions } = this;
    const t = game.capped ? step : Math.min(step, policy.settled);
    const key = node * (game.steps + 2) + t;
    let situation = this.known.get(key);
    if (situation) return situation;
    const balance = game.balance(step);
    const { row, option } = policy.at(state, step, balance) as StepPolicy;
    const decision = this.decisionAt(node);
    let losses: number[] | undefined;
    situation = {
      decision,
      t: game.capped || policy.settled > 1 ? t : undefined,
      choice: decision.options[option(node)],
      nth: () => {
        const named = `${row} ${decision.name}`;
        if (!occasions.has(named))
          occasions.set(
            named,
            occasionsIn(model.rows, row, (other) => this.decisionAt(other).name === decision.name),
          );
        return occasions.get(named)?.[node - model.rows.firstNode[row]] ?? null;
      },
      losses() {
        losses ??= policy.worth({ state, t: step, balance, row, node }).map((worth, _, all) => {
          const loss = all[option(node)] - worth;
          return loss > 1e-11 * Math.abs(worth) || loss === Infinity ? loss : 0;
        });
        return losses;
      },
    };
    this.known.set(key, situation);
    return situation;
  }

  /** Follows a manner of playing or, by default, best play. */
  follow(budget: Budget, manner?: Manner, last = manner ? this.horizon : Infinity): Followed {
    const { game, model, policy } = this;
    const taking = new Map<number, number>();
    const instead = (how: StepPolicy, state: number, t: number) => {
      if (t > last) return undefined;
      if (!manner) return how;
      const option = (node: number) => {
        if (manner.isTimed || !taking.has(node)) taking.set(node, manner.take(this.at(state, t, node)));
        return taking.get(node) as number;
      };
      return { row: how.row, option };
    };
    const chain = inducedChain(game, model, policy, budget, MOST_MOVES, instead);
    const taken = chainIn(chain);
    const system = new LinearSystem(taken, budget);
    const visits = system.trap ? undefined : system.visits(chain.starts);
    const latest =
      visits?.reduce((most, times, node) => (times > NEGLIGIBLE ? Math.max(most, chain.t[node]) : most), 0) ?? 0;
    if (latest > last) return this.follow(budget, manner, Infinity);
    if (!manner && game.capped) this.horizon = 2 * latest;
    const nodes: number[] = [];
    for (let node = 0; node < chain.size; node++)
      if (taken.choices[node] >= 0 && model.rows.decision[chain.source[node]] >= 0) nodes.push(node);
    return {
      nodes: visits && nodes.length > FEW_SITUATIONS ? nodes.filter((node) => visits[node] >= SELDOM) : nodes,
      visits,
      meetings: (some: number[]): Meeting[] => {
        budget.spend(SITUATION_WORK * some.length);
        return some.map((node) => ({
          situation: this.at(chain.state[node], chain.t[node], chain.source[node]),
          node,
          visits: visits?.[node] ?? 1,
        }));
      },
      shareOf(some: number[]): number {
        const choices = taken.choices.slice();
        for (const node of some) choices[node] = -1;
        const firstVisits = new LinearSystem({ ...taken, choices }, budget).visits(chain.starts);
        return some.reduce((sum, node) => sum + firstVisits[node], 0);
      },
    };
  }

  /**
   * What a manner of playing loses against best play. That is the sum of its losses in the situations that it meets itself,
   * each times how often it does (the performance difference lemma). Infinity if it may never end.
   */
  lossOf(manner: Manner, budget: Budget): { loss: number; met: Meeting[] } {
    const { nodes, visits, meetings } = this.follow(budget, manner);
    const met = meetings(nodes);
    const lost = ({ situation, visits }: Meeting) =>
      visits > 0 ? visits * situation.losses()[manner.take(situation)] : 0;
    return { met, loss: visits ? met.reduce((sum, one) => sum + lost(one), 0) : Infinity };
  }
}

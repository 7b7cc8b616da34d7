import { RuleFault, TooLarge, unlessTooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import type { Chain, ChainedGame } from "../explore/chain.ts";
import { goalRanges, horizonRanges, type Range, type Search } from "../explore/ranges.ts";
import { modelsOf, type RuleModel } from "../explore/rule-model.ts";
import { watched } from "../explore/watched-chain.ts";
import type { Game } from "../model/game.ts";
import type { Outputs } from "../model/outputs.ts";
import type { Sampler, Solution } from "../model/totals.ts";
import { chainSampler } from "../simulate/chain-sampler.ts";
import { CompiledSampler } from "../simulate/compiled/compiled-sampler.ts";
import { goalSampler } from "../simulate/goal-sampler.ts";
import { horizonSampler } from "../simulate/horizon-sampler.ts";
import { Machine } from "../simulate/machine.ts";
import { roller } from "../simulate/roll.ts";
import { type GoalGraph, goalGraphOf } from "../solve/chain/goal-graph.ts";
import { solve } from "../solve/chain/solve.ts";
import { type BestPlay, bestPlay } from "../solve/policy/best-play.ts";
import { PolicyChain } from "../solve/policy/policy-chain.ts";
import { Allowance } from "./allowance.ts";
import { type Explored, exploredBy, takeUp } from "./explored.ts";
import { widestFields } from "./widest-fields.ts";
import { CHECKING_WORK, GOAL_TABLES, MOST_WORK, UNMERGED_WORK } from "./work.ts";

/** The ways to sample: from the kernels' tables, from a chain's rows, by compiled text, and die by die. */
export type Sampling = "tables" | "rows" | "compiled" | "roll";

const FIRST_STEPS = 2;

function remedyFor({ capped }: Game, { message }: TooLarge): string {
  if (message.includes("repeat a loop")) return "Give the loop a limit, or make each round of it a step";
  return `${capped ? "Shorten the campaign" : "Cap it with `steps`"}, keep what only adds up in a counted metric and not in the state`;
}

/** A game with what has been built for it, so that a worker builds nothing twice. */
export class Prepared {
  /** As it is played: by its best policy, if it has an objective. */
  readonly game: Game;
  readonly best?: BestPlay;
  allowance: Allowance;
  private models?: RuleModel[];
  private chained?: { game: ChainedGame; chains: Chain[] };
  private graph?: GoalGraph;
  private kept?: { how: Sampling; sampler: Sampler };
  private machine?: Machine;

  /** `found` is what another thread has explored of the same game. */
  constructor(
    readonly open: Game,
    private found?: Explored,
  ) {
    this.allowance = new Allowance(open);
    this.best = open.objective && this.solvePlay();
    this.game = this.best?.played() ?? open;
    if (this.best?.exploit) this.models = undefined;
  }

  private newModels(manner?: RuleModel["manner"]): RuleModel[] {
    this.models = modelsOf(this.open, this.allowance, manner);
    if (this.found) takeUp(this.models, this.found);
    this.found = undefined;
    return this.models;
  }

  private solvePlay(): BestPlay {
    const { open } = this;
    const attempt = (loops: "plain" | "merged") => {
      this.allowance = new Allowance(open);
      const work = loops === "plain" && !this.found ? UNMERGED_WORK : MOST_WORK;
      return this.attempt(work, undefined, () =>
        bestPlay(open, this.newModels({ isOpen: true, loops }), this.allowance),
      );
    };
    const first = open.trusted || this.found?.loops === "merged" ? undefined : attempt("plain");
    const best = first && !(first instanceof TooLarge) ? first : attempt("merged");
    if (best instanceof TooLarge)
      throw new RuleFault(
        `best play cannot be found, because ${best.message}. ${remedyFor(open, best)}, or fix the decisions with \`play.choose\``,
      );
    if (open.decisions.size === 0 && best.models.every(({ rows }) => rows.decisions === 0))
      throw new RuleFault(
        "it has no decisions, so `play` has nothing to choose. Add a `choose` to the rule, or remove `play`",
      );
    return best;
  }

  /** What `work` gives within an allowance, or why that was too little and which parts of the state made it so. */
  attempt<T>(...[work, reserve, attempt]: [number, Parameters<Allowance["within"]>[1], () => T]): T | TooLarge {
    const found = unlessTooLarge(() => this.allowance.within(work, reserve, attempt));
    if (!(found instanceof TooLarge) || !this.models) return found;
    const { track, played, states } = this.models.reduce((most, model) =>
      model.states.size > most.states.size ? model : most,
    );
    const tables = [states.table, this.allowance.pilot?.tracks[track]?.met ?? []].flat();
    const { message } = found;
    // Most reasons are never told.
    return Object.defineProperty(found, "message", { get: () => message + widestFields(played, tables) });
  }

  /** For another thread, unless there is nothing to spare it. */
  explored(how: Sampling): Explored | undefined {
    const isNeeded = this.best ? !this.best.exploit : how === "tables" || how === "rows";
    return isNeeded && this.models ? exploredBy(this.models) : undefined;
  }

  chains(): { game: ChainedGame; chains: Chain[] } {
    const { best, game, allowance } = this;
    if (best?.shared) throw new TooLarge("its budget runs short, so each choice depends on how all the others stand");
    this.chained ??= watched(
      game,
      best?.policies?.map((policy, track) => new PolicyChain(best.models[track], policy, game.steps, allowance)) ??
        this.newModels(),
      allowance,
    );
    return this.chained;
  }

  goalGraph(mostBranches = Infinity): GoalGraph {
    if (!this.graph) {
      const { game, chains } = this.chains();
      this.graph = goalGraphOf(game, chains[0], this.allowance, mostBranches);
    }
    if (this.graph.rows.branches > mostBranches)
      throw new TooLarge(`it has more than ${grouped(mostBranches)} moves between its states`);
    return this.graph;
  }

  /** Whether no fall of the dice reaches the goal, if that is cheap to know. Under best play, any choice counts. */
  isUnreachable(): boolean | undefined {
    const open = this.best?.models[0].states;
    for (let state = 0; open && state < open.size; state++) if (open.standing(state) === "done") return false;
    const graph = this.graph ?? this.attempt(CHECKING_WORK + this.allowance.spent, undefined, () => this.goalGraph());
    if (graph instanceof TooLarge) return undefined;
    const { states } = this.chains().chains[0];
    if (graph.state.subarray(0, graph.size).some((state) => states.standing(state) === "done")) return false;
    return this.game.capped || graph.cuts.length === 0 ? true : undefined;
  }

  solve(detail: Outputs["detail"], mayGiveUp: boolean): Solution {
    const { game, chains } = this.chains();
    // A pool that ties tracks together mostly does so at once, which the first steps show for a fraction of the work.
    if (mayGiveUp && !game.goal && game.campaign.pool && game.steps > FIRST_STEPS)
      solve(
        { ...game, steps: FIRST_STEPS, metrics: [] },
        chains.map((chain) => Object.create(chain, { hasFinish: { value: false } })),
        this.allowance,
        "figures",
      );
    return solve(game, chains, this.allowance, detail, game.goal && !game.capped ? this.goalGraph() : this.graph);
  }

  /** Undefined where the rule has too many states, or sets no cap. */
  ranges(search: Search): Range[] | undefined {
    if (!this.game.capped) return undefined;
    const ranges = this.attempt(CHECKING_WORK * (search === "thorough" ? 10 : 1), undefined, () => {
      const { game, chains } = this.chains();
      return game.goal ? goalRanges(game, chains[0], this.goalGraph()) : horizonRanges(game, chains, search);
    });
    return ranges instanceof TooLarge ? undefined : ranges;
  }

  /** How the game is sampled where tables will not do. */
  withoutTables(): Sampling {
    return this.best?.policies
      ? this.game.waits.length > 0 && this.game.tracks.length > 1
        ? "roll"
        : "rows"
      : this.game.text && Machine.isAvailable()
        ? "compiled"
        : "roll";
  }

  /** One sampler is kept at a time. Unless it `isPlanned`, it may prove `TooLarge`. */
  sampler(how: Sampling, isPlanned = true): Sampler {
    if (this.kept?.how !== how) {
      this.release();
      this.kept = { how, sampler: this.newSampler(how, isPlanned) };
    }
    return this.kept.sampler;
  }

  private newSampler(how: Sampling, isPlanned: boolean): Sampler {
    const { text } = this.game;
    if (how === "roll") return roller(this.game);
    if (how === "compiled" && text) {
      this.machine = Machine.acquire();
      return new CompiledSampler(this.machine, this.game, text);
    }
    if (this.best?.shared) return this.best.shared.sampler();
    const { game, chains } = this.chains();
    if (how === "rows") return chainSampler(game, chains);
    const graph = game.goal ? this.goalGraph(GOAL_TABLES.mostMoves) : undefined;
    this.allowance.spend(GOAL_TABLES.work * (graph?.rows.branches ?? 0));
    this.machine = Machine.acquire();
    return graph
      ? goalSampler(this.machine, game, chains[0], graph)
      : horizonSampler(this.machine, game, chains, this.allowance, isPlanned);
  }

  /** Gives up the sampler's tables and their memory. */
  release(): void {
    this.machine?.release();
    this.machine = this.kept = undefined;
  }

  /** Gives up the states that have been found too, but for those that best play needs. */
  forget(): void {
    this.release();
    this.chained = this.graph = undefined;
    if (!this.best?.policies) [this.models, this.allowance] = [undefined, new Allowance(this.open)];
  }
}

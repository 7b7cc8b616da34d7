import { TooLarge, unlessTooLarge } from "../../errors.ts";
import { matching } from "../../words.ts";
import { type GoalNode, goalGraph } from "../explore/goal-graph.ts";
import { goalRanges, horizonRanges, type Range, type Search } from "../explore/ranges.ts";
import { MOST_STATES, modelsOf, type SparseModel } from "../explore/sparse-model.ts";
import { namingWidestFields } from "../explore/widest-fields.ts";
import type { Game } from "../model/game.ts";
import { type Moments, momentsOf } from "../model/histogram.ts";
import { type About, aboutGame } from "../model/metrics/about.ts";
import type { Metric } from "../model/metrics/metrics.ts";
import type { Party } from "../model/metrics/own-metrics.ts";
import { distributionsIn, type Method, type Outputs } from "../model/outputs.ts";
import { starvation } from "../model/starvation.ts";
import { audit } from "../model/step/audit.ts";
import type { Sampler, Solution } from "../model/totals.ts";
import { goalSampler } from "../simulate/goal-sampler.ts";
import { horizonSampler, PILOT_STATES } from "../simulate/horizon-sampler.ts";
import { Machine } from "../simulate/machine.ts";
import { roller } from "../simulate/roll.ts";
import { refuseScatteredStates } from "../simulate/scattered-states.ts";
import { canVectorize, vectorizedSampler } from "../simulate/vectorized/sampler.ts";
import { settled } from "../solve/chain/settle.ts";
import { lackingDistribution, solve } from "../solve/chain/solve.ts";
import type { PlayResult } from "./result.ts";

/** How a case is answered, and all that is known of it before a trial is played. Plain data. */
export interface Plan {
  /** `vectorized` is how a rule in text is simulated where it is too large for tables. */
  method: Exclude<Method, "auto"> | "vectorized";
  about: About;
  metrics: Pick<Metric, "name" | "curve" | "finding" | "neverOf" | "source" | "role">[];
  parties: Party[];
  notes: string[];
  play?: PlayResult;
  solution?: Solution;
  /** Beside a sampled answer, in the order of `metrics`. */
  exactMoments?: Moments[];
  /** The same, for a sample that has no exact moments and either shows no spread or has `rangesWanted`. */
  ranges?: Range[];
  rangesWanted?: boolean;
  /** No fall of the dice reaches the goal. */
  unreachable?: boolean;
  starved: [track: string, share: number][];
}

const MOST_PATHS = 4_000_000;
/** Where rolling will do instead, tables that look like needing more plays than this are not built. */
const WORTHWHILE_PATHS = 1_500_000;
/** The same where the rule can be vectorized, which is much quicker than rolling. */
const WORTHWHILE_IF_VECTORIZED = 400_000;
/** Far more than a model can hold, so that a rough estimate will do. */
const HOPELESS_STATES = 2 * MOST_STATES;
const CHEAP_PATHS = 30_000;
const FIRST_STEPS = 2;

/**
 * Whether trials would miss a mean, as it has no variance, or some of a million may well pass the limit on steps. Their lengths have a geometric tail, whose scale is
 * about E[T²] / 2 E[T].
 */
function outlastsSampling(game: Game, moments?: Moments[]): boolean {
  const steps = moments?.[game.metrics.findIndex(({ source }) => source.kind === "steps")];
  if (moments?.some(({ variance }) => variance === Infinity)) return true;
  return !game.capped && !!steps && (steps.variance + steps.mean ** 2) / (2 * steps.mean) > game.steps / 20;
}

/** A game with what has been built for it, so that a worker builds nothing twice. */
export class Prepared {
  private goal?: { models: SparseModel[]; graph: GoalNode[] } | TooLarge;
  private horizon?: SparseModel[];
  private kept?: { method: Plan["method"]; sampler: Sampler };
  private machine?: Machine;

  constructor(readonly game: Game) {}

  /** How the game is sampled where tables will not do, and why, if it could have been vectorized. */
  fallback(): { method: "vectorized" | "roll"; obstacle?: TooLarge } {
    if (!canVectorize(this.game)) return { method: "roll" };
    const sampler = unlessTooLarge(() => this.sampler("vectorized"));
    return sampler instanceof TooLarge ? { method: "roll", obstacle: sampler } : { method: "vectorized" };
  }

  /** Why neither tables nor the solver are worth trying, if a few rolled trials show it. */
  private scattered(): TooLarge | undefined {
    const refusal = unlessTooLarge(() => refuseScatteredStates(this.game, HOPELESS_STATES));
    if (refusal) this.goal = refusal;
    return refusal || undefined;
  }

  private goalTables(mostForeseenPaths = Infinity) {
    this.goal ??= unlessTooLarge(() => {
      const models = modelsOf(this.game, MOST_PATHS, mostForeseenPaths);
      return { models, graph: namingWidestFields(models, () => goalGraph(this.game, models[0])) };
    });
    if (this.goal instanceof TooLarge) throw this.goal;
    return this.goal;
  }

  /** One sampler is kept at a time. */
  sampler(method: Plan["method"]): Sampler {
    if (this.kept?.method !== method) {
      this.release();
      this.kept = { method, sampler: this.newSampler(method) };
    }
    return this.kept.sampler;
  }

  private newSampler(method: Plan["method"]): Sampler {
    const { game } = this;
    if (method === "roll") return roller(game);
    if (game.sharing) return game.sharing.sampler();
    const machine = Machine.acquire();
    this.machine = machine;
    if (method === "vectorized") return vectorizedSampler(machine, game);
    if (game.goal) return goalSampler(machine, game, this.goalTables().models[0], this.goalTables().graph);
    this.horizon = modelsOf(game, MOST_PATHS, canVectorize(game) ? WORTHWHILE_IF_VECTORIZED : WORTHWHILE_PATHS);
    return namingWidestFields(this.horizon, (models) => horizonSampler(machine, game, models));
  }

  /** Gives up the sampler's tables and their memory. */
  release(): void {
    this.machine?.release();
    this.machine = this.kept = this.horizon = undefined;
  }

  private solve(outputs: Outputs): Solution {
    return settled(this.game, this.solveOnce(outputs), () =>
      new Prepared(this.game).solveOnce(outputs.detail === "means" ? { ...outputs, detail: "figures" } : outputs),
    );
  }

  private solveOnce({ method, detail }: Outputs): Solution {
    const { game } = this;
    if (game.goal) {
      const { models, graph } = this.goalTables();
      return namingWidestFields(models, () => solve(game, models, detail, graph));
    }
    const mostPaths = detail === "means" ? CHEAP_PATHS : MOST_PATHS;
    const models = modelsOf(game, mostPaths, method === "exact" ? Infinity : WORTHWHILE_PATHS);
    // A pool that ties tracks together mostly does so at once, which the first steps show for a fraction of the work.
    if (method !== "exact" && game.campaign.pool && game.steps > FIRST_STEPS)
      solve({ ...game, steps: FIRST_STEPS, metrics: [] }, models, "figures");
    return namingWidestFields(models, () => solve(game, models, detail));
  }

  /** Undefined where the rule has too many states, or sets no cap. */
  ranges(search: Search): Range[] | undefined {
    const { game } = this;
    if (!game.capped) return undefined;
    const ranges = unlessTooLarge(() =>
      game.goal
        ? goalRanges(game, this.goalTables().models[0], this.goalTables().graph)
        : horizonRanges(game, (this.kept && this.horizon) || modelsOf(game, CHEAP_PATHS), search),
    );
    return ranges instanceof TooLarge ? undefined : ranges;
  }

  private exactly(outputs: Outputs): Solution {
    const { game } = this;
    const names = game.metrics.map(({ name }) => name);
    const needed = [
      ...distributionsIn(outputs).map((typed) => matching(typed, names) ?? typed),
      ...game.parties.map(({ of }) => of),
    ];
    const counted = needed.some((name) => game.counters.includes(name)) || game.metrics.some(({ own }) => own);
    const solution = this.solve(outputs.detail === "figures" && counted ? { ...outputs, detail: "report" } : outputs);
    if (solution.timeless && outputs.figures?.some(({ t }) => t !== undefined))
      throw new TooLarge("its trials are too long to follow step by step");
    const lacking = lackingDistribution(game, solution, needed);
    if (lacking) throw new TooLarge(`the whole distribution of ${lacking} would take too long`);
    return solution;
  }

  /** Throws `TooLarge` if only an exact answer will do and there is none. */
  plan(outputs: Outputs): Plan {
    const { game } = this;
    const { method, detail = "report" } = outputs;
    const audited = game.trusted ? undefined : audit(game);
    const plan: Plan = {
      method: method === "roll" ? "roll" : "simulate",
      about: aboutGame(game),
      metrics: game.metrics.map(({ name, curve, finding, neverOf, source, role }) => ({
        name,
        curve,
        finding,
        neverOf,
        source,
        role,
      })),
      parties: game.parties,
      rangesWanted: outputs.ranges,
      notes: [...(game.campaign.notes ?? []), ...(audited?.notes ?? [])],
      starved: detail === "report" ? starvation(game) : [],
    };
    const isText = canVectorize(game);
    const mustTry = method === "exact" && detail !== "means";
    const scattered = isText && !mustTry ? this.scattered() : undefined;
    if (method === "exact" || method === "auto") {
      const solution = scattered ?? unlessTooLarge(() => this.exactly(outputs));
      if (!(solution instanceof TooLarge)) Object.assign(plan, { method: "exact", solution });
      else if (method === "exact") throw solution;
    }
    if (plan.solution?.timeless)
      plan.notes.push(`Trials are so long that only means and odds are solved, not how the ${game.unit} spread.`);
    if (plan.method === "simulate") {
      const sampler =
        scattered ??
        unlessTooLarge(() => {
          if (isText && game.goal) this.goalTables(WORTHWHILE_IF_VECTORIZED);
          else if (isText) refuseScatteredStates(game, PILOT_STATES);
          return this.sampler("simulate");
        });
      if (sampler instanceof TooLarge) {
        audited?.replay();
        const { method: fallback, obstacle = sampler } = this.fallback();
        const how = fallback === "roll" ? "rolled die by die" : "sampled without tables of its states";
        plan.notes.push(`The rule is ${how}, which is slower, because ${obstacle.message}.`);
        return { ...plan, method: fallback };
      }
    }
    if (plan.method !== "exact" && detail !== "means" && !scattered) {
      const check = unlessTooLarge(() => this.solve({ method, detail: "means" }));
      if (!(check instanceof TooLarge)) plan.exactMoments = check.metrics.map(momentsOf);
    }
    audited?.replay();
    if (outputs.isDefault && outlastsSampling(game, plan.exactMoments))
      return this.plan({ ...outputs, method: "auto", isDefault: false });
    if (this.goal && !(this.goal instanceof TooLarge))
      plan.unreachable = !this.goal.models[0].standings.includes("done");
    return plan;
  }
}

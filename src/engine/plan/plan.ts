import { TooLarge } from "../../errors.ts";
import { matching } from "../../words.ts";
import type { Range } from "../explore/ranges.ts";
import type { Game } from "../model/game.ts";
import { isHistogram, type Moments, momentsOf } from "../model/histogram.ts";
import { type About, aboutGame } from "../model/metrics/about.ts";
import type { Metric } from "../model/metrics/metrics.ts";
import type { Party } from "../model/metrics/own-metrics.ts";
import { distributionsIn, type Outputs } from "../model/outputs.ts";
import { starvation } from "../model/starvation.ts";
import type { Solution } from "../model/totals.ts";
import { MOST_STATES } from "../simulate/layout.ts";
import { settled } from "../solve/chain/settle.ts";
import { lackingDistribution } from "../solve/chain/solve.ts";
import { Prepared, type Sampling } from "./prepared.ts";
import type { PlayResult } from "./result.ts";
import { type TimeBy, timeByOf } from "./time-by.ts";
import { CHECKING_WORK, leastWork, MOST_WORK, shareOfSampling } from "./work.ts";

/** How a case is answered, and all that is known of it before a trial is played. Plain data. */
export interface Plan {
  method: "exact" | Sampling;
  about: About;
  metrics: Pick<Metric, "name" | "curve" | "finding" | "neverOf" | "source" | "role" | "isConditional">[];
  parties: Party[];
  notes: string[];
  play?: PlayResult;
  solution?: Solution;
  /** Beside a sampled answer, in the order of `metrics`. */
  exactMoments?: (Moments & { isUnmet?: true })[];
  /** The same, for a sample that has no exact moments and either shows no spread or has `rangesWanted`. */
  ranges?: Range[];
  rangesWanted?: boolean;
  /** Beside a sampled answer to a goal. */
  exactShares?: { unfinished: number; capped: number };
  timeBy?: TimeBy;
  /** As a solution has it. */
  visits?: number;
  /** No fall of the dice reaches the goal. */
  unreachable?: boolean;
  starved: [track: string, share: number][];
}

/**
 * Whether trials would miss a mean, as it has no variance, or some of a million may well pass the limit on steps. Their lengths have a geometric tail, whose scale is
 * about E[T²] / 2 E[T].
 */
function outlastsSampling(game: Game, moments?: Moments[]): boolean {
  const steps = moments?.[game.metrics.findIndex(({ source }) => source.kind === "steps")];
  if (moments?.some(({ variance }) => variance === Infinity)) return true;
  return !game.capped && !!steps && (steps.variance + steps.mean ** 2) / (2 * steps.mean) > game.steps / 20;
}

/** The exact answer, with its tails followed as far as its means need. */
function solved(prepared: Prepared, detail: Outputs["detail"], mayGiveUp: boolean): Solution {
  return settled(prepared.game, prepared.solve(detail, mayGiveUp), () => {
    const again = new Prepared(prepared.open);
    const work = mayGiveUp ? Math.max(leastWork(again.game, "exact"), 8 * prepared.allowance.spent) : MOST_WORK;
    return again.allowance.within(work, undefined, () => again.solve(detail === "means" ? "figures" : detail, false));
  });
}

/** An exact answer with all that is wanted of it. */
function exactly(prepared: Prepared, outputs: Outputs): Solution {
  const { game } = prepared;
  const { detail = "report", figures, method } = outputs;
  const names = game.metrics.map(({ name }) => name);
  const needed = [
    ...distributionsIn(outputs).map((typed) => matching(typed, names) ?? typed),
    ...game.parties.map(({ of }) => of),
  ];
  const counted = needed.some((name) => game.counters.includes(name)) || game.metrics.some(({ own }) => own);
  const solution = solved(
    prepared,
    detail === "figures" && counted ? "report" : detail,
    method !== "exact" || detail === "means",
  );
  if (solution.timeless && figures?.some(({ t }) => t !== undefined))
    throw new TooLarge("its trials are too long to follow step by step");
  const lacking = lackingDistribution(game, solution, needed);
  if (lacking) throw new TooLarge(`the whole distribution of ${lacking} would take too long`);
  return solution;
}

/** Chooses how a case is answered. Throws `TooLarge` if only an exact answer will do and there is none. */
export function planOf(prepared: Prepared, outputs: Outputs): Plan {
  const { game, allowance } = prepared;
  const { detail = "report" } = outputs;
  // To sample a policy that has no tables costs more than to follow it exactly.
  const isLarge = prepared.best?.models.some(({ states }) => states.size > MOST_STATES);
  const method = outputs.isDefault && isLarge ? "auto" : outputs.method;
  const plan: Plan = {
    method: method === "roll" ? "roll" : "tables",
    about: aboutGame(game),
    metrics: game.metrics.map(({ name, curve, finding, neverOf, source, role, isConditional }) => ({
      name,
      curve,
      finding,
      neverOf,
      source,
      role,
      isConditional,
    })),
    parties: game.parties,
    rangesWanted: outputs.ranges,
    notes: [...(game.campaign.notes ?? [])],
    // Under best play, going short is the policy's own choice, and no fault of the budget.
    starved: detail === "report" && !prepared.best ? starvation(game) : [],
  };
  const reserve = shareOfSampling(game, outputs.trials);
  // Once best play has been found, its chain costs less than that did.
  const earned = 2 * allowance.spent;

  let obstacle: TooLarge | undefined;
  if (method === "exact" || method === "auto") {
    const work = detail === "means" ? CHECKING_WORK : method === "exact" ? MOST_WORK : leastWork(game, "exact");
    const solution = prepared.attempt(
      work + earned,
      method === "auto" && detail !== "means" ? reserve : undefined,
      () => exactly(prepared, { ...outputs, method }),
    );
    if (!(solution instanceof TooLarge)) Object.assign(plan, { method: "exact", solution, visits: solution.visits });
    else if (method === "exact") throw solution;
    else obstacle = solution;
  }
  if (plan.solution?.timeless)
    plan.notes.push(`Trials are so long that only means and odds are solved, not how the ${game.unit} spread.`);

  if (plan.method === "tables") {
    const sampler = prepared.attempt(leastWork(game, "tables") + earned, reserve, () =>
      prepared.sampler("tables", false),
    );
    if (sampler instanceof TooLarge) {
      plan.method = prepared.withoutTables();
      if (plan.method === "roll")
        plan.notes.push(`The rule is rolled die by die, which is slower, because ${sampler.message}.`);
      if (plan.method !== "rows") obstacle = sampler;
    }
  }
  if (plan.method !== "exact" && detail !== "means" && (plan.method === "tables" || !obstacle)) {
    const work = CHECKING_WORK + (game.goal && plan.method === "tables" ? allowance.spent : earned);
    const check = prepared.attempt(work, undefined, () => solved(prepared, "means", true));
    if (!(check instanceof TooLarge)) {
      plan.exactMoments = check.metrics.map((known) => ({
        ...momentsOf(known),
        ...(isHistogram(known) && known.values.length === 0 && { isUnmet: true }),
      }));
      plan.visits = check.visits;
      if (game.goal)
        plan.exactShares = { unfinished: check.unfinished / check.weight, capped: check.capped / check.weight };
    }
  }
  if (outputs.isDefault && method !== "auto" && outlastsSampling(game, plan.exactMoments))
    return planOf(prepared, { ...outputs, method: "auto", isDefault: false });

  const { solution } = plan;
  const mayBeUnreachable = solution
    ? solution.unfinished > solution.weight * (1 - 1e-9)
    : !obstacle || plan.method === "tables";
  if (game.goal && mayBeUnreachable) plan.unreachable = prepared.isUnreachable();
  if (detail === "report" && game.timeBy !== undefined)
    plan.timeBy = timeByOf(
      prepared,
      method !== "roll" && (solution ?? plan.exactMoments) !== undefined,
      outputs.trials,
    );
  return plan;
}

import { SeededDice } from "../../../dice/seeded-dice.ts";
import { streamOf } from "../../../dice/stream.ts";
import { TooLarge } from "../../../errors.ts";
import { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { Decision, Option } from "../../model/decision.ts";
import type { Game } from "../../model/game.ts";
import { playerOf } from "../../model/step/play.ts";
import { SELDOM } from "../chain/forward.ts";
import { chainIn, LinearSystem } from "../linear-system.ts";
import type { BestPlay } from "./best-play.ts";
import { inducedChain, occasionsIn, type Situation } from "./induced-chain.ts";
import type { Policy, StepPolicy } from "./policy.ts";
import { type PolicyRow, policyRows } from "./policy-table.ts";

/** A row that fewer campaigns meet than this is left out of the policy. */
export const RARE_ROW = 0.001;
/** A policy with more than these has no table. */
const MOST_SITUATIONS = 150_000;
const MOST_MOVES = 3_000_000;
const MOST_WORK = 6e9;
const FEW_VALUES = 12;
const SAMPLED_CAMPAIGNS = 400;

export interface Advice {
  policy: PolicyRow[];
  /** What the habit takes, for each decision where that is always the same. */
  habits: { decision: string; option: Option }[];
  /** Options that are on offer, and never taken. */
  neverTaken: { decision: string; option: Option }[];
  /** Decisions whose best choice depends on something that the rule does not show, so that the rows do not settle it. */
  hidden?: string[];
  /** The numbers that the player can see, by name, where they are few. */
  seen?: Record<string, number[]>;
}

function byDecision<T extends { decision: Decision }>(met: T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const one of met) if (!groups.get(one.decision.name)?.push(one)) groups.set(one.decision.name, [one]);
  return [...groups.values()];
}

function neverTaken(met: { decision: Decision; choice: Option }[]): Advice["neverTaken"] {
  const taken = new Set(met.map(({ choice }) => choice));
  const offered = new Set(met.flatMap(({ decision }) => decision.options));
  return [...offered]
    .filter((option) => !taken.has(option))
    .map((option) => ({ decision: met[0].decision.name, option }));
}

/** The decisions that a policy meets often enough, and the chance that a campaign meets any of some. */
function situationsOf(game: Game, model: RuleModel, policy: Policy, budget: Budget) {
  const chain = inducedChain(game, model, policy, budget, MOST_MOVES);
  const taken = chainIn(chain);
  const visits = new LinearSystem(taken, budget).visits(chain.starts);
  const met: number[] = [];
  for (let node = 0; node < chain.size; node++)
    if (visits[node] >= SELDOM && chain.source[node] >= 0 && model.rows.decision[chain.source[node]] >= 0)
      met.push(node);
  if (met.length > MOST_SITUATIONS) throw new TooLarge();
  const decisions = new Map<number, Decision>();
  const decisionAt = (node: number) =>
    decisions.get(node) ?? (decisions.set(node, model.decisionAt(node)).get(node) as Decision);
  const occasions = new Map<string, (number | null)[]>();
  const situations = met.map((node): Situation => {
    const [source, t] = [chain.source[node], chain.t[node]];
    const { row, option } = policy.at(chain.state[node], t, game.balance(t)) as StepPolicy;
    const decision = decisionAt(source);
    function nth() {
      const key = `${row} ${decision.name}`;
      if (!occasions.has(key))
        occasions.set(
          key,
          occasionsIn(model.rows, row, (other) => decisionAt(other).name === decision.name),
        );
      return occasions.get(key)?.[source - model.rows.firstNode[row]] ?? null;
    }
    const isTimed = game.capped || policy.settled > 1;
    return {
      decision,
      node,
      nth,
      choice: decision.options[option(source)],
      t: isTimed ? Math.min(t, game.capped ? t : policy.settled) : undefined,
    };
  });
  function shareOf(nodes: number[]): number {
    // A row cannot be met by more campaigns than it has visits.
    if (nodes.reduce((sum, node) => sum + visits[node], 0) < RARE_ROW) return 0;
    const choices = taken.choices.slice();
    for (const node of nodes) choices[node] = -1;
    const firstVisits = new LinearSystem({ ...taken, choices }, budget).visits(chain.starts);
    return nodes.reduce((sum, node) => sum + firstVisits[node], 0);
  }
  return { situations: situations.sort((a, b) => visits[b.node] - visits[a.node] || a.node - b.node), shareOf };
}

/** Throws `TooLarge` if the policies meet too many situations for a table, as the `visits` of a solution may already show. */
export function exactAdvice(game: Game, models: RuleModel[], policies: Policy[], visits = 0): Advice {
  const deciding = Math.min(1, ...models.map(({ rows }) => rows.decisions / rows.size));
  if (game.capped && deciding * visits > 2 * MOST_SITUATIONS) throw new TooLarge();
  const advice: Advice = { policy: [], neverTaken: [], habits: [] };
  const seen = new Map<string, Set<number>>();
  for (const [track, model] of models.entries()) {
    const { situations, shareOf } = situationsOf(game, model, policies[track], new Budget(MOST_WORK));
    const firstMet = (met: Situation[]) => met.reduce((first, { node }) => Math.min(first, node), Infinity);
    for (const met of byDecision(situations).sort((a, b) => firstMet(a) - firstMet(b))) {
      const { rows, hidden } = policyRows(met, shareOf);
      advice.policy = advice.policy.concat(rows);
      const { name, options } = met[0].decision;
      if (met.every(({ decision }) => decision.options[0] === options[0]))
        advice.habits.push({ decision: name, option: options[0] });
      advice.neverTaken.push(...neverTaken(met));
      for (const [key, value] of met.flatMap(({ decision }) => Object.entries(decision.sees)))
        if (typeof value === "number") seen.set(key, (seen.get(key) ?? new Set()).add(value));
      if (hidden) advice.hidden = [...(advice.hidden ?? []), met[0].decision.name];
    }
  }
  const few = [...seen].filter(([, values]) => values.size <= FEW_VALUES);
  return { ...advice, seen: Object.fromEntries(few.map(([key, values]) => [key, [...values].sort((a, b) => b - a)])) };
}

/** A row for each choice that some rolled campaigns make, with the range in which nine in ten of those choices fall. */
export function sampledAdvice(best: BestPlay): Advice {
  const met: { decision: Decision; choice: Option; campaign: number }[] = [];
  let campaign = 0;
  const game = best.played((decision, choice, _, t) => {
    met.push({ decision: { ...decision, sees: { ...decision.sees, t } }, choice: decision.options[choice], campaign });
    return "";
  });
  const ledger = Object.assign(game.ledger(), { say: () => {} });
  const playTrial = playerOf(game, new SeededDice(streamOf("policy")), ledger);
  const campaigns = Math.max(40, Math.min(SAMPLED_CAMPAIGNS, Math.ceil(15_000 / (game.steps * game.tracks.length))));
  for (; campaign < campaigns; campaign++) playTrial();
  const names = [...game.decisions.keys()];
  const place = ([{ decision }]: typeof met) => names.indexOf(decision.name);
  const policy = byDecision(met)
    .sort((a, b) => place(a) - place(b))
    .flatMap((all) =>
      [...new Set(all.map(({ choice }) => choice))].map((choice): PolicyRow => {
        const its = all.filter((one) => one.choice === choice);
        const when = Object.keys(its[0].decision.sees).flatMap((key) => {
          const values = its.map(({ decision }) => decision.sees[key]).filter((value) => typeof value === "number");
          const cut = Math.floor(values.sort((a, b) => a - b).length / 20);
          return values.length > 0 ? [[key, [values[cut], values[values.length - 1 - cut]]]] : [];
        });
        const share = new Set(its.map((one) => one.campaign)).size / campaigns;
        return { decision: its[0].decision.name, when: Object.fromEntries(when), choice, share };
      }),
    );
  // A sample cannot show that an option is never taken.
  return { policy, neverTaken: [], habits: [] };
}

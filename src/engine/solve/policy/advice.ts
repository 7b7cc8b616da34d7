import { SeededDice } from "../../../dice/seeded-dice.ts";
import { streamOf } from "../../../dice/stream.ts";
import type { Decision, Option } from "../../model/decision.ts";
import { playerOf } from "../../model/step/play.ts";
import type { PlayResult } from "../../plan/result.ts";
import type { BestPlay } from "./best-play.ts";
import { chancesIn, type InducedChain, type Situation } from "./induced-chain.ts";
import { type PolicyRow, policyRows } from "./policy-table.ts";

/** A row that fewer campaigns meet than this is left out of the policy. */
export const RARE_ROW = 0.001;
/** A situation that comes up less often than this plays no part in forming the rows. */
const NEVER_MET = 1e-9;
const FEW_VALUES = 12;
const SAMPLED_CAMPAIGNS = 400;

export type Advice = Pick<PlayResult, "policy" | "neverTaken" | "habits" | "hidden" | "seen">;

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

export function exactAdvice(chains: InducedChain[]): Advice {
  const advice: Advice = { policy: [], neverTaken: [], habits: [] };
  const seen = new Map<string, Set<number>>();
  for (const chain of chains) {
    const { visits, meets } = chancesIn(chain);
    const likelier = (a: Situation, b: Situation) => visits[b.node] - visits[a.node];
    for (const met of byDecision(chain.situations.filter(({ node }) => visits[node] >= NEVER_MET))) {
      // A row cannot be met by more campaigns than it has visits.
      const shareOf = (nodes: number[]) =>
        nodes.reduce((sum, node) => sum + visits[node], 0) < RARE_ROW ? 0 : meets(nodes);
      const { rows, hidden } = policyRows(met.sort(likelier), shareOf);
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

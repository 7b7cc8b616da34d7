import { everyOutcome } from "../../../dice/every-outcome.ts";
import { TooLarge } from "../../../errors.ts";
import type { Outcome, SparseModel } from "../../explore/sparse-model.ts";
import type { StepGraph } from "../../explore/step-graph.ts";
import type { Edge } from "../chain/linear-system.ts";
import type { Payoff } from "../chain/payoff.ts";
import type { StepPolicy } from "../policy/policy.ts";

const MOST_WAYS = 2000;

/** One way to play a whole step: a row of the Markov chain that results. */
export interface Action {
  /** Its place among the actions of its state. */
  index: number;
  outcomes: Outcome[];
  /** The mean of what it adds to the objective, and of what it spends. */
  reward: number;
  spend: number;
  /** What it can spend, each with its chance, in turn. */
  spends: number[];
}

/** The ways to play a step at some balances, the habit first. */
export interface Menu {
  actions: Action[];
  /** Every way. A decision that it does not reach has the choice −1. */
  ways: (StepPolicy & { action: Action })[];
}

/** A state's actions at every balance, and which are on offer at each. */
export interface RowGroup {
  actions: Action[];
  /** By balance. The last serves every higher one. */
  menus: Menu[];
  successors: Edge[];
}

/** How a step ends if `choose` decides each node that is reached. */
function outcomesOf(
  { nodes }: StepGraph,
  counters: number,
  choose: (node: number, options: number) => number,
): Outcome[] {
  const flows = nodes.map((): Outcome[] => []);
  const ends: Outcome[] = [];
  flows[0].push({ chance: 1, next: -1, spend: 0, counts: new Array<number>(counters).fill(0) });
  for (const { index, options } of nodes) {
    if (flows[index].length === 0) continue;
    for (const { chance, counts, node, next, spend } of options[options.length > 1 ? choose(index, options.length) : 0])
      for (const flow of flows[index]) {
        const sums = counts.map((count, counter) => count + flow.counts[counter]);
        const into = node ? flows[node.index] : ends;
        const same = into.find(
          (other) =>
            other.next === next && other.spend === spend && other.counts.every((count, i) => count === sums[i]),
        );
        if (same) same.chance += chance * flow.chance;
        else into.push({ chance: chance * flow.chance, next, spend, counts: sums });
      }
  }
  return ends;
}

/** Every way to play one step from one state, at every balance up to `top`. */
export function rowGroup(
  model: SparseModel,
  payoff: Payoff,
  counters: number,
  state: number,
  phase: number,
  top: number,
): RowGroup {
  const known = new Map<string, Action>();
  function actionOf(outcomes: Outcome[]): Action {
    let key = "";
    for (const { chance, next, spend, counts } of outcomes) key += `${chance} ${next} ${spend} ${counts};`;
    let action = known.get(key);
    if (!action) {
      action = { index: known.size, outcomes, reward: 0, spend: 0, spends: [] };
      known.set(key, action);
      for (const { chance, spend, counts } of outcomes) {
        action.reward += chance * payoff.ofCounts(counts);
        action.spend += chance * spend;
        const at = action.spends.findIndex((amount, place) => place % 2 === 0 && amount === spend);
        if (at < 0) action.spends.push(spend, chance);
        else action.spends[at + 1] += chance;
      }
    }
    return action;
  }

  const menus: Menu[] = [];
  for (let balance = top; balance >= 0; ) {
    const graph = model.choices(state, phase, balance);
    const menu: Menu = { actions: [], ways: [] };
    // A die for each decision that is reached turns up every combination of choices.
    everyOutcome(
      (dice) => {
        if (menu.ways.length > MOST_WAYS)
          throw new TooLarge("a step has too many ways to be played for a shared budget to be shared out");
        const choices = graph.nodes.map(() => -1);
        const action = actionOf(
          outcomesOf(graph, counters, (node, options) => (choices[node] = dice.roll(options) - 1)),
        );
        return { action, choices };
      },
      ({ action, choices }) => {
        menu.ways.push({ graph, choices, action });
        if (!menu.actions.includes(action)) menu.actions.push(action);
      },
    );
    for (let left = balance === top ? graph.least : balance; left >= graph.least; left--) menus[left] = menu;
    balance = graph.least - 1;
  }

  const best = new Map<number, number>();
  for (const { outcomes } of known.values())
    for (const { next } of outcomes) {
      const chance = outcomes.reduce((sum, other) => sum + (other.next === next ? other.chance : 0), 0);
      best.set(next, Math.max(chance, best.get(next) ?? 0));
    }
  return { actions: [...known.values()], menus, successors: [...best].map(([next, chance]) => ({ next, chance })) };
}

export const menuAt = ({ menus }: RowGroup, balance: number): Menu => menus[Math.min(balance, menus.length - 1)];

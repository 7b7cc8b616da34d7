import { everyOutcome } from "../../../dice/every-outcome.ts";
import { TooLarge } from "../../../errors.ts";
import { type Outcome, outcomeOf } from "../../explore/chain.ts";
import type { Flows } from "../../explore/flows.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { StepGraph } from "../../explore/step-graph.ts";
import type { Payoff } from "../payoff.ts";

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

/** How a step is played. `choices` is by place in its row. */
export interface Way {
  row: number;
  choices: number[];
  action: Action;
}

/** The ways to play a step at some balances, the habit first. */
export interface Menu {
  actions: Action[];
  /** Every way. A decision that it does not reach has the choice −1. */
  ways: Way[];
}

/** A state's actions at every balance, and which are on offer at each. */
export interface RowGroup {
  actions: Action[];
  /** By balance. The last serves every higher one. */
  menus: Menu[];
  /** The states that it can lead to, each with the best chance that any action has of it. */
  successors: Int32Array;
  chances: Float64Array;
}

/** Every way to play one step from one state, at every balance up to `top`. */
export function rowGroup(
  model: RuleModel,
  graph: StepGraph,
  payoff: Payoff,
  state: number,
  phase: number,
  top: number,
): RowGroup {
  const known = new Map<string, Action>();
  function actionOf({ size, target, chance, price }: Flows): Action {
    let key = "";
    for (let entry = 0; entry < size; entry++) key += `${chance[entry]} ${target[entry]} ${price[entry]};`;
    let action = known.get(key);
    if (!action) {
      const outcomes = Array.from({ length: size }, (_, entry) =>
        outcomeOf(model.prices, target[entry], chance[entry], price[entry]),
      );
      action = { index: known.size, outcomes, reward: 0, spend: 0, spends: [] };
      known.set(key, action);
      for (const [entry, { chance, spend }] of outcomes.entries()) {
        action.reward += chance * payoff.ofPrice(price[entry]);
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
    const row = model.row(state, phase, balance);
    const { rows } = model;
    const [first, least] = [rows.firstNode[row], rows.least[row]];
    const menu: Menu = { actions: [], ways: [] };
    // A die for each decision that is reached turns up every combination of choices.
    everyOutcome(
      (dice) => {
        if (menu.ways.length > MOST_WAYS)
          throw new TooLarge("a step has too many ways to be played for a shared budget to be shared out");
        const choices = new Array<number>(rows.firstNode[row + 1] - first).fill(-1);
        const choose = (node: number) => {
          choices[node - first] = dice.roll(rows.firstChoice[node + 1] - rows.firstChoice[node]) - 1;
          return choices[node - first];
        };
        const action = actionOf(graph.follow(rows, row, choose).outcomes());
        return { action, choices };
      },
      ({ action, choices }) => {
        menu.ways.push({ row, choices, action });
        if (!menu.actions.includes(action)) menu.actions.push(action);
      },
    );
    for (let left = balance === top ? least : balance; left >= least; left--) menus[left] = menu;
    balance = least - 1;
  }

  const best = new Map<number, number>();
  for (const { outcomes } of known.values())
    for (const { next } of outcomes) {
      const chance = outcomes.reduce((sum, other) => sum + (other.next === next ? other.chance : 0), 0);
      best.set(next, Math.max(chance, best.get(next) ?? 0));
    }
  return {
    actions: [...known.values()],
    menus,
    successors: Int32Array.from(best.keys()),
    chances: Float64Array.from(best.values()),
  };
}

export const menuAt = ({ menus }: RowGroup, balance: number): Menu => menus[Math.min(balance, menus.length - 1)];

import { RuleFault } from "../../../errors.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { Decision } from "../../model/decision.ts";
import type { Game } from "../../model/game.ts";

/** How to play one step from one state: its row, and the place of an option for each of its decisions' nodes. */
export interface StepPolicy {
  row: number;
  option(node: number): number;
}

/** How to play one track. */
export interface Policy {
  /** The step from which it depends on the time only as the rule does. */
  settled: number;
  /** Undefined for a state too unlikely to have been solved, where the habit is followed. */
  at(state: number, t: number, balance: number): StepPolicy | undefined;
  /** Where there is a cap: whether a state is likely enough at a step to have been solved for it. */
  isSolved?(state: number, t: number): boolean;
  /** What each option is worth, to be maximized. Only their differences mean anything. */
  worth(where: { state: number; t: number; balance: number; row: number; node: number }): number[];
}

/** Puts a decision into words for a diary. `losses` gives how much worse than the best each option is. */
export type Narrator = (decision: Decision, choice: number, losses: () => number[], t: number) => string;

/** Makes decisions by some policies, as real dice are rolled. Its steps are counted from `firstStep`. */
export const deciderOf =
  (
    models: RuleModel[],
    policies: Policy[],
    narrator?: Narrator,
    firstStep = 1,
  ): NonNullable<Game["policy"]>["decider"] =>
  (track, held, step, ledger) => {
    const [model, policy, t] = [models[track], policies[track], step + firstStep - 1];
    const [state, { balance }] = [model.idOf(held), ledger];
    const how = policy.at(state, t, balance);
    return {
      mergesLoops: model.manner.loops === "merged",
      decide(key) {
        if (!how) return 0;
        const { row } = how;
        const node = model.rows.nodeWith(row, key);
        if (node < 0)
          throw new RuleFault(
            `the decision "${model.played.decisionAt(key).name}" came up in a way that best play did not foresee. A round of turn.repeat may change a local variable: keep that in the state`,
          );
        const choice = how.option(node);
        const losses = () => policy.worth({ state, t, balance, row, node }).map((value, _, all) => all[choice] - value);
        if (narrator) ledger.say?.(narrator(model.decisionAt(node), choice, losses, t), "aside");
        return choice;
      },
    };
  };

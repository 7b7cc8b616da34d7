import { RuleFault } from "../../../errors.ts";
import type { SparseModel } from "../../explore/sparse-model.ts";
import type { StepGraph, StepNode } from "../../explore/step-graph.ts";
import { type Decision, playDeciding, tellDecision } from "../../model/decision.ts";
import type { AnyTrack } from "../../model/game.ts";
import type { Ledger } from "../../model/step/ledger.ts";
import { stateKey } from "../../model/step/state.ts";

/** How to play one step from one state. */
export interface StepPolicy {
  graph: StepGraph;
  /** The index of an option, for each of the graph's nodes. */
  choices: readonly number[];
}

/** How to play one track. */
export interface Policy {
  /** The first step of the run of steps, `t` among them, that are all played alike. Absent if all steps are. */
  stageOf?(t: number): number;
  /** Undefined for a state too unlikely to have been solved, where the habit is followed. */
  at(stage: number, state: number, balance: number): StepPolicy | undefined;
  /** What each option is worth at step `t`, to be maximized. Only their differences mean anything. */
  worth(where: { t: number; state: number; balance: number; graph: StepGraph; node: StepNode }): number[];
}

/** Puts a decision into words for a diary. `losses` gives how much worse than the best each option is. */
export type Narrator = (decision: Decision, choice: number, losses: () => number[], t: number) => string;

/** The same track, played by a policy. Nothing may wrap it, as it reads the ledger. With a narrator every step is its own stage, so that it knows the time. */
export function withPolicy(model: SparseModel, policy: Policy, finishAt: number, narrator?: Narrator): AnyTrack {
  const { track } = model;
  const isTimed = policy.stageOf !== undefined || narrator !== undefined;
  const played =
    (play: "step" | "finish"): AnyTrack["step"] =>
    (state, dice, turn) => {
      const [phase, time] = isTimed ? (turn.phase as [unknown, number]) : [turn.phase, 1];
      const t = play === "finish" ? finishAt : time;
      const id = model.knownId(stateKey(state));
      const ledger = turn as Ledger;
      const { balance } = ledger;
      const how = id === undefined ? undefined : policy.at(policy.stageOf?.(t) ?? 1, id, balance);
      playDeciding(track, play, { state, dice, ledger, phase }, model.mergesChoices, (decision) => {
        const node = how?.graph.byHistory.get(decision.history);
        if (!how) return 0;
        if (!node)
          throw new RuleFault(
            `the decision "${decision.name}" came up in a way that best play did not foresee. A rule may keep nothing outside its state`,
          );
        const choice = how.choices[node.index];
        const losses = () => {
          const worth = policy.worth({ t, state: id as number, balance, graph: how.graph, node });
          return worth.map((value) => worth[choice] - value);
        };
        if (narrator) tellDecision(turn, narrator(decision, choice, losses, t));
        return choice;
      });
    };
  return {
    ...track,
    phase: isTimed ? (t) => [track.phase?.(t), narrator ? t : policy.stageOf?.(t)] : track.phase,
    step: played("step"),
    finish: track.finish && played("finish"),
  };
}

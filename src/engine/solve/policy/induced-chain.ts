import type { Budget } from "../../explore/budget.ts";
import type { Rows } from "../../explore/rows.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import { type Unrolled, unrolled } from "../../explore/unrolled.ts";
import type { Game } from "../../model/game.ts";
import type { Policy, StepPolicy } from "./policy.ts";

/** The Markov chain that a policy makes of a whole campaign, with the decisions on the way. Those may be made otherwise `instead`. */
export const inducedChain = (
  game: Game,
  model: RuleModel,
  policy: Policy,
  budget: Budget,
  mostBranches?: number,
  instead = (how: StepPolicy, _state: number, _t: number): StepPolicy | undefined => how,
): Unrolled =>
  unrolled(game, model, budget, {
    settled: game.capped ? Infinity : policy.settled,
    choosing(state, t) {
      const how = policy.isSolved?.(state, t) === false ? undefined : policy.at(state, t, game.balance(t));
      return how && instead(how, state, t);
    },
    mostBranches,
  });

/** `nth` for each node of a row, by its place there, counting the decisions that `isNamed` picks. */
export function occasionsIn(rows: Rows, row: number, isNamed: (node: number) => boolean): (number | null)[] {
  const first = rows.firstNode[row];
  const made: (number | null)[] = [0];
  for (let node = first; node < rows.firstNode[row + 1]; node++) {
    const before = made[node - first];
    const now = before !== null && rows.decision[node] >= 0 && isNamed(node) ? before + 1 : before;
    made[node - first] = now;
    for (
      let branch = rows.firstBranch[rows.firstChoice[node]];
      branch < rows.firstBranch[rows.firstChoice[node + 1]];
      branch++
    ) {
      const place = ~rows.next[branch];
      if (place >= 0) made[place] = made[place] === undefined || made[place] === now ? now : null;
    }
  }
  return made;
}

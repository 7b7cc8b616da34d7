import type { RuleModel } from "../../explore/rule-model.ts";
import type { Option } from "../../model/decision.ts";
import { type Action, type Menu, menuAt, type Way } from "./actions.ts";
import type { Sharing } from "./knapsack.ts";
import type { PricedTrack } from "./priced-track.ts";

/** One option for each decision, always taken where it is on offer. Elsewhere the habit is. */
export type FixedPlan = ReadonlyMap<string, Option>;

/** Whether every decision that is reached goes as the plan says. */
const follows = (model: RuleModel, { row, choices }: Way, plan: FixedPlan): boolean =>
  choices.every((choice, place) => {
    if (choice < 0) return true;
    const { name, options } = model.decisionAt(model.rows.firstNode[row] + place);
    return choice === Math.max(0, options.indexOf(plan.get(name) as Option));
  });

/** The tracks take their turns in the file's order, and follow the plan. */
export function fixedSharing(tracks: PricedTrack[], plan: FixedPlan): Sharing {
  const order = [...tracks.keys()];
  const picks = new Map<Menu, Action>();
  let [move, now]: [number, ArrayLike<number>] = [0, []];
  return {
    open(t, states) {
      move = t;
      now = states;
      return order;
    },
    pick(place, balance) {
      const menu = menuAt(tracks[place].group(now[place], move), balance);
      let action = picks.get(menu);
      if (!action) {
        action = menu.ways.find((way) => follows(tracks[place].model, way, plan))?.action as Action;
        picks.set(menu, action);
      }
      return action;
    },
  };
}

/** Changes one decision at a time for as long as that helps. */
export function improvedPlan(
  start: FixedPlan,
  options: Map<string, Option[]>,
  score: (plan: FixedPlan) => number,
): FixedPlan {
  let [best, most] = [start, score(start)];
  for (let improved = true; improved; ) {
    improved = false;
    for (const [decision, offered] of options)
      for (const option of offered) {
        if (option === best.get(decision)) continue;
        const plan = new Map([...best, [decision, option]]);
        const value = score(plan);
        if (value > most) [best, most, improved] = [plan, value, true];
      }
  }
  return best;
}

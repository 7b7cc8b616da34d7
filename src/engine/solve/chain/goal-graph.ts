import { tail } from "../../../tail.ts";
import { grouped } from "../../../words.ts";
import type { Budget } from "../../explore/budget.ts";
import type { Chain, ChainedGame } from "../../explore/chain.ts";
import { type Unrolled, unrolled } from "../../explore/unrolled.ts";
import { ENDLESS_REMEDY, EndlessTrial } from "../../model/endless.ts";
import { chainIn, LinearSystem } from "../linear-system.ts";

/** A goal's graph, and its equations. */
export interface GoalGraph extends Unrolled {
  system: LinearSystem;
  /** The nodes at which a trial would go on, but the graph does not. */
  cuts: number[];
}

const FIRST_DEPTH = 2048;
/** Near the least chance that a number can hold. */
const NEVER = 1e-300;

const endless = ({ steps }: ChainedGame, how: string) =>
  new EndlessTrial(`a trial can ${how} the limit of ${grouped(steps)} steps. ${ENDLESS_REMEDY}`);

/**
 * All that a trial with a goal can reach within its cap. With no cap, a run of bad luck may lead ever further from the
 * goal, so the graph is only as deep as trials can be expected to go.
 */
export function goalGraphOf(game: ChainedGame, chain: Chain, budget: Budget, mostBranches: number): GoalGraph {
  for (let depth = game.capped ? Infinity : FIRST_DEPTH; ; depth *= 8) {
    const graph = unrolled(game, chain, budget, { mostBranches, depth });
    const system = new LinearSystem(chainIn(graph), budget);
    const cuts: number[] = [];
    for (let node = 0; node < graph.size; node++)
      if (graph.source[node] < 0 && chain.states.standing(graph.state[node]) === "going") cuts.push(node);
    if (game.capped) return { ...graph, system, cuts };
    if (system.trap) throw endless(game, "go on for ever, past");
    const visits = cuts.length > 0 ? system.visits(graph.starts) : [];
    const isDeepest = depth >= game.steps;
    if (cuts.every((node) => visits[node] < (isDeepest ? tail.dust : NEVER))) return { ...graph, system, cuts };
    if (isDeepest) throw endless(game, "pass");
  }
}

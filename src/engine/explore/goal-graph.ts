import { TooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import { ENDLESS_REMEDY, EndlessTrial, type Game } from "../model/game.ts";
import type { Outcome, SparseModel } from "./sparse-model.ts";

export interface GoalNode {
  state: number;
  /** None where every trial ends. Here `next` is a node's index. */
  outcomes: Outcome[];
}

const MOST_NODES = 100_000;
const MOST_OUTCOMES = 600_000;

/** The step from which phase and pool never change again. */
export function settledFrom(game: Game, model: SparseModel): number {
  if (!model.track.phase && !game.campaign.pool) return 1;
  let t = Math.max(game.steps, 1);
  while (t > 1 && model.phaseAt(t - 1) === model.phaseAt(t) && game.balance(t - 1) === game.balance(t)) t--;
  return t;
}

/**
 * Everything that a trial with a goal can reach within its cap, start first. Until the phases settle, a
 * node is a state at one step, so that the graph needs no clock.
 */
export function goalGraph(game: Game, model: SparseModel): GoalNode[] {
  const settled = settledFrom(game, model);
  const nodes: GoalNode[] = [{ state: 0, outcomes: [] }];
  const depths = [0];
  const indexes = new Map([[0, 0]]);
  let size = 0;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const t = depths[index] + 1;
    if (model.standings[node.state] !== "going" || t > game.steps) continue;
    node.outcomes = model.row(node.state, model.phaseAt(t), game.balance(t)).outcomes.map((outcome) => {
      const key = outcome.next * settled + Math.min(t, settled - 1);
      if (!indexes.has(key)) {
        indexes.set(key, nodes.push({ state: outcome.next, outcomes: [] }) - 1);
        depths.push(t);
      }
      return { ...outcome, next: indexes.get(key) as number };
    });
    size += node.outcomes.length;
    if (nodes.length > MOST_NODES || size > MOST_OUTCOMES)
      throw new TooLarge(
        `it has more than ${grouped(MOST_NODES)} states or ${grouped(MOST_OUTCOMES)} moves between them`,
      );
  }
  if (!game.capped && !alwaysEnds(nodes))
    throw new EndlessTrial(
      `a trial can go on for ever, past the limit of ${grouped(game.steps)} steps. ${ENDLESS_REMEDY}`,
    );
  return nodes;
}

/** Whether an end can be reached from every node. */
function alwaysEnds(nodes: GoalNode[]): boolean {
  const sources = nodes.map((): number[] => []);
  for (const [index, { outcomes }] of nodes.entries()) for (const { next } of outcomes) sources[next].push(index);
  const ending = new Set([...nodes.keys()].filter((index) => nodes[index].outcomes.length === 0));
  for (const index of ending) for (const source of sources[index]) ending.add(source);
  return ending.size === nodes.length;
}

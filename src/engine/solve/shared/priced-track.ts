import type { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import { StepGraph } from "../../explore/step-graph.ts";
import type { Game } from "../../model/game.ts";
import type { Payoff } from "../payoff.ts";
import { eachIn, type Reach, reachableStates } from "../policy/reachable.ts";
import { type Action, type RowGroup, rowGroup } from "./actions.ts";

/** A state that no policy reaches with this chance is valued as it stands. */
const UNLIKELY = 1e-5;

/** One track alone, paying a price for each unit of the pool in place of sharing it. */
export class PricedTrack {
  /** By move, then state: the value of going on from there, at the prices last solved. */
  private readonly values: Float64Array[];
  private readonly layers: number[][];
  /** By move, the row group of each state in its layer, and the action that is best there. */
  private readonly rows: RowGroup[][];
  private readonly best: Action[][];
  private readonly graph: StepGraph;
  private readonly groups = new Map<string, RowGroup[]>();
  private readonly groupsByMove: RowGroup[][] = [];

  constructor(
    private readonly game: Game,
    readonly model: RuleModel,
    readonly payoff: Payoff,
    readonly moves: number,
    budget: Budget,
  ) {
    this.graph = new StepGraph(model.prices, budget);
    const spread = (state: number, t: number, chance: number, into: Reach) => {
      const { successors, chances } = this.group(state, t);
      into.add(successors, chances, 0, chances.length, chance, model.states.size);
      return 200 * chances.length;
    };
    this.layers = reachableStates(model, moves, UNLIKELY, spread, budget).map((layer) => {
      const states: number[] = [];
      eachIn(layer, (state) => states.push(state));
      return states;
    });
    this.rows = this.layers.map((states, t) => states.map((state) => this.group(state, t)));
    this.best = this.layers.map(() => []);
    const ends = payoff.update().byEnd.slice(0, model.states.size);
    budget.spend(ends.length * moves * 4);
    this.values = Array.from({ length: moves + 2 }, () => ends.slice());
  }

  group(state: number, t: number): RowGroup {
    const known = this.groupsByMove[t]?.at(state);
    if (known) return known;
    const { game, model } = this;
    const [phase, top] = [model.phaseAt(t), game.balance(t)];
    if (!this.groupsByMove[t]) {
      this.groupsByMove[t] = this.groups.get(`${phase} ${top}`) ?? [];
      this.groups.set(`${phase} ${top}`, this.groupsByMove[t]);
    }
    const groups = this.groupsByMove[t];
    while (groups.length <= state) groups.push(undefined as unknown as RowGroup);
    groups[state] ??= rowGroup(model, this.graph, this.payoff, state, phase, top);
    return groups[state];
  }

  /** What an action at move `t` is worth, before the price of what it spends. */
  worth({ reward, outcomes }: Action, t: number): number {
    const after = this.values[t + 1];
    let total = reward;
    for (let index = 0; index < outcomes.length; index++) {
      const { chance, next } = outcomes[index];
      total += chance * (next < after.length ? after[next] : this.payoff.atEnd(next));
    }
    return total;
  }

  /** The track's best value at these prices. What it then spends at each move, on average, is added to `demand`. */
  solve(prices: readonly number[], demand: number[]): number {
    const { layers, rows, best, values } = this;
    for (let t = layers.length - 1; t > 0; t--)
      for (let place = 0; place < layers[t].length; place++) {
        const { actions } = rows[t][place];
        let most = -Infinity;
        for (let index = 0; index < actions.length; index++) {
          const value = this.worth(actions[index], t) - prices[t] * actions[index].spend;
          if (value <= most) continue;
          most = value;
          best[t][place] = actions[index];
        }
        values[t][layers[t][place]] = most;
      }
    let chances = new Float64Array(values[0].length);
    chances.set(this.model.starts);
    for (let t = 1; t < layers.length; t++) {
      const after = new Float64Array(chances.length);
      for (let place = 0; place < layers[t].length; place++) {
        const chance = chances[layers[t][place]];
        if (chance === 0) continue;
        demand[t] += chance * best[t][place].spend;
        for (const outcome of best[t][place].outcomes) after[outcome.next] += chance * outcome.chance;
      }
      chances = after;
    }
    return this.model.starts.reduce((mean, chance, state) => mean + chance * values[1][state], 0);
  }
}

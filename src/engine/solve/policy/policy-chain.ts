import type { Budget } from "../../explore/budget.ts";
import { type Chain, FINISH } from "../../explore/chain.ts";
import type { Prices } from "../../explore/prices.ts";
import { Rows } from "../../explore/rows.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { States } from "../../explore/states.ts";
import { StepGraph } from "../../explore/step-graph.ts";
import { PairMap } from "../../model/arrays.ts";
import { Codes } from "../../model/codes.ts";
import type { Policy } from "./policy.ts";

const BY_HABIT = () => 0;

/** The chain that a policy makes of a decision process. Steps that it plays alike share a row. */
export class PolicyChain implements Chain {
  readonly name?: string;
  readonly hasFinish: boolean;
  readonly isTimed: boolean;
  readonly states: States;
  readonly starts: number[];
  readonly prices: Prices;
  readonly rows = new Rows();
  private readonly graph: StepGraph;
  /** By the model's row and a number for its choices. */
  private readonly known = new PairMap();
  private readonly ways = new Codes();
  /** By phase: a move that has it. */
  private readonly moves: number[];
  private readonly phases: number[] = [];

  constructor(
    private readonly model: RuleModel,
    private readonly policy: Policy,
    private readonly steps: number,
    private readonly budget: Budget,
  ) {
    ({
      name: this.name,
      hasFinish: this.hasFinish,
      states: this.states,
      starts: this.starts,
      prices: this.prices,
    } = model);
    this.isTimed = model.isTimed || policy.settled > 1;
    this.graph = new StepGraph(model.prices, budget);
    this.moves = [steps + 1];
  }

  phaseAt(t: number): number {
    if (t > this.steps) return FINISH;
    const { settled } = this.policy;
    // Until the policy settles, each step is a phase of its own. Those of the model come after.
    const key = t < settled ? t : Math.min(settled, this.steps) + this.model.phaseAt(t);
    this.phases[key] ??= this.moves.push(t) - 1;
    return this.phases[key];
  }

  row(state: number, phase: number, balance: number): number {
    const { model } = this;
    const t = this.moves[phase];
    const how = this.policy.at(state, t, balance);
    const open = how ? how.row : model.row(state, model.phaseAt(t), balance);
    const option = how ? how.option : BY_HABIT;
    const { firstNode, decision, least, most } = model.rows;
    let way: number | string | undefined;
    for (let node = firstNode[open]; node < firstNode[open + 1]; node++)
      if (decision[node] >= 0) way = way === undefined ? option(node) : `${way} ${option(node)}`;
    const key = typeof way === "string" ? this.ways.of(way) : (way ?? 0);
    let row = this.known.get(open, key);
    if (row < 0) {
      this.graph.follow(model.rows, open, option).storeOutcomes(this.rows);
      row = this.rows.endRow(least[open], most[open]);
      this.known.set(open, key, row);
      this.budget.needs(this.rows.bytes());
    }
    return row;
  }
}

import type { ChainedGame, Model } from "../explore/chain.ts";
import { withRoom } from "../model/arrays.ts";
import type { WeightedSum } from "../model/metrics/weighted-sum.ts";
import { COUNTER_PARTS } from "../model/step/ledger.ts";

/** One track's part of a weighted sum of metrics. The parts of all tracks add up to the sum. */
export class Payoff {
  /** For each step towards a goal. */
  readonly step: number = 0;
  /** By price, and by the state in which a trial ends. They hold what the model had at the last `update`. */
  byPrice = new Float64Array(8);
  byEnd = new Float64Array(8);
  /** Whether any price is worth anything. */
  readonly isPriced: boolean;
  private prices = 0;
  private states = 0;
  private readonly counters: number[];
  private readonly measures: [measure: number, weight: number][] = [];
  /** For a trial that does not finish, and for one that does. */
  private readonly constants: number[];

  /** `scale` multiplies it all: −1 turns a sum to minimize into one to maximize. */
  constructor(
    game: ChainedGame,
    sum: WeightedSum,
    private readonly model: Model,
    track: number,
    scale: number,
  ) {
    let { constant } = sum;
    this.counters = game.counters.map(() => 0);
    for (const { metric, weight } of sum.terms) {
      const { source } = game.metrics[metric];
      if (source.kind === "counter") this.counters[source.counter] += (scale * weight) / COUNTER_PARTS;
      else if (source.kind === "steps" && game.goal) this.step += scale * weight;
      else if (source.kind === "steps") constant += weight * game.steps;
      else if (source.kind === "measure" && source.track === track)
        this.measures.push([source.measure, scale * weight]);
    }
    this.isPriced = this.counters.some((weight) => weight !== 0);
    this.constants = [!game.goal, true].map((isFinished) =>
      track === 0 ? scale * (constant + (isFinished ? sum.finished : 0)) : 0,
    );
  }

  update(): this {
    const { prices, states } = this.model;
    this.byPrice = withRoom(this.byPrice, prices.table.size);
    for (; this.prices < prices.table.size; this.prices++)
      this.byPrice[this.prices] = this.counters.reduce(
        (total, weight, counter) => total + weight * prices.count(this.prices, counter),
        0,
      );
    this.byEnd = withRoom(this.byEnd, states.size);
    for (; this.states < states.size; this.states++) {
      let total = this.constants[+(states.standing(this.states) === "done")];
      for (const [measure, weight] of this.measures) total += weight * states.columns[measure][this.states];
      this.byEnd[this.states] = total;
    }
    return this;
  }

  ofPrice(price: number): number {
    return (price < this.prices ? this : this.update()).byPrice[price];
  }

  atEnd(state: number): number {
    return (state < this.states ? this : this.update()).byEnd[state];
  }
}

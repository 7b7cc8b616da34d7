import { fromParts, Ledger } from "../model/step/ledger.ts";
import type { GameTrack } from "../model/track.ts";
import { Budget } from "./budget.ts";
import type { Exploration, Paths } from "./exploration.ts";
import { pathsOf } from "./paths.ts";
import { Prices } from "./prices.ts";
import { statesOf } from "./states.ts";
import { StepGraph } from "./step-graph.ts";

/** For one step from one state. */
const MOST_WORK = 1e9;

/** Explores single steps of a track that is no part of a game, such as a clause, from any states. */
export class StepOutcomes {
  private readonly exploration: Exploration;
  private readonly paths: Paths;

  constructor(track: GameTrack, counters: string[]) {
    const [prices, budget] = [new Prices(counters.length), new Budget(MOST_WORK)];
    const [ledger, states, graph] = [new Ledger(counters, 1), statesOf(track), new StepGraph(prices, budget)];
    this.exploration = { track, ledger, states, prices, graph, budget, isOpen: false, loops: "merged" };
    this.paths = pathsOf(this.exploration);
  }

  from(start: unknown): { chance: number; state: unknown; counts: number[] }[] {
    const { track, states, graph, prices, budget } = this.exploration;
    const row = new Float64Array(track.width);
    track.pack(start, row);
    budget.spent = 0;
    this.paths.follow(states.idOf(row), { now: 1, phase: undefined, balance: 0, isFinish: false });
    const { size, target, chance, price } = graph.outcomes();
    return Array.from({ length: size }, (_, entry) => ({
      chance: chance[entry],
      state: track.unpack(states.table.read(target[entry], row)),
      counts: prices.counts(price[entry]).map((parts) => fromParts(parts, 1, 0)),
    }));
  }
}

import { PathDice } from "../../dice/every-outcome.ts";
import { TooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import type { Decision, Option } from "../model/decision.ts";
import { conditionsAt, type Game } from "../model/game.ts";
import type { Ledger } from "../model/step/ledger.ts";
import type { GameTrack } from "../model/track.ts";
import type { Budget } from "./budget.ts";
import type { Exploration, Paths } from "./exploration.ts";
import { pathsOf } from "./paths.ts";
import { Prices } from "./prices.ts";
import { ShiftedRows } from "./shifted-rows.ts";
import { SparseModel } from "./sparse-model.ts";
import { type States, statesOf } from "./states.ts";

/** Text that is equal for equal plain data. A function, or an instance of a class, may hide anything, and has none. */
function dataKey(value: unknown): string | undefined {
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  const isCollection = value instanceof Map || value instanceof Set || Array.isArray(value);
  if (!isCollection && (Object.getPrototypeOf(value) ?? Object.prototype) !== Object.prototype) return undefined;
  let key = "{";
  for (const [name, item] of Object.entries(isCollection ? [...value] : value)) {
    const inner = dataKey(item);
    if (inner === undefined) return undefined;
    key += `${name}:${inner},`;
  }
  return `${key}}`;
}

const MOST_STARTS = 2_000_000;
const START_WORK = 1000;

type Manner = Pick<Exploration, "isOpen" | "loops">;

/** A track as its rule plays it: a Markov decision process if its decisions are open, and otherwise a chain. */
export class RuleModel extends SparseModel {
  readonly played: GameTrack;
  readonly name?: string;
  readonly hasFinish: boolean;
  readonly isTimed: boolean;
  readonly states: States;
  readonly starts: number[] = [];
  private readonly ledger: Ledger;
  private readonly paths: Paths;
  private readonly shifted?: ShiftedRows;
  private readonly packed: Float64Array;

  constructor(
    private readonly game: Game,
    index: number,
    prices: Prices,
    budget: Budget,
    readonly manner: Manner,
  ) {
    super(index, game.steps, prices, budget);
    const track = game.tracks[index];
    this.played = track;
    this.name = track.name;
    this.hasFinish = track.hasFinish;
    this.isTimed = track.readsTime || track.phase !== undefined;
    this.states = statesOf(track);
    this.ledger = game.ledger();
    this.packed = new Float64Array(track.width);
    const contract = game.trusted ? undefined : { hasPool: game.campaign.pool !== undefined };
    const { ledger, states, graph } = this;
    this.paths = pathsOf({ track, ledger, states, prices, graph, budget, contract, ...manner });
    const totals = "staged" in track.rule && !manner.isOpen ? track.rule.staged(false).totals : [];
    if (totals.length > 0) this.shifted = new ShiftedRows(totals, states, this.rows, budget);
    this.findStarts();
  }

  private findStarts(): void {
    const dice = new PathDice();
    do {
      const state = this.played.start(dice);
      if (dice.ways() > MOST_STARTS)
        throw new TooLarge(`its starts can be rolled in more than ${grouped(MOST_STARTS)} ways`);
      if (this.starts.length === 0) this.budget.expect(START_WORK * (dice.ways() - 1));
      else this.budget.spend(START_WORK);
      const id = this.idOf(state);
      this.starts[id] = (this.starts[id] ?? 0) + dice.pathChance;
    } while (dice.advance());
  }

  idOf(state: unknown): number {
    this.played.pack(state, this.packed);
    return this.states.idOf(this.packed);
  }

  stateAt(id: number): unknown {
    return this.played.unpack(this.states.table.read(id, this.packed));
  }

  decisionAt(node: number): Decision {
    return this.played.decisionAt(this.rows.keyOf(node));
  }

  /** The options that have been the only one on offer in a decision, which makes no node. */
  forcedIn(decision: string): ReadonlySet<Option> {
    return this.ledger.forced.get(decision.slice(decision.lastIndexOf(".") + 1)) ?? new Set();
  }

  protected phaseKey(t: number): string | undefined {
    return this.played.readsTime ? undefined : dataKey(this.played.phase?.(t));
  }

  protected build(state: number, t: number, balance: number): number {
    return this.shifted?.build(state, t, () => this.explore(state, t, balance)) ?? this.explore(state, t, balance);
  }

  private explore(state: number, t: number, balance: number): number {
    const { ledger, graph, rows } = this;
    ledger.least = 0;
    ledger.most = Infinity;
    this.paths.follow(state, conditionsAt(this.game, this.played, t, balance));
    if (this.manner.isOpen) graph.store(rows);
    else graph.storeOutcomes(rows);
    return rows.endRow(ledger.least, ledger.most);
  }
}

/** A model for each track. By default their decisions are left to habit. */
export function modelsOf(game: Game, budget: Budget, manner?: Manner): RuleModel[] {
  const prices = new Prices(game.counters.length);
  const usual: Manner = { isOpen: false, loops: game.trusted ? "merged" : "checked" };
  return game.tracks.map((_, index) => new RuleModel(game, index, prices, budget, manner ?? usual));
}

import { TooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import type { Decision } from "../model/decision.ts";
import { type AnyTrack, type Game, measured } from "../model/game.ts";
import { beat } from "../model/heartbeat.ts";
import { checkedTrack } from "../model/step/contract.ts";
import type { Ledger } from "../model/step/ledger.ts";
import { standingOf } from "../model/step/play.ts";
import type { Conditions } from "../model/step/play-step.ts";
import { stateKey } from "../model/step/state.ts";
import type { State } from "../model/system.ts";
import type { Standing } from "../model/totals.ts";
import { type StepGraph, stepGraph } from "./step-graph.ts";
import { StepEnumerator } from "./step-outcomes.ts";

export interface Outcome {
  chance: number;
  /** A state's id. */
  next: number;
  /** In the pool's units. */
  spend: number;
  /** In `COUNTER_PARTS`. */
  counts: number[];
}

/** How one step from one state can end, for any balance from `least` to `most`, both included. */
export interface Row {
  outcomes: Outcome[];
  least: number;
  most: number;
  /** As a ledger has it. */
  largest: number[];
}

/** The sampler keeps a state's id in 16 bits. */
export const MOST_STATES = 65_536;

/** So many rows show how costly a row is. */
const SAMPLE_ROWS = 16;

/** The phase of a track's `finish`. */
export const FINISH = 0;

/** Text that is equal for equal plain data. A function, or an instance of a class, may hide anything, and has none. */
function phaseKey(value: unknown): string | undefined {
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  const isCollection = value instanceof Map || value instanceof Set || Array.isArray(value);
  if (!isCollection && (Object.getPrototypeOf(value) ?? Object.prototype) !== Object.prototype) return undefined;
  let key = "{";
  for (const [name, item] of Object.entries(isCollection ? [...value] : value)) {
    const inner = phaseKey(item);
    if (inner === undefined) return undefined;
    key += `${name}:${inner},`;
  }
  return `${key}}`;
}

function entriesAt<T>(table: T[][][], phase: number, state: number): T[] {
  while (table.length <= phase) table.push([]);
  while (table[phase].length <= state) table[phase].push([]);
  return table[phase][state];
}

/**
 * One track as a Markov chain in sparse rows, which the solver and both samplers read. A row is found by playing
 * the rule with every fall of the dice.
 *
 * Rows are built when first asked for. Ids follow the order of discovery, so nothing that
 * reaches a result may depend on them; a row's outcomes are always in the order of the dice.
 */
export class SparseModel {
  readonly states: State[] = [];
  readonly measures: number[][] = [];
  /** The same by measure, then state, which is quicker to run through. */
  readonly columns: number[][];
  /** The same as a row's, over all rows so far. */
  readonly largest: number[];
  readonly standings: Standing[] = [];
  /** How many times the rule has been played, and how many times it may be. */
  private paths = 0;
  private built = 0;
  mostPaths = Infinity;
  mostForeseenPaths = Infinity;
  mostStates = MOST_STATES;
  /** Whether `choices` merges the paths through a loop. */
  mergesChoices = true;
  /** One of each kind of decision that `choices` has found. */
  readonly decisions = new Map<string, Decision>();
  readonly track: AnyTrack;
  private readonly checked: AnyTrack;
  private readonly ledger: Ledger;
  private readonly enumerator: StepEnumerator;
  private readonly ids = new Map<string, number>();
  private readonly phaseIds = new Map<string | undefined, number>();
  private readonly phases: unknown[];
  private readonly phaseOfStep: number[] = [];
  /** By phase, then state. */
  private readonly rows: Row[][][] = [];
  private readonly graphs: StepGraph[][][] = [];

  constructor(
    private readonly game: Game,
    readonly index: number,
  ) {
    this.track = game.tracks[index];
    this.ledger = game.ledger();
    this.checked = game.trusted ? this.track : checkedTrack(this.track, game.campaign.pool !== undefined);
    this.enumerator = new StepEnumerator(this.checked, this.ledger, game.trusted, this.countPlays);
    this.largest = [...this.ledger.largest];
    this.columns = game.measures[index].map(() => []);
    this.phases = [this.track.phase?.(Math.max(game.steps, 1))];
    this.idOf({ ...this.track.start() });
  }

  private idOf(state: State): number {
    const key = stateKey(state);
    let id = this.ids.get(key);
    if (id === undefined) {
      if (this.states.length >= this.mostStates)
        throw new TooLarge(`it has more than ${grouped(this.mostStates)} states`);
      id = this.states.push(state) - 1;
      this.ids.set(key, id);
      this.measures.push(measured(this.game, this.index, state));
      for (const [measure, column] of this.columns.entries()) column.push(this.measures[id][measure]);
      this.standings.push(standingOf(this.track, state));
    }
    return id;
  }

  /** An id that is equal for steps with equal phases. */
  phaseAt(step: number): number {
    const t = this.track.phase ? step : 1;
    while (this.phaseOfStep.length < t) {
      const phase = this.track.phase?.(this.phaseOfStep.length + 1);
      const key = phaseKey(phase) ?? `step ${this.phaseOfStep.length}`;
      if (!this.phaseIds.has(key)) {
        this.phaseIds.set(key, this.phases.push(phase) - 1);
      }
      this.phaseOfStep.push(this.phaseIds.get(key) as number);
      beat();
    }
    return this.phaseOfStep[t - 1];
  }

  /** The id of a state that has been found, by its key. */
  knownId(key: string): number | undefined {
    return this.ids.get(key);
  }

  /** One step from one state, with each decision made as the track makes it. */
  row(state: number, phase: number, balance: number): Row {
    const known = entriesAt(this.rows, phase, state);
    for (let index = 0; index < known.length; index++)
      if (known[index].least <= balance && balance <= known[index].most) return known[index];
    const row = this.enumerate(state, phase, balance);
    // Unlike `push`, this leaves no spare room, which would take more memory than the row does.
    this.rows[phase][state] = known.concat(row);
    return row;
  }

  /** The same step with its decisions left open. */
  choices(state: number, phase: number, balance: number): StepGraph {
    const known = entriesAt(this.graphs, phase, state);
    for (const graph of known) if (graph.least <= balance && balance <= graph.most) return graph;
    const { checked: track, ledger, mergesChoices: merges, countPlays: onPlays } = this;
    const recording = { track, ledger, merges, onPlays, idOf: (reached: State) => this.idOf(reached) };
    const graph = stepGraph(recording, this.states[state], this.conditions(phase, balance));
    for (const { decision } of graph.nodes)
      if (decision) this.decisions.set(`${decision.name} ${decision.options}`, decision);
    known.push(graph);
    return graph;
  }

  private conditions(phase: number, balance: number): Conditions {
    return { phase: this.phases[phase], balance, finish: phase === FINISH };
  }

  private readonly countPlays = (plays: number): void => {
    this.paths += plays;
    if (this.paths > this.mostPaths)
      throw new TooLarge(`its steps can go more than ${grouped(this.mostPaths)} ways in all`);
    beat();
  };

  private enumerate(from: number, phase: number, balance: number): Row {
    const { ledger } = this;
    // Every state that has been found will need a row, so a hopeless model shows long before it is built.
    const foreseen = (this.paths / ++this.built) * this.states.length;
    if (this.built > SAMPLE_ROWS && foreseen > this.mostForeseenPaths)
      throw new TooLarge(`it has at least ${grouped(this.states.length)} states, with too many ways between them`);
    ledger.largest.fill(0);
    ledger.least = 0;
    ledger.most = Infinity;
    const outcomes = this.enumerator
      .outcomes(this.states[from], this.conditions(phase, balance))
      .map(({ chance, state, spent, counts }) => ({ chance, next: this.idOf(state), spend: spent, counts }));
    for (const [counter, size] of ledger.largest.entries())
      this.largest[counter] = Math.max(this.largest[counter], size);
    return { outcomes, least: ledger.least, most: ledger.most, largest: [...ledger.largest] };
  }
}

/** A model for each track, allowed so many plays of the rule each. */
export function modelsOf(game: Game, mostPaths: number, mostForeseenPaths = Infinity): SparseModel[] {
  if (game.sharing) throw new TooLarge("its budget runs short, so each choice depends on how all the others stand");
  return game.tracks.map((_, index) => Object.assign(new SparseModel(game, index), { mostPaths, mostForeseenPaths }));
}

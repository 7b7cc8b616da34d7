import type { Variable } from "../../../language/scope.ts";
import { EndlessTrial } from "../../model/endless.ts";
import type { Game } from "../../model/game.ts";
import { beat } from "../../model/heartbeat.ts";
import { cancelling, fromParts } from "../../model/step/ledger.ts";
import { blamed } from "../../model/text/frame.ts";
import { NOW, Routine } from "../../model/text/routine.ts";
import type { TextRule } from "../../model/text/text-rule.ts";
import type { Accumulator, Sampler } from "../../model/totals.ts";
import type { Machine } from "../machine.ts";
import { Board, ITEMS, LANES, type LaneSet } from "./board.ts";
import { EventDraws } from "./event-draws.ts";
import { LaneWriter } from "./lane-writer.ts";
import { PoolDraws } from "./pool-draws.ts";
import type { Workshop } from "./stretch.ts";
import { Trial } from "./trial.ts";
import { Windows } from "./windows.ts";

/** A pilot lays the windows. It has so many trials, or fewer where they are long. */
const PILOT = { trials: 64, steps: 20_000 };
/** No cell of a window can overflow within so many trials. */
const MOST_UNFLUSHED = 1e9;

/** Samples a rule in text by code that is written for it. It needs no tables of states, so it serves at any size. */
export class CompiledSampler implements Sampler {
  private readonly routine: Routine;
  private readonly trial: Trial;
  private readonly board: Board;
  private readonly all: LaneSet;
  /** By lane, for the counts that have fractions. */
  private readonly ledgers: ReturnType<Game["ledger"]>[];
  private readonly draws: PoolDraws;
  private readonly events = new EventDraws();
  private readonly windows: Windows;
  private run: () => void;
  private totals?: Accumulator;
  private unflushed = 0;

  constructor(
    machine: Machine,
    readonly game: Game,
    rule: TextRule,
  ) {
    const { members } = rule;
    const routine = new Routine(rule, { members, isFirst: true, isLast: true }, game.habits, false);
    const trial = new Trial(game, rule, routine, this.fractionOf);
    [this.routine, this.trial] = [routine, trial];
    this.ledgers = trial.sums.includes(undefined) ? Array.from({ length: LANES }, game.ledger) : [];
    const own = new Set(
      routine.fields.flatMap(({ variable }) => (routine.slotOf(variable)?.stride ? this.heldIn(variable) : [])),
    );
    const membersOf = (variable: Variable) =>
      own.has(variable) ? members.length : (trial.holders[trial.measures.indexOf(variable)] ?? 1);
    this.board = new Board(machine, membersOf, [routine.member, NOW]);
    this.all = this.board.newSet();
    this.draws = new PoolDraws(this.board);
    this.windows = new Windows(this.board, trial.holders, game.goal ? 1 : game.steps + 1);
    const writer = new LaneWriter(this.workshop(), trial.ops, this.all);

    this.run = writer.player();
    this.seed("pilot");
    const [steps] = this.playLanes(1);
    this.playLanes(Math.min(PILOT.trials, Math.ceil(PILOT.steps / members.length / steps)));
    this.windows.lay();
    this.run = writer.player();
    const places = game.tracks.flatMap(({ measures }, track) => measures.map((_, measure) => ({ track, measure })));
    this.windows.talliesAt = (number, holder, point) => {
      const isIt = ({ variable, member }: Trial["sources"][0]) =>
        variable === trial.measures[number] && member === holder;
      const { track, measure } = places[trial.sources.findIndex(isIt)];
      return this.totals?.talliesAt(track, measure, game.goal ? game.steps : point) ?? [];
    };
  }

  /** The variable that holds a field in the lanes. */
  private heldIn(field: Variable): Variable {
    return this.trial.numbered.get(field)?.twin ?? field;
  }

  private workshop(): Workshop {
    const { routine, trial, board, draws, windows, ledgers } = this;
    const { fields, standing } = routine;
    const sums = trial.sums.filter((sum) => sum !== undefined);
    const kept = new Set([
      ...fields.map(({ variable }) => this.heldIn(variable)),
      ...trial.measures,
      ...sums,
      ...trial.waiting,
      trial.steps,
      standing,
    ]);
    for (const variable of [...kept, ...board.uniform, trial.lane]) board.addressOf(variable);
    return {
      board,
      draws,
      events: this.events,
      windows,
      grain: trial.grain,
      hasTwinWords: routine.hasTwinWords,
      isKept: (variable) => kept.has(variable),
      count: (lane, counter, amount) => ledgers[lane].add(counter, amount),
      blame: (error, place, lane) => {
        const state = fields.map(({ variable, member }) => {
          const held = board.valueOf(this.heldIn(variable), member, lane);
          return trial.numbered.get(variable)?.listOf(held as number) ?? held;
        });
        const [member, now] = board.uniform.map((variable) => board.machine.words[board.addressOf(variable) / 4]);
        return blamed(routine, error, place, state, member, now);
      },
    };
  }

  private seed(key: string): void {
    const { board, trial } = this;
    this.draws.seed(key);
    this.events.seed(key);
    board.clear();
    for (let lane = 0; lane < LANES; lane++) board.machine.shorts[board.addressOf(trial.lane) / 4 + lane] = lane;
  }

  private playLanes(size: number): Float64Array {
    const { routine, board, all } = this;
    const { words } = board.machine;
    for (const [slot, { variable, member }] of routine.fields.entries())
      board.fill(
        this.heldIn(variable),
        member,
        this.trial.numbered.get(variable)?.numberOf(routine.start[slot]) ?? routine.start[slot],
      );
    for (const ledger of this.ledgers) ledger.clear();
    words[all / 4] = size;
    for (let lane = 0; lane < size; lane++) words[(all + ITEMS) / 4 + lane] = 4 * lane;
    this.run();
    beat();
    return this.tallyEndings(size);
  }

  /** Tallies the trials that have just been played, and gives the steps that they took. */
  private tallyEndings(size: number): Float64Array {
    const { game, routine, trial, board } = this;
    const steps = board.numbersOf(trial.steps, size);
    const standings = game.goal ? board.numbersOf(routine.standing, size) : new Float64Array(size).fill(1);
    if (!game.capped && standings.includes(0)) throw new EndlessTrial();
    this.totals?.allEnded(steps, standings, (source) => {
      if (source.kind === "wait") return board.numbersOf(trial.waiting[source.wait], size);
      if (source.kind === "measure") {
        const { variable, member } = trial.sourceOf(source);
        return board.numbersOf(variable, size, member);
      }
      if (source.kind !== "counter") return steps;
      const sum = trial.sums[source.counter];
      return sum
        ? board.numbersOf(sum, size)
        : steps.map((taken, lane) => this.fractionOf(source.counter, lane, taken));
    });
    return steps;
  }

  /** A count that may have a fraction, in a lane after so many steps. */
  private readonly fractionOf = (counter: number, lane: number, steps: number): number => {
    const { counts, largest } = this.ledgers[lane];
    return fromParts(counts[counter], steps, cancelling(largest, counter));
  };

  flush(): void {
    if (this.unflushed > 0) this.windows.flush();
    this.unflushed = 0;
  }

  play(key: string, trials: number, totals: Accumulator): void {
    if (totals !== this.totals || this.unflushed > MOST_UNFLUSHED) this.flush();
    this.totals = totals;
    this.unflushed += trials;
    this.seed(key);
    for (let played = 0; played < trials; played += LANES) this.playLanes(Math.min(LANES, trials - played));
  }
}

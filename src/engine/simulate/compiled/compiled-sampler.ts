import type { Variable } from "../../../language/scope.ts";
import { EndlessTrial } from "../../model/endless.ts";
import { endingOf, type Game } from "../../model/game.ts";
import { beat } from "../../model/heartbeat.ts";
import { COUNTER_PARTS, cancelling, fromParts } from "../../model/step/ledger.ts";
import { blamed } from "../../model/text/frame.ts";
import { NOW, Routine } from "../../model/text/routine.ts";
import type { TextRule } from "../../model/text/text-rule.ts";
import type { Accumulator, Sampler } from "../../model/totals.ts";
import { STANDINGS } from "../../model/track.ts";
import { endWaits } from "../../model/waits.ts";
import type { Machine } from "../machine.ts";
import { Board, ITEMS, LANES, type LaneSet } from "./board.ts";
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
  private readonly ending: ReturnType<typeof endingOf>;
  private readonly draws: PoolDraws;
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
    const trial = new Trial(game, rule, routine, (counter, lane, steps) => {
      const { counts, largest } = this.ledgers[lane];
      return fromParts(counts[counter], steps, cancelling(largest, counter));
    });
    [this.routine, this.trial, this.ending] = [routine, trial, endingOf(game)];
    this.ledgers = trial.sums.includes(undefined) ? Array.from({ length: LANES }, game.ledger) : [];
    const membersOf = (variable: Variable) =>
      routine.slotOf(variable)?.stride ? members.length : (trial.holders[trial.measures.indexOf(variable)] ?? 1);
    this.board = new Board(machine, membersOf, [routine.member, NOW]);
    this.all = this.board.newSet();
    this.draws = new PoolDraws(this.board);
    this.windows = new Windows(this.board, trial.holders, game.goal ? 1 : game.steps + 1);
    const writer = new LaneWriter(this.workshop(), trial.ops, this.all);

    this.run = writer.player();
    this.draws.seed("pilot");
    this.playLanes(1);
    this.playLanes(Math.min(PILOT.trials, Math.floor(PILOT.steps / members.length / this.ending.steps)));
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

  private workshop(): Workshop {
    const { routine, trial, board, draws, windows, ledgers } = this;
    const { fields, standing } = routine;
    const sums = trial.sums.filter((sum) => sum !== undefined);
    const kept = new Set([
      ...fields.map(({ variable }) => variable),
      ...trial.measures,
      ...sums,
      ...trial.waiting,
      trial.steps,
      standing,
    ]);
    for (const variable of [...kept, ...board.uniform]) board.addressOf(variable);
    for (let lane = 0, first = board.addressOf(trial.lane) / 4; lane < LANES; lane++)
      board.machine.shorts[first + lane] = lane;
    return {
      board,
      draws,
      windows,
      grain: trial.grain,
      hasTwinWords: routine.hasTwinWords,
      isKept: (variable) => kept.has(variable),
      count: (lane, counter, amount) => ledgers[lane].add(counter, amount),
      blame(error, place, lane) {
        const state = fields.map(({ variable, member }) => board.valueOf(variable, member, lane));
        const [member, now] = board.uniform.map((variable) => board.machine.words[board.addressOf(variable) / 4]);
        return blamed(routine, error, place, state, member, now);
      },
    };
  }

  private playLanes(size: number): void {
    const { routine, board, all } = this;
    const { words } = board.machine;
    for (const [slot, { variable, member }] of routine.fields.entries())
      board.fill(variable, member, routine.start[slot]);
    for (const ledger of this.ledgers) ledger.clear();
    words[all / 4] = size;
    for (let lane = 0; lane < size; lane++) words[(all + ITEMS) / 4 + lane] = 4 * lane;
    this.run();
    this.tallyEndings(size);
    beat();
  }

  private tallyEndings(size: number): void {
    const { game, routine, trial, board, ending, ledgers, totals } = this;
    const [steps, standings] = [board.readerOf(trial.steps), board.readerOf(routine.standing)];
    const sums = trial.sums.map((sum) => sum && board.readerOf(sum));
    const waiting = trial.waiting.map((flag) => board.readerOf(flag));
    const readsMeasures = game.waits.length > 0 || totals?.readsMeasures === true;
    const measures = readsMeasures ? trial.sources.map(({ variable, member }) => board.readerOf(variable, member)) : [];
    for (let lane = 0; lane < size; lane++) {
      ending.steps = steps(lane) | 0;
      ending.standing = game.goal ? STANDINGS[standings(lane) | 0] : "done";
      if (ending.standing === "going" && !game.capped) throw new EndlessTrial();
      if (ledgers.length > 0) ending.largest = ledgers[lane].largest as Float64Array<ArrayBuffer>;
      for (let counter = 0; counter < sums.length; counter++) {
        const sum = sums[counter];
        ending.counts[counter] = sum ? sum(lane) * COUNTER_PARTS : ledgers[lane].counts[counter];
      }
      for (let wait = 0; wait < waiting.length; wait++) ending.waiting[wait] = waiting[wait](lane) | 0;
      for (let track = 0, source = 0; source < measures.length; track++)
        for (let index = 0, into = ending.measures[track]; index < into.length; index++)
          into[index] = measures[source++](lane) + 0;
      totals?.ended(endWaits(game, ending), 1, false);
    }
  }

  flush(): void {
    if (this.unflushed > 0) this.windows.flush();
    this.unflushed = 0;
  }

  play(key: string, trials: number, totals: Accumulator): void {
    if (totals !== this.totals || this.unflushed > MOST_UNFLUSHED) this.flush();
    this.totals = totals;
    this.unflushed += trials;
    this.draws.seed(key);
    for (let played = 0; played < trials; played += LANES) this.playLanes(Math.min(LANES, trials - played));
  }
}

import { everyOutcome, type PathDice } from "../../dice/every-outcome.ts";
import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import { TooLarge } from "../../errors.ts";
import { grouped } from "../../words.ts";
import { RowTable } from "../model/row-table.ts";
import { type Conditions, type Round, repeatPlainly } from "../model/step/ledger.ts";
import type { State } from "../model/system.ts";
import type { GameTrack } from "../model/track.ts";
import type { Exploration } from "./exploration.ts";

const MOST_ROUNDS = 10_000;
/** A loop this long is also played out once with real dice. If it cannot end, it then meets the limit on rolls. */
const LONG_LOOP = 100;
const PLAY_WORK = { closed: 400, open: 2000 };

/** Where some paths stand, between two rounds of a loop. */
interface Pause {
  chance: 1;
  rounds: number;
  node: number;
  /** Its one choice, once a path has gone on from it. */
  choice: number;
  state: State;
  spent: number;
}

/**
 * Explores a module's step by playing it again for every fall of the dice and every choice. Paths that meet after a
 * round of `turn.repeat` go on as one, so ten tries cost hundreds of plays and not millions.
 */
export class ModulePaths {
  /** Whether the last step whose loops were merged had one, and whether any loop has been cut. */
  looped = false;
  hasCut = false;
  private state: State = {};
  private dice?: PathDice;
  /** The choice to which the path in play adds its next branch. */
  private choice = 0;
  private readonly row: Float64Array;
  private readonly tables: RowTable[] = [];

  /** `played` is the exploration's track, or the same with its contract checked. */
  constructor(
    private readonly exploration: Exploration,
    readonly played: GameTrack,
  ) {
    this.row = new Float64Array(exploration.track.width + 2);
  }

  stateAt(id: number): State {
    const { track, states } = this.exploration;
    return track.unpack(states.table.read(id, this.row)) as State;
  }

  idOf(state: State): number {
    this.exploration.track.pack(state, this.row);
    return this.exploration.states.idOf(this.row);
  }

  follow(from: State, conditions: Conditions, mergesLoops: boolean, mostPlays = Infinity): void {
    const { graph, ledger, isOpen } = this.exploration;
    let plays = 0;
    graph.restart();
    if (mergesLoops) this.looped = false;
    ledger.repeat = (dice, round) => (mergesLoops && !dice.showFaces ? this.repeat(round) : repeatPlainly(dice, round));
    ledger.decider = isOpen ? { mergesLoops, decide: (key) => this.decide(key) } : undefined;
    everyOutcome(
      (dice) => {
        if (++plays > mostPlays) throw new TooLarge();
        this.state = { ...from };
        this.enter(0, dice as PathDice);
        this.played.step(this.state, dice, ledger.open(conditions));
      },
      () => this.branch(this.idOf(this.state), ledger.spent),
    );
  }

  private enter(choice: number, dice: PathDice): void {
    this.choice = choice;
    this.dice = dice;
    dice.pathChance = 1;
    this.exploration.ledger.clear();
  }

  /** What a step spends is all on its last branch. */
  private branch(target: number, spend = 0): void {
    const { graph, prices, ledger, budget, isOpen } = this.exploration;
    graph.addBranch(this.choice, target, (this.dice as PathDice).pathChance, prices.of(ledger, spend));
    budget.spend(isOpen ? PLAY_WORK.open : PLAY_WORK.closed);
  }

  private decide(key: Float64Array): number {
    const { graph, track } = this.exploration;
    const dice = this.dice as PathDice;
    const { option, choice } = dice.choose(() => {
      const [node, { options }] = [graph.addNode(), track.decisionAt(key)];
      this.branch(~node);
      const first = graph.open(node, options.length, key);
      return options.map((_, option) => ({ chance: 1, option, choice: first + option }));
    });
    this.enter(choice, dice);
    return option;
  }

  private pause(rounds: number): Pause {
    const { graph, ledger } = this.exploration;
    return { chance: 1, rounds, node: graph.addNode(), choice: -1, state: { ...this.state }, spent: ledger.spent };
  }

  /** The rule holds on to its state, so that is changed in place. */
  private resume(at: Pause, dice: PathDice): void {
    const { graph, ledger } = this.exploration;
    const { state } = this;
    for (const field in state) if (!(field in at.state)) delete state[field];
    Object.assign(state, at.state);
    ledger.spent = at.spent;
    if (at.choice < 0) at.choice = graph.open(at.node, 1);
    this.enter(at.choice, dice);
  }

  /** To the step, a whole loop is one fork. */
  private repeat(round: Round): number {
    const outer = this.dice as PathDice;
    this.looped = true;
    const ending = outer.choose(() => this.endingsOf(round, outer));
    this.resume(ending, outer);
    return ending.rounds;
  }

  private endingsOf(round: Round, outer: PathDice): Pause[] {
    const { graph, ledger, track, isOpen } = this.exploration;
    const { row } = this;
    const table = this.tables.pop() ?? new RowTable(row.length);
    const endings: Pause[] = [];
    let open = [this.pause(0)];
    this.branch(~open[0].node);
    const entered = graph.reachOf([open[0].node]);
    for (let rounds = 0; open.length > 0; rounds++) {
      if (rounds > MOST_ROUNDS) throw new TooLarge(`one step can repeat more than ${grouped(MOST_ROUNDS)} times`);
      if (
        rounds > 0 &&
        graph.isSpent(
          open.map(({ node }) => node),
          open.length,
          rounds,
          entered,
        )
      ) {
        this.hasCut = true;
        break;
      }
      if (rounds === LONG_LOOP && !isOpen) {
        this.resume(open[0], outer);
        repeatPlainly(new SeededDice(streamOf("long loop")), (rolled, made) => round(rolled, rounds + made));
      }
      const met: Pause[] = [];
      table.clear();
      for (const at of open)
        everyOutcome(
          (dice) => {
            this.resume(at, dice as PathDice);
            return round(dice, rounds) ? rounds + 1 : rounds;
          },
          (made) => {
            track.pack(this.state, row);
            row[track.width] = made;
            row[track.width + 1] = ledger.spent;
            const place = table.idOf(row);
            met[place] ??= this.pause(made);
            this.branch(~met[place].node);
          },
        );
      open = [];
      for (const found of met) (found.rounds > rounds ? open : endings).push(found);
    }
    this.tables.push(table);
    return endings;
  }
}

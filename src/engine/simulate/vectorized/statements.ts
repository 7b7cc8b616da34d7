import type { CheckedStatement } from "../../../language/check/checked.ts";
import { keyOf } from "../../../language/compile/program.ts";
import { RUNTIME } from "../../../language/compile/runtime.ts";
import type { Placed } from "../../../language/syntax/tree.ts";
import { LIMITS } from "../../../limits.ts";
import { beat } from "../../model/heartbeat.ts";
import { applied } from "./applied.ts";
import { NO_TRIALS, type Trials } from "./batch.ts";
import { constant } from "./column.ts";
import type { Context, Expressions } from "./expressions.ts";
import { compared, operated } from "./operators.ts";
import { Store } from "./store.ts";

type Of<K> = CheckedStatement & { kind: K };

/** The rounds after which a loop may be endless. */
const LONG_LOOP = 256;

/** Plays some trials, of which there is at least one, and gives those that go on to what follows. */
type Player = (trials: Trials) => Trials;

/** Turns a checked block into a function of many trials at once. */
export class Statements {
  /** The line that is being played, which a fault is blamed on. */
  line?: Placed;
  /** The trials that have left the innermost loop. */
  private left = NO_TRIALS;
  /** The rounds that each trial has made of the block's loops, if it has any. */
  private rounds?: Store;
  /** The rounds played so far, for however many trials each. */
  private roundsPlayed = 0;

  constructor(
    private readonly context: Context,
    private readonly expressions: Expressions,
  ) {}

  block(statements: CheckedStatement[]): (trials: Trials) => void {
    const play = this.sequence(statements);
    return (trials) => {
      this.rounds?.write(trials, constant(0, trials.count));
      play(trials);
    };
  }

  /** Any number of trials may be given. */
  private sequence(statements: CheckedStatement[]): Player {
    const players = statements.map((statement) => this.statement(statement));
    return (trials) => players.reduce((going, play) => (going.count > 0 ? play(going) : going), trials);
  }

  private statement(statement: CheckedStatement): Player {
    switch (statement.kind) {
      case "assign":
        return this.assignment(statement);
      case "if":
        return this.branches(statement);
      case "repeat":
      case "while":
        return this.loop(statement as Of<"repeat" | "while">);
      case "say":
        return (trials) => trials;
      default:
        return (trials) => {
          if (statement.kind === "break") this.context.batch.append(this.left, trials);
          return NO_TRIALS;
        };
    }
  }

  private assignment(statement: Of<"assign">): Player {
    const { batch, count } = this.context;
    const { name, operator } = statement;
    const value = this.expressions.value(statement.value);
    const store = name.role === "count" ? undefined : this.expressions.storeOf(name);
    return (trials) =>
      batch.within(() => {
        this.line = statement;
        const given = value(trials);
        if (!store) count(keyOf(name), trials, operator === "-=" ? operated(batch, trials, "negate", given) : given);
        else
          store.write(
            trials,
            operator === "=" ? given : operated(batch, trials, operator[0], store.read(trials), given),
          );
        return trials;
      });
  }

  /** `play` adds the trials that go on to a list. If none is missing they keep their order, which is quicker. */
  private rejoining(play: (trials: Trials, going: Trials) => void): Player {
    const { batch } = this.context;
    return (trials) => {
      const going = batch.list();
      batch.within(() => play(trials, going));
      return going.count === trials.count ? trials : going;
    };
  }

  private branches({ branches }: Of<"if">): Player {
    const { batch } = this.context;
    const ways = branches.map((branch) => ({
      branch,
      split: branch.condition && this.expressions.condition(branch.condition),
      play: this.sequence(branch.body),
    }));
    return this.rejoining((trials, going) => {
      let rest = trials;
      for (const { branch, split, play } of ways) {
        this.line = branch;
        const [yes, no] = split?.(rest) ?? [rest, NO_TRIALS];
        batch.within(() => batch.append(going, play(yes)));
        rest = no;
      }
      batch.append(going, rest);
    });
  }

  /** For each entry to a loop, what tells the trials that make another round from those that leave. */
  private tests({ kind, value }: Of<"repeat" | "while">): (trials: Trials) => (some: Trials, made: number) => Trials[] {
    const { batch } = this.context;
    if (kind === "while") {
      const split = this.expressions.condition(value);
      return () => split;
    }
    const count = this.expressions.value(value);
    return (trials) => {
      const times = new Store(batch, batch.borrow());
      times.write(trials, applied(batch, trials, RUNTIME.times, [count(trials)]));
      return (some, made) => compared(batch, some, times.read(some), ">", constant(made, some.count));
    };
  }

  private countRound(trials: Trials): void {
    const { batch } = this.context;
    const rounds = this.rounds as Store;
    beat();
    this.roundsPlayed++;
    rounds.write(trials, operated(batch, trials, "+", rounds.read(trials), constant(1, trials.count)));
    if (rounds.most <= LIMITS.roundsPerStep) return;
    applied(batch, trials, (made) => (made > LIMITS.roundsPerStep ? RUNTIME.endless() : 0), [rounds.read(trials)]);
  }

  private loop(loop: Of<"repeat" | "while">): Player {
    const { batch } = this.context;
    const [testFor, play] = [this.tests(loop), this.sequence(loop.body)];
    this.rounds ??= new Store(batch, batch.claim());
    return this.rejoining((trials, left) => {
      this.line = loop;
      const [outer, test] = [this.left, testFor(trials)];
      this.left = left;
      this.repeat(trials, 0, (inside, made) => {
        const [again, finished] = test(inside, made);
        batch.append(left, finished);
        const going = play(again);
        this.line = loop;
        return going;
      });
      this.left = outer;
    });
  }

  /**
   * Plays rounds until no trial goes on. An endless loop would take very long to reach its limit in all trials together,
   * so now and then one of them goes ahead alone.
   */
  private repeat(trials: Trials, madeBefore: number, round: (inside: Trials, made: number) => Trials): void {
    const { batch } = this.context;
    const [kept, start] = [batch.borrow(), this.roundsPlayed];
    for (let made = madeBefore, inside = trials, patience = LONG_LOOP; inside.count > 0; made++) {
      if (this.roundsPlayed - start > patience && inside.count > 1) {
        inside = { list: inside.list, count: inside.count - 1 };
        const last = { list: inside.list + 4 * inside.count, count: 1 };
        batch.within(() => this.repeat(last, made, round));
        patience = 2 * (this.roundsPlayed - start);
      }
      inside = batch.within(() => {
        const going = round(inside, made);
        if (going.count > 0) this.countRound(going);
        return going.count === inside.count ? inside : batch.append({ list: kept, count: 0 }, going);
      });
    }
  }
}

import type { Dice } from "../../dice/dice.ts";
import { PathDice } from "../../dice/every-outcome.ts";
import { beat } from "../../engine/model/heartbeat.ts";
import { type Round, repeatMerging, repeatPlainly } from "../../engine/model/step/repeat.ts";
import type { State } from "../../engine/model/system.ts";
import { TooLarge } from "../../errors.ts";
import { add } from "../../language/compile/arithmetic.ts";
import type { Random } from "../../language/compile/runtime.ts";
import type { Play, TextTurn, Values } from "../../language/compile.ts";
import type { Name, Variable } from "../../language/scope.ts";
import type { Scalar } from "../../language/syntax/tree.ts";
import { grouped } from "../../words.ts";
import type { CompiledClause } from "./compile-clause.ts";

const MOST_PLAYS = 4_000_000;
/** An event that has been played more than this is not handed on to another case, which gets its whole allowance. */
const MOST_SHARED_PLAYS = 100_000;
const MOST_DECODED = 100_000;
const NO_COUNTS = new Float64Array(0);

const withRole = (names: Iterable<Name>, ...roles: Name["role"][]) =>
  [...new Set(names)].filter(({ role }) => roles.includes(role)).map(({ name }) => name);

/**
 * A clause's text as one chance event, from the values of `given` and `fields` to those of `left`, `fields` and
 * `counters`. Its outcomes are found once for each input, so a d100 with three results costs three paths, not a hundred.
 */
export class ClauseEvent {
  readonly given: string[];
  readonly left: string[];
  readonly fields: string[];
  readonly counters: string[];
  plays = 0;
  private readonly run: Play;
  private readonly decoded = new Map<string, Scalar[]>();
  private say?: TextTurn<Dice>["say"];

  constructor({ reads, changes, bind }: CompiledClause, settings: Values) {
    this.given = withRole(reads, "input", "variable");
    this.left = withRole(changes, "variable", "result");
    this.fields = withRole([...reads, ...changes], "state");
    this.counters = withRole(changes, "count");
    this.run = bind({ settings });
  }

  private readonly countPlays = (plays: number): void => {
    this.plays += plays;
    if (this.plays > MOST_PLAYS) throw new TooLarge(`a clause can go more than ${grouped(MOST_PLAYS)} ways in all`);
    beat();
  };

  private played(dice: Dice, inputs: readonly Scalar[]): Scalar[] {
    const { given, fields, counters } = this;
    const [values, own]: State[] = [{}, {}];
    for (let i = 0; i < given.length; i++) values[given[i]] = inputs[i];
    for (let i = 0; i < fields.length; i++) own[fields[i]] = inputs[given.length + i];
    const counts = counters.length > 0 ? new Float64Array(counters.length) : NO_COUNTS;
    this.run(own, values, dice, {
      say: this.say,
      count(metric, amount) {
        const index = counters.indexOf(metric);
        counts[index] = add(counts[index], amount);
      },
      repeat: (dice: Dice, round: Round) =>
        dice instanceof PathDice
          ? repeatMerging(dice, round, own, { spent: 0, counts }, this.countPlays)
          : repeatPlainly(dice, round),
    } as TextTurn<Dice>);
    const outcome = this.left.map((name) => values[name] as Scalar);
    for (const name of fields) outcome.push(own[name] as Scalar);
    for (let i = 0; i < counts.length; i++) outcome.push(counts[i]);
    return outcome;
  }

  /** An event's result is one plain value. */
  private readonly random: Random = (dice, inputs) => {
    if (dice instanceof PathDice) this.countPlays(1);
    return JSON.stringify(this.played(dice as Dice, inputs as Scalar[]));
  };

  private readonly rolled: Random = (dice, inputs) =>
    this.played(dice as Dice, inputs as Scalar[]) as unknown as Scalar;

  outcome(dice: Dice, inputs: readonly Scalar[], say: TextTurn<Dice>["say"]): readonly Scalar[] {
    this.say = say;
    // A policy knows a decision by the results before it, so a clause is one event under all dice.
    if (dice.showFaces) return dice.result(this.rolled, inputs) as unknown as Scalar[];
    const { decoded } = this;
    const text = dice.result(this.random, inputs) as string;
    if (decoded.size === MOST_DECODED) decoded.clear();
    return decoded.get(text) ?? (decoded.set(text, JSON.parse(text)).get(text) as Scalar[]);
  }
}

const latest = new WeakMap<CompiledClause, { key: string; event: ClauseEvent }>();

/** Cases in a row that agree on the settings which a clause reads share its event, and so what is known of it. */
export function eventOf(clause: CompiledClause, settings: Values): ClauseEvent {
  const key = JSON.stringify([...clause.reads].map((name) => settings[(name as Variable).key ?? ""]));
  const known = latest.get(clause);
  const isReusable = known?.key === key && known.event.plays < MOST_SHARED_PLAYS;
  const event = isReusable ? known.event : new ClauseEvent(clause, settings);
  latest.set(clause, { key, event });
  return event;
}

import type { Dice } from "../../dice/dice.ts";
import { StepOutcomes } from "../../engine/explore/step-outcomes.ts";
import type { Say } from "../../engine/model/decision.ts";
import { cancelling, fromParts, Ledger } from "../../engine/model/step/ledger.ts";
import { textTrack } from "../../engine/model/text/text-track.ts";
import type { GameTrack } from "../../engine/model/track.ts";
import type { Spread } from "../../language/compile/runtime.ts";
import type { Values } from "../../language/compile.ts";
import type { Name, Variable } from "../../language/scope.ts";
import type { Scalar, Value } from "../../language/syntax/tree.ts";
import { tail } from "../../tail.ts";
import type { CompiledClause } from "./compile-clause.ts";
import { flattened, unflattened } from "./own-state.ts";

const MOST_KNOWN = 100_000;

const withRole = (names: Iterable<Name>, ...roles: Name["role"][]) =>
  [...new Set(names)].filter((name): name is Variable => roles.includes(name.role));

/**
 * A clause as one chance event. It is played as a track of one step, whose state is its `variables`. Its outcomes are
 * found once for each input, so a d100 with three results costs three paths, not a hundred.
 */
export class ClauseEvent {
  readonly variables: Variable[];
  readonly counters: string[];
  private readonly track: GameTrack<Value[]>;
  private readonly ledger: Ledger;
  private readonly known = new Map<string, Spread<Scalar[]>>();
  private explorer?: StepOutcomes;

  constructor({ reads, changes, block }: CompiledClause, settings: Values) {
    const variables = withRole([...reads, ...changes], "state", "input", "variable", "result");
    const counters = withRole(changes, "count").map(({ name }) => name);
    const members = [{ settings, start: variables.map(() => 0) }];
    const rule = {
      members,
      settings,
      state: variables,
      shared: [],
      sharedStart: [],
      counters,
      step: block,
      measures: [],
    };
    this.variables = variables;
    this.counters = counters;
    this.track = textTrack(rule, { members, isFirst: true, isLast: true }, new Map(), false);
    this.ledger = new Ledger(counters, 1);
  }

  private rolled(dice: Dice, inputs: Scalar[], say?: Say): Scalar[] {
    const { ledger } = this;
    const state = this.stateOf(inputs);
    ledger.clear();
    ledger.say = say;
    this.track.step(state, dice, ledger);
    for (const [counter, parts] of ledger.counts.entries())
      state.push(fromParts(parts, 1, cancelling(ledger.largest, counter)));
    return state.map(flattened);
  }

  private stateOf(inputs: Scalar[]): Value[] {
    return this.variables.map((variable, index) => unflattened(inputs[index], variable));
  }

  private spread(inputs: Scalar[]): Spread<Scalar[]> {
    const key = `${tail.cut}${JSON.stringify(inputs)}`;
    if (this.known.size === MOST_KNOWN || !this.explorer) {
      this.known.clear();
      this.explorer = new StepOutcomes(this.track, this.counters);
    }
    let spread = this.known.get(key);
    if (!spread) {
      const outcomes = this.explorer.from(this.stateOf(inputs));
      spread = {
        values: outcomes.map(({ state, counts }) => [...(state as Value[]).map(flattened), ...counts]),
        chances: outcomes.map(({ chance }) => chance),
      };
      this.known.set(key, spread);
    }
    return spread;
  }

  /** The variables as the clause leaves them, and then what it counts. */
  outcome(dice: Dice, inputs: Scalar[], say?: Say): Scalar[] {
    return dice.event(
      (faces) => this.rolled(faces, inputs, say),
      () => this.spread(inputs),
    );
  }
}

const latest = new WeakMap<CompiledClause, { key: string; event: ClauseEvent }>();

/** Cases in a row that agree on the settings which a clause reads share its event, and so what is known of it. */
export function eventOf(clause: CompiledClause, settings: Values): ClauseEvent {
  const key = JSON.stringify([...clause.reads].map((name) => settings[(name as Variable).key ?? ""]));
  const known = latest.get(clause);
  const event = known?.key === key ? known.event : new ClauseEvent(clause, settings);
  latest.set(clause, { key, event });
  return event;
}

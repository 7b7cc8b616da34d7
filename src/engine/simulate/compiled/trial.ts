import { type Checked, variablesIn } from "../../../language/check/checked.ts";
import { grainOf, grainsIn } from "../../../language/compile/grains.ts";
import {
  compared,
  equal,
  literal,
  NOWHERE,
  native,
  negated,
  numeric,
  type Op,
  operation,
  opsIn,
  read,
  rewritten,
  scratch,
} from "../../../language/compile/ops.ts";
import { endless } from "../../../language/compile/runtime.ts";
import { spelledOut } from "../../../language/compile/shortcuts.ts";
import { substituted } from "../../../language/compile/specialize.ts";
import type { Variable } from "../../../language/scope.ts";
import { LIMITS } from "../../../limits.ts";
import type { Game } from "../../model/game.ts";
import { partsOf } from "../../model/metrics/dependencies.ts";
import { FINISHED } from "../../model/metrics/descriptor.ts";
import type { Source, Wait } from "../../model/metrics/metrics.ts";
import { NOW, type Routine } from "../../model/text/routine.ts";
import { ownMeasures, type TextRule } from "../../model/text/text-rule.ts";
import { derivedValue } from "../../model/totals.ts";
import { listing } from "./event-draws.ts";
import { NumberedDeck } from "./numbered-decks.ts";

const FEW_MEMBERS = 6;

const place = NOWHERE;
const set = (to: Variable, value: Checked) => ({ kind: "set", to, value, place }) satisfies Op;
const plus = (to: Variable, value = literal(1)) => set(to, operation("+", "number", read(to), value));
const when = (condition: Checked, ...body: Op[]): Op => ({ kind: "if", condition, body, place });

/** A whole trial as ops: its steps, its goal, its waits and its measures. */
export class Trial {
  readonly ops: Op[];
  readonly numbered = new Map<Variable, NumberedDeck>();
  readonly steps = scratch("number");
  /** By counter: the variable that adds it up, if all its amounts are whole. */
  readonly sums: (Variable | undefined)[];
  /** By wait: whether it is still on. */
  readonly waiting: Variable[];
  /** By op of `routine.measuring`. */
  readonly measures: Variable[];
  /** The same: how many members have each. */
  readonly holders: number[];
  /** Where the measures of all the game's tracks are, end to end. */
  readonly sources: { variable: Variable; member: number }[];
  /** Holds each lane's own number. */
  readonly lane = scratch("number");
  readonly grain: (variable: Variable) => number;
  private readonly members: number;
  private readonly rounds = scratch("number");
  private readonly amount = scratch("number");

  /** `fractionOf` gives a count that has no variable, in a lane after so many steps. */
  constructor(
    private readonly game: Game,
    rule: TextRule,
    private readonly routine: Routine,
    private readonly fractionOf: (counter: number, lane: number, steps: number) => number,
  ) {
    this.members = rule.members.length;
    const counts = opsIn(routine.step).filter((op) => op.kind === "count");
    this.sums = game.counters.map((_, counter) =>
      counts.every((op) => op.counter !== counter || grainOf(op.value, routine.grain) === 0)
        ? scratch("number")
        : undefined,
    );
    this.waiting = game.waits.map(() => scratch("boolean"));
    this.measures = opsIn(routine.measuring).flatMap((op) => (op.kind === "measure" ? [scratch("number")] : []));
    const own = ownMeasures(rule).length;
    this.holders = this.measures.map((_, index) => (index < own ? rule.members.length : 1));
    this.sources = [
      ...rule.members.flatMap((_, member) => this.measures.slice(0, own).map((variable) => ({ variable, member }))),
      ...this.measures.slice(own).map((variable) => ({ variable, member: 0 })),
    ];
    this.ops = this.whole();
    for (const deck of new Set(
      opsIn(this.ops).flatMap((op) => (op.kind === "roll" && op.value.kind === "card" ? variablesIn(op.value) : [])),
    )) {
      const starts = routine.start.filter((_, slot) => routine.fields[slot].variable === deck);
      const numbered = NumberedDeck.of(deck, starts.length > 0 ? starts : [[]], this.ops);
      if (!numbered) continue;
      this.numbered.set(deck, numbered);
      this.ops = numbered.rewritten(this.ops);
    }
    const known = opsIn([...routine.starting, ...routine.step, ...routine.judging]).flatMap((op) =>
      "to" in op ? [op.to] : [],
    );
    const variables = [NOW, ...routine.fields.map(({ variable }) => variable), ...known];
    this.grain = grainsIn(this.ops, new Map(variables.map((variable) => [variable, routine.grain(variable)])));
  }

  private whole(): Op[] {
    const { game, routine, steps } = this;
    const [label, walk] = [Symbol(), Symbol()];
    const ends = (condition: Checked, by = label) =>
      when(condition, set(steps, read(NOW)), { kind: "leave", label: by, place });
    const step = this.forLanes(this.quick(routine.step));
    const hasLoop = opsIn(step).some(({ kind }) => kind === "loop");
    // It follows the step, so that one kernel can play both.
    const look = () =>
      game.goal
        ? [
            ...this.forLanes(this.unrolled(this.quick(routine.judging))),
            ends(compared("!=", read(routine.standing), literal(0))),
          ]
        : this.measuring(true, game.waits.length > 0);
    const finished = game.goal ? equal(read(routine.standing), literal(1)) : literal(false);
    const body = [
      ends(equal(read(NOW), literal(game.steps)), walk),
      ...this.watching(),
      plus(NOW),
      ...(hasLoop ? [set(this.rounds, literal(0))] : []),
      ...step,
      ...look(),
    ];
    return [
      set(NOW, literal(0)),
      ...(routine.starting.length > 0
        ? [set(this.rounds, literal(0)), ...this.forLanes(this.quick(routine.starting))]
        : []),
      ...this.sums.flatMap((sum) => (sum ? set(sum, literal(0)) : [])),
      ...this.waiting.map((flag) => set(flag, literal(true))),
      { kind: "block", label, body: [...look(), { kind: "walk", label: walk, body, place }], place },
      ...this.measuring(game.goal, true),
      ...game.waits.flatMap((wait, index) =>
        wait.isWhile ? [] : this.waited(index, negated(this.holds(wait, read(steps), finished))),
      ),
    ];
  }

  private quick(ops: Op[]): Op[] {
    const { routine } = this;
    const isWhole = (node: Checked) => grainOf(node, routine.grain) === 0;
    return rewritten(routine.quickened(ops, listing), (value) => spelledOut(value, isWhole, listing));
  }

  /** The same ops, which set none of the members' own, with a few members' turns written out. One kernel can play those. */
  private unrolled(ops: Op[]): Op[] {
    const { routine, members } = this;
    const turn = (body: Op[], member: number): Op[] =>
      body.map((op) => {
        if (op.kind !== "if") return op;
        const own = (variable: Variable, whose?: number) =>
          variable === routine.member ? literal(member) : read(variable, whose ?? member);
        return { ...op, condition: substituted(op.condition, own), body: turn(op.body, member) };
      });
    return ops.flatMap((op): Op[] => {
      if (members > FEW_MEMBERS || (op.kind !== "walk" && !("to" in op && op.to === routine.member))) return [op];
      if (op.kind !== "walk") return [];
      const turns = Array.from({ length: members }, (_, member) => turn(op.body.slice(0, -2), member));
      return [{ ...op, kind: "block", body: turns.flat() }];
    });
  }

  /**
   * A copy of some ops in which no two rolls are one object, whole counts are added up in variables, and the rounds of
   * each member's loops are held to their limit.
   */
  private forLanes(ops: Op[]): Op[] {
    const { rounds, amount } = this;
    const copied = (value: Checked) => substituted(value, () => undefined);
    return ops.flatMap((op): Op[] => {
      const sum = op.kind === "count" && this.sums[op.counter];
      if (sum)
        return [
          { ...set(amount, op.value), place: op.place },
          { ...plus(sum, read(amount)), isTotal: true },
        ];
      if (!("body" in op)) return ["value" in op ? { ...op, value: copied(op.value) } : { ...op }];
      const body = this.forLanes(op.body);
      const isTooMany = compared(">=", read(rounds), literal(LIMITS.roundsPerStep));
      const next = operation(
        "if",
        "number",
        isTooMany,
        native("number", endless),
        operation("+", "number", read(rounds), literal(1)),
      );
      if (op.kind === "loop") body.push({ ...set(rounds, next), place: op.place });
      if (op.kind === "walk" && opsIn(body).some(({ kind }) => kind === "loop")) body.push(set(rounds, literal(0)));
      return [{ ...op, body }];
    });
  }

  /** Works out the measures. Those that are tallied stay `measure` ops, numbered as `measures` is. */
  private measuring(isTallied: boolean, isKept: boolean): Op[] {
    let index = 0;
    const numbered = (ops: Op[]): Op[] =>
      ops.flatMap((op): Op[] => {
        if (op.kind !== "measure") return ["body" in op ? { ...op, body: numbered(op.body) } : { ...op }];
        const [number, to] = [literal(index), this.measures[index++]];
        const value = op.value.type === "number" ? op.value : operation("number", "number", op.value);
        const kept: Op[] = isKept ? [{ ...set(to, value), place: op.place }] : [];
        return [...kept, ...(isTallied ? [{ ...op, index: number, value: isKept ? read(to) : value }] : [])];
      });
    return numbered(this.quick(this.routine.measuring));
  }

  /** Before a step: ends the waits whose conditions hold, and counts the step for those that go on. */
  private watching(): Op[] {
    const { game, waiting, sums } = this;
    const isOn = game.waits.map(({ after }, wait) =>
      after > 0
        ? operation("and", "boolean", read(waiting[wait]), compared(">=", read(NOW), literal(after)))
        : read(waiting[wait]),
    );
    if (isOn.length === 0) return [];
    const any = isOn.reduce((either, or) => operation("or", "boolean", either, or));
    const measuring = game.goal ? this.measuring(false, true) : [];
    return [
      ...(!game.goal || game.waits.some(({ isWhile }) => isWhile) ? measuring : [when(any, ...measuring)]),
      ...game.waits.map((wait, index) => {
        // A trial that goes on has not finished.
        const goesOn = negated(this.holds(wait, read(NOW), literal(false)));
        if (wait.isWhile) return { ...set(waiting[index], negated(goesOn)), place: wait.condition.tree };
        const isEarly = compared("<", read(NOW), literal(wait.after));
        return this.waited(index, wait.after > 0 ? operation("or", "boolean", isEarly, goesOn) : goesOn);
      }),
      ...game.waits.map(({ counter }, index) =>
        plus(sums[counter] as Variable, operation("number", "number", isOn[index])),
      ),
    ];
  }

  /** Ends a wait that is on, unless it `goesOn`. */
  private waited(wait: number, goesOn: Checked): Op {
    const flag = this.waiting[wait];
    return {
      ...set(flag, operation("and", "boolean", read(flag), goesOn)),
      place: this.game.waits[wait].condition.tree,
    };
  }

  sourceOf({ track, measure }: Source & { kind: "measure" }): Trial["sources"][number] {
    const before = this.game.tracks.slice(0, track).reduce((sum, { measures }) => sum + measures.length, 0);
    return this.sources[before + measure];
  }

  /** Whether a wait's condition holds after so many steps. */
  private holds({ reads, condition }: Wait, steps: Checked, finished: Checked): Checked {
    const { metrics } = this.game;
    const given = reads.filter((metric) => !partsOf(metrics[metric].source));
    const metricAt = (metric: number): Checked => {
      const { source } = metrics[metric];
      if (source.kind === "steps") return steps;
      if (source.kind === "measure") return read(this.sourceOf(source).variable, this.sourceOf(source).member);
      if (source.kind === "counter") {
        const sum = this.sums[source.counter];
        return sum ? read(sum) : numeric(Infinity, this.fractionOf, literal(source.counter), read(this.lane), steps);
      }
      const [derived, values] = [
        reads.filter((index) => !given.includes(index) && index <= metric),
        metrics.map(() => 0),
      ];
      const worked = (isFinished: boolean, ...known: number[]) => {
        for (let place = 0; place < given.length; place++) values[given[place]] = known[place];
        for (const index of derived) values[index] = derivedValue(metrics[index], values, isFinished);
        return values[metric];
      };
      return numeric(Infinity, worked, finished, ...given.map(metricAt));
    };
    return substituted(condition.tree, ({ key, name, type }) => {
      if (key === undefined) return name === FINISHED ? finished : negated(finished);
      return type === "boolean" ? compared("!=", metricAt(Number(key)), literal(0)) : metricAt(Number(key));
    });
  }
}

import type { Checked, CheckedStatement } from "../../../language/check/checked.ts";
import { grainOfValue, grainsIn } from "../../../language/compile/grains.ts";
import { Lowering } from "../../../language/compile/lower.ts";
import {
  equal,
  literal,
  NOWHERE,
  negated,
  type Op,
  operation,
  opsIn,
  read,
  scratch,
  valuesOf,
} from "../../../language/compile/ops.ts";
import { withRollsRead } from "../../../language/compile/readings.ts";
import type { Listing } from "../../../language/compile/shortcuts.ts";
import { byMember, settingIn } from "../../../language/compile/specialize.ts";
import type { Values } from "../../../language/compile.ts";
import type { Variable } from "../../../language/scope.ts";
import { nodesIn, type Placed, type Value } from "../../../language/syntax/tree.ts";
import { caseless } from "../../../words.ts";
import type { Habits } from "../habits.ts";
import { metricName } from "../metrics/descriptor.ts";
import { STANDINGS } from "../track.ts";
import { decided } from "./decisions.ts";
import { commonMeasures, isOneTrack, type Member, ownMeasures, readsTime, type TextRule } from "./text-rule.ts";

/** The step's number, which whoever plays a routine must supply. */
export const NOW: Variable = { name: "", role: "input", type: "number" };

/** Some members of a rule, who take their turns in order. The first track also plays `before`, and the last `after`. */
export interface Part {
  members: Member[];
  isFirst: boolean;
  isLast: boolean;
}

/**
 * A part of a rule as ops. Its state is a list of values: each member's own fields, then the shared ones, and then the
 * steps taken, if those are read off it.
 */
export class Routine {
  readonly start: Value[];
  /** By place in the state. The steps taken, and what a clause must set, have no name. */
  readonly fields: { name?: string; variable: Variable; member: number }[];
  /** Counts the members from 0, as they take their turns. */
  readonly member = scratch("number");
  /** Rolls the starts that have dice. */
  readonly starting: Op[];
  readonly step: Op[];
  /** Sets `standing` to a place in `STANDINGS`. */
  readonly judging: Op[];
  readonly standing = scratch("number");
  readonly measuring: Op[];
  readonly readsTime: boolean;
  readonly grain: (variable: Variable) => number;
  readonly hasTwinWords: boolean;
  /** The lines that are played for all, and not for one member. */
  private readonly common = new Set<Placed>();
  private readonly time: Variable;
  private readonly grains = new Map([[NOW, 0]]);

  /** `isWhole` is false where states come from outside, and so may hold any number or word. */
  constructor(
    private readonly rule: TextRule,
    private readonly part: Part,
    private readonly habits: Habits,
    private readonly isOpen: boolean,
    isWhole = true,
  ) {
    const { members } = part;
    const { state, shared, time } = rule;
    this.time = time?.variable ?? { name: "t", role: "own", type: "number" };
    this.readsTime = readsTime(rule, habits);
    this.start = [...members.flatMap(({ start }) => start), ...rule.sharedStart, ...(time?.isState ? [0] : [])];
    this.fields = [
      ...members.flatMap((_, member) =>
        state.map((variable) => ({
          name: variable.role === "result" ? undefined : metricName(this.ownerOf(member), variable.name),
          variable,
          member,
        })),
      ),
      ...shared.map((variable) => ({ name: variable.name, variable, member: 0 })),
      ...(time?.isState ? [{ variable: time.variable, member: 0 }] : []),
    ];
    this.starting = this.startingOps();
    this.step = this.stepOps();
    this.judging = this.judgingOps();
    this.measuring = this.measuringOps();

    const all = [...this.starting, ...this.step, ...this.judging, ...this.measuring];
    const grains = this.grains.set(this.time, 0);
    for (const [place, { variable }] of this.fields.entries())
      grains.set(variable, isWhole ? Math.max(grains.get(variable) ?? 0, grainOfValue(this.start[place])) : Infinity);
    this.grain = grainsIn(all, grains);
    const nodes = opsIn(all).flatMap((op) => (op.kind === "say" ? [] : valuesOf(op).flatMap(nodesIn<Checked>)));
    const values = [this.start, nodes.map((node) => (node.kind === "literal" ? node.value : 0))] as unknown[];
    const words = new Set(values.flat(Infinity).filter((value) => typeof value === "string"));
    this.hasTwinWords = !isWhole || new Set([...words].map(caseless)).size < words.size;
  }

  /** The name that goes before a member's fields and lines, where they share a track. */
  ownerOf(member: number): string | undefined {
    return isOneTrack(this.rule) || this.part.members.length > 1 ? this.part.members[member]?.name : undefined;
  }

  /** Whose turn it is at a line. */
  ownerAt(place: Placed, member: number): string | undefined {
    return this.common.has(place) ? undefined : this.ownerOf(member);
  }

  /** The full name of a decision at a line. */
  decisionAt(place: Placed, member: number, name: string): string {
    return metricName(
      this.ownerAt(place, member) ?? (isOneTrack(this.rule) ? undefined : this.part.members[0].name),
      name,
    );
  }

  /** Where the state holds a variable: for each member, `stride` places further on. */
  slotOf(variable: Variable): { slot: number; stride: number } | undefined {
    const slot = this.fields.findIndex((field) => field.variable === variable);
    const { state } = this.rule;
    return slot < 0
      ? undefined
      : { slot, stride: slot < state.length && this.part.members.length > 1 ? state.length : 0 };
  }

  /** The same ops for those who tell no diary, with each roll's readings made part of it. */
  quickened(ops: Op[], listing?: Listing): Op[] {
    const quick = withRollsRead(ops, this.grain, listing);
    grainsIn(quick, this.grains);
    return quick;
  }

  /** `isEach` says whether the text is one that each member plays. */
  private lowering(settings: Values[], owners: (string | undefined)[], isEach = false): Lowering {
    const { member, time, habits, isOpen, rule } = this;
    const replace = (variable: Variable, whose?: number) => {
      if (variable.role !== "setting") return undefined;
      if (whose !== undefined) return settingIn(rule.members[whose].settings, variable);
      return byMember(
        settings.map((own) => settingIn(own, variable)),
        member,
      );
    };
    const party = () => (rule.party ? [...rule.party.names(), ...(isEach ? [rule.party.name] : [])] : []);
    return new Lowering({
      counters: rule.counters,
      replace,
      decide: (choice) => decided(choice, { owners, member, time, habits, isOpen, party, replace }),
    });
  }

  private forEach(): Lowering {
    const { members } = this.part;
    return this.lowering(
      members.map(({ settings }) => settings),
      members.map(({ name }) => name),
      true,
    );
  }

  /** Words that differ among the members. */
  private byOwner(words: (owner: string | undefined) => string): Checked {
    return byMember(
      this.part.members.map((_, member) => literal(words(this.ownerOf(member)))),
      this.member,
    );
  }

  private startingOps(): Op[] {
    const { rolledStarts = [], shared, settings } = this.rule;
    const rolling = (isShared: boolean, lowering: Lowering) =>
      rolledStarts
        .filter(({ name }) => shared.includes(name) === isShared)
        .flatMap((start): Op[] => {
          if (isShared) this.common.add(start);
          const field = this.byOwner((owner) => `${metricName(isShared ? undefined : owner, start.name.name)} `);
          const told: Op = { kind: "say", pieces: [field, read(start.name)], manner: "aside", place: start };
          return [...lowering.text([start], start), told];
        });
    const own = rolling(false, this.forEach());
    return [...rolling(true, this.lowering([settings], [])), ...(own.length > 0 ? this.inTurn(own) : [])];
  }

  /** Plays some ops for each member in turn. */
  private inTurn(body: Op[], label = Symbol()): Op[] {
    const { member } = this;
    const place = NOWHERE;
    const { length } = this.part.members;
    if (length === 1) return [{ kind: "block", label, body, place }];
    const onward: Op[] = [
      { kind: "set", to: member, value: operation("+", "number", read(member), literal(1)), place },
      { kind: "if", condition: equal(read(member), literal(length)), body: [{ kind: "leave", label, place }], place },
    ];
    return [
      { kind: "set", to: member, value: literal(0), place },
      { kind: "walk", label, body: [...body, ...onward], place },
    ];
  }

  private stepOps(): Op[] {
    const { rule, part } = this;
    const forAll = (block: CheckedStatement[] | undefined, member: number) => {
      const owner = isOneTrack(rule) ? undefined : part.members.at(member)?.name;
      const ops = block ? this.lowering([rule.settings], [owner]).text(block, NOWHERE) : [];
      for (const { place } of opsIn(ops)) this.common.add(place);
      return ops;
    };
    const each = this.forEach();
    const turnOf = (owner: Checked): Op[] =>
      this.ownerOf(0) === undefined ? [] : [{ kind: "say", pieces: [owner], manner: "turn", place: NOWHERE }];
    const body = [...turnOf(this.byOwner((owner) => owner ?? "")), ...each.text(rule.step, NOWHERE)];
    const mayRest = rule.done && (part.members.length > 1 || rule.before) ? rule.done : undefined;
    const clock: Op = { kind: "set", to: this.time, value: read(NOW), place: NOWHERE };
    return [
      ...(this.readsTime ? [clock] : []),
      ...forAll(part.isFirst ? rule.before : undefined, 0),
      ...this.inTurn(mayRest ? [{ kind: "if", condition: negated(each.value(mayRest)), body, place: mayRest }] : body),
      ...turnOf(literal("")),
      ...forAll(part.isLast ? rule.after : undefined, -1),
    ];
  }

  /** The goal is reached when all are done. It is missed when one who is not done is stuck. */
  private judgingOps(): Op[] {
    const { done, stuck } = this.rule;
    const [each, label] = [this.forEach(), Symbol()];
    const stands = (standing: (typeof STANDINGS)[number]): Op => ({
      kind: "set",
      to: this.standing,
      value: literal(STANDINGS.indexOf(standing)),
      place: NOWHERE,
    });
    if (!done) return [stands("going")];
    const halts: Op[] = stuck
      ? [
          {
            kind: "if",
            condition: each.value(stuck),
            body: [stands("stuck"), { kind: "leave", label, place: stuck }],
            place: stuck,
          },
        ]
      : [];
    const goesOn: Op[] = stuck ? [stands("going"), ...halts] : [stands("going"), { kind: "leave", label, place: done }];
    return [
      stands("done"),
      ...this.inTurn([{ kind: "if", condition: negated(each.value(done)), body: goesOn, place: done }], label),
    ];
  }

  private measuringOps(): Op[] {
    const { rule, part, member } = this;
    const [each, all] = [this.forEach(), this.lowering([rule.settings], [])];
    const [own, common] = [ownMeasures(rule), commonMeasures(rule)];
    const { length } = part.members;
    const placeOf = (index: number) =>
      length === 1
        ? literal(index)
        : operation("+", "number", literal(index), operation("*", "number", literal(own.length), read(member)));
    for (const { value } of common) this.common.add(value);
    return [
      ...this.inTurn(
        own.map(({ value }, index) => ({
          kind: "measure",
          index: placeOf(index),
          value: each.value(value),
          place: value,
        })),
      ),
      ...common.map(
        ({ value }, index): Op => ({
          kind: "measure",
          index: literal(own.length * length + index),
          value: all.value(value),
          place: value,
        }),
      ),
    ];
  }
}

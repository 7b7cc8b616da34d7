import { RuleFault } from "../../errors.ts";
import { type Checked, checked, isAlike, variablesIn, withParts } from "../check/checked.ts";
import { isList, type Variable } from "../scope.ts";
import type { Value } from "../syntax/tree.ts";
import { inputsOf, randomOf } from "./expressions.ts";
import { grainOf } from "./grains.ts";
import { highest, lowest, size } from "./lists.ts";
import {
  blankOf,
  literal,
  NOWHERE,
  native,
  numeric,
  type Op,
  operation,
  opsIn,
  read,
  rewritten,
  scratch,
  valuesOf,
  withValues,
} from "./ops.ts";
import type { Spread } from "./runtime.ts";
import { die, type Listing, pooled } from "./shortcuts.ts";
import { substituted } from "./specialize.ts";

// After `roll = faces(10d10)`, a rule mostly asks a few things of the roll: its largest set, its ones. Those readings are
// made part of the roll, so that they are worked out once for all states, and rolls that read alike are one outcome.

type Roll = Op & { kind: "roll" };
type Grain = (variable: Variable) => number;

const readsOf = (op: Op): Variable[] =>
  op.kind === "say" ? [] : [...valuesOf(op).flatMap(variablesIn), ...(op.kind === "choose" ? op.sees : [])];

const isCount = (node: Checked) => node.kind === "literal" && Number.isInteger(node.value) && Number(node.value) >= 0;

/** Whether an expression only keeps some of a list, and so cannot be at fault. */
const isSafe = (node: Checked): boolean =>
  node.kind === "read" ||
  (node.kind === "native" &&
    [highest, lowest].some((keep) => keep === node.apply) &&
    isSafe(node.parts[0]) &&
    isCount(node.parts[1]));

/** The same ops, with each name that is made of the roll alone written out where it is read. */
function withoutCopies(roll: Variable, given: Op[], isPrivate: (variable: Variable) => boolean): Op[] {
  const isCopy = (op: Op): op is Op & { kind: "set" } =>
    op.kind === "set" && isPrivate(op.to) && readsOf(op).length > 0 && readsOf(op).every((one) => one === roll);
  const copy = opsIn(given).find(isCopy);
  if (!copy || opsIn(given).some((op) => op.kind === "choose" && readsOf(op).includes(copy.to))) return given;
  // It is still worked out, as it may be at fault.
  const checking: Op = {
    ...copy,
    to: scratch(isList(copy.value.type) ? "number" : copy.value.type),
    value: isList(copy.value.type) ? numeric(0, size, copy.value) : copy.value,
  };
  const without = (ops: Op[]): Op[] =>
    ops.flatMap((op) =>
      op === copy ? (isSafe(copy.value) ? [] : checking) : "body" in op ? { ...op, body: without(op.body) } : op,
    );
  const ops = rewritten(without(given), (value) =>
    substituted(value, (variable) => (variable === copy.to ? copy.value : undefined)),
  );
  return withoutCopies(roll, ops, isPrivate);
}

/** The ops after a roll, with what `instead` gives in the place of each reading of it. */
function replacingReadings(roll: Variable, ops: Op[], instead: (reading: Checked) => Checked): Op[] {
  const changed = new Set<Variable>();
  const isOfRoll = (node: Checked) => variablesIn(node).includes(roll);
  function replaced(node: Checked): Checked {
    if (node.kind === "read" || !isOfRoll(node)) return node;
    const others = variablesIn(node).filter((variable) => variable !== roll);
    const isReading = isList(node.type)
      ? others.length === 0
      : node.parts.some((part) => isList(part.type) && isOfRoll(part)) &&
        !others.some((one) => changed.has(one) || isList(one.type));
    return isReading && !node.rolls ? instead(node) : withParts(node, node.parts.map(replaced));
  }
  const through = (block: Op[]): Op[] =>
    block.map((op) => {
      const isLoop = op.kind === "loop" || op.kind === "walk";
      if (isLoop) for (const inner of opsIn(op.body)) if ("to" in inner) changed.add(inner.to);
      const own = withValues(op, replaced);
      if ("to" in op) changed.add(op.to);
      return "body" in own ? { ...own, body: through(own.body) } : own;
    });
  return through(ops);
}

/** A roll's readings as one list: the fault of each if any has one, and then their values. */
function readingAll({ to, value }: Roll, readings: Checked[]): Checked {
  const inputs = inputsOf(checked(NOWHERE, { kind: "list" }, "any[]", [read(to), ...readings]));
  const readers = readings.map((reading) => randomOf(reading, inputs, false));
  const sound: string[] = [];
  function readAll(...given: Value[]): Value[] {
    const found: Value[] = [sound];
    for (let index = 0; index < readers.length; index++)
      try {
        found.push(readers[index](null as never, given));
      } catch (error) {
        if (!(error instanceof RuleFault)) throw error;
        found[0] = readers.map((_, other) => (other === index ? error.message : ((found[0] as string[])[other] ?? "")));
        found.push(blankOf(readings[index].type));
      }
    return found;
  }
  return native("any[]", readAll, value, ...inputs.slice(1));
}

/** A roll and the ops after it, if those need nothing of it but some readings. */
function withReadings(roll: Roll, after: Op[], grain: Grain, listing?: Listing): Op[] | undefined {
  const { place } = roll;
  const [all, faults, isSound] = [scratch("any[]"), scratch("word[]"), scratch("boolean")];
  const readings: Checked[] = [];
  const names: Variable[] = [];
  function nameOf(reading: Checked): Variable {
    if (!readings.some((other) => isAlike(other, reading))) names[readings.push(reading) - 1] = scratch(reading.type);
    return names[readings.findIndex((other) => isAlike(other, reading))];
  }
  const plainly = replacingReadings(roll.to, after, (reading) => read(nameOf(reading)));
  if (opsIn(plainly).some((op) => readsOf(op).includes(roll.to))) return undefined;

  const only = readings.length === 1 && variablesIn(readings[0]).filter((one) => one === roll.to).length === 1;
  const dice = only && pooled(substituted(readings[0], (variable) => (variable === roll.to ? roll.value : undefined)));
  // Of a pool's numbers, only the last, which is the face to count, may be anything.
  const cannotFail = (part: Checked, index: number, { length }: Checked[]) =>
    isAlike(part, roll.value.parts[index]) || isCount(part) || (part.kind === "read" && index === length - 1);
  if (dice && dice.kind === "dice" && roll.value.kind === "dice" && dice.parts.every(cannotFail))
    return [{ ...roll, to: names[0], value: dice }, ...plainly];

  const together = readingAll(roll, readings);
  const spread = listing?.(together) as Spread<Value[]> | undefined;
  if (spread?.values.every(([found]) => (found as string[]).length === 0)) {
    const which = scratch("number");
    const lookUp = (to: Variable, index: number): Op => {
      const column = literal(
        spread.values.map((found) => found[index + 1]),
        `${to.type}[]`,
      );
      return { kind: "set", to, value: operation("item", readings[index].type, column, read(which)), place };
    };
    return [{ ...roll, to: which, value: die(spread.values.length, spread.chances) }, ...names.map(lookUp), ...plainly];
  }

  // A reading that is at fault is refused only where it is reached.
  const guarded = replacingReadings(roll.to, after, (reading) => {
    const [name, index] = [nameOf(reading), names.indexOf(nameOf(reading))];
    const unlessFaulty = (value: Value, found: string[]) => {
      if (found[index]) throw new RuleFault(found[index]);
      return value;
    };
    return operation(
      "if",
      reading.type,
      read(isSound),
      read(name),
      native(reading.type, unlessFaulty, read(name), read(faults)),
    );
  });
  const taking = (to: Variable, apply: (found: Value[]) => unknown, fineness = 0): Op => ({
    kind: "set",
    to,
    value: checked(NOWHERE, { kind: "native", apply, grain: fineness }, to.type as Checked["type"], [read(all)]),
    place,
  });
  return [
    { ...roll, to: all, value: together },
    taking(faults, (found) => found[0]),
    taking(isSound, (found) => (found[0] as string[]).length === 0),
    ...names.map((name, index) => taking(name, (found) => found[index + 1], grainOf(readings[index], grain))),
    ...guarded,
  ];
}

/** The same ops, with no rolled list kept where its readings will do. They tell no diary. With a `listing`, a roll may be a loaded die. */
export function withRollsRead(ops: Op[], grain: Grain, listing?: Listing): Op[] {
  const all = opsIn(ops);
  function through(given: Op[]): Op[] {
    let after: Op[] = [];
    for (let index = given.length - 1; index >= 0; index--) {
      const op = given[index];
      const isPrivate = (variable: Variable) => {
        const later = new Set(opsIn(given.slice(index + 1)));
        const isSetOnce = all.filter((one) => "to" in one && one.to === variable).length === 1;
        const isNamed = variable.role === "own" && variable.name !== "";
        return isNamed && isSetOnce && all.every((one) => later.has(one) || !readsOf(one).includes(variable));
      };
      const isRolledList = op.kind === "roll" && isList(op.to.type) && isPrivate(op.to);
      const found = isRolledList && withReadings(op, withoutCopies(op.to, after, isPrivate), grain, listing);
      if (found) after = found;
      else after.unshift("body" in op ? { ...op, body: through(op.body) } : op);
    }
    return after;
  }
  return rewritten(through(ops), pooled);
}

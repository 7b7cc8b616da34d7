import type { Checked } from "../check/checked.ts";
import type { Variable } from "../scope.ts";
import type { Value } from "../syntax/tree.ts";
import { type Op, opsIn, valuesOf } from "./ops.ts";

// A number's grain is how many binary places it can have: 0 for a whole number, 1 for halves, and Infinity if unknown.
// The processor's own arithmetic is exact on numbers with a grain, so they need none of the care that 0.1 does.

const FINEST = 10;
const capped = (grain: number) => (grain > FINEST ? Infinity : grain);

export function grainOfValue(value: Value): number {
  if (typeof value === "object") return value.reduce((most: number, item) => Math.max(most, grainOfValue(item)), 0);
  let grain = 0;
  while (typeof value === "number" && grain <= FINEST && !Number.isInteger(value * (1 << grain))) grain++;
  return capped(grain);
}

export function grainOf(node: Checked, ofVariable: (variable: Variable) => number): number {
  if (/^(boolean|word)/.test(node.type) || node.kind === "dice" || node.kind === "card") return 0;
  if (node.kind === "literal") return grainOfValue(node.value);
  if (node.kind === "read") return ofVariable(node.variable);
  if (node.kind === "native" && node.grain !== undefined) return node.grain;
  const operator = node.kind === "operation" ? node.operator : undefined;
  if (operator === "floor" || operator === "ceil" || operator === "round") return 0;
  if (operator === "sqrt" || operator === "^") return Infinity;
  const grains = node.parts.slice(0, operator === "item" ? 1 : undefined).map((part) => grainOf(part, ofVariable));
  if (operator === "*") return capped(grains[0] + grains[1]);
  if (operator !== "/") return grains.reduce((a, b) => Math.max(a, b), 0);
  const [, divisor] = node.parts;
  return divisor.kind === "literal" && divisor.type === "number" && grains[1] < Infinity && divisor.value !== 0
    ? capped(grains[0] + grainOfValue(1 / Number(divisor.value)))
    : Infinity;
}

/** The grain of each variable that some ops set, however often they run. `known` holds what each starts with. */
export function grainsIn(ops: Op[], known: Map<Variable, number>): (variable: Variable) => number {
  const ofVariable = (variable: Variable) => known.get(variable) ?? (variable.role === "own" ? 0 : Infinity);
  const sets = opsIn(ops).filter((op) => "to" in op);
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const op of sets) {
      const grain = Math.max(...valuesOf(op).map((value) => grainOf(value, ofVariable)));
      if (grain <= ofVariable(op.to)) continue;
      known.set(op.to, grain);
      isGrowing = true;
    }
  }
  return ofVariable;
}

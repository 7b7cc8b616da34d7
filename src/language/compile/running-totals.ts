import { type Checked, variablesIn } from "../check/checked.ts";
import type { Variable } from "../scope.ts";
import { type Op, opsIn, valuesOf } from "./ops.ts";

/** What an op reads, but for the variable that it only adds to. */
function readsOf(op: Op): Variable[] {
  if (op.kind === "say") return [];
  const parts: Checked[] =
    op.kind === "set" && op.value.kind === "operation" && ["+", "-"].includes(op.value.operator) ? op.value.parts : [];
  const [first, amount] = parts;
  if (op.kind === "set" && first?.kind === "read" && first.variable === op.to && first.member === undefined)
    return variablesIn(amount);
  return [
    ...("to" in op ? [op.to] : []),
    ...valuesOf(op).flatMap(variablesIn),
    ...(op.kind === "choose" ? op.sees : []),
  ];
}

/** Those of some variables that ops only add to, so that nothing else that the ops do can depend on them. */
export function runningTotals(ops: Op[], variables: Variable[]): Set<Variable> {
  const read = new Set(opsIn(ops).flatMap(readsOf));
  return new Set(variables.filter((variable) => variable.type === "number" && !read.has(variable)));
}

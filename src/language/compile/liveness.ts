import { variablesIn } from "../check/checked.ts";
import type { Variable } from "../scope.ts";
import { type Op, valuesOf } from "./ops.ts";

type Variables = ReadonlySet<Variable>;

/** The variables whose values may yet be read: before an op, after it and, for an `if`, once its condition is known. */
export type Live = Record<"before" | "within" | "after", Variables>;

/** What is live around each op, of the variables that `isLocal` picks. Lines of the diary read nothing. */
export function liveness(ops: Op[], isLocal: (variable: Variable) => boolean): Map<Op, Live> {
  const found = new Map<Op, Live>();
  const afterLabel = new Map<symbol, Variables>();
  const through = (block: Op[], after: Variables): Variables =>
    block.reduceRight((live, op) => before(op, live), after);

  function before(op: Op, after: Variables): Variables {
    if ("label" in op && op.kind !== "leave") afterLabel.set(op.label, after);
    let live = new Set(op.kind === "leave" ? afterLabel.get(op.label) : after);
    if (op.kind === "block") live = new Set(through(op.body, after));
    else if (op.kind === "if") for (const variable of through(op.body, after)) live.add(variable);
    else if ("body" in op) {
      // What a round reads is live at its end too. What an earlier visit found is still true, which spares a pass.
      live = new Set(found.get(op)?.before);
      for (let known = -1; known < live.size; ) {
        known = live.size;
        for (const variable of through(op.body, live)) live.add(variable);
      }
    } else if ("to" in op) live.delete(op.to);
    const within = new Set(live);
    const read =
      op.kind === "say" ? [] : [...valuesOf(op).flatMap(variablesIn), ...(op.kind === "choose" ? op.sees : [])];
    for (const variable of read) if (isLocal(variable)) live.add(variable);
    found.set(op, { before: live, within, after });
    return live;
  }

  through(ops, new Set());
  return found;
}

import type { Clause, ClauseDeclaration } from "../../engine/model/clause.ts";
import type { State } from "../../engine/model/system.ts";
import { shown, told } from "../../language/compile/runtime.ts";
import type { Values } from "../../language/compile.ts";
import { mistake } from "../../language/source.ts";
import type { Scalar } from "../../language/syntax/tree.ts";
import { type ClauseEvent, eventOf } from "./clause-event.ts";
import type { CompiledClause } from "./compile-clause.ts";
import { ownField, unflattened } from "./own-state.ts";

/** What a clause with no `say` changed and counted. The rule itself tells what comes of its results. */
function changesIn({ variables, counters }: ClauseEvent, inputs: Scalar[], outcome: Scalar[]) {
  const changed = variables.flatMap((variable, index) => {
    if (variable.role === "result" || inputs[index] === outcome[index]) return [];
    const [before, after] = [inputs, outcome].map((values) => shown(told(unflattened(values[index], variable))));
    return `${variable.name} ${before} → ${after}`;
  });
  const counted = counters.flatMap((name, index) => {
    const amount = outcome[variables.length + index] as number;
    return amount === 0 ? [] : [`${name} ${amount > 0 ? "+" : ""}${shown(amount)}`];
  });
  return [...changed, ...counted];
}

export function playOf(clause: CompiledClause, declaration: ClauseDeclaration, settings: Values): Clause["play"] {
  const event = eventOf(clause, settings);
  const { variables, counters } = event;
  const stored = variables.map(({ name, role }) => (role === "state" ? ownField(name) : undefined));
  const { sets, counts = [], objection } = declaration;
  return (state, dice, turn, values) => {
    const inputs = variables.map(({ name, role }, index) =>
      role === "result" ? 0 : role === "state" ? state[stored[index] as string] : values[name],
    ) as Scalar[];
    const outcome = event.outcome(dice, inputs, turn.say);
    if (turn.say && !clause.speaks) for (const change of changesIn(event, inputs, outcome)) turn.say(change);

    const result: State = { ...values };
    let next = 0;
    for (; next < variables.length; next++) {
      const field = stored[next];
      if (field) state[field] = outcome[next];
      else result[variables[next].name] = outcome[next];
    }
    for (const name of counts) result[name] = 0;
    for (const name of counters) {
      result[name] = outcome[next++];
      turn.count(name, result[name] as number);
    }
    const reason = objection?.(result as Record<string, number>, values as Record<string, number>);
    if (reason) {
      const known = Object.entries(values).flatMap(([name, value]) => (sets?.[name] ? [] : [`${name} ${value}`]));
      mistake(
        clause.placeOf(reason.split(" ")[0]),
        `this clause leaves ${reason}. The state was: ${known.join(", ")}.`,
      );
    }
    return result as typeof values;
  };
}

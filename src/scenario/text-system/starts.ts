import { compileExpression, type Values } from "../../language/compile.ts";
import { isList, type Name, objectionToName, typeOfValue, type Variable } from "../../language/scope.ts";
import type { Scalar } from "../../language/syntax/tree.ts";
import { LIMITS } from "../../limits.ts";
import { isSameName } from "../../words.ts";
import { type Problems, refuse } from "../problems.ts";
import { type Entry, isNull } from "../syntax/node.ts";
import { booleanOf, numberIn } from "../syntax/scalars.ts";
import { expressionIn } from "./reading.ts";

/** A field of the state that the user declares. */
export interface Field {
  variable: Variable;
  at: Entry["at"];
  start(settings: Values): Scalar;
}

/** Whether text is plain words, of which none is one of these names, dice or a keyword. */
const namesNothing = (text: string, names: readonly Name[]) =>
  /^(\p{L}[\p{L}\p{M}\p{N}_ -]*)?$/u.test(text) &&
  text.split(/[ -]+/).every((word) => !names.some(({ name }) => isSameName(name, word))) &&
  !/dice/.test(objectionToName(text.split(/[ -]/)[0]) ?? "");

function fieldOf({ key: name, at, value }: Entry, names: readonly Name[], path: string): Field {
  if (isNull(value)) refuse(at, path, "it needs a start, such as 0 or false.");
  const text = value.kind === "scalar" ? value.text.trim() : "[]";
  const plain =
    numberIn(text) ?? (namesNothing(text, names) ? (booleanOf({ kind: "scalar", text, at }) ?? text) : undefined);
  if (typeof plain === "number" ? Math.abs(plain) <= LIMITS.number : plain !== undefined)
    return { at, variable: { name, role: "state", type: typeOfValue(plain) }, start: () => plain as Scalar };
  const { type, evaluate } = compileExpression(expressionIn(value, path), { names, withoutDice: "a start" });
  if (isList(type))
    refuse(
      value.at,
      path,
      "the state holds no lists. Put a fixed list in `rules` or `define`, and a place in it here.",
    );
  return { at, variable: { name, role: "state", type }, start: (settings) => evaluate(settings) as Scalar };
}

/** The fields of a `state` map. Their starts may read `names`, which are the settings and what they define. */
export function fieldsOf(entries: Entry[], names: readonly Name[], path: string, problems: Problems): Field[] {
  const reason = "is state, but a start can read only settings.";
  const scope = [...names, ...entries.map(({ key }): Name => ({ name: key, role: "barred", reason }))];
  return entries.flatMap((entry) => problems.during(() => fieldOf(entry, scope, `${path}.${entry.key}`)) ?? []);
}

import type { Checked } from "../../language/check/checked.ts";
import { blankOf } from "../../language/compile/ops.ts";
import { compileExpression, type Values } from "../../language/compile.ts";
import { type Name, objectionToName, typeOfValue, type Variable } from "../../language/scope.ts";
import type { Scalar, Value } from "../../language/syntax/tree.ts";
import { LIMITS } from "../../limits.ts";
import { isSameName } from "../../words.ts";
import { Problems, refuse } from "../problems.ts";
import { type Entry, isNull } from "../syntax/node.ts";
import { booleanOf, numberIn } from "../syntax/scalars.ts";
import { expressionIn } from "./reading.ts";

/** A field of the state that the user declares. */
export interface Field {
  variable: Variable;
  at: Entry["at"];
  /** Blank if it is rolled. */
  start(settings: Values): Value;
  rolled?: Checked;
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
  const items = value.kind === "list" ? value.items : [];
  if (items.some((item) => item.kind === "scalar" && namesNothing(item.text, names) && booleanOf(item) === undefined))
    refuse(
      value.at,
      path,
      `a list of words is quoted whole, as in '["omen", "calm"]' or '[3 of "omen", 9 of "calm"]'.`,
    );
  const { type, tree, evaluate } = compileExpression(expressionIn(value, path), { names });
  const variable: Variable = { name, role: "state", type };
  return tree.rolls ? { at, variable, rolled: tree, start: () => blankOf(type) } : { at, variable, start: evaluate };
}

/** A list that starts as `[]` takes its kind from what it is given, which each of `checks` may show. */
export function settleKinds(fields: Field[], checks: (() => unknown)[]): void {
  const open = () => fields.filter(({ variable }) => variable.type.startsWith("any")).length;
  for (let before = Infinity; open() > 0 && open() < before; ) {
    before = open();
    for (const check of checks) new Problems().during(check);
  }
}

/** The fields of a `state` map. Their starts may read `names`, which are the settings and what they define. */
export function fieldsOf(entries: Entry[], names: readonly Name[], path: string, problems: Problems): Field[] {
  const reason = "is state, but a start can read only settings.";
  const scope = [...names, ...entries.map(({ key }): Name => ({ name: key, role: "barred", reason }))];
  return entries.flatMap((entry) => problems.during(() => fieldOf(entry, scope, `${path}.${entry.key}`)) ?? []);
}

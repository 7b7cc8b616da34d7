import { type Checked, checked, constantOf } from "../check/checked.ts";
import { notationOf } from "../notation.ts";
import type { Variable } from "../scope.ts";
import type { Value } from "../syntax/tree.ts";
import { keyOf, type Values } from "./code.ts";
import { literal, operation, read } from "./ops.ts";

/** A value that may differ among the members who play some text. `member` counts them from 0. */
export function byMember(values: Checked[], member: Variable): Checked {
  const constants = values.map(constantOf);
  if (values.every((value, index) => value === values[0] || (constants[index] ?? Number.NaN) === constants[0]))
    return values[0];
  const list = constants.includes(undefined)
    ? checked(values[0], { kind: "list" }, `${values[0].type}[]`, values)
    : literal(constants as Value[]);
  return operation("item", values[0].type, list, operation("+", "number", read(member), literal(1)));
}

/** What a setting stands for: its value, or its dice. */
export function settingIn(settings: Values, variable: Variable): Checked {
  const value = settings[keyOf(variable)] as Value;
  return variable.type === "dice" ? notationOf(value as string).tree : literal(value, variable.type);
}

/** The same expression, with what `replace` gives in the place of each name that it gives something for. */
export function substituted(
  node: Checked,
  replace: (variable: Variable, member?: number) => Checked | undefined,
): Checked {
  if (node.kind === "read") return replace(node.variable, node.member) ?? node;
  const parts = node.parts.map((part) => substituted(part, replace));
  return { ...node, parts, rolls: node.kind === "dice" || parts.some(({ rolls }) => rolls) };
}

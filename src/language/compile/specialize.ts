import { RuleFault } from "../../errors.ts";
import { type Checked, checked, constantOf, withParts } from "../check/checked.ts";
import { facesIn } from "../check/lists.ts";
import { notationOf } from "../notation.ts";
import type { Variable } from "../scope.ts";
import type { Value } from "../syntax/tree.ts";
import { keyOf, type Values } from "./code.ts";
import { literal, native, operation, read } from "./ops.ts";
import { repeated } from "./runtime.ts";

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
  if (node.kind !== "read")
    return withParts(
      node,
      node.parts.map((part) => substituted(part, replace)),
    );
  const found = replace(node.variable, node.member);
  return found && node.asFaces ? facesOf(found, node.variable.name) : (found ?? node);
}

/** The faces of a dice setting, which may differ among the members. */
function facesOf(dice: Checked, name: string): Checked {
  const [list, which] = dice.parts;
  if (dice.kind === "operation" && dice.operator === "item" && list.kind === "list") {
    const each = list.parts.map((part) => facesOf(part, name));
    return operation("item", "number[]", withParts({ ...list, type: "number[][]" }, each), which);
  }
  const refuse = () => {
    throw new RuleFault(`faces takes dice alone, with no cs, and the setting ${name} is not that`);
  };
  return facesIn(dice) ?? native("number[]", refuse);
}

/** The same expression, with the lists and readings of lists that never change worked out. */
export function folded(given: Checked): Checked {
  const node = given.parts.length > 0 ? withParts(given, given.parts.map(folded)) : given;
  const values = node.parts.map(constantOf);
  if ((node.kind !== "native" && node.kind !== "of") || values.includes(undefined)) return node;
  try {
    const [count, item] = values as Value[];
    const value =
      node.kind === "native"
        ? node.apply(...(values as never[]))
        : repeated(() => item, node.gathering, false)(null as never, [count]);
    return { ...literal(value as Value, node.type), at: node.at, text: node.text };
  } catch (error) {
    // It is a fault only if it is reached.
    if (error instanceof RuleFault) return node;
    throw error;
  }
}

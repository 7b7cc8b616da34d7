import { isList, type Type } from "../scope.ts";
import { mistake } from "../source.ts";
import type { Expression } from "../syntax/tree.ts";
import { alike, type Checked, checked } from "./checked.ts";
import type { Names } from "./names.ts";

/** A call of `choose`. */
export function checkedDecision(
  node: Expression,
  names: Names,
  check: (part: Expression, type?: Type) => Checked,
): Checked {
  if (!names.scope.decides) mistake(node, "`choose` can be used only in the steps of a system written as text.");
  const [title, ...options] = node.parts;
  const name = title.kind === "literal" ? title.value : undefined;
  if (typeof name !== "string" || !/^\p{L}[\p{L}\p{M}\p{N}_ -]*$/u.test(name) || options.length < 2)
    mistake(node, 'choose takes a name in quotes, then two options or more, as in choose("push", false, true).');
  const offers = options.map((option) =>
    option.kind === "operation" && option.operator === "if" && option.parts.length === 2
      ? [check(option.parts[0], "boolean"), check(option.parts[1])]
      : [checked(option, { kind: "literal", value: true }, "boolean"), check(option)],
  );
  const values = alike(offers.map(([, value]) => value));
  if (isList(values[0].type)) mistake(values[0], "an option is a number, a word, or true or false, and not a list.");
  const sees = names.seen();
  for (const variable of sees) names.shown.add(variable);
  const parts = offers.flatMap(([condition], index) => [condition, values[index]]);
  return checked(node, { kind: "choose", name: name.normalize("NFC"), sees }, values[0].type, parts);
}

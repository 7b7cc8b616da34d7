import { isList, itemType, type Type } from "../scope.ts";
import { mistake } from "../source.ts";
import type { Expression } from "../syntax/tree.ts";
import { alikeItems, type Checked, checked } from "./checked.ts";
import type { Names } from "./names.ts";

const USAGE =
  'choose takes a name in quotes, then two options or more, or a list of them, as in choose("push", false, true).';

/** A call of `choose`. */
export function checkedDecision(
  node: Expression,
  names: Names,
  check: (part: Expression, type?: Type) => Checked,
): Checked {
  if (!names.scope.decides) mistake(node, "`choose` can be used only in the steps of a system written as text.");
  const [title, ...options] = node.parts;
  const name = title.kind === "literal" ? title.value : undefined;
  if (typeof name !== "string" || !/^\p{L}[\p{L}\p{M}\p{N}_ -]*$/u.test(name) || options.length === 0)
    mistake(node, USAGE);
  const offers = options.map((option) =>
    option.kind === "operation" && option.operator === "if" && option.parts.length === 2
      ? [check(option.parts[0], "boolean"), check(option.parts[1])]
      : [checked(option, { kind: "literal", value: true }, "boolean"), check(option)],
  );
  const values = alikeItems(offers.map(([, value]) => value));
  if (values.length === 1 && !isList(values[0].type)) mistake(node, USAGE);
  const sees = names.seen();
  for (const variable of sees) names.shown.add(variable);
  const parts = offers.flatMap(([condition], index) => [condition, values[index]]);
  return checked(node, { kind: "choose", name: name.normalize("NFC"), sees }, itemType(values[0].type), parts);
}

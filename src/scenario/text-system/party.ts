import { type Checked, constantOf } from "../../language/check/checked.ts";
import { type Name, objectionToName, type Variable } from "../../language/scope.ts";
import { nodesIn } from "../../language/syntax/tree.ts";
import { caseless, isSameName, quoted, suggestion } from "../../words.ts";
import { entriesOf, type Node, textsIn } from "../syntax/node.ts";

// How the members of `each` read each other: `Knight.xp`, `party.xp` and `name`.

export const MEMBER_NAME: Variable = { name: "name", role: "setting", type: "word", key: "member's name" };

/** The names that read these members' fields. Of two fields with one name, the first is meant. */
export function partyNames(group: string, members: string[], fields: Variable[]): Name[] {
  const distinct = [...new Map(fields.toReversed().map((field) => [caseless(field.name), field])).values()];
  const all = [...members.keys()];
  const names = [
    ...[...distinct, MEMBER_NAME].map(
      (variable): Name => ({ name: `${group}.${variable.name}`, role: "member", variable, members: all }),
    ),
    ...members.flatMap((member, index) =>
      (member ? distinct : []).map(
        (variable): Name => ({ name: `${member}.${variable.name}`, role: "member", variable, members: index }),
      ),
    ),
  ];
  const times = new Map<string, number>();
  for (const { name } of names) times.set(caseless(name), 1 + (times.get(caseless(name)) ?? 0));
  const reason = `could mean two things among the ${group}. Give one of them another name.`;
  return names.map((one) => (times.get(caseless(one.name)) === 1 ? one : { name: one.name, role: "barred", reason }));
}

const keysIn = (node: Node): string[] => entriesOf(node).flatMap(({ key, value }) => [key, ...keysIn(value)]);

const WORD = /[\p{L}\p{M}\p{N}_]+(?:['’]\p{L}+)?/gu;
const OPERATORS = new Set("if else elif repeat while say and or not mod in of for table".split(" "));

/**
 * The members that a system's text seems to read, as the "Old Knight" of `if xp < Old Knight.xp:`. A system is checked before
 * any scenario names its members, and again once one has.
 */
export function membersMentioned(system: Node, fields: string[]): string[] {
  const [text, keys] = [textsIn(system).join("\n"), keysIn(system)];
  const assigned = text.match(/[\p{L}\p{M}\p{N}_]+(?= *[-+]?=(?!=))|(?<=\bfor +)\S+/giu) ?? [];
  const declared = new Set([...(keys.join(" ").match(WORD) ?? []), ...assigned, "name"].map(caseless));
  const isField = new Set(fields.map(caseless));
  const found = [...text.matchAll(/(?<=[^\s.])\.(\p{L}[\p{L}\p{M}\p{N}_]*)/gu)].flatMap(({ 1: field, index }) => {
    const before = text.slice(Math.max(0, index - 100), index);
    const [, run = "", bracket = ""] =
      /((?:[\p{L}\p{M}\p{N}_ /&-]|\.(?= )|(?<=\p{L})['’](?=\p{L}))+)(\([^()\n]*\))?$/u.exec(before) ?? [];
    const words = [...run.matchAll(WORD)];
    if (words.length === 0 || !isField.has(caseless(field))) return [];
    const isKnown = ([word]: string[]) =>
      declared.has(caseless(word)) || OPERATORS.has(caseless(word)) || objectionToName(word) !== undefined;
    let first = words.findIndex((word, place) => place === words.length - 1 || !isKnown(word) || /['’]/.test(word[0]));
    const isJoined = (place: number) =>
      !OPERATORS.has(caseless(words[place - 1][0])) &&
      !/[-/]/.test(run.slice(words[place - 1].index, words[place].index));
    while (first > 0 && isJoined(first)) first--;
    return run.slice(words[first].index) + bracket;
  });
  return [...new Map(found.map((name) => [caseless(name), name])).values()].filter(
    (name) => !/^(setup|rules)$/i.test(name),
  );
}

/** Notes on the words that some expressions compare with `name`, and that name no member. */
export function strangersIn(trees: Checked[], group: string, members: string[]): string[] {
  const tests = trees
    .flatMap(nodesIn<Checked>)
    .filter(
      ({ type, parts }) =>
        type === "boolean" && parts.some((part) => part.kind === "read" && part.variable === MEMBER_NAME),
    );
  const words = tests.flatMap(({ parts }) => parts.flatMap((part) => constantOf(part) ?? [])) as string[];
  return [...new Set(words)]
    .filter((word) => !members.some((member) => isSameName(member, word)))
    .map(
      (word) =>
        `The rule asks whether \`name\` is ${quoted(word)}, but none of the ${group} is called that.${suggestion(word, members)}`,
    );
}

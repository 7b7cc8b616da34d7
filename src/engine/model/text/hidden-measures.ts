import { type Checked, constantOf } from "../../../language/check/checked.ts";
import { isSame } from "../../../language/compile/items.ts";
import { numeric } from "../../../language/compile/ops.ts";
import { contentsOf, nodesIn, statementsIn } from "../../../language/syntax/tree.ts";
import { caseless } from "../../../words.ts";
import type { TextRule } from "./text-rule.ts";

/** Every word that a rule's state can hold. Text makes no new ones. */
function wordsOf({ before = [], step, after = [], rolledStarts = [], members, sharedStart }: TextRule): string[] {
  const nodes = statementsIn([...before, ...step, ...after, ...rolledStarts]).flatMap((statement) =>
    contentsOf(statement).values.flatMap(nodesIn<Checked>),
  );
  const values: unknown[] = [
    sharedStart,
    members.map(({ start, settings }) => [start, Object.values(settings)]),
    nodes.map(constantOf),
  ];
  const words = values.flat(Infinity).filter((value) => typeof value === "string");
  return [...new Map(words.toReversed().map((word) => [caseless(word), word])).values()];
}

/** The same rule, with only the hidden measures that some text names. One that is a word gives its place among `words`, from 1. */
export function measuringOnly(
  rule: TextRule,
  read: string,
): { rule: TextRule; wording: { words: string[]; fields: string[] }; unread: string[] } {
  const isRead = ({ name, hidden }: TextRule["measures"][0]) => !hidden || read.includes(caseless(name));
  const kept = rule.measures.filter(isRead);
  const fields = kept.filter(({ value }) => value.type === "word").map(({ name }) => name);
  const words = fields.length > 0 ? wordsOf(rule) : [];
  const placeOf = (word: string) => 1 + words.findIndex((known) => isSame(known, word));
  const measures = kept.map((measure) =>
    fields.includes(measure.name) ? { ...measure, value: numeric(0, placeOf, measure.value) } : measure,
  );
  return {
    rule: { ...rule, measures },
    wording: { words, fields },
    unread: rule.measures.filter((measure) => !isRead(measure)).map(({ name }) => name),
  };
}

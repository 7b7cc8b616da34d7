import { LIMITS } from "../../limits.ts";
import { thousandsNotes } from "../../thousands.ts";
import { caseless, grouped, matching, plural, quoted, unknownWord } from "../../words.ts";
import { FUNCTIONS, inWords, isList, itemType, type Name, type Type, typeOfValue, type Variable } from "../scope.ts";
import { cited, mistake } from "../source.ts";
import { type Expression, nodesIn, type Placed } from "../syntax/tree.ts";
import { alike, asItems, asType, type Checked, checked, commonType, type Kind, withParts } from "./checked.ts";
import { checkedDecision } from "./decision.ts";
import { checkedDice } from "./dice.ts";
import { extremeOf, itemwise, LIST_FUNCTIONS, listCall, listOf, membership, rangeOf, repetition } from "./lists.ts";
import type { Names } from "./names.ts";
import { conditionsOf, repeatedDice } from "./repeated-dice.ts";

type Of<K> = Expression & { kind: K };

/** A word that meets a variable with options must be one of them, and takes its spelling. */
export function fitted(node: Checked, { options }: Pick<Variable, "options">): Checked {
  if (options && node.kind === "list")
    return withParts(
      node,
      node.parts.map((part) => fitted(part, { options })),
    );
  if (!options || node.kind !== "literal" || typeof node.value !== "string") return node;
  return { ...node, value: matching(node.value, options) ?? mistake(node, unknownWord("word", node.value, options)) };
}

/** Finds the names and types of expressions, and refuses what cannot be right. */
export class ExpressionChecker {
  readonly notes = new Set<string>();
  private readonly expanding = new Set<Name>();
  /** The values that the definition in hand was given, by their names in lower case. */
  private given = new Map<string, Checked>();
  private size = 0;
  private depth = 0;

  constructor(private readonly names: Names) {}

  check(node: Expression, type?: Type): Checked {
    this.grow(node, 1);
    if (++this.depth > LIMITS.operations)
      mistake(node, `this passes the limit of ${LIMITS.operations} operations in a row. Name a part of it first.`);
    const result = this.anyOf(node);
    this.depth--;
    const { withoutDice } = this.names.scope;
    if (result.rolls && withoutDice)
      mistake(
        node,
        `${withoutDice} cannot roll dice, but ${cited(node)} does. Roll them in a step, and keep the result in a name.`,
      );
    return type ? asType(result, type) : result;
  }

  private grow(place: Placed, terms: number): void {
    this.size += terms;
    if (this.size > LIMITS.textTerms)
      mistake(
        place,
        `with its definitions spelled out, the text passes the limit of ${grouped(LIMITS.textTerms)} terms.`,
      );
  }

  private each(nodes: Expression[], type?: Type): Checked[] {
    return nodes.map((node) => this.check(node, type));
  }

  private anyOf(node: Expression): Checked {
    switch (node.kind) {
      case "literal":
        if (typeof node.value === "number" && Math.abs(node.value) > LIMITS.number)
          mistake(node, `${cited(node)} passes the limit of ${grouped(LIMITS.number)} for a number.`);
        if (typeof node.value === "number") for (const note of thousandsNotes(node.text)) this.notes.add(note);
        return checked(node, { kind: "literal", value: node.value }, typeOfValue(node.value));
      case "name":
        return this.name(node as Of<"name">);
      case "call":
        return node.name.toLowerCase() === "choose"
          ? checkedDecision(node, this.names, (part, type) => this.check(part, type))
          : this.call(node as Of<"call">);
      case "list": {
        const isSpread = (part: Expression) => part.kind === "operation" && ["of", ".."].includes(part.operator);
        const items = node.parts.map((part) =>
          part.kind === "operation" && part.operator === "of"
            ? repetition(part, this.check(part.parts[0]), this.check(part.parts[1]))
            : this.check(part),
        );
        return listOf(node, items, node.parts.map(isSpread));
      }
      case "operation":
        return this.operation(node);
      case "comparison":
        return this.comparison(node);
      case "dice":
        return checkedDice(node, this.each(node.parts, "number"), this.notes);
    }
  }

  private name(node: Of<"name">): Checked {
    const given = this.given.get(caseless(node.name));
    if (given) return { ...given, at: node.at, text: node.text };
    const name = this.names.reading(node.name, node);
    if (name.role === "definition") return this.defined(node, name);
    const read = (variable: Variable, member?: number) =>
      checked(node, { kind: "read", variable, member }, variable.type === "dice" ? "number" : variable.type);
    if (name.role !== "member") return read(name);
    if (typeof name.members === "number") return read(name.variable, name.members);
    const items = name.members.map((member) => read(name.variable, member));
    return checked(node, { kind: "list" }, `${items[0].type}[]`, items);
  }

  /** A definition spelled out. A value that it is given stands in the place of its name, unless that would repeat its dice. */
  private defined(node: Expression, name: Name & { role: "definition" }): Checked {
    const { parameters = [], expression } = name;
    if (node.parts.length !== parameters.length)
      mistake(
        node,
        parameters.length > 0
          ? `${quoted(name.name)} takes ${plural(parameters.length, "value")}. Write ${name.name}(${parameters.join(", ")}).`
          : `${quoted(name.name)} is a definition that takes no values. To multiply, write *. For a list's item, write ${name.name}[1].`,
      );
    const values = this.each(node.parts);
    if (this.expanding.has(name)) mistake(node, `${quoted(name.name)} is defined by itself.`);
    const variables = values.map(({ type }, index): Variable => ({ name: parameters[index], role: "input", type }));
    const reads = variables.map((variable, index) =>
      checked(values[index], { kind: "read", variable }, values[index].type),
    );
    const outer = this.given;
    this.given = new Map(parameters.map((parameter, index) => [caseless(parameter), reads[index]]));
    this.expanding.add(name);
    let meaning = this.check(expression);
    this.expanding.delete(name);
    this.given = outer;
    const isPlain = !meaning.acts && !values.some(({ acts }) => acts);
    for (const [index, value] of [...values.entries()].reverse())
      meaning =
        value.kind === "literal" || (isPlain && !value.rolls)
          ? this.replacing(meaning, variables[index], value)
          : checked(node, { kind: "with", variable: variables[index] }, meaning.type, [value, meaning]);
    return { ...meaning, at: node.at, text: node.text };
  }

  private replacing(node: Checked, variable: Variable, value: Checked): Checked {
    if (node.kind !== "read" || node.variable !== variable)
      return withParts(
        node,
        node.parts.map((part) => this.replacing(part, variable, value)),
      );
    this.grow(value, nodesIn(value).length);
    return value;
  }

  private call(node: Of<"call">): Checked {
    const typed = node.name.toLowerCase();
    const named = this.names.find(node.name);
    const operator = FUNCTIONS.find((name) => name === typed);
    if (named?.role === "definition" && !named.isMetric)
      return this.defined(node, this.names.reading(node.name, node) as typeof named);
    if (Object.hasOwn(LIST_FUNCTIONS, typed)) return listCall(node, typed, this.each(node.parts));
    if (!operator)
      return mistake(
        node,
        named
          ? `${quoted(node.name)} is not a function. To multiply, write *. For a list's item, write ${node.name}[1].`
          : unknownWord("function", node.name, [
              ...this.names.functions(),
              ...FUNCTIONS,
              ...Object.keys(LIST_FUNCTIONS),
            ]),
      );
    const parts = this.each(node.parts).map((part) => asItems(part, "number"));
    if (parts.length > LIMITS.operations) mistake(node, `this passes the limit of ${LIMITS.operations} values.`);
    const applied = (...values: Checked[]) => this.over(node, { kind: "operation", operator }, "number", values);
    if (operator !== "min" && operator !== "max")
      return parts.length === 1 ? applied(parts[0]) : mistake(node, `${operator} takes one number.`);
    if (parts.some(({ type }) => isList(type) || type === "any")) return extremeOf(node, operator, parts);
    if (parts.length > 1) return parts.reduce((left, right) => applied(left, right));
    const example = parts[0].kind === "dice" ? `faces(${parts[0].text})` : "0, x";
    return mistake(node, `${operator} takes two numbers or more, or a list, as in ${operator}(${example}).`);
  }

  /** A node that gives one value of this type or, if a list is among its parts, one for each item. */
  private over(node: Expression, kind: Kind, type: Type, parts: Checked[]): Checked {
    return itemwise(checked(node, kind, parts.some((part) => isList(part.type)) ? `${type}[]` : type, parts));
  }

  private operation(node: Of<"operation">): Checked {
    const { operator, parts } = node;
    switch (operator) {
      case "if": {
        if (parts.length === 2)
          mistake(node, `${cited(node)} needs an \`else\`: A if CONDITION else B. Or start the line with \`if …:\`.`);
        const [condition, values] = [this.check(parts[0], "boolean"), alike(this.each(parts.slice(1)))];
        const choice = checked(node, { kind: "operation", operator }, values[0].type, [condition, ...values]);
        const note = repeatedDice(conditionsOf(choice));
        if (note) this.notes.add(note);
        return choice;
      }
      case "item": {
        const list = this.check(parts[0]);
        if (!isList(list.type))
          mistake(list, `${cited(list)} is ${inWords(list.type)}, not a list, so it has no items.`);
        return checked(node, { kind: "operation", operator }, itemType(list.type), [
          list,
          this.check(parts[1], "number"),
        ]);
      }
      case "..":
        return rangeOf(node, this.each(parts));
      case "of":
        return mistake(node, `${cited(node)} must stand in square brackets: [${node.text}].`);
      case "in":
      case "not in": {
        const [item, list] = this.each(parts);
        const holds = membership(node, item, item.kind === "read" ? fitted(list, item.variable) : list);
        return operator === "in" ? holds : this.over(node, { kind: "operation", operator: "not" }, "boolean", [holds]);
      }
    }
    const type = ["not", "and", "or"].includes(operator) ? "boolean" : "number";
    return this.over(
      node,
      { kind: "operation", operator },
      type,
      this.each(parts).map((part) => asItems(part, type)),
    );
  }

  private comparison(node: Of<"comparison">): Checked {
    const { comparators } = node;
    if (comparators.length > LIMITS.operations)
      mistake(node, `this passes the limit of ${LIMITS.operations} operations in a row.`);
    const given = this.each(node.parts);
    const ofWords =
      commonType(given.map(({ type }) => itemType(type))) === "word" &&
      comparators.every((sign) => sign === "==" || sign === "!=");
    const holder = given.find((part) => part.kind === "read" && part.variable.options);
    const parts = given.map((part) =>
      asItems(holder?.kind === "read" ? fitted(part, holder.variable) : part, ofWords ? "word" : "number"),
    );
    return this.over(node, { kind: "comparison", comparators }, "boolean", parts);
  }
}

import { RuleFault } from "../../../errors.ts";
import { type Checked, variablesIn, withParts } from "../../../language/check/checked.ts";
import { cardAt, deckOf, rest } from "../../../language/compile/decks.ts";
import { inputsOf, randomOf } from "../../../language/compile/expressions.ts";
import type { List } from "../../../language/compile/items.ts";
import {
  blankOf,
  literal,
  native,
  type Op,
  operation,
  opsIn,
  read,
  scratch,
  withValues,
} from "../../../language/compile/ops.ts";
import { die } from "../../../language/compile/shortcuts.ts";
import { substituted } from "../../../language/compile/specialize.ts";
import { isList, type Variable } from "../../../language/scope.ts";
import type { Value } from "../../../language/syntax/tree.ts";
import { Codes } from "../../model/codes.ts";
import { ROWS } from "./pool-draws.ts";

const MOST_DECKS = 2048;

const applies = (node: Checked, apply: unknown) => node.kind === "native" && node.apply === apply;

/** An expression that reads one deck or nothing, as a function that gives undefined where it is at fault. */
function readerOf(node: Checked): (deck: List) => Value | undefined {
  const random = randomOf(node, inputsOf(node), false);
  return (deck) => {
    try {
      return random(null as never, [deck]);
    } catch (error) {
      if (error instanceof RuleFault) return undefined;
      throw error;
    }
  };
}

/** A small deck that can be in few ways. It is held as its number among those, and looked up, so that vectors can play it. */
export class NumberedDeck {
  /** Holds the number, from 1. */
  readonly twin = scratch("number");
  private readonly codes = new Codes();
  private readonly decks = this.codes.values as List[];

  private constructor(private readonly deck: Variable) {}

  /** Undefined unless the deck is set only by draws, and to lists that depend on nothing else. */
  static of(deck: Variable, starts: Value[], ops: Op[]): NumberedDeck | undefined {
    const numbered = new NumberedDeck(deck);
    const values = opsIn(ops).flatMap((op) =>
      "value" in op && "to" in op && op.to === deck && !applies(op.value, rest) ? op.value : [],
    );
    if (
      !values.every((value) => numbered.isOfDeck(value) && inputsOf(value).every(({ member }) => member === undefined))
    )
      return undefined;
    const changes = values.map(readerOf);
    for (const start of starts) numbered.numberOf(start);
    for (const known of numbered.decks) {
      if (known.length >= ROWS || numbered.decks.length > MOST_DECKS) return undefined;
      for (const change of changes) numbered.numberOf(change(known) ?? known);
      for (const place of known.keys()) numbered.numberOf(rest(known, place));
    }
    return numbered;
  }

  numberOf(list: Value): number {
    return 1 + this.codes.of(JSON.stringify(list), () => list);
  }

  listOf(number: number): List {
    return this.decks[number - 1];
  }

  private isOfDeck(node: Checked): boolean {
    return !node.rolls && inputsOf(node).length <= 1 && variablesIn(node).every((variable) => variable === this.deck);
  }

  /** The same ops, with the number in the place of the deck. */
  rewritten(ops: Op[]): Op[] {
    return ops.map((op) => {
      if (op.kind === "set" && op.to === this.deck)
        return { ...op, to: this.twin, value: this.lookedUp(op.value, true) };
      return withValues("body" in op ? { ...op, body: this.rewritten(op.body) } : op, (value) => this.reading(value));
    });
  }

  private reading(node: Checked): Checked {
    if (!variablesIn(node).includes(this.deck)) return node;
    if (node.kind === "card")
      return operation("-", "number", die(this.column(this.decks.map(({ length }) => length))), literal(1));
    if (applies(node, cardAt) || (this.isOfDeck(node) && !isList(node.type))) return this.lookedUp(node, false);
    return node.kind === "read"
      ? this.decoded(node)
      : withParts(
          node,
          node.parts.map((part) => this.reading(part)),
        );
  }

  private column(values: Value[], member?: number, index = read(this.twin, member)): Checked {
    const list = literal(values);
    return operation("item", list.type.slice(0, -2) as Checked["type"], list, index);
  }

  private decoded(node: Checked): Checked {
    return substituted(node, (variable, member) =>
      variable === this.deck
        ? { ...this.column(this.decks, member), type: variable.type as Checked["type"] }
        : undefined,
    );
  }

  /** An expression of the deck, or of a draw from it, as a table. One that gives a deck gives its number. */
  private lookedUp(node: Checked, isDeck: boolean): Checked {
    const type = isDeck ? "number" : node.type;
    const held = (value: Value | undefined) =>
      value === undefined ? blankOf(type) : isDeck ? this.numberOf(value) : value;
    if (applies(node, rest) || applies(node, cardAt)) {
      const drawn = (deck: List, place: number) => (isDeck ? rest : cardAt)(deckOf(deck), place);
      const cells = this.decks.flatMap((deck) =>
        Array.from({ length: ROWS }, (_, place) => held(place < deck.length ? drawn(deck, place) : undefined)),
      );
      const row = operation("*", "number", operation("-", "number", read(this.twin), literal(1)), literal(ROWS));
      return this.column(
        cells,
        undefined,
        operation("+", "number", row, operation("+", "number", node.parts[1], literal(1))),
      );
    }
    const [found, member] = [this.decks.map(readerOf(node)), inputsOf(node)[0]?.member];
    if (found[0] !== undefined && inputsOf(node).length === 0) return literal(held(found[0]));
    const table = this.column(found.map(held), member);
    if (!found.includes(undefined)) return table;
    const isSound = this.column(
      found.map((value) => value !== undefined),
      member,
    );
    return operation("if", type, isSound, table, { ...native(type, held, this.decoded(node)), grain: 0 } as Checked);
  }
}

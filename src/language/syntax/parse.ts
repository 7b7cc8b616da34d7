import { LIMITS } from "../../limits.ts";
import { grouped, isSameName } from "../../words.ts";
import { Mistake, placeIn, type Source } from "../source.ts";
import { blockOf, type Line } from "./blocks.ts";
import { expectation } from "./hints.ts";
import { parse } from "./parser.generated.ts";
import type { Expression, Statement } from "./tree.ts";
import { unclearDice } from "./unclear-dice.ts";
import { unclearNumbers } from "./unclear-numbers.ts";

/** Where the square brackets that open at an offset end, or 0. */
function closedAt(text: string, offset: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(offset).matchAll(/"[^"\n]*"|'[^'\n]*'|[[\]]/g)) {
    depth += token === "[" ? 1 : token === "]" ? -1 : 0;
    if (depth === 0) return offset + index + 1;
  }
  return 0;
}

function parsed(source: Source, startRule: string, names: readonly string[]): unknown {
  const { text } = source;
  const refuse = (offset: number, reason: string): never => {
    throw new Mistake(placeIn(source, offset), reason);
  };
  if (text.length > LIMITS.textLength) refuse(0, `this passes the limit of ${grouped(LIMITS.textLength)} characters.`);
  const longestFirst = names
    .flatMap((name) => [name, name.normalize("NFC"), name.normalize("NFD")])
    .sort((a, b) => b.length - a.length);
  const standsAt = (offset: number, name: string) =>
    isSameName(text.slice(offset, offset + name.length), name) &&
    !/[\p{L}\p{M}\p{N}_]/u.test(text.charAt(offset + name.length));
  return parse(text, {
    startRule,
    at: (offset: number) => placeIn(source, offset),
    missing: (offset: number, expected: string) => refuse(offset, expectation(text, offset, expected)),
    nested: (depth: number, offset: number) =>
      depth <= LIMITS.textNesting ||
      refuse(offset, `this nests deeper than the limit of ${LIMITS.textNesting} brackets.`),
    knownAt: (offset: number) => offset + (longestFirst.find((name) => standsAt(offset, name))?.length ?? 0),
    closedAt: (offset: number) => closedAt(text, offset),
    refuseDice: unclearDice(text, refuse),
    refuseNumbers: unclearNumbers(text, refuse),
  });
}

/**
 * Reads an expression, or throws a `Mistake`. `names` are read as names whatever they hold (`$half-fee`, `mean rating`),
 * and the longest wins.
 */
export const parseExpression = (source: Source, names: readonly string[] = []): Expression =>
  parsed(source, "WholeExpression", names) as Expression;

/** The same for what stands between two commas of a list, which may be `3 of 0`. */
export const parseItem = (source: Source, names: readonly string[] = []): Expression =>
  parsed(source, "WholeItem", names) as Expression;

/** Reads statements, or throws a `Mistake`. */
export const parseBlock = (source: Source, names: readonly string[] = []): Statement[] =>
  blockOf(parsed(source, "Lines", names) as Line[]);

import { LIMITS } from "../../limits.ts";
import { grouped, isSameName } from "../../words.ts";
import { Mistake, placeIn, type Source } from "../source.ts";
import { blockOf, type Line } from "./blocks.ts";
import { expectation } from "./hints.ts";
import { parse } from "./parser.generated.ts";
import type { Expression, Statement } from "./tree.ts";
import { unclearDice } from "./unclear-dice.ts";
import { unclearNumbers } from "./unclear-numbers.ts";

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

/** Reads statements, or throws a `Mistake`. */
export const parseBlock = (source: Source): Statement[] => blockOf(parsed(source, "Lines", []) as Line[]);

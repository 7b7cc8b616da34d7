import type * as z from "zod";
import { isShare, UNFINISHED } from "../engine/model/metrics/descriptor.ts";
import type { Place } from "../place.ts";
import type { Figure } from "../stats/figure.ts";
import { statNamed } from "../stats/result.ts";
import { matching, unknownWord } from "../words.ts";
import { refuse } from "./problems.ts";
import type { expectation } from "./schema/envelope.ts";
import { type Amount, amountIn } from "./syntax/amounts.ts";
import { child, entriesOf, type List, type Node, type Scalar } from "./syntax/node.ts";
import { type Path, parsePath } from "./syntax/paths.ts";

export interface Expectation extends Figure {
  name?: string;
  variant?: string;
  where: { path: Path; value: Node }[];
  relative?: { how: "ratioTo" | "minus"; variant: string };
  low?: Amount;
  high?: Amount;
  trend?: { along: string; direction: "never-rises" | "never-falls" };
  at: Place;
}

/** The names that a scenario's cases have between them. */
export interface Names {
  metrics: string[];
  curves: string[];
}

/** A figure with its metric in the declared spelling, or a sentence on why there is no such figure. */
export function figureNamed(typed: string, typedStat: string, t: number | undefined, names: Names): Figure | string {
  const words = t === undefined ? [...names.metrics, UNFINISHED, ...names.curves.filter(isShare)] : names.curves;
  const metric = matching(typed, words);
  if (metric === undefined) return unknownWord(t === undefined ? "metric" : "curve", typed, words);
  const stat = statNamed(typedStat) as Figure["stat"];
  if (isShare(metric) && stat !== "mean") return `${metric} is a share, so it has no ${typedStat}.`;
  return { metric, stat, t };
}

export function readExpectation(
  given: z.output<typeof expectation>,
  node: Node,
  path: string,
  variants: string[],
  names: Names,
): Expectation {
  const at = (key: string) => child(node, key)?.at ?? node.at;
  const complain = (key: string, message: string) => refuse(at(key), `${path}${key ? `.${key}` : ""}`, message);
  const variant = (key: "variant" | "ratioTo" | "minus") => {
    const typed = given[key];
    return typed === undefined
      ? undefined
      : (matching(typed, variants) ?? complain(key, unknownWord("variant", typed, variants)));
  };
  const amount = (key: "atLeast" | "atMost", end: number) => {
    const bound = given.between ? (child(node, "between") as List).items[end] : child(node, key);
    return bound && amountIn(bound as Scalar, `${path}.${given.between ? "between" : key}`);
  };

  const figure = figureNamed(given.metric, given.stat, given.t, names);
  if (typeof figure === "string") return complain("metric", figure);
  const { atLeast, atMost, between, along, trend } = given;
  if ((along === undefined) !== (trend === undefined)) complain("", "`along` and `trend` go together.");
  if ([atLeast ?? atMost, between, trend].filter((test) => test !== undefined).length !== 1)
    complain("", "give one of `atLeast`, `atMost`, `between`, or `along` with `trend`.");
  if (given.ratioTo !== undefined && given.minus !== undefined)
    complain("minus", "give `ratioTo` or `minus`, not both.");
  const low = amount("atLeast", 0);
  const high = amount("atMost", 1);
  if (low && high && low.percent === high.percent && low.value > high.value)
    complain("between", "the lower bound is above the upper one.");
  const how = given.minus === undefined ? "ratioTo" : "minus";
  const other = variant(how);
  if (other !== undefined && other === variant("variant")) complain(how, "a variant cannot be compared with itself.");
  return {
    ...figure,
    name: given.name,
    variant: variant("variant"),
    where: entriesOf(child(node, "where")).map(({ key, value }) => ({ path: parsePath(key) ?? [key], value })),
    relative: other === undefined ? undefined : { how, variant: other },
    low,
    high,
    trend: along !== undefined && trend ? { along, direction: trend } : undefined,
    at: node.at,
  };
}

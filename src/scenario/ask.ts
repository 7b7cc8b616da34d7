import type * as z from "zod";
import { stateNamesIn } from "../engine/model/metrics/metrics.ts";
import { fits } from "../engine/model/metrics/own-metrics.ts";
import { statementsIn } from "../language/syntax/tree.ts";
import type { Figure } from "../stats/figure.ts";
import { type Ask, distinct } from "../stats/result.ts";
import { caseless, matching, unknownWord } from "../words.ts";
import { type Case, gameOfCase } from "./case.ts";
import { figureNamed, type Names } from "./expectations.ts";
import { refuse } from "./problems.ts";
import type { ask } from "./schema/envelope.ts";
import { child, type Node } from "./syntax/node.ts";

type Given = z.output<typeof ask>;
type Item = Exclude<Given, string | unknown[]>;

function figuresIn({ metric, rank, stat, t }: Item, node: Node, names: Names, cases: readonly Case[]): Figure[] {
  const typed = rank ?? metric;
  if (rank !== undefined && metric !== undefined) refuse(node.at, "ask", "give `rank` or `metric`, not both.");
  if (typed === undefined)
    return stat === undefined && t === undefined ? [] : refuse(node.at, "ask", "`stat` and `t` need a `metric`.");
  const last = (one: Case) => (gameOfCase(one).goal ? Infinity : gameOfCase(one).steps);
  if (t !== undefined && cases.every((one) => t > last(one)))
    refuse((child(node, "t") ?? node).at, "ask.t", `it is ${t}, but a campaign ends at step ${last(cases[0])}.`);
  const fitting = (t === undefined ? names.metrics : names.curves).filter((name) =>
    fits(caseless(typed), caseless(name)),
  );
  return (typed.includes("*") && fitting.length > 0 ? fitting : [typed]).map((name) => {
    const figure = figureNamed(name, stat ?? "mean", t, names);
    return typeof figure === "string" ? refuse(node.at, "ask", figure) : figure;
  });
}

export const itemsIn = (given: Given = []): Item[] =>
  [given].flat().map((item): Item => (typeof item === "string" ? { metric: item } : item));

/** The names in a case's state, and those that its `before` sets. */
function stateOf(one: Case): { names: string[]; setBefore: string[] } {
  const game = gameOfCase(one);
  const before = statementsIn(game.text?.before ?? []);
  return {
    names: stateNamesIn(game),
    setBefore: before.flatMap((each) => (each.kind === "assign" ? each.name.name : [])),
  };
}

/** The questions that have tables of their own. Each is asked once at most. */
function followUpsIn(
  items: Item[],
  node: Node,
  names: Names,
  cases: readonly Case[],
): Pick<Ask, "odds" | "ahead" | "timeBy"> {
  const [odds, ahead, timeBy] = (["odds", "ahead", "timeBy"] as const).map((key) => {
    const [typed, second] = items.flatMap((item) => item[key] ?? []);
    const complain = (message: string) => refuse((child(node, key) ?? node).at, `ask.${key}`, message);
    if (second !== undefined) complain("it can be asked only once.");
    if (typed === undefined) return undefined;
    const states = key === "timeBy" ? cases.map(stateOf) : [];
    const known = key === "timeBy" ? distinct(states.flatMap((state) => state.names)) : names.metrics;
    if (key === "ahead" && cases.every(({ variant }) => variant === cases[0].variant))
      complain("it races each variant against the first, so it needs two `variants` or more.");
    if (states.some(({ setBefore }) => matching(typed, setBefore)))
      complain(
        `\`before\` sets "${typed}", so each step would count for the value of the step before it. Count the steps in the rule instead, as in \`if ${typed} == …: tally += 1\`, with \`tally\` under its \`metrics\`.`,
      );
    return (
      matching(typed, known) ?? complain(unknownWord(key === "timeBy" ? "name in the state" : "metric", typed, known))
    );
  });
  return { odds, ahead, timeBy };
}

/** A scenario's `ask`, with every name in its declared spelling. */
export function readAsk(given: Given, node: Node, names: Names, cases: readonly Case[]): Ask {
  const items = itemsIn(given);
  const followUps = followUpsIn(items, node, names, cases);
  const figures = items.flatMap((item, index) =>
    figuresIn(item, node.kind === "list" ? node.items[index] : node, names, cases),
  );
  const typed = items.find(({ worth }) => worth !== undefined)?.worth;
  const rank = items.some((item) => item.rank !== undefined) || undefined;
  if (typed === undefined)
    return figures.length > 0 || Object.values(followUps).some((name) => name)
      ? { figures, rank, ...followUps }
      : refuse(
          node.at,
          "ask",
          "give a metric, a list of them, { metric, stat, t }, { worth: VARIANT }, { rank: METRIC }, { odds: METRIC }, { ahead: METRIC } or { timeBy: NAME }.",
        );
  const { at } = child(node, "worth") ?? node;
  const variants = [...new Set(cases.map(({ variant }) => variant))];
  if (rank) refuse(at, "ask", "give `worth` or `rank`, not both.");
  if (variants.length < 2)
    refuse(at, "ask.worth", "it weighs one variant against the first, so it needs two `variants` or more.");
  return {
    figures,
    ...followUps,
    worth: matching(typed, variants) ?? refuse(at, "ask.worth", unknownWord("variant", typed, variants)),
  };
}

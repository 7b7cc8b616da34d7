import type * as z from "zod";
import { fits } from "../engine/model/metrics/own-metrics.ts";
import type { Figure } from "../stats/figure.ts";
import type { Ask } from "../stats/result.ts";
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

/** A scenario's `ask`, with every name in its declared spelling. */
export function readAsk(given: Given, node: Node, names: Names, cases: readonly Case[]): Ask {
  const items = [given].flat().map((item): Item => (typeof item === "string" ? { metric: item } : item));
  const figures = items.flatMap((item, index) =>
    figuresIn(item, node.kind === "list" ? node.items[index] : node, names, cases),
  );
  const typed = items.find(({ worth }) => worth !== undefined)?.worth;
  const rank = items.some((item) => item.rank !== undefined) || undefined;
  if (typed === undefined)
    return figures.length > 0
      ? { figures, rank }
      : refuse(
          node.at,
          "ask",
          "give a metric, a list of them, { metric, stat, t }, { worth: VARIANT } or { rank: METRIC }.",
        );
  const { at } = child(node, "worth") ?? node;
  const variants = [...new Set(cases.map(({ variant }) => variant))];
  if (rank) refuse(at, "ask", "give `worth` or `rank`, not both.");
  if (variants.length < 2)
    refuse(at, "ask.worth", "it weighs one variant against the first, so it needs two `variants` or more.");
  return {
    figures,
    worth: matching(typed, variants) ?? refuse(at, "ask.worth", unknownWord("variant", typed, variants)),
  };
}

import type { Game } from "../../engine/model/game.ts";
import { OBJECTIVE, SHARES } from "../../engine/model/metrics/descriptor.ts";
import { CONDITIONAL } from "../../engine/model/metrics/formula.ts";
import { namesIn } from "../../engine/model/metrics/metrics.ts";
import { weightedSum } from "../../engine/model/metrics/weighted-sum.ts";
import { compileExpression } from "../../language/compile.ts";
import { linearIn } from "../../language/linear.ts";
import { cited, mistake } from "../../language/source.ts";
import { parseExpression } from "../../language/syntax/parse.ts";
import { type Expression, nodesIn } from "../../language/syntax/tree.ts";
import { isSameName, matching, quoted, unknownWord } from "../../words.ts";
import { constantNames } from "./habits.ts";
import type { Play } from "./play.ts";

const WHY =
  "An objective is a sum of metrics times numbers, such as gold + 500 * unfinished, because best play weighs each step by what it adds.";

/** The same game with an objective, which is also its last metric. */
export function withObjective(game: Game, { aim, source }: NonNullable<Play["objective"]>, vars: Play["vars"]): Game {
  const metrics = [...namesIn(game).metrics, ...SHARES];
  if (metrics.includes(OBJECTIVE))
    mistake(source, `best play adds a metric named "${OBJECTIVE}", so rename the one that is there.`);
  const expression = parseExpression(source, [...metrics, ...vars.map(([name]) => name)]);
  const namesOf = (part: Expression) => nodesIn(part).flatMap((node) => (node.kind === "name" ? [node] : []));
  for (const node of namesOf(expression))
    if (!node.name.startsWith("$") && !matching(node.name, metrics))
      mistake(node, unknownWord("metric", node.name, metrics));

  const settings = Object.fromEntries(vars);
  const scope = { names: constantNames(settings), withoutDice: "an objective" };
  const constantOf = (part: Expression) =>
    namesOf(part).every(({ name }) => name.startsWith("$"))
      ? (compileExpression(part, scope, "number").evaluate(settings) as number)
      : undefined;
  const linear = linearIn(expression, constantOf);
  if ("kind" in linear) return mistake(linear, `${cited(linear)} is not a sum. ${WHY}`);
  if (linear.weights.size === 0) mistake(source, `${cited(source)} names no metric. ${WHY}`);
  const weights = [...linear.weights].map(([typed, weight]): [string, number] => [
    matching(typed, metrics) as string,
    weight,
  ]);
  const sum = weightedSum(game, weights, linear.constant);
  if (game.metrics.some(({ name, isConditional }) => name === sum && isConditional))
    mistake(source, `${quoted(sum as string)} ${CONDITIONAL}`);
  if (typeof sum === "string")
    return mistake(source, `the metric ${quoted(sum)} is not a sum or a mean of the system's metrics. ${WHY}`);

  // Where one metric is weighed at 1, the others are priced in its unit.
  const [name, weight] = weights.find(([, weight]) => weight === 1) ?? weights[0];
  const named = weight === 1 ? game.metrics.find((metric) => metric.name === name) : undefined;
  const isAlone = weights.length === 1 && weight === 1 && linear.constant === 0;
  const odds = isAlone && (named?.odds ?? SHARES.includes(name));
  const text = namesOf(expression).reduce((text, { name, text: typed }) => {
    const value = vars.find(([known]) => isSameName(known, name))?.[1];
    return value === undefined ? text : text.replace(typed, String(value));
  }, source.text.trim());
  return {
    ...game,
    metrics: [
      ...game.metrics,
      { name: OBJECTIVE, source: sum, unit: isAlone || named?.unit !== "%" ? named?.unit : undefined, odds },
    ],
    objective: {
      sense: aim === "maximize" ? 1 : -1,
      metric: game.metrics.length,
      text,
      weights: Object.fromEntries(weights),
      constant: linear.constant || undefined,
    },
  };
}

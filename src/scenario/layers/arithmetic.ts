import { tidy } from "../../engine/model/histogram.ts";
import { compileExpression } from "../../language/compile.ts";
import { Mistake } from "../../language/source.ts";
import { parseExpression } from "../../language/syntax/parse.ts";
import { printed } from "../../language/syntax/print.ts";
import { type Expression, nodesIn } from "../../language/syntax/tree.ts";
import { isRoundThousands, thousandsPoint } from "../../thousands.ts";
import { refuse } from "../problems.ts";
import { type Node, nodeOf, type Scalar } from "../syntax/node.ts";
import { DECIMAL_COMMA, hasComma, numberIn } from "../syntax/scalars.ts";
import { type Reference, withReplacements } from "./references.ts";

type Operand = Reference & { by: string; isPercentage: boolean };

export function refuseUnclearNumber(text: string, { at }: Scalar, path: string): void {
  if (hasComma(text)) refuse(at, path, DECIMAL_COMMA);
  if (isRoundThousands(text)) refuse(at, path, thousandsPoint(text));
}

/** The numbers that only a scenario writes so, as in 5% and 10k. Outside brackets a comma can only be within one. */
function typedNumbers(node: Scalar, variables: Operand[], path: string): Operand[] {
  const pattern = /[([]/.test(node.text) ? /\d[\d_.]*(?: ?%|[kM])?/gu : /\d[\d_.,]*(?: ?%|[kM])?/gu;
  return [...node.text.matchAll(pattern)].flatMap(({ 0: text, index: offset }) => {
    const touches = /[\p{L}\p{N}_.]/u.test(node.text.charAt(offset - 1) + node.text.charAt(offset + text.length));
    if (touches || variables.some((one) => one.offset <= offset && offset < one.offset + one.text.length)) return [];
    refuseUnclearNumber(text, node, path);
    const value = /[%kM]$/.test(text) ? numberIn(text) : undefined;
    return value === undefined ? [] : [{ offset, text, by: String(value), isPercentage: text.endsWith("%") }];
  });
}

/** 10% is 10 in a scenario, so `$fee * 10%` would not be what it seems. Doubling a skill of 40% is what it seems. */
function refuseScalingByPercent(node: Scalar, operands: Operand[], path: string): void {
  const percentages = operands.filter(({ isPercentage }) => isPercentage).map(({ text }) => text);
  if (percentages.length === 0) return;
  const namesIn = (part: Expression) => nodesIn(part).flatMap(({ kind, text }) => (kind === "name" ? [text] : []));
  const known = operands.map(({ text }) => text);
  for (const part of nodesIn(parseExpression(node, known))) {
    if (part.kind !== "operation" || !["*", "/"].includes(part.operator)) continue;
    const percentage = namesIn(part).find((name) => percentages.includes(name));
    if (percentage && part.parts.every((side) => namesIn(side).length > 0))
      refuse(
        node.at,
        path,
        `${percentage} is a percentage, which counts as its points: 10% is 10. For a tenth, write 0.1.`,
      );
  }
}

/** The value of an expression over variables, as if it had been typed. With dice in it, it is those dice. */
export function workedOut(node: Scalar, variables: Operand[], path: string): Node {
  const operands = [...variables, ...typedNumbers(node, variables, path)].sort((a, b) => a.offset - b.offset);
  try {
    refuseScalingByPercent(node, operands, path);
    const expression = parseExpression(withReplacements(node, operands));
    const { tree, evaluate } = compileExpression(expression, { names: [] });
    const value = tree.rolls ? printed(expression) : evaluate({});
    if (typeof value !== "number") return nodeOf(value, node.at);
    const sign = variables.some(({ isPercentage }) => isPercentage) ? "%" : "";
    return { kind: "scalar", text: `${tidy(value)}${sign}`, value: tidy(value), at: node.at };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return refuse(
      error.at,
      path,
      error.reason.replace(/^(unknown name "([^"]*)"\.).*/, "$1 A variable is written $$$2."),
    );
  }
}

import { cited } from "../source.ts";
import { nodesIn } from "../syntax/tree.ts";
import { type Checked, isAlike, variablesIn } from "./checked.ts";

/** A comparison within a condition, and the `and` that holds it, if one does. */
interface Test {
  test: Checked;
  and?: Checked;
}

function testsIn(condition: Checked, and?: Checked): Test[] {
  if (condition.kind !== "operation" || !["and", "or", "not"].includes(condition.operator))
    return [{ test: condition, and }];
  return condition.parts.flatMap((part) => testsIn(part, condition.operator === "and" ? (and ?? condition) : and));
}

/** The conditions of `A if P else B if Q else C`. */
export const conditionsOf = (node: Checked): Checked[] =>
  node.kind === "operation" && node.operator === "if" ? [node.parts[0], ...conditionsOf(node.parts[2])] : [];

const diceIn = (test: Checked) =>
  nodesIn(test).filter(({ kind, rolls }) => kind === "dice" || (kind === "read" && rolls));

/** 1 if a test wants its dice high, −1 if low, and otherwise 0. */
function directionOf(test: Checked): number {
  if (test.kind !== "comparison" || test.parts.length > 2) return 0;
  const [sign] = test.comparators;
  return (sign.startsWith(">") ? 1 : sign.startsWith("<") ? -1 : 0) * (test.parts[0].rolls ? 1 : -1);
}

/**
 * Whether two tests look like bands of one roll. They do not if they are the same test twice, if each reads something that
 * the other does not, or if both must be passed and they do not close a range.
 */
function areBands(a: Test, b: Test): boolean {
  const [these, those] = [a, b].map(({ test }) => variablesIn(test));
  const isApart = these.some((one) => !those.includes(one)) && those.some((one) => !these.includes(one));
  if (isApart || isAlike(a.test, b.test)) return false;
  return !a.and || a.and !== b.and || directionOf(a.test) * directionOf(b.test) < 0;
}

/** A note if two conditions of one `if` roll the same dice, where one roll may have been meant. */
export function repeatedDice(conditions: Checked[]): string | undefined {
  const tests = conditions.flatMap((condition) => testsIn(condition)).filter(({ test }) => test.rolls);
  for (const [index, one] of tests.entries())
    for (const earlier of tests.slice(Math.max(0, index - 8), index)) {
      const again = diceIn(one.test).find((dice) => diceIn(earlier.test).some((other) => isAlike(dice, other)));
      if (again && areBands(earlier, one))
        return `${cited(again)} is rolled afresh for ${cited(one.test)}, after another condition of the same \`if\` rolled it. To test one roll twice, name it first: ${cited({ text: `roll = ${again.text}` })}.`;
    }
  return undefined;
}

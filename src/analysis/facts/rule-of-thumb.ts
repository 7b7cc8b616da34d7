import type { Option } from "../../engine/model/decision.ts";
import type { DecisionTree, Preference, Test } from "../../engine/solve/policy/decision-tree.ts";
import { groupBy } from "../../stats/result.ts";

// A decision tree as a player would hear it: each choice with the ranges in which it is made, and one for the rest.

/** All that must hold of one thing that the player sees. With `other`, it is less than that thing, or is not. */
export type Condition =
  | { key: string; above?: number; atMost?: number; is?: Option; isNot: Option[] }
  | { key: string; other: string; isLess: boolean };

/** A choice is made where all the conditions of any one of `when` hold. No two branches hold together. */
export interface Branch {
  take: Preference[];
  when: Condition[][];
}

type Step = { test: Test; holds: boolean };
type Path = { steps: Step[]; take: Preference[] };

const pathsOf = (tree: DecisionTree, steps: Step[] = []): Path[] =>
  "take" in tree
    ? [{ steps, take: tree.take }]
    : [true, false].flatMap((holds) => pathsOf(holds ? tree.yes : tree.no, [...steps, { test: tree.test, holds }]));

/** Undefined if the steps plainly cannot all hold. */
function conditionsOf(steps: Step[]): Condition[] | undefined {
  const conditions: Condition[] = [];
  for (const its of groupBy(steps, ({ test }) => JSON.stringify([test.key, "other" in test && test.other])).values()) {
    const [{ test, holds }] = its;
    if ("other" in test) {
      if (its.some((step) => step.holds !== holds)) return undefined;
      conditions.push({ key: test.key, other: test.other, isLess: holds });
      continue;
    }
    const values = (sign: Test["sign"], wanted: boolean) =>
      its.flatMap((step) =>
        step.test.sign === sign && step.holds === wanted && "value" in step.test ? [step.test.value] : [],
      );
    const [above, atMost] = [Math.max(...values("<=", false).map(Number)), Math.min(...values("<=", true).map(Number))];
    const isInRange = (value: Option) => typeof value !== "number" || (value > above && value <= atMost);
    const [equals, isNot] = [values("==", true), [...new Set(values("==", false))].filter(isInRange)];
    const [is] = equals;
    if (above >= atMost || equals.some((value) => value !== is || !isInRange(value) || isNot.includes(value)))
      return undefined;
    const [low, high] = [above, atMost].map((end) => (Number.isFinite(end) ? end : undefined));
    conditions.push(
      equals.length > 0 ? { key: test.key, is, isNot: [] } : { key: test.key, above: low, atMost: high, isNot },
    );
  }
  return conditions;
}

const canHold = (steps: Step[]) => conditionsOf(steps) !== undefined;
const implies = (ours: Step[], theirs: Step[]) =>
  theirs.every(({ test, holds }) => !canHold([...ours, { test, holds: !holds }]));

/** The branches, with the one that takes longest to say left last, as the rest. */
export function branchesOf(tree: DecisionTree): Branch[] {
  const paths = pathsOf(tree).filter(({ steps }) => canHold(steps));
  const branches = [...groupBy(paths, ({ take }) => JSON.stringify(take)).values()].map((its) => {
    const others = paths.filter((path) => !its.includes(path));
    // A test is dropped if the wider range still meets no other choice.
    const widened = its.map(({ steps }) =>
      steps.reduce((kept, step) => {
        const fewer = kept.filter((each) => each !== step);
        return others.some((other) => canHold([...fewer, ...other.steps])) ? kept : fewer;
      }, steps),
    );
    const needed = widened.reduce(
      (kept, steps) =>
        kept.some((other) => other !== steps && implies(steps, other)) ? kept.filter((each) => each !== steps) : kept,
      widened,
    );
    return { take: its[0].take, when: needed.map((steps) => conditionsOf(steps) ?? []) };
  });
  const isPassive = ({ take: [first] }: Branch) => !first || ("option" in first && first.option === false);
  const length = (branch: Branch) => branch.when.flat().length + branch.when.length + (isPassive(branch) ? 0.5 : 0);
  return branches.sort((a, b) => length(a) - length(b));
}

import type { StepGraph } from "../../explore/step-graph.ts";
import type { Decision } from "../../model/decision.ts";

/** What a policy's row calls the number of a decision among those of its name in one step, from 1. */
export const NTH = "nth";

/** That number for each of a step's decisions with this name. It is null where paths that meet differ in it. */
export function occasionsIn({ nodes }: StepGraph, name: string): Map<Decision, number | null> {
  const occasions = new Map<Decision, number | null>();
  const earlier: (number | null)[] = [0];
  for (const { index, decision, options } of nodes) {
    let made = earlier[index];
    if (decision?.name === name) {
      if (made !== null) made++;
      occasions.set(decision, made);
    }
    for (const { node } of options.flat())
      if (node) earlier[node.index] = earlier[node.index] === undefined || earlier[node.index] === made ? made : null;
  }
  return occasions;
}

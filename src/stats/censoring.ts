import { partsOf } from "../engine/model/metrics/dependencies.ts";
import { OBJECTIVE } from "../engine/model/metrics/descriptor.ts";
import type { Plan } from "../engine/plan/plan.ts";
import { isDeclaredOutlay, stuckIn } from "./finishing.ts";
import type { CaseResult } from "./result.ts";

/** The shares of a metric's values that would have gone on growing but for a cap, and but for a dead end. */
export interface Censoring {
  capped: number;
  stuck: number;
  /** The capped values are its largest. */
  largest: boolean;
  /** It is time or money, or is worked out from them. */
  isSpent: boolean;
}

const WHOLE: Censoring = { capped: 0, stuck: 0, largest: false, isSpent: false };

export function censoringOf(name: string, result: CaseResult, plan: Plan): Censoring {
  const { about } = result;
  if (plan.play && name === OBJECTIVE) return WHOLE;
  const from = (names: string[], times: number): Censoring => {
    const parts = names.map((part) => censoringOf(part, result, plan));
    const most = (cause: "capped" | "stuck") => Math.min(1, times * Math.max(0, ...parts.map((part) => part[cause])));
    return { ...WHOLE, capped: most("capped"), stuck: most("stuck"), isSpent: parts.some(({ isSpent }) => isSpent) };
  };
  const party = plan.parties.find((one) => one.name === name);
  if (party) return from([party.of], party.party);
  const { source, role } = plan.metrics.find((one) => one.name === name) as Plan["metrics"][number];
  // A formula that asks whether the trial finished has its own word on those that did not.
  const parts = source.kind === "formula" && source.readsEnding ? [] : partsOf(source);
  if (parts)
    return from(
      parts.map((part) => plan.metrics[part].name),
      1,
    );
  const never = result.metrics[name]?.never;
  if (never !== undefined) {
    if (!about.goal) return { ...WHOLE, capped: never, largest: true };
    return { ...WHOLE, capped: Math.min(never, result.capped), stuck: Math.min(never, stuckIn(result)) };
  }
  // Any other measure, and odds, tell how things stand at the end, which is a fair thing to ask.
  const grows = (source.kind !== "measure" || role === "time" || role === "cost") && !about.odds.includes(name);
  if (!grows) return WHOLE;
  const isSpent = isDeclaredOutlay(about, name);
  return {
    capped: result.capped,
    stuck: isSpent ? stuckIn(result) : 0,
    largest: source.kind === "steps",
    isSpent,
  };
}

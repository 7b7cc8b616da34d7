import { gapBetween, sureSign } from "../../stats/compare.ts";
import { failingShare, isInDoubt, isLasting } from "../../stats/finishing.ts";
import { clearSign, type Estimate } from "../../stats/intervals.ts";
import { type CaseResult, own } from "../../stats/result.ts";
import { isPlayersChoice } from "./variants.ts";

/** a − b in time or in cost, where both cases measure it in the same unit. */
export function outlayGap(
  a: CaseResult,
  b: CaseResult,
  role: "time" | "cost",
): (Estimate & { inDoubt: boolean }) | undefined {
  const [ours, theirs] = [a, b].map(({ about, metrics }) => own(metrics, about[role] ?? ""));
  const [ourUnit, theirUnit] = [a, b].map(({ about }) => own(about.units, about[role] ?? "") ?? about[role]);
  if (!ours || !theirs || ourUnit !== theirUnit) return undefined;
  const found = gapBetween(ours, theirs);
  return { ...found, inDoubt: isInDoubt(clearSign(found.interval), a, b, a.about[role] ?? "", b.about[role]) };
}

function beats(a: CaseResult, b: CaseResult): boolean {
  const [time, cost] = [
    isLasting(a.about) ? outlayGap(b, a, "time") : outlayGap(a, b, "time"),
    outlayGap(a, b, "cost"),
  ];
  if (!time || !cost || time.inDoubt || cost.inDoubt || failingShare(a) > failingShare(b) + 0.001) return false;
  return [time, cost].every(({ interval }) => clearSign(interval) <= 0) && (sureSign(time) < 0 || sureSign(cost) < 0);
}

/** The first case at one point of the sweep that a player could pick instead, and is better in time or cost and worse in neither. */
export const beatenBy = (one: CaseResult, point: readonly CaseResult[]): CaseResult | undefined =>
  point.find((other) => beats(other, one) && isPlayersChoice(one, other));

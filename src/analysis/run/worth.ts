import { tidy } from "../../engine/model/histogram.ts";
import { gapBetween, sureSign } from "../../stats/compare.ts";
import { extraFailures, failingShare, isInDoubt, isLasting, isNotable } from "../../stats/finishing.ts";
import { clearSign, type Estimate } from "../../stats/intervals.ts";
import { type CaseResult, type Interval, own, type Worth } from "../../stats/result.ts";
import { arrivalsOf, race } from "./distributions.ts";

/** a − b in time or in cost, where both cases measure it in the same unit. */
function gap(a: CaseResult, b: CaseResult, role: "time" | "cost"): (Estimate & { inDoubt: boolean }) | undefined {
  const [ours, theirs] = [a, b].map(({ about, metrics }) => own(metrics, about[role] ?? ""));
  const [ourUnit, theirUnit] = [a, b].map(({ about }) => own(about.units, about[role] ?? "") ?? about[role]);
  if (!ours || !theirs || ourUnit !== theirUnit) return undefined;
  const found = gapBetween(ours, theirs);
  return { ...found, inDoubt: isInDoubt(clearSign(found.interval), a, b, a.about[role] ?? "", b.about[role]) };
}

/** The chances that one trainee of `a` finishes before, and together with, an independent one of `b`. */
function finishing(a: CaseResult, b: CaseResult): Pick<Worth, "finishesFirst" | "finishesTogether"> {
  const { lower, equal } = race(arrivalsOf(a, a.about.time as string), arrivalsOf(b, b.about.time as string)) ?? {};
  return { finishesFirst: lower, finishesTogether: equal };
}

function beats(a: CaseResult, b: CaseResult): boolean {
  const [time, cost] = [isLasting(a.about) ? gap(b, a, "time") : gap(a, b, "time"), gap(a, b, "cost")];
  if (!time || !cost || time.inDoubt || cost.inDoubt || failingShare(a) > failingShare(b) + 0.001) return false;
  return [time, cost].every(({ interval }) => clearSign(interval) <= 0) && (sureSign(time) < 0 || sureSign(cost) < 0);
}

/** The first case at one point of the sweep that is better than `one` in time or cost and worse in neither. */
export const dominatedBy = (one: CaseResult, point: readonly CaseResult[]): string | undefined =>
  point.find((other) => beats(other, one))?.name;

/** What each variant at one point of the sweep buys, against the first. */
export function worthAt(point: readonly CaseResult[]): Worth[] {
  const [first, ...others] = point;
  return others.flatMap((one) => {
    const [saved, extra] = [gap(first, one, "time"), gap(one, first, "cost")];
    if (!saved) return [];
    const isGain = clearSign(saved.interval) > 0 && !isLasting(one.about) && !isNotable(extraFailures(one, first));
    return {
      case: one.name,
      against: first.name,
      timeSaved: tidy(saved.value),
      timeSavedCi95: saved.interval.map(tidy) as Interval,
      extraCost: extra && tidy(extra.value),
      extraCostCi95: extra?.interval.map(tidy) as Interval | undefined,
      timeInDoubt: saved.inDoubt || undefined,
      costInDoubt: extra?.inDoubt || undefined,
      price: extra && isGain && !saved.inDoubt && !extra.inDoubt ? tidy(extra.value / saved.value) : undefined,
      ...finishing(one, first),
      beatenBy: dominatedBy(one, point),
    };
  });
}

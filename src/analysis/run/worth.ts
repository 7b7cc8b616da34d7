import { tidy } from "../../engine/model/histogram.ts";
import { extraFailures, isLasting, isNotable } from "../../stats/finishing.ts";
import { clearSign } from "../../stats/intervals.ts";
import type { CaseResult, Interval, Worth } from "../../stats/result.ts";
import { beatenBy, outlayGap } from "../facts/beaten.ts";
import { arrivalsOf, race } from "./distributions.ts";

/** The chances that one trainee of `a` finishes before, and together with, an independent one of `b`. */
function finishing(a: CaseResult, b: CaseResult): Pick<Worth, "finishesFirst" | "finishesTogether"> {
  const { lower, equal } = race(arrivalsOf(a, a.about.time as string), arrivalsOf(b, b.about.time as string)) ?? {};
  return { finishesFirst: lower, finishesTogether: equal };
}

/** What each variant at one point of the sweep buys, against the first. */
export function worthAt(point: readonly CaseResult[]): Worth[] {
  const [first, ...others] = point;
  return others.flatMap((one) => {
    const [saved, extra] = [outlayGap(first, one, "time"), outlayGap(one, first, "cost")];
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
      beatenBy: beatenBy(one, point)?.name,
    };
  });
}

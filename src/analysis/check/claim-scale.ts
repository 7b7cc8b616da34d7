import { refuse } from "../../scenario/problems.ts";
import { figureName } from "../../stats/figure.ts";
import { type Scale, scaleOf } from "../../stats/format.ts";
import { groupBy } from "../../stats/result.ts";
import { type Claim, casesOf } from "./claims.ts";
import type { Estimates } from "./estimates.ts";

/** How the quantity that a claim bounds is written. A ratio has no unit, and only a mean can be a chance. */
export function scaleOfClaim(claim: Claim, estimates: Estimates): Scale {
  const { metric, stat, relative } = claim.expectation;
  if (relative?.how === "ratioTo") return {};
  const { unit, odds } = scaleOf(
    casesOf(claim).map((one) => estimates.resultOf(one)),
    metric,
  );
  return { unit, odds: odds && stat === "mean" };
}

/** A chance that is held to a bound above 1 passes or fails whatever the rules are. A percent sign has been forgotten. */
export function refuseImpossibleOdds(claims: readonly Claim[], estimates: Estimates): void {
  for (const [expectation, its] of groupBy(claims, (claim) => claim.expectation)) {
    const amount = [expectation.low, expectation.high].find(
      (one) => one && Math.abs(one.value) > (one.percent ? 100 : 1),
    );
    if (!amount || !its.every((claim) => scaleOfClaim(claim, estimates).odds)) continue;
    const remedy =
      amount.percent || Math.abs(amount.value) > 100 ? "" : ` Write ${amount.value}% if that is what you mean.`;
    refuse(
      expectation.at,
      "expect",
      `${figureName(expectation)} is a chance, from 0 to 1, so it is never ${amount.value}${amount.percent ? "%" : ""}.${remedy}`,
    );
  }
}

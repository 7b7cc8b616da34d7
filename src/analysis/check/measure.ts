import type { Scale } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { Interval } from "../../stats/result.ts";
import { valueOn, variantText } from "../answer/axes.ts";
import { axesOf } from "../facts/axes.ts";
import { scaleOfClaim } from "./claim-scale.ts";
import type { Claim } from "./claims.ts";
import type { Estimates } from "./estimates.ts";
import { caseWords, figureWords, type Unmet } from "./words.ts";

/** The quantity that a claim bounds, as it was found. */
export interface Measure extends Estimate {
  scale: Scale;
  /** How it is set against another variant, if it is. */
  relative?: "ratioTo" | "minus";
  bounds: Interval;
  /** Present if it has no figure, as the metric's `given` is not met. */
  unmet?: Unmet;
}

/** What a claim is about, in the game's words. */
export interface ClaimWords {
  /** "the mean time". */
  figure: string;
  /** `"teacher" at modifier +0`, or nothing. For a trend, it leaves out the setting along which that runs. */
  where: string;
  /** The variant that it is set against, in quotes. */
  against?: string;
  /** For a trend: the setting's label, and its values at the two ends of the step. */
  step?: { along: string; from: string; to: string };
}

export const measureOf = (claim: Claim, estimates: Estimates): Measure => ({
  ...estimates.quantity(claim),
  scale: scaleOfClaim(claim, estimates),
  relative: claim.expectation.relative?.how,
  bounds: [claim.low, claim.high],
  unmet: estimates.unmetIn(claim),
});

/** How near a value comes to its bounds, or how far past them it is. To have no value is the worst. */
export const danger = ({ value, bounds: [low, high] }: Measure): number =>
  Number.isNaN(value)
    ? Infinity
    : Math.max(low > -Infinity ? low - value : low, high < Infinity ? value - high : -high);

export function wordsOf({ subject, other, earlier, expectation }: Claim, estimates: Estimates): ClaimWords {
  const [one, before] = [estimates.resultOf(subject), earlier && estimates.resultOf(earlier.subject)];
  const axis = before && axesOf([before, one]).find(({ size }) => size > 1);
  const at = Object.fromEntries(Object.entries(one.at).filter(([path]) => path !== axis?.path));
  return {
    figure: figureWords(one, expectation),
    where: caseWords({ ...one, at }),
    against: other && variantText(other),
    step: before && axis && { along: axis.label, from: valueOn(axis, before), to: valueOn(axis, one) },
  };
}

import { Refusal } from "../../errors.ts";
import type { Case } from "../../scenario/case.ts";
import type { CensoredEstimate } from "../../stats/estimator.ts";
import { type Figure, figureName, isPlainMean } from "../../stats/figure.ts";
import { extraFailures, mayOweToFailure } from "../../stats/finishing.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { isCutShort } from "../../stats/metric.ts";
import { type Batches, pairedDifference } from "../../stats/paired.ts";
import { type CaseResult, own, slimmed } from "../../stats/result.ts";
import type { Evaluate, Query } from "../evaluate.ts";
import { type Claim, casesOf } from "./claims.ts";
import { quantityOf, type Reader, statusOf } from "./judge.ts";
import type { Unmet } from "./words.ts";

const keyOf = ({ metric, stat, t }: Figure) => `${stat} ${t} ${metric}`;

/** The latest estimates of some figures in many cases, without the bulk of their results. */
export class Estimates {
  private readonly latest = new Map<
    Case,
    { result: CaseResult; estimates: Map<string, CensoredEstimate | undefined>; batches?: Batches }
  >();
  private readonly figures: Figure[];

  constructor(
    private readonly evaluate: Evaluate,
    figures: readonly Figure[],
    /** The chance that an interval misses on one side. */
    private readonly risk: number,
  ) {
    this.figures = [
      ...new Map(figures.map(({ metric, stat, t }) => [keyOf({ metric, stat, t }), { metric, stat, t }])).values(),
    ];
  }

  /** Answers the cases again, but for those that are already known exactly. */
  async take(cases: readonly Case[], query: Query): Promise<void> {
    const open = [...new Set(cases)].filter((one) => this.latest.get(one)?.result.method !== "exact");
    const { figures, risk } = this;
    await this.evaluate(open, { detail: "figures", ...query, figures }, (result, index, estimate, batches) => {
      const estimates = new Map(figures.map((figure) => [keyOf(figure), estimate(figure, risk)]));
      this.latest.set(open[index], { result: slimmed(result), estimates, batches });
    });
  }

  resultOf(one: Case): CaseResult {
    return this.latest.get(one)?.result as CaseResult;
  }

  batchesOf(one: Case): Batches | undefined {
    return this.latest.get(one)?.batches;
  }

  /** a − b in the mean that they were paired on, if they were. */
  paired(a: Case, b: Case): Estimate | undefined {
    const [ours, theirs] = [this.batchesOf(a), this.batchesOf(b)];
    return ours && theirs && pairedDifference(ours, theirs, this.risk);
  }

  isCutShort(one: Case, { metric, stat }: Figure): boolean {
    return isCutShort(this.resultOf(one), metric, stat);
  }

  find(one: Case, figure: Figure): CensoredEstimate | undefined {
    return this.latest.get(one)?.estimates.get(keyOf(figure));
  }

  /** Why a case has no such figure, if that is because its metric's `given` is not met. */
  unmet(one: Case, { metric }: Figure): Unmet | undefined {
    return own(this.resultOf(one).unmet, metric);
  }

  /** The same for any case of a claim. More trials cannot mend what is impossible, so that comes first. */
  unmetIn(claim: Claim): Unmet | undefined {
    const reasons = casesOf(claim).flatMap((one) => this.unmet(one, claim.expectation) ?? []);
    return reasons.includes("impossible") ? "impossible" : reasons[0];
  }

  /** Of a figure that is `unmet`, nothing is known. */
  readonly read: Reader = (one, figure) => {
    const found = this.find(one, figure);
    if (found) return { value: found.value, interval: found.interval };
    if (this.unmet(one, figure)) return { value: Number.NaN, interval: [-Infinity, Infinity] };
    throw new Refusal(`The case "${one.name}" has no ${figureName(figure)}.`);
  };

  /** The quantity that a claim bounds. */
  quantity(claim: Claim): Estimate {
    return quantityOf(claim, this.readToGoal);
  }

  /** Like `read`, but in a percentile of the time to a goal, a stuck campaign never finishes. */
  readonly readToGoal: Reader = (one, figure) => this.find(one, figure)?.toGoal ?? this.read(one, figure);

  /** The quantity that a claim bounds, with an interval that takes in whatever a cap or a dead end hides. */
  uncensored(claim: Claim): Estimate {
    return quantityOf(claim, (one, figure) => {
      const { value, interval } = this.readToGoal(one, figure);
      return { value, interval: this.find(one, figure)?.uncensored ?? interval };
    });
  }

  /** Whether it is campaigns that ended early that leave a claim open, so that more trials cannot settle it. */
  isHidden(claim: Claim): boolean {
    if (this.unmetIn(claim)) return false;
    const isOpen = (quantity: Estimate) => statusOf(quantity, claim.low, claim.high) === "inconclusive";
    const quantity = this.quantity(claim);
    return isOpen(this.uncensored(claim)) && (!isOpen(quantity) || Number.isNaN(quantity.value));
  }

  /** The case of a claim whose figure is most affected by stuck campaigns, with their share. */
  stuckIn(claim: Claim): { case: string; share: number } | undefined {
    return casesOf(claim)
      .map((one) => ({ case: one.name, share: this.find(one, claim.expectation)?.stuck ?? 0 }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share)[0];
  }

  /** Whether a figure may be lower in `low` than in `high` only because more of its campaigns fail. */
  owesToFailure(low: Case, high: Case, figure: Figure): boolean {
    const [ours, theirs] = [this.resultOf(low), this.resultOf(high)];
    if (extraFailures(ours, theirs) <= 0) return false;
    const found = this.find(low, figure);
    return isPlainMean(figure)
      ? mayOweToFailure(ours, theirs, figure.metric)
      : Boolean(found?.stuck || found?.uncensored);
  }

  /** Whether best play has no limit in any of these cases, so that their figures are only the habit's. */
  hasExploit(cases: readonly Case[]): boolean {
    return cases.some((one) => this.resultOf(one).play?.exploit);
  }

  /** Whether a cap cuts short any figure in a claim. */
  isCensored(claim: Claim): boolean {
    const { expectation } = claim;
    return casesOf(claim).some((one) => {
      const found = this.find(one, expectation);
      return this.isCutShort(one, expectation) || (found?.uncensored && !found.stuck);
    });
  }
}

import { Refusal } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { gameOfCase } from "../../scenario/case.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Estimator } from "../../stats/estimator.ts";
import { type Figure, isPlainMean } from "../../stats/figure.ts";
import { cutsShort } from "../../stats/metric.ts";
import {
  type Ahead,
  type Ask,
  byPoint,
  type CaseResult,
  type Comparison,
  type Odds,
  RESULT_FORMAT,
  type Result,
  slimmed,
  type Worth,
} from "../../stats/result.ts";
import { answerOf } from "../answer/answer.ts";
import { findingText } from "../answer/findings.ts";
import { factsOf } from "../facts/facts.ts";
import { observationsOf } from "../facts/findings.ts";
import { questionOf } from "../facts/question.ts";
import { comparisonsAt } from "./comparisons.ts";
import { aheadAt, oddsOf, unaskedOdds } from "./distributions.ts";
import type { Probes } from "./probes.ts";
import { worthAt } from "./worth.ts";

/** Above this many cases, a result has histograms and curves only on request. */
const MOST_IN_DETAIL = 100;
const MOST_FINDINGS = 8;

export const keepsDetail = (cases: number, full?: boolean): boolean => full === true || cases <= MOST_IN_DETAIL;

export const resultTooLarge = (): Refusal =>
  new Refusal(
    `The result would pass the limit of ${LIMITS.resultBytes / 1e6} MB. Run fewer cases, steps or skills, or ask for less detail.`,
  );

/** Refuses a run whose result cannot fit, judging by the fewest bytes that its parts can take. */
export function checkResultSize({ cases }: Scenario, detail: boolean): void {
  const stride = Math.ceil(cases.length / 200) | 1;
  let bytes = 0;
  for (let index = 0; index < cases.length; index += stride) {
    const { metrics, steps, goal } = gameOfCase(cases[index]);
    const curves = goal ? 0 : metrics.filter(({ curve }) => curve).length * (steps + 1) * 70;
    bytes += Math.min(stride, cases.length - index) * (500 + 130 * metrics.length + (detail ? curves : 0));
    if (Math.max(bytes, curves) > LIMITS.resultBytes) throw resultTooLarge();
  }
}

/** What a method must find for an `ask`, besides plain means. A percentile needs a metric's whole distribution. */
export const figuresFor = ({ figures, odds, ahead }: Ask = { figures: [] }): Figure[] => [
  ...figures.filter((figure) => !isPlainMean(figure)),
  ...[odds, ahead].flatMap((metric): Figure[] => (metric ? [{ metric, stat: "p50" }] : [])),
];

/** Builds a result from its cases as they arrive, in any order, keeping no more of each than it will hold. */
export class Assembly {
  private readonly cases: CaseResult[] = [];
  private readonly points: {
    indexes: number[];
    missing: number;
    comparisons: Comparison[];
    worth: Worth[];
    odds: Odds[];
    ahead: Ahead[];
  }[];
  private readonly pointOf: number[] = [];

  constructor(
    headings: readonly { at: object }[],
    private readonly detail: boolean,
    private readonly ask: Ask | undefined,
  ) {
    this.points = byPoint(headings.map(({ at }, index) => ({ at, index }))).map((point, place) => {
      for (const { index } of point) this.pointOf[index] = place;
      return {
        indexes: point.map(({ index }) => index),
        missing: point.length,
        comparisons: [],
        worth: [],
        odds: [],
        ahead: [],
      };
    });
  }

  /** Whether cases must come with their curves. A race between variants reads them. */
  get needsCurves(): boolean {
    return this.detail || this.points.length < this.pointOf.length || this.figures.some(({ t }) => t !== undefined);
  }

  /** What the answer needs besides plain means. */
  private get figures(): Figure[] {
    return this.ask?.figures.filter((figure) => !isPlainMean(figure)) ?? [];
  }

  add(result: CaseResult, index: number, estimate: Estimator): void {
    const asked = this.figures.flatMap((figure) => {
      const found = estimate(figure);
      if (!found) return [];
      const { value, interval, uncensored, stuck } = found;
      const atLeast = uncensored && (!stuck || cutsShort(result.capped)) ? true : undefined;
      return { ...figure, value, interval, atLeast, stuck: stuck ? (true as const) : undefined };
    });
    this.cases[index] = asked.length > 0 ? { ...result, asked } : result;
    const point = this.points[this.pointOf[index]];
    if (--point.missing > 0) return;
    const results = point.indexes.map((each) => this.cases[each]);
    point.comparisons = comparisonsAt(results);
    point.worth = worthAt(results);
    const { odds, ahead } = this.ask ?? {};
    if (odds) point.odds = results.flatMap((one) => oddsOf(one, odds));
    if (ahead) point.ahead = aheadAt(results, ahead);
    if (!this.detail) for (const each of point.indexes) this.cases[each] = slimmed(this.cases[each]);
  }

  result({ title, seed }: Pick<Result, "title" | "seed">, probes: Probes): Result {
    const { cases, points, ask } = this;
    const fees = new Map(probes.breakEvenFees);
    const comparisons = points.flatMap((point) => point.comparisons);
    const worth = points.flatMap((point) => point.worth).map((row) => ({ ...row, ...fees.get(row.case) }));
    const question = questionOf({ ask, cases, worth });
    const odds = ask?.odds ? points.flatMap((point) => point.odds) : ask ? undefined : unaskedOdds(question);
    const ahead = ask?.ahead ? points.flatMap((point) => point.ahead) : undefined;
    const figures = { cases, comparisons, worth, odds, ahead };
    const facts = factsOf({ ask, ...figures }, question);
    const findings = [...observationsOf(cases, probes, question, facts)]
      .slice(0, MOST_FINDINGS)
      .map((found) => ({ kind: found.kind, text: findingText(found, cases) }));
    return { format: RESULT_FORMAT, title, seed, ask, answer: answerOf(facts, cases), ...figures, findings };
  }
}

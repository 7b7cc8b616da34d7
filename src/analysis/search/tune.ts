import { beat } from "../../engine/model/heartbeat.ts";
import { BLOCK } from "../../engine/model/totals.ts";
import type { Case } from "../../scenario/case.ts";
import { spelledAt } from "../../scenario/layers/expand.ts";
import { type Axis, checkSize, pointsOf } from "../../scenario/layers/sweep.ts";
import { ScenarioRefusal } from "../../scenario/problems.ts";
import { type Scenario, withSettings } from "../../scenario/scenario.ts";
import { bestMean } from "../../stats/compare.ts";
import { figureName } from "../../stats/figure.ts";
import { exactly, type Scale, scaleOf } from "../../stats/format.ts";
import { clearSign, type Estimate } from "../../stats/intervals.ts";
import { metricOf } from "../../stats/metric.ts";
import { distinct, groupBy, type Interval, own, type Term } from "../../stats/result.ts";
import { refuseImpossibleOdds, scaleOfClaim } from "../check/claim-scale.ts";
import { type Claim, casesOf, claimsOf, demandOf } from "../check/claims.ts";
import { Estimates } from "../check/estimates.ts";
import { statusOf } from "../check/judge.ts";
import { type ClaimWords, danger, type Measure, measureOf, wordsOf } from "../check/measure.ts";
import { caseWords, figureWords, settingTerms, type Unmet } from "../check/words.ts";
import type { Evaluate, Query } from "../evaluate.ts";
import { pairingFor } from "./pairing.ts";
import {
  type Aim,
  compareScores,
  type Entry,
  qualifyAlike,
  type Scores,
  scoresOf,
  UNFINISHED_SHARE,
  unfinishedOf,
} from "./score.ts";
import { withoutWildcards } from "./wildcards.ts";

export type { Aim };

/** One of the scenario's targets, in a candidate's worst case. */
export interface TargetReading extends Measure {
  name?: string;
  words: ClaimWords;
  /** How many cases, or steps of a trend, it covers. */
  cases: number;
  /** Absent if it is met. It is `hidden` if campaigns that end early leave it open. */
  miss?: "high" | "low" | "hidden" | "unmet" | "exploit";
}

export interface Candidate {
  at: Record<string, unknown>;
  /** The aim's figure in its case; without one, the figure of the first expectation. */
  value: number;
  interval: Interval;
  /** Whether it meets every expectation or, with a target, comes within 1% of that. */
  met: boolean;
  /** The expectations that it fails. */
  failed: string[];
  /** Every expectation, in the scenario's order. */
  targets: TargetReading[];
  /** Present if there is no `value`, as the metric's `given` is not met. */
  unmet?: Unmet;
  /** A cap cuts `value` short. */
  cutShort: boolean;
  /** The share of that case's trials that do not reach the goal. */
  unfinished: number;
  /** It finishes so much less often than another that its figures cannot be compared. It is ranked last. */
  givesUp: boolean;
  /** Best play has no limit, so its figures are the habit's. It is ranked last. */
  exploit?: true;
  /** That case's means of the metrics in the tuning's `beside`. */
  beside: (Estimate | null)[];
  /** Null if exact. Fewer for one that was dropped early. */
  trials: number | null;
}

export interface Tuning extends Aim {
  /** The case that `value` is read from. */
  case: string;
  /** What `value` is. */
  label: string;
  /** The game's words for the figure, for its case, and for the settings by path. */
  words: string;
  where: string;
  terms: Record<string, Term>;
  scale: Scale;
  /** How many expectations the candidates are held to. */
  expectations: number;
  /** Time and cost, unless one is `value` itself. */
  beside: { metric: string; label: string; scale: Scale }[];
  /** The best first. */
  candidates: Candidate[];
  /** Combinations that the rules refuse, and the first reason. */
  skipped: number;
  skippedBecause?: string;
}

interface Entrant extends Entry {
  at: Candidate["at"];
}

/** The chance that an interval misses on one side. It is small, as a candidate is dropped for good. */
export const TUNING_RISK = 0.001;
const NEAR = 0.01;

function entrantsOf(scenario: Scenario, axes: Axis[], aim: Aim) {
  const refusals: ScenarioRefusal[] = [];
  const entrants = pointsOf(axes).flatMap((point): Entrant[] => {
    beat();
    try {
      const tried = withSettings(scenario, point);
      return [
        {
          at: spelledAt(tried.all, point),
          first: tried.cases.find(({ name }) => name === aim.case) ?? tried.cases[0],
          claims: aim.target === undefined ? claimsOf(tried) : [],
        },
      ];
    } catch (error) {
      if (!(error instanceof ScenarioRefusal)) throw error;
      // A value that its own setting never allows is a typing mistake, not an impossible combination.
      if (error.problems.some(({ at, code }) => axes.some((axis) => axis.at === at) && code !== "invalid")) throw error;
      refusals.push(error);
      return [];
    }
  });
  if (entrants.length === 0) throw refusals[0];
  return { entrants, refusals };
}

/** Why the rules refuse a combination, with the setting in the game's words. */
function reasonOf({ problems: [{ path, message }] }: ScenarioRefusal, one: Case): string {
  return /^(setup|rules|vars)\./.test(path) ? `${settingTerms(one, [path])[path].label}: ${message}` : message;
}

function missOf(claim: Claim, { value, unmet }: Measure, estimates: Estimates): TargetReading["miss"] {
  if (estimates.hasExploit(casesOf(claim))) return "exploit";
  if (unmet) return "unmet";
  if (estimates.isHidden(claim) || Number.isNaN(value)) return "hidden";
  if (statusOf(exactly(value), claim.low, claim.high) === "pass") return undefined;
  return value > claim.high ? "high" : "low";
}

/** One expectation, from all its claims. */
function readingOf(claims: Claim[], estimates: Estimates): TargetReading {
  const [{ claim, ...worst }] = claims
    .map((claim) => {
      const measure = measureOf(claim, estimates);
      return { claim, ...measure, miss: missOf(claim, measure, estimates) };
    })
    .sort((a, b) => Number(!a.miss) - Number(!b.miss) || danger(b) - danger(a) || 0);
  return { name: claim.expectation.name, ...worst, words: wordsOf(claim, estimates), cases: claims.length };
}

/** Tries every combination of the axes. Where it samples, it quadruples the trials for those still in the race. */
export async function tune(
  scenario: Scenario,
  typed: Axis[],
  aim: Aim,
  query: Query,
  evaluate: Evaluate,
): Promise<Tuning> {
  const axes = withoutWildcards(typed, scenario.cases);
  checkSize(axes, scenario.cases.length, "", "");
  const { entrants, refusals } = entrantsOf(scenario, axes, aim);
  const { figure, target } = aim;
  const estimates = new Estimates(
    evaluate,
    [UNFINISHED_SHARE, ...(figure ? [figure] : []), ...entrants[0].claims.map(({ expectation }) => expectation)],
    TUNING_RISK,
  );
  const needed = ({ first, claims }: Entrant) => [...(figure ? [first] : []), ...claims.flatMap(casesOf)];
  const scores = new Map<Entrant, Scores>();
  const measure = async (some: Entrant[], how: Query) => {
    await estimates.take(some.flatMap(needed), how);
    const fewest = entrants.reduce((least, one) => Math.min(least, unfinishedOf(one, aim, estimates).value), 1);
    for (const entrant of some) scores.set(entrant, scoresOf(entrant, aim, estimates, fewest));
  };
  const score = (entrant: Entrant) => scores.get(entrant) as Scores;

  /** On the same dice, an entrant can be seen to be behind one that meets every target, long before their intervals part. */
  const trails = (entrant: Entrant, leader: Entrant) => {
    const { exploit, failedClaims, unfinished } = score(leader).worst;
    const gap =
      aim.sense && exploit + failedClaims + unfinished === 0
        ? estimates.paired(entrant.first, leader.first)
        : undefined;
    return gap !== undefined && clearSign(gap.interval) === -(aim.sense ?? 0);
  };

  let racing = entrants;
  for (let trials = BLOCK / 4, last = false; !last; trials *= 4) {
    last = trials >= query.trials || racing.length === 1;
    const round = { ...query, trials, precision: undefined };
    await measure(racing, last ? query : { ...round, pairing: figure && pairingFor(figure, round) });
    const bar = racing.map((entrant) => score(entrant).worst).reduce((a, b) => (compareScores(a, b) <= 0 ? a : b));
    racing = racing.filter((entrant) => compareScores(score(entrant).best, bar) <= 0);
    const leader = racing.reduce((a, b) => (compareScores(score(a).measured, score(b).measured) <= 0 ? a : b));
    racing = racing.filter((entrant) => !trails(entrant, leader));
  }
  refuseImpossibleOdds(
    entrants.flatMap(({ claims }) => claims),
    estimates,
  );
  const isExact = (entrant: Entrant) => needed(entrant).every((one) => estimates.resultOf(one).trials === null);
  const finalists = new Set(racing);
  entrants.sort(
    (a, b) =>
      Number(finalists.has(b)) - Number(finalists.has(a)) || compareScores(score(a).measured, score(b).measured),
  );
  /** A later entrant that the first leads only by failing more often. Each promotion lowers the share that fails. */
  const wronged = () =>
    entrants.findIndex(
      (rival) =>
        figure &&
        aim.sense === -1 &&
        [entrants[0], rival].every(({ first }) => !estimates.unmet(first, figure)) &&
        qualifyAlike(score(rival).measured, score(entrants[0]).measured) &&
        estimates.owesToFailure(entrants[0].first, rival.first, figure),
    );
  for (let place = wronged(); place > 0; place = wronged()) entrants.unshift(...entrants.splice(place, 1));
  // The winner was picked partly for its luck, so its figures come from dice that had no say in that.
  if (!isExact(entrants[0])) await measure([entrants[0]], { ...query, seed: `${query.seed} (confirmation)` });

  const [{ first, claims }] = entrants;
  const subjectOf = ({ first, claims }: Entrant) => (figure ? first : claims[0].subject);
  const shown = figure ?? claims[0].expectation;
  const isPlain = figure !== undefined || (!claims[0].other && !claims[0].earlier);
  const leader = estimates.resultOf(subjectOf(entrants[0]));
  const isShown = (metric: string) => isPlain && shown.metric === metric && shown.stat === "mean";
  const beside = [leader.about.time, leader.about.cost]
    .filter((metric) => metric !== undefined)
    .filter((metric) => !isShown(metric));

  const candidates = entrants.map((entrant): Candidate => {
    const { at, first, claims } = entrant;
    const { value, interval } = figure ? estimates.readToGoal(first, figure) : estimates.quantity(claims[0]);
    const expected = [...groupBy(claims, ({ expectation }) => expectation)];
    const targets = expected.map(([, its]) => readingOf(its, estimates));
    const failed = distinct(
      expected.flatMap(([one], index) => (targets[index].miss ? (one.name ?? demandOf(one)) : [])),
    );
    const unmet = figure ? estimates.unmet(first, figure) : estimates.unmetIn(claims[0]);
    const hits =
      target === undefined ? failed.length === 0 : Math.abs(value - target) <= NEAR * Math.abs(target) + 1e-9;
    const givesUp = score(entrant).measured.givesUp > 0;
    const exploit = score(entrant).measured.exploit > 0 || undefined;
    const { trials, unfinished, metrics } = estimates.resultOf(subjectOf(entrant));
    const means = beside.map((metric) => (own(metrics, metric) ? bestMean(metrics[metric]) : null));
    const cutShort = estimates.isCutShort(subjectOf(entrant), shown);
    return {
      at,
      value,
      interval,
      met: hits && !unmet && !givesUp && !exploit,
      failed,
      targets,
      unmet,
      cutShort,
      unfinished,
      givesUp,
      exploit,
      beside: means,
      trials,
    };
  });
  return {
    ...aim,
    case: leader.name,
    label: isPlain ? figureName(shown) : demandOf(claims[0].expectation),
    words: figureWords(leader, shown),
    where: caseWords(leader),
    terms: settingTerms(first, Object.keys(entrants[0].at)),
    scale: figure ? scaleOf([estimates.resultOf(first)], figure.metric) : scaleOfClaim(claims[0], estimates),
    expectations: new Set(claims.map(({ expectation }) => expectation)).size,
    beside: beside.map((metric) => ({
      metric,
      label: metricOf([leader], metric).label,
      scale: scaleOf([leader], metric),
    })),
    candidates,
    skipped: refusals.length,
    skippedBecause: refusals[0] && reasonOf(refusals[0], first),
  };
}

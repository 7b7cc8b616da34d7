import type { Game } from "../../engine/model/game.ts";
import { namesIn } from "../../engine/model/metrics/metrics.ts";
import { LIMITS } from "../../limits.ts";
import { placeText } from "../../place.ts";
import { gameOfCase } from "../../scenario/case.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { type CaseResult, groupBy } from "../../stats/result.ts";
import { DEFAULT_TRIALS, type Evaluate } from "../evaluate.ts";
import { holdsDice } from "../settings.ts";
import { type BalanceDiff, balanceDiff } from "./balance-diff.ts";
import type { Baseline } from "./baseline.ts";
import { refuseImpossibleOdds } from "./claim-scale.ts";
import { type Claim, casesOf, claimsOf, demandOf } from "./claims.ts";
import { Estimates } from "./estimates.ts";
import { type Status, statusOf, worstOf } from "./judge.ts";
import { type ClaimWords, danger, type Measure, measureOf, wordsOf } from "./measure.ts";
import { caseWords, settingTerms } from "./words.ts";

/** The most that the chance of a whole check failing wrongly may be. */
const FALSE_ALARMS = 0.001;
/** An open question is looked at this many times at most, each time with `GROWTH` times the trials. */
const LOOKS = 4;
const GROWTH = 4;

/** A scenario to check, with its baseline if it has one. */
export interface CheckInput {
  scenario: Scenario;
  baseline?: Baseline;
}

export interface CaseVerdict extends Measure {
  case: string;
  /** For a trend, the case before; `value` is then the step from it. */
  from?: string;
  status: Status;
  trials: number | null;
  /** A cap cuts the figure short. */
  cutShort: boolean;
  /** It is inconclusive because of that. */
  hiddenByCap?: true;
  /** Stuck campaigns bear on the figure. If they keep a percentile from being reached, `value` is not finite. */
  stuck?: { case: string; share: number };
  /** It is inconclusive because of them. */
  hiddenByStuck?: true;
  /** It fails because best play has no limit. */
  exploit?: true;
}

export interface Verdict {
  name: string;
  demand: string;
  /** "file:line:column". */
  at: string;
  status: Status;
  /** The worst first. */
  cases: CaseVerdict[];
  /** For the worst. */
  words: ClaimWords;
  /** Where its campaigns get `stuck`, if it reads more than one case. */
  stuckWhere?: string;
}

export interface Checked {
  status: Status;
  expectations: Verdict[];
  baseline?: BalanceDiff;
  /** The cases as they stood at the first look, which is what a baseline stores. */
  results: CaseResult[];
}

function verdictsOf(claims: readonly Claim[], estimates: Estimates): Verdict[] {
  return [...groupBy(claims, ({ expectation }) => expectation)].map(([expectation, its]) => {
    const judged = its.map((claim) => {
      const [measure, stuck, isHidden] = [
        measureOf(claim, estimates),
        estimates.stuckIn(claim),
        estimates.isHidden(claim),
      ];
      const exploit = casesOf(claim).some((one) => estimates.resultOf(one).play?.exploit) || undefined;
      const status =
        exploit || measure.unmet === "impossible"
          ? "fail"
          : statusOf(estimates.uncensored(claim), claim.low, claim.high);
      const verdict = {
        case: claim.subject.name,
        from: claim.earlier?.subject.name,
        ...measure,
        status,
        trials: estimates.resultOf(claim.subject).trials,
        cutShort: estimates.isCensored(claim),
        hiddenByCap: (isHidden && !stuck) || undefined,
        stuck,
        hiddenByStuck: (isHidden && stuck !== undefined) || undefined,
        exploit,
      };
      return { claim, verdict, rank: ["fail", "inconclusive", "pass"].indexOf(status), danger: danger(measure) };
    });
    const cases = judged.sort((a, b) => a.rank - b.rank || b.danger - a.danger || 0).map(({ verdict }) => verdict);
    const demand = demandOf(expectation);
    const read = casesOf(judged[0].claim);
    const stuck = read.length > 1 ? read.find(({ name }) => name === cases[0].stuck?.case) : undefined;
    return {
      name: expectation.name ?? demand,
      demand,
      at: placeText(expectation.at),
      status: cases[0].status,
      cases,
      words: wordsOf(judged[0].claim, estimates),
      stuckWhere: stuck && caseWords(estimates.resultOf(stuck)),
    };
  });
}

/** Adds what only the scenario knows of the settings that changed. */
function describeSettings({ settings, terms }: BalanceDiff, all: Scenario["all"]): void {
  const paths = settings.map(({ path }) => path).filter((path) => /^(setup|rules)\./.test(path));
  for (const change of settings) {
    const one = all.find(({ name }) => name === change.cases[0]) ?? all[0];
    if (holdsDice(one, change.path)) change.dice = true;
    if (paths.includes(change.path)) terms[change.path] ??= settingTerms(one, paths)[change.path];
  }
}

async function checkOne(
  { scenario, baseline }: CheckInput,
  claims: Claim[],
  risk: number,
  evaluate: Evaluate,
): Promise<Checked> {
  const { cases, all, tolerance, seed, method = "auto", trials = DEFAULT_TRIALS } = scenario;
  const estimates = new Estimates(
    evaluate,
    claims.map(({ expectation }) => expectation),
    risk,
  );
  const results = () => (tolerance === undefined ? [] : cases.map((one) => estimates.resultOf(one)));
  let open = [...(tolerance === undefined ? [] : cases), ...claims.flatMap(casesOf)];
  let first: CaseResult[] = [];
  let diff: BalanceDiff | undefined;
  const unsure = new Set(cases.map(({ name }) => name));
  const judged = new Map<string, CaseResult>();

  for (let look = 0, more = trials; look < LOOKS && open.length > 0; look++, more *= GROWTH) {
    // A baseline holds medians of everything.
    const detail = tolerance === undefined ? "figures" : "report";
    await estimates.take(open, { method, seed, trials: Math.min(more, LIMITS.trials), detail, ranges: true });
    if (look === 0) first = results();
    if (look === 0) refuseImpossibleOdds(claims, estimates);
    // A case that has matched its baseline is not judged again if an expectation draws more trials from it.
    for (const result of results()) if (unsure.has(result.name)) judged.set(result.name, result);
    diff =
      baseline &&
      balanceDiff(
        [...judged.values()],
        all.map(({ name }) => name),
        baseline,
        tolerance ?? 0,
        risk,
      );
    unsure.clear();
    for (const move of diff?.moved ?? [])
      if (move.status === "inconclusive" && diff?.status !== "fail") unsure.add(move.case);
    const undecided = claims.filter(
      (claim) =>
        statusOf(estimates.quantity(claim), claim.low, claim.high) === "inconclusive" &&
        !estimates.isHidden(claim) &&
        estimates.unmetIn(claim) !== "impossible",
    );
    open = [...undecided.flatMap(casesOf), ...cases.filter(({ name }) => unsure.has(name))];
  }

  if (diff) describeSettings(diff, all);
  const expectations = verdictsOf(claims, estimates);
  return {
    status: worstOf([...expectations.map(({ status }) => status), diff?.status ?? "pass"]),
    expectations,
    baseline: diff,
    results: first,
  };
}

/** How many means a baseline holds of a case: its metrics, and the share that finishes. */
const meansIn = (game: Game) => namesIn(game).metrics.length + Number(game.goal);

/**
 * Checks scenarios as one family. The chance of a false alarm is split evenly (Bonferroni) over every
 * estimate that could cause one: each case in each claim, each mean in each baseline, on both sides, at
 * each look.
 */
export async function check(inputs: readonly CheckInput[], evaluate: Evaluate): Promise<Checked[]> {
  const claims = inputs.map(({ scenario }) => claimsOf(scenario));
  const inClaims = claims.flat().reduce((sum, claim) => sum + casesOf(claim).length, 0);
  const inBaselines = inputs
    .flatMap(({ scenario, baseline }) => (baseline ? scenario.cases : []))
    .reduce((sum, one) => sum + meansIn(gameOfCase(one)), 0);
  const risk = FALSE_ALARMS / (2 * LOOKS * Math.max(1, inClaims + inBaselines));
  const checked: Checked[] = [];
  for (const [index, input] of inputs.entries()) checked.push(await checkOne(input, claims[index], risk, evaluate));
  return checked;
}

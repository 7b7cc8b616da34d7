import { extraFailures, failingShare, isNotable, NOTABLE_SHARE } from "../../stats/finishing.ts";
import { type CaseResult, distinct, leadingPoint } from "../../stats/result.ts";
import { type Axis, type Pair, pairsAcross } from "./axes.ts";
import { type Listing, listingOf, type Move, unrankedFacts } from "./comparison.ts";
import { amongFinishers } from "./odds-first.ts";
import type { Question } from "./question.ts";
import { figureIn, gapOf, has, having, type Subject } from "./subject.ts";
import { type Gaps, gapsOf } from "./sweep.ts";
import type { Ruling } from "./verdict.ts";

// Is one variant worth it, where some campaigns fail? The odds of finishing come before time and money.

/** Its subject is the chance of finishing. */
export type RiskFact = { kind: "risk"; axes: Axis[]; ruling?: Ruling; cost?: Subject } & Move;

/** 1 if `one` is better off in a figure, -1 if worse, and whether campaigns that ended early may be why. */
function gainIn(subject: Subject | undefined, [one, base]: Pair): { gain: number; inDoubt: boolean } {
  if (!subject || !has(subject, one) || !has(subject, base)) return { gain: 0, inDoubt: false };
  const { sign, inDoubt } = gapOf(subject, one, base);
  return { gain: subject.better === "higher" ? sign : -sign, inDoubt };
}

/** Whether `one` spends clearly less than `other` for each campaign that finishes. */
function spendsLess(subject: Subject, one: CaseResult, other: CaseResult): boolean {
  const [ours, theirs] = [one, other].map((each) => figureIn(subject, each).value / (1 - failingShare(each)));
  return ours < (1 - NOTABLE_SHARE) * theirs;
}

/** For a variant that fails more often. A gain in doubt is none if it is gone when counted for each who finishes. */
function rulingOnRisk(spent: Subject, cost: Subject | undefined, pair: Pair): Ruling {
  const [main, money] = [gainIn(spent, pair), gainIn(cost, pair)];
  if ([main, money].some(({ gain, inDoubt }) => gain > 0 && !inDoubt)) return "risk";
  return main.gain > 0 && spent.figure.stat === "mean" && spendsLess(spent, ...pair) ? "unclear" : "no";
}

function rulingOn(spent: Subject, cost: Subject | undefined, pair: Pair): Ruling {
  const failures = extraFailures(...pair);
  const [asItStood, money] = [gainIn(spent, pair), gainIn(cost, pair)];
  if (isNotable(failures) || (failures > 0 && asItStood.inDoubt)) return rulingOnRisk(spent, cost, pair);
  const finishers = amongFinishers(spent, pair);
  const { gain } = finishers.ofFinishers ? gainIn(finishers, pair) : asItStood;
  const isDearer = cost && money.gain < 0 && (!money.inDoubt || spendsLess(cost, pair[1], pair[0]));
  const ifCheap = isDearer ? "price" : "yes";
  if (failures < 0 && gain >= 0) return ifCheap;
  // The other's finishers may be quick only because its slow campaigns fail.
  if (failures < 0) return finishers.ofFinishers && (asItStood.inDoubt || asItStood.gain >= 0) ? ifCheap : "odds";
  if (asItStood.inDoubt && (!finishers.ofFinishers || pair.some(({ capped }) => capped > 0))) return "unclear";
  if (gain > 0) return ifCheap;
  if (money.gain <= 0) return "no";
  return money.inDoubt ? "unclear" : gain < 0 ? "money" : "yes";
}

export function riskFacts({
  subjects: [odds],
  unranked,
  cost,
  axes,
  weighed,
  ...question
}: Question): (RiskFact | Listing | Gaps)[] {
  const [spent] = unranked;
  const cases = having(odds, having(spent, question.cases));
  const pairs = pairsAcross(cases, weighed?.variant ?? "", weighed?.against ?? "");
  const point = leadingPoint(cases);
  const pair = pairs.find(([one]) => point.includes(one)) ?? pairs[0];
  const [one, base] = pair;
  const rulings = distinct(pairs.map((each) => rulingOn(spent, cost, each)));
  const ruling = spent.better === undefined && !spent.isTime ? undefined : rulings.length > 1 ? "depends" : rulings[0];
  const told = [one, base, ...point.filter((each) => !pair.includes(each))].map((each) => ({ ...each, at: {} }));
  return [
    { kind: "risk", subject: odds, one, base, gap: gapOf(odds, one, base), axes, ruling, cost },
    ...(told.length > 2 ? [listingOf(odds, told.slice(2), told)] : []),
    ...[...unranked, ...(cost ? [cost] : [])].flatMap((subject) => unrankedFacts(subject, told, true)),
    ...(axes.length > 0 ? [{ ...gapsOf(odds, pairs, axes), namesSubject: true }] : []),
  ];
}

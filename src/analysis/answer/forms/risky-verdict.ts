import { extraFailures, failingShare, isNotable, NOTABLE_SHARE } from "../../../stats/finishing.ts";
import { type CaseResult, distinct, leadingPoint } from "../../../stats/result.ts";
import { spokenGap } from "../../../stats/spoken.ts";
import { listed } from "../../../words.ts";
import { pointText, variantText } from "../axes.ts";
import { amongFinishers } from "../odds-first.ts";
import { amounts, noun, sentence, verb } from "../phrases.ts";
import type { Question } from "../question.ts";
import { figureIn, gapOf, has, type Subject } from "../subject.ts";
import { pairsAcross, tellGaps } from "./grid.ts";
import { tellUnranked } from "./unranked.ts";

// Is one variant worth it, where some campaigns fail? The odds of finishing come before time and money.

type Pair = [one: CaseResult, base: CaseResult];

const RULINGS = {
  yes: "Yes",
  no: "No",
  unclear: "Not clearly",
  risk: "Only if you accept the risk",
  odds: "Only for the better odds",
  money: "Only to save money",
  price: "Only if that is worth",
};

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
function rulingOnRisk(spent: Subject, cost: Subject | undefined, pair: Pair): keyof typeof RULINGS {
  const [main, money] = [gainIn(spent, pair), gainIn(cost, pair)];
  if ([main, money].some(({ gain, inDoubt }) => gain > 0 && !inDoubt)) return "risk";
  return main.gain > 0 && spent.figure.stat === "mean" && spendsLess(spent, ...pair) ? "unclear" : "no";
}

function rulingOn(spent: Subject, cost: Subject | undefined, pair: Pair): keyof typeof RULINGS {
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

export function tellRiskyVerdict({ subjects: [odds], unranked, cost, axes, weighed, ...question }: Question): string[] {
  const [spent] = unranked;
  const cases = question.cases.filter((one) => has(odds, one) && has(spent, one));
  const pairs = pairsAcross(cases, weighed?.variant ?? "", weighed?.against ?? "");
  const point = leadingPoint(cases);
  const pair = pairs.find(([one]) => point.includes(one)) ?? pairs[0];
  const [one, base] = pair;
  const rulings = distinct([pair, ...pairs].map((each) => rulingOn(spent, cost, each)));
  const price = rulings[0] === "price" && cost ? ` ${spokenGap(gapOf(cost, one, base), cost)} to you` : "";
  const labels = axes.map(({ label }) => label);
  const ruling = rulings.length > 1 ? `It depends on ${listed(labels, "and")}` : RULINGS[rulings[0]] + price;
  const [ours, theirs] = amounts(odds, pair);
  const chances =
    gapOf(odds, one, base).sign === 0
      ? `${ours} for both ${variantText(one)} and ${variantText(base)}`
      : `${ours} for ${variantText(one)} against ${theirs} for ${variantText(base)}`;
  const grounds = `${axes.length > 0 ? `at ${pointText(axes, one)}, ` : ""}${noun(odds, pair)} ${verb(odds, "are")} ${chances}`;
  const hasBetter = spent.better !== undefined || spent.isTime;
  const told = [one, base, ...point.filter((each) => !pair.includes(each))].map((each) => ({ ...each, at: {} }));
  const others = told.slice(2);
  return [
    sentence(hasBetter ? `${ruling}: ${grounds}` : grounds),
    ...(others.length > 0 ? tellUnranked(odds, others, false, told) : []),
    ...[...unranked, ...(cost ? [cost] : [])].flatMap((subject) => tellUnranked(subject, told, true)),
    ...(axes.length > 0 ? [`Over the whole sweep, in the chance of finishing, ${tellGaps(odds, pairs, axes)}`] : []),
  ];
}

import { type CaseResult, distinct } from "../../../stats/result.ts";
import { spokenGap } from "../../../stats/spoken.ts";
import { type Axis, pointText, valueOn, variantText } from "../axes.ts";
import { clauses, noDifference } from "../phrases.ts";
import { type Gap, gapOf, has, type Subject } from "../subject.ts";

/** What one case gets and pays, against another. */
export interface Bargain {
  subject: Subject;
  cost?: Subject;
  one: CaseResult;
  base: CaseResult;
  gap: Gap;
  extra?: Gap;
  /** 1 if the player is better off, -1 if worse. Undefined where the rule does not say which way is better. */
  benefit?: number;
}

export function bargainOf(subject: Subject, money: Subject | undefined, one: CaseResult, base: CaseResult): Bargain {
  const gap = gapOf(subject, one, base);
  const priced = money && has(money, one) && has(money, base) ? gapOf(money, one, base) : undefined;
  // What is saved by ending early is no saving.
  const extra = priced?.inDoubt && priced.sign < 0 ? undefined : priced;
  // A goal is something to reach, and the odds of reaching it something to raise.
  const better =
    subject.better ?? (subject.isTime ? "lower" : subject.role === "headline" && subject.odds ? "higher" : undefined);
  const isEven = gap.sign === 0;
  const benefit = isEven ? (extra === priced ? 0 : undefined) : better && gap.sign * (better === "higher" ? 1 : -1);
  return { subject, cost: extra && money, one, base, gap, extra, benefit };
}

const gainVerb = ({ subject, gap }: Bargain) =>
  subject.isTime && subject.better !== "higher"
    ? gap.sign < 0
      ? "saves"
      : "loses"
    : gap.sign > 0
      ? "adds"
      : "takes off";

const moneyText = (extra: Gap, cost: Subject) =>
  extra.sign < 0 ? `saves ${spokenGap(extra, cost)}` : `costs ${spokenGap(extra, cost)} more`;

/** `"long days" saves the same 28 days, and 56 gp as well.` */
export function tellOther(other: Bargain, weighed: Bargain): string {
  const { subject, cost, gap, extra, one } = other;
  const same = gapOf(subject, one, weighed.one).value === 0 ? "the same " : "";
  const gain = gap.sign === 0 ? `makes ${noDifference([gap])}` : `${gainVerb(other)} ${same}${spokenGap(gap, subject)}`;
  if (!cost || !extra || extra.sign === 0)
    return `${variantText(one)} ${gain}${extra && gap.sign !== 0 ? " at no extra cost" : ""}.`;
  const savesBoth = extra.sign < 0 && gain.startsWith("saves");
  const joint = (other.benefit ?? 0) * extra.sign > 0 || gap.sign === 0 ? "but" : "and";
  return `${variantText(one)} ${gain}, ${joint} ${savesBoth ? `${spokenGap(extra, cost)} as well` : moneyText(extra, cost)}.`;
}

/** The points that show how a gap ends up: the two on either side of its last change of sign, and the far end. */
function tellingPoints(line: Bargain[], gapIn: (bargain: Bargain) => Gap): Bargain[] {
  const last = line[line.length - 1];
  const before = line.findLastIndex((bargain) => gapIn(bargain).sign !== gapIn(last).sign);
  const change = before < 0 ? [] : line.slice(Math.max(before, 1), before + 2);
  return distinct([...change, ...(before < 0 || gapIn(last).sign !== 0 ? [last] : [])]);
}

/** `"teacher" saves 3 days at +4, and nothing at +5.` The first of the bargains has been told already. */
export function tellAlong([told, ...rest]: Bargain[], axis: Axis): string[] {
  const place = ({ one }: Bargain) => Number(one.at[axis.path]);
  const line = [told, ...rest.toSorted((a, b) => Math.abs(place(a) - place(told)) - Math.abs(place(b) - place(told)))];
  const last = line[line.length - 1];
  const { subject, cost } = told;
  // A bare number needs its label again.
  const point = ({ one }: Bargain, index: number) =>
    index > 0 || axis.signed || axis.unit ? valueOn(axis, one) : pointText([axis], one);
  const at = (bargain: Bargain, index: number, all: Bargain[]) =>
    index === all.length - 1 && bargain !== last ? `from ${point(bargain, index)} on` : `at ${point(bargain, index)}`;
  const differs = (a?: Gap, b?: Gap) =>
    a && b && Math.abs(a.value - b.value) > 1e-6 * Math.abs(a.value) + 2 * (a.interval[1] - a.interval[0]);
  const gains = tellingPoints(line, ({ gap }) => gap).map((bargain, index, all) => {
    const nothing = `${index > 0 ? "nothing" : `makes ${noDifference([bargain.gap])}`}`;
    return `${bargain.gap.sign === 0 ? nothing : `${gainVerb(bargain)} ${spokenGap(bargain.gap, subject)}`} ${at(bargain, index, all)}`;
  });
  const gainMoves = line.some(({ gap }) => differs(gap, told.gap));
  const turns = line.some(({ gap }) => gap.sign * told.gap.sign < 0);
  const isPriced = !turns && cost && line.every(({ extra }) => extra);
  const costMoves =
    isPriced && line.some(({ extra }) => (gainMoves ? extra?.sign !== told.extra?.sign : differs(extra, told.extra)));
  const costs = costMoves
    ? tellingPoints(line, ({ extra }) => extra as Gap).map((bargain, index) => {
        const extra = bargain.extra as Gap;
        return `${extra.sign === 0 ? "costs the same" : moneyText(extra, cost)} at ${point(bargain, index)}`;
      })
    : [];
  const name = variantText(told.one);
  if (!gainMoves && !costMoves) return [`That holds whatever the ${axis.label}.`];
  return [
    ...(gainMoves ? [`${name} ${clauses(gains)}.`] : []),
    ...(costMoves ? [`${gainMoves ? "It" : name} ${clauses(costs)}.`] : []),
  ];
}

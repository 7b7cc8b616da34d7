import { type CaseResult, leadingPoint, type Worth } from "../../stats/result.ts";
import { type Axis, along, pairsAcross } from "./axes.ts";
import type { Question } from "./question.ts";
import { type Gap, gapOf, has, having, type Subject } from "./subject.ts";
import { type Gaps, gapsOf } from "./sweep.ts";

// Is one variant worth it? The ruling, its grounds, what the other variants offer, and how far it holds.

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

export type Ruling = "yes" | "no" | "depends" | "unclear" | "price" | "money" | "risk" | "odds";

/** The fee at which both cost the same, rounded down so that it is still worth paying. */
export type Fee = { amount: number; unit?: string; cost: Subject };

/** A point of a sweep. With `onward`, the same holds from there to the end. */
type Along = Bargain & { onward: boolean };

export type VerdictFact =
  | Gaps
  /** There is no ruling where none was asked for, or the rule does not say which way is better. */
  | { kind: "verdict"; bargain: Bargain; axes: Axis[]; ruling?: Ruling; fee?: Fee }
  | { kind: "fee"; fee: Fee; at?: { axes: Axis[]; one: CaseResult } }
  | { kind: "offer"; bargain: Bargain; isSameGain: boolean }
  | { kind: "along"; axis: Axis; name: CaseResult; gains: Along[]; costs: Bargain[] }
  /**
   * It gains at the `paying` points alone, which run from the turn to the upper end of the sweep, or the lower.
   * `thrifty` is the first of them from which it also costs no more. With `isSharp`, no whole number at the turn went untried.
   */
  | {
      kind: "threshold";
      axis: Axis;
      paying: Bargain[];
      worst: Bargain;
      isUp: boolean;
      isSharp: boolean;
      thrifty?: Bargain;
    }
  | { kind: "more"; count: number };

const MOST_OTHERS = 2;

function bargainOf(subject: Subject, money: Subject | undefined, one: CaseResult, base: CaseResult): Bargain {
  const gap = gapOf(subject, one, base);
  const priced = money && has(money, one) && has(money, base) ? gapOf(money, one, base) : undefined;
  // What is saved by ending early is no saving.
  const extra = priced?.inDoubt && priced.sign < 0 ? undefined : priced;
  // A goal is something to reach, and the odds of reaching it something to raise.
  const better =
    subject.better ?? (subject.isTime ? "lower" : subject.role === "headline" && subject.odds ? "higher" : undefined);
  const benefit =
    gap.sign === 0 ? (extra === priced ? 0 : undefined) : better && gap.sign * (better === "higher" ? 1 : -1);
  return { subject, cost: extra && money, one, base, gap, extra, benefit };
}

function rulingOn({ extra, benefit }: Bargain): Ruling | undefined {
  const dearer = extra?.sign ?? 0;
  if (benefit === undefined) return undefined;
  if (benefit <= 0 && dearer >= 0) return "no";
  if (benefit >= 0 && dearer <= 0) return "yes";
  return benefit < 0 ? "money" : "price";
}

function feeOf({ one, base, subject, cost, benefit }: Bargain, worth: Worth[]): Fee | undefined {
  const { breakEvenFee: fee, feeUnit: unit } =
    worth.find((row) => row.case === one.name && row.against === base.name) ?? {};
  if (!fee || fee < 0 || !cost || subject.role !== "time" || benefit !== 1) return undefined;
  const step = 10 ** Math.min(0, Math.floor(Math.log10(fee)) - 1);
  return { amount: Math.floor(fee / step + 1e-6) * step, unit, cost };
}

/** The points that show how a gap ends up: the two on either side of its last change of sign, and the far end. */
function tellingPoints(line: Bargain[], gapIn: (bargain: Bargain) => Gap | undefined): Along[] {
  const last = line[line.length - 1];
  const before = line.findLastIndex((bargain) => gapIn(bargain)?.sign !== gapIn(last)?.sign);
  const change = before < 0 ? [] : line.slice(Math.max(before, 1), before + 2);
  const points = [...new Set([...change, ...(before < 0 || gapIn(last)?.sign !== 0 ? [last] : [])])];
  return points.map((bargain) => ({ ...bargain, onward: bargain === points.at(-1) && bargain !== last }));
}

/** The rest of the sweep, outward from the point that has been told. */
function alongOf(told: Bargain, rising: Bargain[], axis: Axis): VerdictFact {
  const distance = ({ one }: Bargain) => Math.abs(Number(one.at[axis.path]) - Number(told.one.at[axis.path]));
  const line = rising.toSorted((a, b) => distance(a) - distance(b));
  const differs = (a?: Gap, b?: Gap) =>
    a && b ? Math.abs(a.value - b.value) > 1e-6 * Math.abs(a.value) + 2 * (a.interval[1] - a.interval[0]) : a !== b;
  const gainMoves = line.some(({ gap }) => differs(gap, told.gap));
  const costMoves = line.some(({ extra }) =>
    gainMoves ? extra?.sign !== told.extra?.sign : differs(extra, told.extra),
  );
  const costs = costMoves ? tellingPoints(line, ({ extra }) => extra).filter(({ extra }) => extra) : [];
  const isTold = gainMoves || (costMoves && costs.length === 0);
  return { kind: "along", axis, name: told.one, gains: isTold ? tellingPoints(line, ({ gap }) => gap) : [], costs };
}

function thresholdOf(rising: Bargain[], axis: Axis): VerdictFact | undefined {
  const isUp = rising[0].benefit !== 1;
  const line = isUp ? rising : rising.toReversed();
  const turn = line.findIndex(({ benefit }) => benefit === 1);
  const paying = line.slice(turn);
  if (paying.some(({ benefit }) => benefit !== 1)) return undefined;
  const [near, far] = [paying[0], line[turn - 1]].map(({ one }) => Number(one.at[axis.path]));
  const isSharp = Number.isInteger(near) && Math.abs(near - far) === 1;
  const thrifty = paying[paying.findLastIndex(({ cost, extra }) => cost && extra?.sign === 1) + 1];
  const worst = line
    .slice(0, turn)
    .reduce((most, each) => (Math.abs(each.gap.value) > Math.abs(most.gap.value) ? each : most));
  return { kind: "threshold", axis, paying, worst, isUp, isSharp, thrifty };
}

export function verdictFacts(
  { subjects: [subject], cost, axes, weighed, ...question }: Question,
  worth: Worth[],
  isAsked: boolean,
): VerdictFact[] {
  const cases = having(subject, question.cases);
  const point = leadingPoint(cases);
  const axis = axes.length === 1 && axes[0].numeric ? axes[0] : undefined;
  const pairs = pairsAcross(axis ? along(axis, cases) : cases, weighed?.variant ?? "", weighed?.against ?? "");
  const line = pairs.map((pair) => bargainOf(subject, cost, ...pair));
  const bargain = line.find(({ one }) => point.includes(one)) as Bargain;
  const { one, base } = bargain;
  const fee = feeOf(bargain, worth);
  const others = point.filter((each) => each !== one && each !== base);
  const offers: VerdictFact[] = [
    ...others.slice(0, MOST_OTHERS).map(
      (other): VerdictFact => ({
        kind: "offer",
        bargain: bargainOf(subject, cost, other, base),
        isSameGain: gapOf(subject, other, one).value === 0,
      }),
    ),
    { kind: "more", count: others.length - MOST_OTHERS },
  ];
  const depends = [1, -1].every((way) => line.some(({ benefit }) => benefit === way));
  const threshold = depends && isAsked && axis && others.length === 0 && thresholdOf(line, axis);
  if (threshold) return [threshold, ...(fee ? [{ kind: "fee", fee, at: { axes, one } } as const] : [])];
  const ruling = isAsked ? (depends ? "depends" : rulingOn(bargain)) : undefined;
  const turns = line.filter(({ gap }, index) => index > 0 && gap.sign !== line[index - 1].gap.sign).length;
  return [
    { kind: "verdict", bargain, axes, ruling, fee: ruling === "yes" ? fee : undefined },
    ...(fee && ruling !== "yes" ? [{ kind: "fee", fee } as const] : []),
    ...offers,
    ...(line.length < 2 ? [] : axis && turns <= 1 ? [alongOf(bargain, line, axis)] : [gapsOf(subject, pairs, axes)]),
  ];
}

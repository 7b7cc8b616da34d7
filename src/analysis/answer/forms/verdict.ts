import { exactly } from "../../../stats/format.ts";
import { type CaseResult, leadingPoint, type Worth } from "../../../stats/result.ts";
import { spoken } from "../../../stats/spoken.ts";
import { listed, singular } from "../../../words.ts";
import { pointText, variantText } from "../axes.ts";
import { amounts, atTheEnd, noDifference, noun, sentence } from "../phrases.ts";
import type { Question } from "../question.ts";
import { figureIn, has, type Subject } from "../subject.ts";
import { type Bargain, bargainOf, tellAlong, tellOther } from "./bargain.ts";
import { pairsAcross, tellGaps } from "./grid.ts";

// Is one variant worth it? The verdict, its grounds, what the other variants offer, and how far it holds.

const MOST_OTHERS = 2;

/** Rounded down, so that the fee that is named is still worth paying. */
function feeText({ breakEvenFee: fee, feeUnit }: Worth, cost: Subject): string | undefined {
  if (!fee || fee < 0) return undefined;
  const step = 10 ** Math.min(0, Math.floor(Math.log10(fee)) - 1);
  const figure = exactly(Math.floor(fee / step + 1e-6) * step);
  return feeUnit ? `up to ${spoken(figure, {})} ${feeUnit}` : `a fee of up to ${spoken(figure, cost)}`;
}

/** "finishes in 36 days instead of 64, for the same 128 gp". */
function grounds({ subject, cost, one, base, gap, extra }: Bargain): string {
  const [ours, theirs] = amounts(subject, [one, base]);
  const what = `${noun(subject, [one, base])}${atTheEnd(subject, [one, base])}`;
  const isPlainTime = subject.role === "time" && subject.figure.stat === "mean";
  const takes = subject.better === "higher" ? "lasts" : gap.sign < 0 ? "finishes in" : "takes";
  const changed = isPlainTime
    ? `${takes} ${ours} instead of ${theirs}`
    : `${gap.sign > 0 ? "lifts" : "lowers"} ${what} from ${amounts(subject, [base, one]).join(" to ")}`;
  const effect = gap.sign === 0 ? `makes ${noDifference([gap])} to ${what} (${ours})` : changed;
  if (!cost || !extra) return effect;
  if (extra.sign === 0 && figureIn(cost, one).value === 0) return `${effect}, at no cost`;
  const [paid, before] = amounts(cost, [one, base]);
  return `${effect}, for ${extra.sign === 0 ? `${extra.value === 0 ? "" : "about "}the same ${paid}` : `${paid} instead of ${before}`}`;
}

/** The first words. There are none where the rule does not say which way is better. */
function ruling({ subject, cost, gap, extra, benefit }: Bargain, fee: string | undefined): string {
  const dearer = extra?.sign ?? 0;
  if (benefit === undefined) return "";
  if (benefit === 0 && dearer === 0) return "No";
  if (benefit >= 0 && dearer <= 0) return fee ? `Yes, at ${fee}` : "Yes";
  if (benefit <= 0 && dearer >= 0) return "No";
  if (benefit < 0 || !cost || !extra) return "Only to save money";
  const each = subject.isTime
    ? `a ${singular(subject.unit ?? "step")}`.replace(/^a(?= (hour|[aeio]))/, "an")
    : "a point";
  const price = Math.abs(extra.value / gap.value) / (subject.odds ? 100 : 1);
  return `Only if ${each} is worth ${spoken(exactly(price), cost)} to you`;
}

export function tellVerdict(question: Question, worth: Worth[], isAsked: boolean): string[] {
  const {
    subjects: [subject],
    axes,
    weighed,
  } = question;
  const cases = question.cases.filter((one) => has(subject, one));
  const point = leadingPoint(cases);
  const [one, base] = [weighed?.variant, weighed?.against].map(
    (name) => point.find(({ variant }) => variant === name) as CaseResult,
  );
  const weigh = (ours: CaseResult, theirs: CaseResult) => bargainOf(subject, question.cost, ours, theirs);
  const bargain = weigh(one, base);
  const row = worth.find((each) => each.case === one.name && each.against === base.name);
  const fee =
    row && bargain.cost && subject.role === "time" && bargain.benefit === 1 ? feeText(row, bargain.cost) : undefined;

  const pairs = pairsAcross(cases, one.variant, base.variant);
  const benefits = new Set(pairs.map((pair) => weigh(...pair).benefit));
  const depends =
    benefits.has(1) && benefits.has(-1)
      ? `It depends on ${listed(
          axes.map(({ label }) => label),
          "and",
        )}`
      : undefined;
  const feeLeads = isAsked && !depends && (bargain.extra?.sign ?? 0) <= 0;
  const verdict = isAsked ? (depends ?? ruling(bargain, feeLeads ? fee : undefined)) : "";
  const where = axes.length > 0 ? `at ${pointText(axes, one)}, ` : "";
  const told = `${where}${variantText(one)} ${grounds(bargain)}`;
  const others = point.filter((each) => each !== one && each !== base);
  const isLine = axes.length === 1 && axes[0].numeric;
  return [
    sentence(verdict ? `${verdict}: ${told}` : `against ${variantText(base)}${where ? " " : ", "}${told}`),
    ...(fee && !feeLeads ? [`It pays for itself at ${fee}.`] : []),
    ...others.slice(0, MOST_OTHERS).map((other) => tellOther(weigh(other, base), bargain)),
    ...(others.length > MOST_OTHERS ? [`The tables have ${others.length - MOST_OTHERS} more.`] : []),
    ...(isLine
      ? tellAlong(
          pairs.map((pair) => weigh(...pair)),
          axes[0],
        )
      : axes.length > 0
        ? [tellGaps(subject, pairs, axes)]
        : []),
  ];
}

import { exactly } from "../../stats/format.ts";
import type { CaseResult } from "../../stats/result.ts";
import { spoken, spokenGap } from "../../stats/spoken.ts";
import { oneOf } from "../../words.ts";
import type { Axis } from "../facts/axes.ts";
import { figureIn, type Gap, gapOf, type Subject } from "../facts/subject.ts";
import type { Bargain, Fee, Ruling, VerdictFact } from "../facts/verdict.ts";
import type { Wording } from "./answer.ts";
import { axisNames, placeOn, pointText, valueOn, variantText } from "./axes.ts";
import { amounts, clauses, noDifference, noun, nounAtEnd, verb } from "./phrases.ts";

const RULINGS = {
  yes: "yes",
  no: "no",
  unclear: "not clearly",
  risk: "only if you accept the risk",
  odds: "only for the better odds",
  money: "only to save money",
};

const rulingText = (ruling: Ruling, axes: Axis[], worth: () => string) =>
  ruling === "depends"
    ? `it depends on ${axisNames(axes)}`
    : ruling === "price"
      ? `only if ${worth()} to you`
      : RULINGS[ruling];

const at = (axes: Axis[], one: CaseResult) => (axes.length > 0 ? `at ${pointText(axes, one)}, ` : "");

const feeText = ({ amount, unit, cost }: Fee) =>
  unit ? `up to ${spoken(exactly(amount), {})} ${unit}` : `a fee of up to ${spoken(exactly(amount), cost)}`;

/** "finishes in 36 days instead of 64, for the same 128 gp". */
function grounds({ subject, cost, one, base, gap, extra }: Bargain): string {
  const [ours, theirs] = amounts(subject, [one, base]);
  const what = nounAtEnd(subject, [one, base]);
  const takes = subject.better === "higher" ? "lasts" : gap.sign < 0 ? "finishes in" : "takes";
  const changed =
    subject.role === "time" && subject.figure.stat === "mean"
      ? `${takes} ${ours} instead of ${theirs}`
      : `${gap.sign > 0 ? "lifts" : "lowers"} ${what} from ${amounts(subject, [base, one]).join(" to ")}`;
  const effect = gap.sign === 0 ? `makes ${noDifference([gap])} to ${what} (${ours})` : changed;
  if (!cost || !extra) return effect;
  if (extra.sign === 0 && figureIn(cost, one).value === 0) return `${effect}, at no cost`;
  const [paid, before] = amounts(cost, [one, base]);
  return `${effect}, for ${extra.sign === 0 ? `${extra.value === 0 ? "" : "about "}the same ${paid}` : `${paid} instead of ${before}`}`;
}

const isPace = ({ isTime, better }: Subject) => isTime && better !== "higher";

/** "saves 3 days". */
function gainText({ subject, gap }: Bargain, same = ""): string {
  if (gap.sign === 0) return `makes ${noDifference([gap])}`;
  const [less, more] = isPace(subject) ? ["saves", "loses"] : ["takes off", "adds"];
  return `${gap.sign < 0 ? less : more} ${same}${spokenGap(gap, subject)}`;
}

function moneyText(extra: Gap, cost: Subject): string {
  if (extra.sign === 0) return `costs ${extra.value === 0 ? "" : "about "}the same`;
  return extra.sign < 0 ? `saves ${spokenGap(extra, cost)}` : `costs ${spokenGap(extra, cost)} more`;
}

export const VERDICTS: Wording<Exclude<VerdictFact["kind"], "gaps" | "more"> | "risk"> = {
  verdict({ bargain, axes, ruling, fee }) {
    const { subject, cost, one, base, gap, extra } = bargain;
    const told = `${at(axes, one)}${variantText(one)} ${grounds(bargain)}`;
    if (!ruling) return [`against ${variantText(base)}${axes.length > 0 ? " " : ", "}${told}`];
    const price = exactly(Math.abs((extra?.value ?? 0) / gap.value) / (subject.odds ? 100 : 1));
    const worth = () =>
      `${subject.isTime ? oneOf(subject.unit ?? "steps") : "a point"} is worth ${spoken(price, cost ?? {})}`;
    return [`${rulingText(ruling, axes, worth)}${fee ? `, at ${feeText(fee)}` : ""}: ${told}`];
  },

  fee: ({ fee, at: place }) => [`${place ? at(place.axes, place.one) : ""}it pays for itself at ${feeText(fee)}`],

  offer({ bargain, isSameGain }) {
    const { subject, cost, gap, extra, one, benefit = 0 } = bargain;
    const gain = `${variantText(one)} ${gainText(bargain, isSameGain ? "the same " : "")}`;
    if (!cost || !extra || extra.sign === 0) return [`${gain}${extra && gap.sign !== 0 ? " at no extra cost" : ""}`];
    const savesBoth = extra.sign < 0 && gap.sign < 0 && isPace(subject);
    const joint = benefit * extra.sign > 0 || gap.sign === 0 ? "but" : "and";
    return [`${gain}, ${joint} ${savesBoth ? `${spokenGap(extra, cost)} as well` : moneyText(extra, cost)}`];
  },

  along({ axis, name, gains, costs }) {
    if (gains.length + costs.length === 0) return [`that holds whatever the ${axis.label}`];
    const place = ({ one }: Bargain, index: number) => (index > 0 ? valueOn : placeOn)(axis, one);
    const gained = gains.map((bargain, index) => {
      const gain = index > 0 && bargain.gap.value === 0 ? "nothing" : gainText(bargain);
      return `${gain} ${bargain.onward ? `from ${place(bargain, index)} on` : `at ${place(bargain, index)}`}`;
    });
    const paid = costs.map(
      (bargain, index) => `${moneyText(bargain.extra as Gap, bargain.cost as Subject)} at ${place(bargain, index)}`,
    );
    return [gained, paid]
      .filter((parts) => parts.length > 0)
      .map((parts, index) => `${index > 0 ? "it" : variantText(name)} ${clauses(parts)}`);
  },

  threshold({ axis, paying, worst, isUp, isSharp, thrifty }) {
    const [first, last] = [paying[0], paying[paying.length - 1]];
    const from = (place: string) => (isUp ? `from ${place} up` : `up to ${place}`);
    const only = `${isSharp ? "" : "of the values tried, "}only ${from(pointText([axis], first.one))}`;
    const price =
      thrifty === first ? "" : `, and at a price${thrifty ? ` except ${from(valueOn(axis, thrifty.one))}` : ""}`;
    const ends = [...(last === first ? [] : [last]), worst].map(
      (bargain) => `at ${valueOn(axis, bargain.one)} it ${gainText(bargain)}`,
    );
    return [
      `${only}${price}: at ${valueOn(axis, first.one)}, ${variantText(first.one)} ${grounds(first)}`,
      ends.join(", but "),
    ];
  },

  risk({ subject, one, base, gap, axes, ruling, cost }) {
    const [ours, theirs] = amounts(subject, [one, base]);
    const chances =
      gap.sign === 0
        ? `${ours} for both ${variantText(one)} and ${variantText(base)}`
        : `${ours} for ${variantText(one)} against ${theirs} for ${variantText(base)}`;
    const worth = () => `that is worth ${cost && spokenGap(gapOf(cost, one, base), cost)}`;
    return [
      `${ruling ? `${rulingText(ruling, axes, worth)}: ` : ""}${at(axes, one)}${noun(subject, [one, base])} ${verb(subject, "are")} ${chances}`,
    ];
  },
};

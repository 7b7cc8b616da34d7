import type { CaseVerdict, Verdict } from "../analysis/check/check.ts";
import { statusOf } from "../analysis/check/judge.ts";
import { exactly, percent, plain } from "../stats/format.ts";
import { grouped, singular } from "../words.ts";
import { CUT_SHORT, inCase } from "./case-words.ts";

/** As few digits as a person would say, but enough that the figure stays on its side of each bound, and of certainty. */
function roundedFor({ value, bounds, scale }: CaseVerdict): number {
  const marks = [...bounds, ...(scale.odds ? [1] : [])].filter(Number.isFinite);
  const side = (figure: number, mark: number) =>
    statusOf(exactly(figure), mark, mark) === "pass" ? 0 : Math.sign(figure - mark);
  for (let digits = scale.odds ? 2 : Math.max(3, Math.abs(value).toFixed().length); digits < 12; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (marks.every((mark) => side(rounded, mark) === side(value, mark))) return rounded;
  }
  return value;
}

/** "85%", "36 days", "+12 points", "0.563 times". */
function figureOf(found: CaseVerdict): string {
  const { scale, relative, from } = found;
  const value = Number((roundedFor(found) * (scale.odds ? 100 : 1)).toPrecision(12));
  const isGap = from !== undefined || relative === "minus";
  const number = `${isGap && value > 0 ? "+" : ""}${String(value).replace(/\d+/, (whole) => grouped(Number(whole)))}`;
  const inPercent = scale.odds || scale.unit === "%";
  const unit = relative === "ratioTo" ? !isGap && "times" : inPercent ? "points" : scale.unit;
  if (inPercent && !isGap) return `${number}%`;
  return unit ? `${number} ${Math.abs(value) === 1 && relative !== "ratioTo" ? singular(unit) : unit}` : number;
}

/** "70% of campaigns get stuck and never finish". */
const stuckText = ({ share, case: name }: NonNullable<CaseVerdict["stuck"]>, told: string) =>
  `${percent(share)} of campaigns${name === told ? "" : inCase(name)} get stuck and never finish`;

/** What was found for an expectation, in its worst case. */
export function evidenceOf({ cases, status }: Verdict): string {
  const [worst] = cases;
  const { interval, trials, cutShort, hiddenByCap, hiddenByStuck, stuck, from, scale, case: name } = worst;
  if (worst.exploit) return `an exploit${inCase(name)} improves the objective without limit`;
  const ends = interval.map((end) => (scale.odds ? `${plain(100 * end)}%` : plain(end)));
  const range = interval.some(Number.isFinite) ? ends.join(" to ") : "with no known margin";
  const doubt = trials === null ? "" : ` (${range}, after ${grouped(trials)} trial${trials === 1 ? "" : "s"})`;
  const alike = cases.filter((one) => one.status === status).length;
  const others = status === "pass" ? `, the closest of ${cases.length}` : alike > 1 ? `, and ${alike - 1} more` : "";
  const where = from === undefined ? inCase(name) : ` from "${from}" to "${name}"`;
  const rest = cases.length > 1 ? others : "";
  const cap = hiddenByCap ? ", but the cap hides the true figure" : cutShort ? `, ${CUT_SHORT}` : "";
  if (!stuck) return `${figureOf(worst)}${doubt}${where}${cap}${rest}`;
  const why = stuckText(stuck, from === undefined ? name : "");
  const advice = hiddenByStuck
    ? "; ask for `finished` by a step `t`, or for a percentile that enough campaigns reach"
    : "";
  if (!Number.isFinite(worst.value)) return `no figure${where}, as ${why}${rest}${advice}`;
  return `${figureOf(worst)}${doubt}${where}, ${hiddenByStuck ? "but" : "where"} ${why}${rest}${advice}`;
}

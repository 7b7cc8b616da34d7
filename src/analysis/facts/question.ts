import { FINISHED } from "../../engine/model/metrics/descriptor.ts";
import { type Figure, isPlainMean } from "../../stats/figure.ts";
import { type CaseResult, distinct, leadingPoint, own, type Result } from "../../stats/result.ts";
import { type Axis, axesOf } from "./axes.ts";
import { hasDoubt, withOddsFirst } from "./odds-first.ts";
import { has, meanSubject, type Subject, spanOf, subjectOf } from "./subject.ts";
import { usualSubjects } from "./usual-subjects.ts";
import { isChoice } from "./variants.ts";

export type Form = "figure" | "verdict" | "trade-off" | "ranking" | "trend" | "grid" | "unranked";

/** What a result is asked, whether by its `ask` or by its shape. The answer, its tables and its chart all follow it. */
export interface Question {
  form: Form;
  /** The most important first. */
  subjects: Subject[];
  /** Time and money that are stated but not compared, as campaigns that ended early would decide their order. */
  unranked: Subject[];
  /** The money that is told beside the first subject. */
  cost?: Subject;
  /** The cases that have some subject. */
  cases: CaseResult[];
  /** The swept settings that take more than one value. */
  axes: Axis[];
  /** For a verdict, the variant that is weighed and the one that it is weighed against. */
  weighed?: { variant: string; against: string };
}

type Asked = Pick<Result, "cases" | "ask" | "worth">;

/** The variant that is asked about or, unasked, the first that pays a fee to save time under the same rules. */
function weighedIn({ ask, worth }: Asked, cases: CaseResult[], lead: Subject): Question["weighed"] {
  const point = leadingPoint(cases.filter((one) => has(lead, one)));
  const paying = new Set(worth.filter(({ extraFee = 0 }) => extraFee > 0).map((row) => row.case));
  const isOffer = (one: CaseResult) =>
    isChoice(one, point[0]) && cases.some(({ name, variant }) => variant === one.variant && paying.has(name));
  const one = point.find(
    ask ? ({ variant }) => variant === ask.worth : (each) => lead.role === "time" && isOffer(each),
  );
  const other = point.find((each) => each !== one);
  return one && other && { variant: one.variant, against: other.variant };
}

function formOf(cases: CaseResult[], axes: Axis[], rank: boolean): Form {
  const variants = distinct(cases.map(({ variant }) => variant)).length;
  if (axes.length === 0) return variants === 1 ? "figure" : variants === 2 && !rank ? "trade-off" : "ranking";
  if (axes.length > 1) return "grid";
  if (variants === 1 && (rank || !axes[0].numeric)) return "ranking";
  return axes[0].numeric ? "trend" : "grid";
}

/** One or two cases leave room for everything. Among more, the user's own metrics or else what moves most will do. */
function unasked(cases: CaseResult[], isSwept: boolean, isWeighed: boolean): Subject[] {
  const { own, system } = usualSubjects(cases);
  if (isWeighed && cases[0].about.goal) return [...system, ...own];
  if (!isSwept && cases.length <= 2) return [...own, ...system];
  if (own.some((subject) => spanOf(subject, cases) > 0)) return own;
  const byMove = system.every(({ track }) => track !== undefined)
    ? system.toSorted((a, b) => spanOf(b, cases) - spanOf(a, cases))
    : system;
  return [...own, ...(isSwept ? byMove.slice(0, 2) : byMove)];
}

export function questionOf(result: Asked): Question {
  const { ask, cases: all } = result;
  const raced = distinct([ask?.odds, ask?.ahead]).flatMap((metric): Figure[] =>
    metric ? [{ metric, stat: "mean" }] : [],
  );
  const asked = (ask?.figures.length || ask?.worth ? ask.figures : raced)
    .map((figure) => subjectOf(all, figure))
    .filter((subject) => all.some((one) => has(subject, one)));
  const wanted =
    asked.length > 0
      ? asked
      : unasked(
          all,
          axesOf(all).some(({ size }) => size > 1),
          ask?.worth !== undefined,
        );
  const [first] = wanted;
  const cases = all.filter((one) => wanted.some((subject) => has(subject, one)));
  const axes = axesOf(cases).filter(({ size }) => size > 1);
  const { cost: name, goal, odds, headline, own: mine } = first.first.about;
  const isSpent = name !== undefined && name !== first.name && cases.some(({ metrics }) => own(metrics, name)?.mean);
  const isTold =
    weighedIn(result, cases, first) ||
    (asked.length === 0 && goal && !mine?.includes(first.name) && isPlainMean(first.figure));
  const cost = isTold && isSpent ? meanSubject(all, name) : undefined;
  const { subjects, unranked } = withOddsFirst(
    wanted.filter((subject) => subject.name !== cost?.name),
    cases,
    asked.length === 0 && !odds.includes(headline),
  );
  const [lead] = subjects;
  const weighed = weighedIn(result, cases, lead);
  const form = weighed ? "verdict" : formOf(cases, axes, ask?.rank === true);
  // Two waits are compared by how many get there in time.
  const isWait = form === "trade-off" && own(lead.first.metrics, lead.name)?.never !== undefined;
  const isHidden = !isWait && hasDoubt(lead, cases);
  const comparesCost = form === "trade-off" || form === "trend";
  const isApart =
    cost &&
    (isHidden || (!weighed && form !== "figure" && (unranked.length > 0 || (comparesCost && hasDoubt(cost, cases)))));
  return {
    form: isHidden ? "unranked" : form,
    subjects,
    unranked: isApart ? [...unranked, cost] : unranked,
    cost: isApart ? undefined : cost,
    cases,
    axes,
    weighed,
  };
}

/** Whether a verdict weighs the odds of finishing before the time or money that was asked about. */
export const weighsRisk = ({ form, subjects, unranked }: Question): boolean =>
  form === "verdict" && subjects[0].name === FINISHED && unranked.length > 0;

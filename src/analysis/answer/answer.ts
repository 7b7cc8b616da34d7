import { isLasting, NOTABLE_SHARE, stuckShare } from "../../stats/finishing.ts";
import { exactly } from "../../stats/format.ts";
import { cutsShort } from "../../stats/metric.ts";
import { type CaseResult, distinct, leadingPoint, type Result } from "../../stats/result.ts";
import { spoken } from "../../stats/spoken.ts";
import { counted, someOf } from "../../words.ts";
import { caseNamer, variantText } from "./axes.ts";
import { tellFigure } from "./forms/figure.ts";
import { tellGrid } from "./forms/grid.ts";
import { tellRanking } from "./forms/ranking.ts";
import { tellRiskyVerdict } from "./forms/risky-verdict.ts";
import { tellTradeOff } from "./forms/trade-off.ts";
import { tellTrend } from "./forms/trend.ts";
import { tellUnranked } from "./forms/unranked.ts";
import { tellVerdict } from "./forms/verdict.ts";
import { tellsOdds } from "./odds-first.ts";
import { amount, clauses, noun, verb } from "./phrases.ts";
import { playSentences } from "./play.ts";
import { type Question, questionOf, weighsRisk } from "./question.ts";
import { has } from "./subject.ts";

/** A result before it has its answer. */
type Unanswered = Omit<Result, "answer" | "findings">;

/** Some sentences of the answer, or none. */
export type Passage = (result: Unanswered, question: Question) => string[];

const MOST_SUBJECTS = 4;
const MOST_APART = 3;

function tellForm({ ask, worth }: Unanswered, question: Question): string[] {
  const { form, subjects } = question;
  const told = subjects.slice(0, MOST_SUBJECTS);
  const untold = subjects.slice(MOST_SUBJECTS).map(({ label }) => label);
  const rest = untold.length > 0 ? [`The tables have ${someOf(untold, 3)}.`] : [];
  switch (form) {
    case "figure":
      return tellFigure(question);
    case "verdict":
      return weighsRisk(question) ? tellRiskyVerdict(question) : tellVerdict(question, worth, ask !== undefined);
    case "unranked":
      return [
        ...told.flatMap((subject) => tellUnranked(subject, question.cases, false)),
        "Some campaigns end too soon to show which is really the higher.",
        ...rest,
      ];
    case "trade-off":
      return tellTradeOff(question);
    case "ranking":
      return [...told.flatMap((subject) => tellRanking(question, subject, ask?.rank === true)), ...rest];
    case "trend":
      return [...tellTrend(question, told), ...rest];
    case "grid":
      return [...told.flatMap((subject) => tellGrid(question, subject)), ...rest];
  }
}

/** Where the figures are of one variant among several, the first sentence says which. */
const inItsForm: Passage = (result, question) => {
  const [first, ...rest] = tellForm(result, question);
  const variants = (cases: CaseResult[]) => distinct(cases.map(({ variant }) => variant)).length;
  if (variants(question.cases) > 1 || variants(result.cases) === 1) return [first, ...rest];
  const opening = first.replace(/^(It|The|On|In|With|Half|Typically)\b/, (word) => word.toLowerCase());
  return [`For ${variantText(question.cases[0])}, ${opening}`, ...rest];
};

const stated: Passage = (_, question) =>
  weighsRisk(question)
    ? []
    : question.unranked
        .slice(0, MOST_SUBJECTS)
        .flatMap((subject) => tellUnranked(subject, question.cases, tellsOdds(question)));

/** A variant that lacks the figures, or counts them in other units, is told by its own. */
const variantsApart: Passage = ({ cases }, question) => {
  const told = new Set(question.cases.map(({ variant }) => variant));
  const apart = leadingPoint(cases).filter(({ variant }) => !told.has(variant));
  const name = caseNamer(cases);
  const parts = apart.slice(0, MOST_APART).map((one) => {
    const [subject] = questionOf({ cases: [one], worth: [] }).subjects;
    return `${noun(subject, [one])} ${verb(subject, "are")} ${amount(subject, one)} for ${name(one)}`;
  });
  const more = apart.length > MOST_APART ? [`the tables have ${apart.length - MOST_APART} more`] : [];
  return parts.length > 0 ? [`By another measure, ${clauses([...parts, ...more])}.`] : [];
};

/** A time means little if many never finish, so that is said beside it. */
const unfinished: Passage = (_, { subjects: [lead], cases }) => {
  const missing = cases.filter(
    (one) => has(lead, one) && (one.unfinished >= NOTABLE_SHARE || cutsShort(stuckShare(one))),
  );
  if (lead.role !== "time" || missing.length === 0) return [];
  const worst = missing.reduce((most: CaseResult, one) => (one.unfinished > most.unfinished ? one : most));
  const { capped, about } = worst;
  const within =
    about.steps !== null && capped >= worst.unfinished - 1e-9 ? ` within ${counted(about.steps, about.unit)}` : "";
  const fate =
    within && isLasting(about)
      ? `outlast the cap of ${counted(about.steps ?? 0, about.unit)}`
      : `do not finish${within}`;
  const who = `${spoken(exactly(worst.unfinished), { odds: true })} ${fate}, and count as they stood.`;
  return [cases.length > 1 ? `For ${caseNamer(cases)(worst)}, ${who}` : who];
};

/** With one case, best play is what was asked for. With several, it follows their comparison. */
const advice: Passage = ({ cases }) => (cases.length === 1 ? playSentences(cases) : []);
const adviceByCase: Passage = ({ cases }) => (cases.length > 1 ? playSentences(cases) : []);

/** In the order in which they are told. */
const PASSAGES: Passage[] = [advice, inItsForm, stated, variantsApart, unfinished, adviceByCase];

/** The paragraph that answers a result's question. */
export function answerOf(result: Unanswered, question: Question): string {
  return PASSAGES.flatMap((passage) => passage(result, question)).join(" ");
}

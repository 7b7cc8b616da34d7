import { OBJECTIVE } from "../../engine/model/metrics/descriptor.ts";
import type { Result } from "../../stats/result.ts";
import { byVariant } from "./axes.ts";
import { type Caveat, caveatsOf, unitFacts, unmetFacts } from "./caveats.ts";
import { type ComparisonFact, rankingFacts, trackMoves, tradeOffFacts, unrankedFacts } from "./comparison.ts";
import { type FollowUpFact, followUpFacts } from "./follow-ups.ts";
import { tellsOdds } from "./odds-first.ts";
import { type OneCaseFact, oneCaseFacts, type Told } from "./one-case.ts";
import { type PlayFact, playFacts } from "./play.ts";
import { type Question, weighsRisk } from "./question.ts";
import { type RiskFact, riskFacts } from "./risky-verdict.ts";
import type { Subject } from "./subject.ts";
import { gridFacts, type SweepFact, trendFacts } from "./sweep.ts";
import { type VerdictFact, verdictFacts } from "./verdict.ts";

/** Something true of a result, with its figures and without its words. */
export type Fact =
  | OneCaseFact
  | ComparisonFact
  | SweepFact
  | VerdictFact
  | RiskFact
  | PlayFact
  | FollowUpFact
  | Caveat
  /** The figures that follow are those of best play, and not of the advice. */
  | { kind: "under-best-play" }
  | { kind: "too-soon" }
  | { kind: "untold"; subjects: Subject[] };

export type FactOf<Kind extends Fact["kind"]> = Extract<Fact, { kind: Kind }>;

type Figures = Pick<Result, "ask" | "cases" | "worth" | "odds" | "ahead">;

const MOST_SUBJECTS = 4;

function inItsForm({ ask, worth }: Figures, question: Question, told: Told): Fact[] {
  const { form, subjects, cases, axes } = question;
  const moves = form === "ranking" && axes.length === 0 ? trackMoves(question) : [];
  const single = subjects.filter((subject) => !moves.some((move) => move.subject === subject));
  const some = single.slice(0, MOST_SUBJECTS);
  const untold: Fact[] = single.length > some.length ? [{ kind: "untold", subjects: single.slice(MOST_SUBJECTS) }] : [];
  switch (form) {
    case "figure":
      return oneCaseFacts(question, told);
    case "verdict":
      return weighsRisk(question) ? riskFacts(question) : verdictFacts(question, worth, ask !== undefined);
    case "trade-off":
      return tradeOffFacts(question);
    case "unranked":
      return [...some.flatMap((subject) => unrankedFacts(subject, cases, false)), { kind: "too-soon" }, ...untold];
    case "ranking":
      return [
        ...(moves.length > 0 ? [{ kind: "tracks", moves } as const] : []),
        ...some.flatMap((subject) => rankingFacts(question, subject, ask?.rank === true)),
        ...untold,
      ];
    case "trend":
      return [...trendFacts(question, some), ...untold];
    case "grid":
      return [...some.flatMap((subject) => gridFacts(question, subject)), ...untold];
  }
}

/** What answers a result's question, in the order of telling. */
export function factsOf(result: Figures, question: Question): Fact[] {
  const { ask, cases, odds } = result;
  const [lead] = question.subjects;
  const isAlone = cases.length === 1;
  const play = playFacts(cases, !isAlone && lead.name === OBJECTIVE);
  const [advice] = play;
  const worth = isAlone && advice && "counted" in advice ? advice : undefined;
  const mean = worth && (lead.name === OBJECTIVE ? OBJECTIVE : worth.isPriced ? undefined : worth.counted?.name);
  const followUpsLead = !ask?.figures.length && !ask?.worth;
  const followUps = followUpFacts(result, followUpsLead && !ask?.ahead && !ask?.timeBy && !worth ? lead : undefined);
  const isPart = byVariant(question.cases).length === 1 && byVariant(cases).length > 1;
  const main: Fact[] = [
    ...(isPart ? [{ kind: "only", one: question.cases[0] } as const] : []),
    ...inItsForm(result, question, { mean, odds: odds?.[0]?.metric }),
    ...(weighsRisk(question) ? [] : question.unranked.slice(0, MOST_SUBJECTS)).flatMap((subject) =>
      unrankedFacts(subject, question.cases, tellsOdds(question)),
    ),
  ];
  const figures = followUpsLead ? [...followUps, ...main] : [...main, ...followUps];
  const unmet = unmetFacts(cases);
  const isAsked = ({ name, some }: (typeof unmet)[number]) =>
    some.length === cases.length && [ask?.figures[0]?.metric, ask?.odds, ask?.ahead].includes(name);
  const only = advice && "best" in advice && !isAlone ? [{ kind: "only", one: advice.one } as const] : [];
  return [
    ...unitFacts(cases, question),
    ...unmet.filter(isAsked),
    ...(isAlone ? play : []),
    ...(worth && figures.length > 0 ? [{ kind: "under-best-play" } as const] : []),
    ...figures,
    ...unmet.filter((fact) => !isAsked(fact)),
    ...caveatsOf(result, question),
    ...(isAlone ? [] : [...only, ...play]),
  ];
}

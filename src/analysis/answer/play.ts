import { OBJECTIVE } from "../../engine/model/metrics/descriptor.ts";
import { exactly } from "../../stats/format.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { metricOf } from "../../stats/metric.ts";
import { optionInWords } from "../../stats/play-words.ts";
import { own } from "../../stats/result.ts";
import { bare, digitsToTell, spoken, spokenGap } from "../../stats/spoken.ts";
import { listed, plural, singular } from "../../words.ts";
import type { PlayFact, Worth } from "../facts/play.ts";
import type { Wording } from "./answer.ts";
import { caseNamer, forOrAt } from "./axes.ts";
import { noun, times } from "./phrases.ts";
import { adviceText, rulesText } from "./rule-of-thumb.ts";

/** An objective of any other form than one metric is given as it is written. */
function objectiveText({ one, objective, counted, isPriced }: Worth): string {
  if (objective.label !== OBJECTIVE) return objective.label;
  if (!counted) return one.play.objective.replace(/\s*\*\s*/g, " × ");
  return `${noun(counted, [one])}${isPriced ? ", failures included," : ""}`;
}

/** Writes the values of ways of playing, all with the digits that tell them apart. */
function scoring(worth: Worth, ...values: (Estimate | undefined)[]) {
  const { objective } = worth;
  const all = values.filter((value) => value !== undefined);
  const more = Math.max(...all.map((ours) => digitsToTell(ours, all, objective)));
  const said = (value: Estimate) => spoken(value, bare(objective), more);
  const name = objectiveText(worth);
  const brings = (value: Estimate) =>
    `brings ${name} to ${name === objective.unit ? said(value) : spoken(value, objective, more)}${objective.odds ? "" : " on average"}`;
  return { said, brings };
}

/** "always hire the teacher". */
const habitText = ({ habits, one }: Worth) =>
  habits.hasRest || habits.rules.length === 0
    ? "take the first option on offer"
    : listed(rulesText(habits, one), "and");

const byHabit = (worth: Worth, said: (value: Estimate) => string) =>
  worth.habit ? `against ${said(worth.habit)} by habit (${habitText(worth)})` : "where the habit may never finish";

const seeTable = ({ one: { play } }: Worth) => (play.policy.length > 0 && !play.hidden ? " (see the table)" : "");

export const PLAY: Wording<PlayFact["kind"]> = {
  habit(fact) {
    const { standing, better, best, habit = best, one } = fact;
    const { said, brings } = scoring(fact, habit, standing === "short" ? best : undefined);
    const lead = `the habit is ${{ best: "", unclear: "about ", short: "nearly " }[standing]}as good as best play: ${habitText(fact)}`;
    if (standing !== "short") return [lead, `that ${brings(habit)}`];
    const [first, ...rest] = better ? adviceText(better, one) : [];
    return [
      lead,
      `that ${brings(habit)}, against ${said(best)} with best play${better ? "" : seeTable(fact)}`,
      ...(better ? [`to get ${said(better.value)}, ${first}`, ...rest] : []),
    ];
  },

  thumb(fact) {
    const { value, best, habit, standing, one } = fact;
    const { said, brings } = scoring(fact, value, habit, standing === "short" ? best : undefined);
    const asGood = { best: "as good as any play, ", unclear: "about as good as any play, ", short: "" }[standing];
    return [
      ...adviceText(fact, one),
      `that ${brings(value)}, ${asGood}${byHabit(fact, said)}${fact.times ? `: ${times(fact.times)} as likely` : ""}`,
      ...(standing === "short" ? [`best play gets ${said(best)}${seeTable(fact)}`] : []),
    ];
  },

  "no-thumb"(fact) {
    const { said, brings } = scoring(fact, fact.best, fact.habit);
    return [
      `no short rule was found for best play${seeTable(fact)}`,
      `it ${brings(fact.best)}, ${byHabit(fact, said)}`,
    ];
  },

  "fixed-plan"(fact) {
    const { one, turns, value, best, habit, isPartial } = fact;
    const { bound, shared, words } = one.play;
    const { said, brings } = scoring(fact, value, best, habit, exactly(bound ?? 0));
    const [step, unit] = [
      singular(one.about.unit),
      metricOf([one], one.about.cost ?? "").unit ?? "point of the budget",
    ];
    const plan = turns.map(({ tracks, choices }) => {
      const what = choices.map(({ decision, option }) => optionInWords(decision, option, own(words, decision)));
      return `${listed(tracks, "and")} (${listed(what, "and") || "by habit"})`;
    });
    // A budget that suffices on average has no price, though more of it may still help.
    const price = shared?.price
      ? [`one more ${singular(unit)} each ${step} is worth about ${spokenGap(exactly(shared.price), fact.objective)}`]
      : [];
    return [
      `each ${step}, pay first for ${plan.join(", then for ")}`,
      ...(isPartial ? ["the settings below have the plan in full"] : []),
      `that ${brings(value)}, ${habit ? `against ${said(habit)} by habit` : "where the habit may never finish"}`,
      `choosing afresh each ${step} gets ${said(best)}, and no play can beat ${said(exactly(bound ?? 0))}`,
      ...price,
    ];
  },

  thumbs({ some, advice, objective, loss, isFirst }, cases) {
    const name = caseNamer(cases);
    const names = some.length > 2 ? `${name(some[0])} and ${some.length - 1} more` : listed(some.map(name), "and");
    const where = some.length === cases.length ? "in every case" : `${forOrAt(cases)} ${names}`;
    if (some.every(({ play }) => play.shared))
      return [`${where}, the budget runs short, and the tables have the best fixed plan`];
    if (!advice) return [`${where}, no short rule was found for best play (see the tables)`];
    const [first, ...rest] = adviceText(advice, some[0]);
    const short = loss
      ? [`that falls short of best play by ${some.length > 1 ? "up to " : ""}${spokenGap(loss, objective)}`]
      : [];
    return [`${isFirst ? "a rule of thumb " : ""}${where}: ${first}`, ...rest, ...short];
  },

  "every-case": ({ one, advice }) =>
    adviceText(advice, one).map((text, index) => (index === 0 ? `in each, ${text}` : text)),

  "other-thumbs": ({ count }) => (count > 0 ? [`the tables have best play for ${plural(count, "more case")}`] : []),

  "failure-price": ({ objective, price }) => [
    `a failure is priced at ${spoken(exactly(price), { unit: objective.unit }, 2)}`,
  ],
};

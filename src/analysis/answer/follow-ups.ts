import { exactly } from "../../stats/format.ts";
import { withError } from "../../stats/intervals.ts";
import { seenName } from "../../stats/play-words.ts";
import { spoken } from "../../stats/spoken.ts";
import { listed } from "../../words.ts";
import { axesOf } from "../facts/axes.ts";
import type { FollowUpFact } from "../facts/follow-ups.ts";
import type { Wording } from "./answer.ts";
import { caseNamer, forOrAt, pointText, variantText } from "./axes.ts";
import { chance, noun, verb } from "./phrases.ts";

const MOST_VALUES = 8;
/** A value that is a threshold keeps these further digits, as the odds are of that very value. */
const WHOLE_VALUE = 8;

const SENSES = {
  sooner: ["finishes before", "level", "later"],
  better: ["does better than", "as well", "worse"],
  higher: ["ends higher than", "level", "lower"],
};

export const FOLLOW_UPS: Wording<FollowUpFact["kind"]> = {
  odds({ subject, cases: some, rows, isNamed, isCutShort }, cases) {
    const name = caseNamer(cases);
    const told = rows.map(({ value, chances }, row) => {
      const parts = chances.map(
        (each, place) =>
          `${chance(each)}${row === 0 && cases.length > 1 ? ` ${forOrAt(cases)} ${name(some[place])}` : ""}`,
      );
      const least = `at least ${spoken(exactly(value), { unit: subject.unit }, WHOLE_VALUE)}`;
      const lead =
        row === 0 && isNamed ? `the chance that ${noun(subject, [])} ${verb(subject, "are")} ${least} is` : `${least}:`;
      return `${lead} ${listed(parts, "and")}`;
    });
    return [...told, ...(isCutShort ? ["these odds count campaigns that ended early as they stood"] : [])];
  },

  ahead({ subject, races: [first, ...others], sense, sweep }, cases) {
    const axes = axesOf(cases).filter(({ size }) => size > 1);
    const [wins, ties, loses] = SENSES[sense];
    const [better, level, worse] = first.chances.map(chance);
    const where = `${axes.length > 0 ? `at ${pointText(axes, first.one)}, ` : ""}${sense === "sooner" ? "" : `in ${noun(subject, [])}, `}`;
    const rest = others.map(({ one, chances }) => `${listed(chances.map(chance), "and")} for ${variantText(one)}`);
    const ends = sweep?.map(({ one, chances }) => `${chance(chances[0])} (${pointText(axes, one)})`);
    return [
      `${where}a character of ${variantText(first.one)} ${wins} one of ${variantText(first.base)} in ${better} of pairs, ${ties} in ${level}, and ${loses} in ${worse}`,
      ...(rest.length > 0 ? [`those chances are ${rest.join("; and ")}`] : []),
      ...(ends
        ? [`over the sweep, the first chance for ${variantText(first.one)} runs from ${ends.join(" to ")}`]
        : []),
    ];
  },

  "time-by"({ one, timeBy: { of, values } }, cases) {
    const { unit } = one.about;
    const spent = ({ value, steps, se }: (typeof values)[number], isFirst: boolean) =>
      `${spoken(withError(steps, se), isFirst ? { unit } : {})} at ${seenName(of)} ${value}`;
    const lead = `${cases.length > 1 ? `${forOrAt(cases)} ${caseNamer(cases)(one)}, ` : ""}a campaign spends on average`;
    if (values.length <= MOST_VALUES)
      return [
        `${lead} ${listed(
          values.map((each, index) => spent(each, index === 0)),
          "and",
        )}`,
      ];
    const most = values.reduce((top, each) => (each.steps > top.steps ? each : top));
    return [
      `${lead} ${spent(most, true)}, and no more at any of the other ${values.length - 1} values (see the table)`,
    ];
  },

  "other-cases": () => ["the table has the other cases"],
};

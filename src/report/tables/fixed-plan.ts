import type { Played } from "../../analysis/facts/play.ts";
import { settingsOf } from "../../analysis/flat-settings.ts";
import type { Option } from "../../engine/model/decision.ts";
import { type Path, parsePath } from "../../scenario/syntax/paths.ts";
import { optionInWords, ownerOf } from "../../stats/play-words.ts";
import { groupBy, own } from "../../stats/result.ts";

interface Choice {
  decision: string;
  choice: Option;
  /** The setting that fixes it, if there is one. */
  setting?: Path;
}

/** One skill on a short budget. */
export interface Share {
  track: string;
  /** What best play gives it in a step, on average. */
  amount: number;
  choices: Choice[];
  /** What it does in the best fixed plan: "advance, make one try". */
  plan: string;
}

/** The habits that a case sets, by decision: `Sword.plan` is set by `setup.skills.Sword.plan`. */
function habitsOf(one: Played): Map<string, Choice> {
  const habits = [...settingsOf(one)].flatMap(([path, value]): [string, Choice][] => {
    const setting = parsePath(path) ?? [];
    const decision = setting.slice(-2).join(".");
    const isHabit = setting[0] === "setup" && !setting.slice(0, -2).some((part) => /^\d+$/.test(part));
    return isHabit && own(one.play.words, decision) && own(one.choose, decision) === undefined
      ? [[decision, { decision, choice: value as Option, setting }]]
      : [];
  });
  return new Map(habits);
}

/**
 * The skills in the order of paying. The result lists only where the fixed plan departs from the habit, so the rest is
 * read from the case. A habit that follows a departure is left unsaid, as that decision may no longer come up.
 */
export function sharesOf(one: Played): Share[] {
  const { shared, words, policy } = one.play;
  const departures = new Map(shared?.fixedPlan.choices.map((choice) => [choice.decision, choice]));
  const [habits, decisions] = [habitsOf(one), groupBy(Object.keys(words), ownerOf)];
  const comeUp = new Set(policy.map(({ decision }) => decision));
  return (shared?.given ?? []).map(({ track, amount }) => {
    const choices = (decisions.get(track) ?? []).flatMap((decision, place, all): Choice | never[] => {
      const isOpen = place === 0 || (comeUp.has(decision) && !all.slice(0, place).some((each) => departures.has(each)));
      return departures.get(decision) ?? (isOpen ? habits.get(decision) : undefined) ?? [];
    });
    const said = choices.map(({ decision, choice }) => optionInWords(decision, choice, own(words, decision)));
    return { track, amount, choices, plan: said.join(", ") || "take the first option on offer" };
  });
}

/** The fixed plan's settings, by path. */
export function fixedPlanSettings(one: Played): [Path, unknown][] {
  const spelled = sharesOf(one).flatMap(({ choices }) => choices);
  const others = one.play.shared?.fixedPlan.choices.filter((choice) => !spelled.includes(choice)) ?? [];
  return [...spelled, ...others].map(({ decision, choice, setting }) => [
    setting ?? ["play", "choose", decision],
    choice,
  ]);
}

import type { Preference } from "../../engine/solve/policy/decision-tree.ts";
import {
  filledIn,
  letterIn,
  optionInWords,
  ownerOf,
  seenName,
  seenWords,
  timeInWords,
  together,
} from "../../stats/play-words.ts";
import { groupBy, own } from "../../stats/result.ts";
import { listed, singular } from "../../words.ts";
import type { Played, Rule, Rules } from "../facts/play.ts";
import type { Condition } from "../facts/rule-of-thumb.ts";

// A rule of thumb in the game's words. They mean just what its tree does.

type Range = Exclude<Condition, { other: string }>;

/** "at least 3", "5 to 20". Unless its values are known to be whole, a bound is given as the tree has it. */
function rangeText({ above, atMost, is, isNot }: Range, isWhole: boolean): string {
  if (is !== undefined) return String(is);
  const but = isNot.length > 0 ? listed(isNot.map(String)) : "";
  if (above === undefined && atMost === undefined)
    return typeof isNot[0] === "boolean" ? String(!isNot[0]) : `anything but ${but}`;
  const low = above !== undefined && (isWhole ? `at least ${above + 1}` : `more than ${above}`);
  const high = atMost !== undefined && `at most ${atMost}`;
  const isSpan = isWhole && above !== undefined && atMost !== undefined;
  const range = isSpan
    ? [...new Set([above + 1, atMost])].join(" to ")
    : [low, high].filter((end) => end).join(" but ");
  return but ? `${range} (but not ${but})` : range;
}

function seenText(condition: Condition, decision: string, { play }: Played): string {
  const { key } = condition;
  if ("other" in condition)
    return `when ${seenName(key)} is ${condition.isLess ? "less than" : "at least"} ${seenName(condition.other)}`;
  const { above = -Infinity, atMost = Infinity, is, isNot } = condition;
  const [{ phrase }, known] = [seenWords(decision, key, play), own(play.seen, key)];
  const range = rangeText(condition, known?.every(Number.isInteger) ?? false);
  const letter = letterIn(phrase);
  if (!letter) return filledIn(phrase, range, is === 1);
  // Where a number is part of a name, as in "the d{}", each is named.
  const values =
    is === undefined ? known?.filter((value) => value > above && value <= atMost && !isNot.includes(value)) : [is];
  return values?.length
    ? filledIn(
        phrase,
        listed(
          values.map((value) => `${letter}${value}`),
          "and",
        ),
        false,
      )
    : `when ${seenName(key)} is ${range}`;
}

function timeText({ above, atMost, is, isNot }: Range, { about }: Played): string[] {
  const [from, to] = is === undefined ? [(above ?? 0) + 1, atMost] : [Number(is), Number(is)];
  const step = singular(about.unit);
  const span = to !== undefined ? [timeInWords([from, to], about)] : from > 1 ? [`from ${step} ${from} on`] : [];
  return [
    ...span,
    ...(isNot.length > 0 ? [`except ${listed(isNot.map((t) => timeInWords([Number(t), Number(t)], about)))}`] : []),
  ];
}

function situationText(conditions: Condition[], decision: string, one: Played): string {
  const time = conditions.find((condition): condition is Range => condition.key === "t" && !("other" in condition));
  const seen = conditions
    .filter((condition) => condition !== time)
    .map((condition) => seenText(condition, decision, one));
  return [...together(seen), ...(time ? timeText(time, one) : [])].join(" ");
}

/** "hire the teacher on the d20 and d12; otherwise go on alone". */
function ruleText({ decision, branches, isSure }: Rule, one: Played): string {
  const words = own(one.play.words, decision);
  const name = decision.slice(decision.lastIndexOf(".") + 1);
  const pick = (preference: Preference, isFirst: boolean) => {
    if ("seen" in preference) return `set "${name}" to ${seenName(preference.seen)}`;
    const isPlain = !words?.options && typeof preference.option !== "boolean";
    return isPlain && !isFirst ? `choose ${preference.option}` : optionInWords(decision, preference.option, words);
  };
  const parts = branches.map(({ take, when }, index) => {
    const choice =
      take.map((each, place) => pick(each, index + place === 0)).join(", or failing that ") || "keep to the habit";
    if (branches.length === 1) return isSure ? `always ${choice}` : `${choice} whenever you can`;
    if (index === branches.length - 1) return `otherwise ${choice}`;
    return `${choice} ${when.map((conditions) => situationText(conditions, decision, one)).join(", or ")}`;
  });
  return parts.join("; ");
}

/** One clause for each rule. Tracks that share a rule share its clause. */
export function rulesText({ rules }: Rules, one: Played): string[] {
  return [...groupBy(rules, (rule) => ruleText(rule, one))].map(([text, its]) => {
    const owners = its.map(({ decision }) => ownerOf(decision)).filter((owner) => owner);
    return owners.length > 0 ? `for ${listed(owners, "and")}, ${text}` : text;
  });
}

/** The same, with what to do where the rules give no answer. */
export function adviceText(advice: Rules, one: Played): string[] {
  const [clauses, hasGaps] = [rulesText(advice, one), advice.rules.some(({ isSure, isHabit }) => !isSure && !isHabit)];
  if (clauses.length === 0) return ["keep to the habit"];
  if (!hasGaps) return advice.hasRest ? [...clauses, "in all else, keep to the habit"] : clauses;
  const isPlain = clauses.length === 1 && advice.rules[0].branches.length === 1;
  if (isPlain) return [`${clauses[0]}, and otherwise keep to the habit`];
  return [...clauses, `where that is not on offer, ${advice.hasRest ? "and in all else, " : ""}keep to the habit`];
}

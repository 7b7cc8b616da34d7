import type { Option } from "../../engine/model/decision.ts";
import { OBJECTIVE, UNFINISHED } from "../../engine/model/metrics/descriptor.ts";
import type { PlayResult } from "../../engine/plan/result.ts";
import { comparisonsIn } from "../../engine/solve/policy/decision-tree.ts";
import { isExact, signedGap } from "../../stats/compare.ts";
import { exactly, meanOf } from "../../stats/format.ts";
import { type Estimate, withError } from "../../stats/intervals.ts";
import { ownerOf } from "../../stats/play-words.ts";
import { type CaseResult, distinct, groupBy, own } from "../../stats/result.ts";
import { SMALL_ODDS } from "./comparison.ts";
import { type Branch, branchesOf } from "./rule-of-thumb.ts";
import { areClose, meanSubject, type Subject, timesAs } from "./subject.ts";

// How to play, and what that really gets against best play and the habit.

export type Played = CaseResult & { play: PlayResult };

export const playedIn = (cases: readonly CaseResult[]): Played[] =>
  cases.filter((one): one is Played => one.play !== undefined);

/** How one decision is made. Without `isSure`, what a branch takes may not be on offer, and the habit then decides. */
export type Rule = { decision: string; branches: Branch[]; isSure: boolean; isHabit?: true };

/** With `hasRest`, the other decisions go by habit. */
export type Rules = { rules: Rule[]; hasRest: boolean };

/** Tracks that follow one another in the order of paying, and choose alike. No choices means the habit. */
export type Turn = { tracks: string[]; choices: { decision: string; option: Option }[] };

export interface Worth {
  one: Played;
  /** Sets the scale. */
  objective: Subject;
  /** The one metric that the objective counts, besides a price on failing. */
  counted?: Subject;
  isPriced: boolean;
  best: Estimate;
  /** Absent if the habit may never end. */
  habit?: Estimate;
  habits: Rules;
}

/** How a way of playing stands against best play. It is `unclear` where sampling cannot tell them apart. */
export type Standing = "best" | "unclear" | "short";

export type PlayFact =
  /** The habit is as good as best play, or nearly. `better` is a rule of one test at most that beats it. */
  | ({ kind: "habit"; standing: Standing; better?: Rules & { value: Estimate } } & Worth)
  /** `times` sets small odds against the habit's. */
  | ({ kind: "thumb"; value: Estimate; standing: Standing; times?: Estimate } & Rules & Worth)
  | ({ kind: "no-thumb" } & Worth)
  /** With `isPartial`, some later choices are left out, as the earlier ones may keep them from coming up. */
  | ({ kind: "fixed-plan"; turns: Turn[]; value: Estimate; isPartial: boolean } & Worth)
  /** A rule for some of several cases. `loss` is the most by which it falls short of best play in them. */
  | { kind: "thumbs"; some: Played[]; advice?: Rules; objective: Subject; loss?: Estimate; isFirst: boolean }
  | { kind: "every-case"; one: Played; advice: Rules }
  | { kind: "other-thumbs"; count: number }
  | { kind: "failure-price"; objective: Subject; price: number };

const MOST_RULES = 3;
const MOST_HABITS = 2;

/** The thumb's own rules, and the habit spelled out for the other decisions if that is short. */
function rulesOf({ play }: Played, thumb: Pick<NonNullable<PlayResult["ruleOfThumb"]>, "choose" | "trees">): Rules {
  const rest = distinct(play.policy.map(({ decision }) => decision)).filter((decision) => !own(thumb.trees, decision));
  const habits = play.habits.filter(({ decision }) => rest.includes(decision));
  const isShort = habits.length === rest.length && rest.length <= MOST_HABITS;
  const rules = Object.entries(thumb.trees).map(([decision, tree]): Rule => {
    const branches = branchesOf(tree);
    // `play.choose` writes a list where an option may not be on offer. Of a yes and a no, both always are.
    const isYesOrNo = branches.every(
      ({ take }) => take.length === 1 && "option" in take[0] && typeof take[0].option === "boolean",
    );
    return { decision, branches, isSure: isYesOrNo || !thumb.choose[decision].includes("[") };
  });
  const usual = habits.map(({ decision, option }) => ({
    decision,
    branches: branchesOf({ take: [{ option }] }),
    isSure: typeof option === "boolean",
    isHabit: true as const,
  }));
  // They are told in the order in which the system lists its decisions.
  const names = Object.keys(play.words);
  const all: Rule[] = [...rules, ...(isShort ? usual : [])];
  return { rules: all.sort((a, b) => names.indexOf(a.decision) - names.indexOf(b.decision)), hasRest: !isShort };
}

function failurePrice({ play: { weights, aim } }: Played): number {
  const price = (own(weights, UNFINISHED) ?? 0) * (aim === "minimize" ? 1 : -1);
  return Object.keys(weights).length > 1 && price > 0 ? price : 0;
}

function worthOf(one: Played): Worth {
  const { weights, constant, value, habit, habitSe, shared } = one.play;
  const isPriced = failurePrice(one) > 0;
  const [[name, weight] = [], ...others] = Object.entries(weights).filter(
    ([metric]) => !isPriced || metric !== UNFINISHED,
  );
  return {
    one,
    objective: meanSubject([one], OBJECTIVE),
    counted: name && weight === 1 && others.length === 0 && !constant ? meanSubject([one], name) : undefined,
    isPriced,
    best: shared ? meanOf(one.metrics[OBJECTIVE]) : exactly(value ?? 0),
    habit: habit === null ? undefined : withError(habit, habitSe),
    habits: rulesOf(one, { choose: {}, trees: {} }),
  };
}

function standingOf(value: Estimate, { one, best }: Worth): Standing {
  const gap = signedGap(value, best, one.metrics[OBJECTIVE].sd);
  return gap.sign !== 0 ? "short" : isExact(gap) ? "best" : "unclear";
}

/** A track's choices up to the first that departs from the habit. The habit's own are read from the case's settings. */
function turnsOf(one: Played): { turns: Turn[]; isPartial: boolean } {
  const { given = [], fixedPlan: { choices = [] } = {} } = one.play.shared ?? {};
  const kindOf = (decision: string) => decision.slice(ownerOf(decision).length);
  function habitIn(decision: string): Option | undefined {
    const like = choices.find((choice) => kindOf(choice.decision) === kindOf(decision));
    const path = like?.setting?.map((key) => (key === ownerOf(like.decision) ? ownerOf(decision) : key));
    const value = path?.reduce((part: unknown, key) => own(Object(part), key), one);
    return typeof value === "object" ? undefined : (value as Option | undefined);
  }
  const turns: Turn[] = [];
  let told = 0;
  for (const { track } of given) {
    const all = Object.keys(one.play.words)
      .filter((decision) => ownerOf(decision) === track)
      .map((decision) => ({ decision, fixed: choices.find((choice) => choice.decision === decision) }));
    const first = all.findIndex(({ fixed }) => fixed);
    told += first < 0 ? 0 : 1;
    const its = all.slice(0, first < 0 ? undefined : first + 1).flatMap(({ decision, fixed }) => {
      const option = fixed ? fixed.choice : habitIn(decision);
      return option === undefined ? [] : [{ decision, option }];
    });
    const key = (some: Turn["choices"]) =>
      JSON.stringify(some.map(({ decision, option }) => [kindOf(decision), option]));
    const last = turns.at(-1);
    if (last && key(last.choices) === key(its)) last.tracks.push(track);
    else turns.push({ tracks: [track], choices: its });
  }
  return { turns, isPartial: told < choices.length };
}

function adviceFor(one: Played): PlayFact {
  const worth = worthOf(one);
  const { ruleOfThumb: thumb, shared, constant = 0 } = one.play;
  const { best, habit, objective } = worth;
  if (shared)
    return {
      kind: "fixed-plan",
      ...worth,
      ...turnsOf(one),
      value: withError(shared.fixedPlan.value, shared.fixedPlan.se),
    };
  const trees = Object.values(thumb?.trees ?? {});
  const rule =
    thumb && trees.length > 0 ? { ...rulesOf(one, thumb), value: withError(thumb.value, thumb.se) } : undefined;
  const standing = habit && standingOf(habit, worth);
  const isClose =
    habit && areClose(habit.value - constant, best.value - constant, one.metrics[OBJECTIVE].sd, objective.odds);
  if (standing && (standing !== "short" || isClose)) {
    const isShort = standing === "short" && trees.length === 1 && comparisonsIn(trees[0]) <= 1;
    return { kind: "habit", ...worth, standing, better: isShort ? rule : undefined };
  }
  if (!rule) return { kind: "no-thumb", ...worth };
  const times = habit && objective.odds && rule.value.value < SMALL_ODDS ? timesAs(rule.value, habit) : undefined;
  return {
    kind: "thumb",
    ...worth,
    ...rule,
    standing: standingOf(rule.value, worth),
    times: times && times.value >= 1.5 ? times : undefined,
  };
}

/** Cases that share a rule are told together, and a decision that all of them make alike is told once. */
function adviceByCase(played: Played[]): PlayFact[] {
  const advised = played.map((one) => ({ one, advice: one.play.ruleOfThumb && rulesOf(one, one.play.ruleOfThumb) }));
  const keyOf = (rule: Rule) => JSON.stringify(rule);
  const isCommon = (rule: Rule) =>
    advised.every(({ advice }) => advice?.rules.some((other) => keyOf(other) === keyOf(rule)));
  const groups = [
    ...groupBy(advised, ({ advice }) =>
      JSON.stringify(advice && [advice.rules.map(keyOf).sort(), advice.hasRest]),
    ).values(),
  ];
  const common =
    groups.length > 1 && groups.every(([{ advice }]) => advice?.hasRest === false && !advice.rules.every(isCommon))
      ? (advised[0].advice?.rules.filter(isCommon) ?? [])
      : [];
  const told = groups.length > MOST_RULES ? [groups[0], groups[groups.length >> 1], groups[groups.length - 1]] : groups;
  const facts = told.map((group, index): PlayFact => {
    const [{ advice }] = group;
    const losses = group.flatMap(({ one: { play, metrics } }) => {
      const gap =
        play.ruleOfThumb &&
        signedGap(
          withError(play.ruleOfThumb.value, play.ruleOfThumb.se),
          exactly(play.value ?? 0),
          metrics[OBJECTIVE].sd,
        );
      return gap?.sign ? [gap] : [];
    });
    return {
      kind: "thumbs",
      some: group.map(({ one }) => one),
      advice: advice && { ...advice, rules: advice.rules.filter((rule) => common.length === 0 || !isCommon(rule)) },
      objective: meanSubject(played, OBJECTIVE),
      loss: losses.sort((a, b) => Math.abs(b.value) - Math.abs(a.value))[0],
      isFirst: index === 0,
    };
  });
  return [
    ...facts,
    ...(common.length > 0
      ? [{ kind: "every-case", one: played[0], advice: { rules: common, hasRest: false } } as const]
      : []),
    { kind: "other-thumbs", count: played.length - told.flat().length },
  ];
}

/** With `isCompared`, the answer has already set the objective's means side by side. */
export function playFacts(cases: readonly CaseResult[], isCompared: boolean): PlayFact[] {
  // With no rows, either no decision was left open or the policy was too large to look at.
  const played = playedIn(cases).filter(
    ({ play }) =>
      play.value !== null &&
      (play.policy.length > 0 || (!play.ruleOfThumb && play.habit !== null && play.habit !== play.value)),
  );
  if (played.length === 0) return [];
  const isAlone = played.length === 1 && (!isCompared || played[0].play.shared !== undefined);
  const [price, other] = distinct(playedIn(cases).map(failurePrice));
  const priced: PlayFact[] =
    price > 0 && other === undefined
      ? [{ kind: "failure-price", objective: meanSubject(played, OBJECTIVE), price }]
      : [];
  return isAlone ? [adviceFor(played[0]), ...priced] : [...priced, ...adviceByCase(played)];
}

import { SeededDice } from "../../../dice/seeded-dice.ts";
import { streamOf } from "../../../dice/stream.ts";
import { TooLarge } from "../../../errors.ts";
import { Budget } from "../../explore/budget.ts";
import type { RuleModel } from "../../explore/rule-model.ts";
import type { Decision, Option } from "../../model/decision.ts";
import type { Game } from "../../model/game.ts";
import { playerOf } from "../../model/step/play.ts";
import { SELDOM } from "../chain/forward.ts";
import type { BestPlay } from "./best-play.ts";
import type { Policy } from "./policy.ts";
import { byTheRows, type PolicyRow, policyRows } from "./policy-table.ts";
import { ruleOfThumb, type Thumb } from "./rule-of-thumb.ts";
import { type Meeting, Situations } from "./situations.ts";

/** A row that fewer campaigns meet than this is left out of the policy, unless it is dear. */
export const RARE_ROW = 0.001;
/** A policy with more than these has no table. */
const MOST_SITUATIONS = 150_000;
/** Rows times situations. */
const MOST_LOOKUPS = 5e7;
/** A loss of this share of the objective does not show in four digits. */
const UNSEEN_LOSS = 2e-5;
const MOST_WORK = 6e9;
const FEW_VALUES = 12;
const SAMPLED_CAMPAIGNS = 400;

export interface Advice {
  policy: PolicyRow[];
  /** How many rows are left out because almost no campaign meets them, and almost nothing is lost without them. */
  omittedRows: number;
  /** What the habit takes, for each decision where that is always the same. */
  habits: { decision: string; option: Option }[];
  /** Options that are on offer, and never taken. */
  neverTaken: { decision: string; option: Option }[];
  /** Decisions whose best choice depends on something that the rule does not show, so that the rows do not settle it. */
  hidden?: string[];
  /** The numbers that the player can see, by name, where they are few. */
  seen?: Record<string, number[]>;
}

function byDecision<T extends { decision: Decision }>(met: T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const one of met) if (!groups.get(one.decision.name)?.push(one)) groups.set(one.decision.name, [one]);
  return [...groups.values()];
}

/** The same rows, less those that few campaigns meet, for as long as those are worth no more than `slack` in all. */
function withoutRare(rows: PolicyRow[], slack: number): PolicyRow[] {
  const rare = rows
    .filter(({ share }) => share < RARE_ROW)
    .sort((a, b) => (a.worth ?? Infinity) - (b.worth ?? Infinity));
  let lost = 0;
  const dropped = new Set(
    rare.filter(({ worth = Infinity }) => {
      lost += worth;
      return lost <= slack;
    }),
  );
  return rows.filter((row) => !dropped.has(row));
}

/** One track's rows, with what is lost by following them. `slack` is a loss too small to show. */
function adviceOn(
  situations: Situations,
  slack: number,
  advice: Advice,
  seen: Map<string, Set<number>>,
): { met: Meeting[]; lost: number } {
  const budget = new Budget(MOST_WORK);
  const { nodes, visits = [], meetings, shareOf } = situations.follow(budget);
  if (nodes.length > MOST_SITUATIONS) throw new TooLarge();
  const met = meetings(nodes);
  // They come step by step here, which is the quickest order for this.
  for (const { situation } of met) situation.losses();
  const matters = (one: Meeting) => one.visits >= SELDOM || one.visits * one.situation.losses()[0] > slack / 100;
  const told = met.filter(matters).sort((a, b) => b.visits - a.visits || a.node - b.node);
  // A row cannot be met by more campaigns than it has visits.
  const meets = (some: number[]) => {
    const most = some.reduce((sum, node) => sum + visits[node], 0);
    return most < RARE_ROW ? most : shareOf(some);
  };
  const firstMet = (some: Meeting[]) => some.reduce((first, { node }) => Math.min(first, node), Infinity);
  const all: PolicyRow[] = [];
  for (const its of byDecision(told.map((one) => ({ ...one, decision: one.situation.decision }))).sort(
    (a, b) => firstMet(a) - firstMet(b),
  )) {
    const { rows, hidden } = policyRows(its, meets);
    const { name, options } = its[0].decision;
    all.push(...rows);
    if (its.every(({ decision }) => decision.options[0] === options[0]))
      advice.habits.push({ decision: name, option: options[0] });
    const taken = new Set([
      ...situations.model.forcedIn(name),
      ...met.flatMap(({ situation }) => (situation.decision.name === name ? [situation.choice] : [])),
    ]);
    const offered = new Set(its.flatMap(({ decision }) => decision.options));
    advice.neverTaken.push(
      ...[...offered].filter((option) => !taken.has(option)).map((option) => ({ decision: name, option })),
    );
    for (const [key, value] of its.flatMap(({ decision }) => Object.entries(decision.sees)))
      if (typeof value === "number") seen.set(key, (seen.get(key) ?? new Set()).add(value));
    if (hidden) advice.hidden = [...(advice.hidden ?? []), name];
  }
  const lossBy = (rows: PolicyRow[]) =>
    rows.length * met.length > MOST_LOOKUPS ? undefined : situations.lossOf(byTheRows(rows), budget).loss;
  let rows = withoutRare(all, slack / 2);
  let lost = rows.length < all.length || advice.hidden ? lossBy(rows) : 0;
  if (rows.length < all.length && !(lost !== undefined && lost <= slack))
    [rows, lost] = [all, advice.hidden ? lossBy(all) : 0];
  advice.policy = advice.policy.concat(rows);
  advice.omittedRows += all.length - rows.length;
  return { met, lost: lost ?? Number.NaN };
}

/**
 * The table of best play, whose objective has this `value`, and a rule of thumb. Throws `TooLarge` if the policies meet too
 * many situations for a table, as the `visits` of a solution may already show.
 */
export function exactAdvice(
  game: Game,
  models: RuleModel[],
  policies: Policy[],
  value: number,
  visits = 0,
): { advice: Advice; lost: number; thumb?: Thumb } {
  const deciding = Math.min(1, ...models.map(({ rows }) => rows.decisions / rows.size));
  if (game.capped && deciding * visits > 2 * MOST_SITUATIONS) throw new TooLarge();
  const advice: Advice = { policy: [], omittedRows: 0, neverTaken: [], habits: [] };
  const seen = new Map<string, Set<number>>();
  const slack = (UNSEEN_LOSS * Math.abs(value)) / models.length;
  const tracks = models.map((model, track) => {
    const situations = new Situations(game, model, policies[track]);
    return { situations, ...adviceOn(situations, slack, advice, seen) };
  });
  const few = [...seen].filter(([, values]) => values.size <= FEW_VALUES);
  advice.seen = Object.fromEntries(few.map(([key, values]) => [key, [...values].sort((a, b) => b - a)]));
  const lost = tracks.reduce((sum, track) => sum + track.lost, 0);
  return { advice, lost: lost <= slack * models.length ? 0 : lost, thumb: ruleOfThumb(game, tracks) };
}

/** A row for each choice that some rolled campaigns make, with the range in which nine in ten of those choices fall. */
export function sampledAdvice(best: BestPlay): Advice {
  const met: { decision: Decision; choice: Option; campaign: number }[] = [];
  let campaign = 0;
  const game = best.played((decision, choice, _, t) => {
    met.push({ decision: { ...decision, sees: { ...decision.sees, t } }, choice: decision.options[choice], campaign });
    return "";
  });
  const ledger = Object.assign(game.ledger(), { say: () => {} });
  const playTrial = playerOf(game, new SeededDice(streamOf("policy")), ledger);
  const campaigns = Math.max(40, Math.min(SAMPLED_CAMPAIGNS, Math.ceil(15_000 / (game.steps * game.tracks.length))));
  for (; campaign < campaigns; campaign++) playTrial();
  const names = [...game.decisions.keys()];
  const place = ([{ decision }]: typeof met) => names.indexOf(decision.name);
  const policy = byDecision(met)
    .sort((a, b) => place(a) - place(b))
    .flatMap((all) =>
      [...new Set(all.map(({ choice }) => choice))].map((choice): PolicyRow => {
        const its = all.filter((one) => one.choice === choice);
        const when = Object.keys(its[0].decision.sees).flatMap((key) => {
          const values = its.map(({ decision }) => decision.sees[key]).filter((value) => typeof value === "number");
          const cut = Math.floor(values.sort((a, b) => a - b).length / 20);
          return values.length > 0 ? [[key, [values[cut], values[values.length - 1 - cut]]]] : [];
        });
        const share = new Set(its.map((one) => one.campaign)).size / campaigns;
        return { decision: its[0].decision.name, when: Object.fromEntries(when), choice, share };
      }),
    );
  // A sample cannot show that an option is never taken.
  const common = policy.filter(({ share }) => share >= RARE_ROW);
  return { policy: common, omittedRows: policy.length - common.length, neverTaken: [], habits: [] };
}

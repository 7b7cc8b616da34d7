import type { Dice } from "../../dice/dice.ts";
import type { Clause } from "../../engine/model/clause.ts";
import { defineSystem, type State, type Track, type Turn } from "../../engine/model/system.ts";
import { rolled } from "../amount.ts";
import { highestSuccess, nearest, percentileTest } from "../percentile.ts";
import { clauses } from "./clauses.ts";
import { budgetBySeason, type Intent, intentBySeason } from "./schedule.ts";
import { check, complete, type KungFu, rules, type Skill, setup } from "./settings.ts";

const KF_UNIT = 0.25;
const PLANS = ["advance", "refresh", "maintain", "neglect"] as const;
const SEEN = {
  rating: { label: "Rating", phrase: "with a rating of {}" },
  peak: { label: "Peak", phrase: "with a peak of {}" },
};
const RESULTS = ["a critical success", "a success", "a failure", "a fumble"];

type Standing = { rating: number; peak: number; task: number };
type Season = Turn<Intent>;

/** Refreshing, or trying to advance. */
interface Activity {
  cost: number;
  /** How many a season need no discipline check. */
  free: number;
  wanted(made: number): boolean;
  act(dice: Dice): void;
}

function downFrom(most: number): number[] {
  const counts: number[] = [];
  for (let count = most; count > 0; count--) counts.push(count);
  return counts;
}

/** Plays a changed clause. */
function play<Values extends State>(clause: Clause, values: Values, state: Standing, dice: Dice, turn: Season): Values {
  const left = clause.play(state, dice, turn, { rating: state.rating, peak: state.peak, ...values });
  state.rating = left.rating;
  // A try's loss is yet to come off the rating.
  state.peak = Math.max(left.peak, left.rating + Math.min(0, Number(left.gain ?? 0)));
  return left;
}

function skillTrack(
  name: string,
  skill: Skill,
  { setup, rules }: KungFu,
  clauses: Record<string, Clause>,
): Track<Standing, Intent> {
  const { costs, gains, automatic } = rules;
  const bonus = skill.category === undefined ? 0 : (setup.categories.get(skill.category) ?? 0);
  const potential = rules.potentialBase + rules.potentialFactor * bonus;
  const ceiling = rules.potentialCap === "hard" ? potential : Infinity;

  function pay(cost: number, turn: Season): void {
    turn.pool.spend(cost);
    turn.count("kf", cost);
  }

  function disciplined(dice: Dice, turn: Season): boolean {
    const passed = percentileTest(dice, 50 + 5 * (setup.pow - rules.disciplineDifficulty), automatic);
    turn.say?.(passed ? "discipline holds" : "discipline fails");
    return passed;
  }

  /** Pays for and does an activity while it is wanted and affordable, with a discipline check after the free ones. */
  function pursue({ cost, free, wanted, act }: Activity, dice: Dice, turn: Season) {
    const goesOn = (made: number) => wanted(made) && turn.pool.has(cost);
    if (!goesOn(0)) return { made: 0, took: false };
    const made = turn.repeat(dice, (dice, made) => {
      if (!goesOn(made) || (made >= free && !disciplined(dice, turn))) return false;
      pay(cost, turn);
      act(dice);
      return true;
    });
    // If it could still go on, it was a failed check that stopped it.
    const wasted = rules.failedDiscipline === "wasted" && goesOn(made);
    if (wasted) pay(cost, turn);
    return { made, took: made > 0 || wasted };
  }

  /** The book's try: what it gains, and the result's name. */
  function rollTry(rating: number, chance: number, dice: Dice): { gain: number; result?: string } {
    const success = highestSuccess(chance, automatic);
    const critical = Math.min(success, Math.max(1, nearest(chance, 20)));
    const fumbles = Math.max(1, nearest(100 - Math.min(Math.max(chance, 0), 100), 20));
    const result = dice.band(100, [critical, success, 100 - fumbles]);
    const [best, good] =
      rating >= potential ? [gains.criticalAtPotential, gains.atPotential] : [gains.critical, gains.success];
    return { gain: rolled([best, good, gains.failure, 0][result], dice), result: RESULTS[result] };
  }

  function tryToAdvance(state: Standing, dice: Dice, turn: Season): void {
    const chance = potential - state.rating + turn.phase.modifier;
    const { gain, result = "a try" }: ReturnType<typeof rollTry> = clauses.try.changed
      ? play(clauses.try, { chance, potential, gain: 0 }, state, dice, turn)
      : rollTry(state.rating, chance, dice);
    state.rating = Math.min(state.rating + gain, Math.max(state.rating, ceiling));
    state.peak = Math.max(state.peak, state.rating);
    turn.say?.(`${result} against ${chance}%${gain === 0 ? "" : `, ${gain > 0 ? "up" : "down"} to ${state.rating}`}`);
  }

  function atrophy(state: Standing, dice: Dice, turn: Season): void {
    if (clauses.atrophy.changed) play(clauses.atrophy, { lowest: skill.floor }, state, dice, turn);
    else if (dice.chance(rules.atrophyChance, 100) && state.rating > skill.floor) {
      state.rating = Math.max(skill.floor, state.rating - rolled(rules.atrophyLoss, dice));
      turn.say?.(`atrophies to ${state.rating}`);
    }
  }

  function step(state: Standing, dice: Dice, turn: Season): void {
    const { refreshes, until } = turn.phase;
    const sees = () => ({ rating: state.rating, peak: state.peak });
    const plan = turn.choose("plan", PLANS.slice(PLANS.indexOf(turn.phase.plan)), sees());

    const refreshing: Activity = {
      cost: costs.refresh,
      free: rules.freeRefreshes,
      wanted: (made) => (plan === "refresh" || plan === "advance") && state.rating < state.peak && made < refreshes,
      act(dice) {
        state.rating = Math.min(state.peak, state.rating + rolled(rules.refreshGain, dice));
        turn.say?.(`refreshed to ${state.rating}`);
      },
    };
    const refresh = pursue(refreshing, dice, turn);

    const mayAdvance = plan === "advance" && (rules.refreshThenAdvance || refresh.made === 0);
    const limit = Math.min(until ?? Infinity, ceiling);
    const mayTry = () => mayAdvance && state.rating === state.peak && state.rating < limit;
    const advances = mayTry() && turn.phase.tries > 0 && turn.pool.has(costs.advance);
    const tries = advances ? turn.choose("tries", downFrom(turn.phase.tries), sees()) : 0;
    const advancing: Activity = {
      cost: costs.advance,
      free: rules.freeTries,
      wanted: (made) => mayTry() && made < tries,
      act: (dice) => tryToAdvance(state, dice, turn),
    };
    const advance = pursue(advancing, dice, turn);

    const practised = refresh.took || advance.took;
    const maintains = !practised && plan !== "neglect" && turn.pool.has(costs.maintain);
    if (maintains) pay(costs.maintain, turn);
    else if (!practised) atrophy(state, dice, turn);
    if (clauses.after.changed) play(clauses.after, { took: practised || maintains }, state, dice, turn);
  }

  const { task } = skill;
  return {
    name,
    start: () => ({ rating: skill.rating, peak: skill.peak ?? skill.rating, task: 0 }),
    phase: intentBySeason(name, skill, setup.phases),
    step,
    finish:
      task &&
      ((state, dice, turn) => {
        const penalty = task.combat && !disciplined(dice, turn) ? rules.combatPenalty : 0;
        const chance = state.rating + task.modifier - penalty;
        state.task = percentileTest(dice, chance, automatic) ? 1 : 0;
        turn.say?.(`the task ${state.task ? "succeeds" : "fails"} against ${chance}%`);
      }),
    measure: (state): Record<string, number> => (task ? state : { rating: state.rating, peak: state.peak }),
  };
}

export const kungFu = defineSystem({
  name: "kung-fu",
  summary: "Seasonal advancement and atrophy of RuneQuest III skills that share one budget of time",
  unit: "seasons",
  setup,
  rules,
  check,
  complete,
  metrics: {
    rating: { label: "", better: "higher", meaning: "Each skill's rating, as NAME.rating", unit: "%" },
    peak: { better: "higher", meaning: "Its highest rating so far, as NAME.peak", unit: "%" },
    task: {
      label: "task success",
      better: "higher",
      meaning: "1 if its task succeeds, as NAME.task, where one is asked for",
      final: true,
      boolean: true,
      odds: true,
    },
    kf: { label: "KF spent", meaning: "KF paid for skills", unit: "KF", counted: true, role: "cost" },
  },
  decisions: {
    plan: {
      meaning: "Each season, as NAME.plan: the skill's plan, or any below it in advance, refresh, maintain, neglect",
      options: { "*": "{}" },
      sees: SEEN,
      setting: ["setup", "skills", "*", "plan"],
    },
    tries: {
      meaning: "When it advances, as NAME.tries: the season's tries, or fewer, down to 1",
      options: { 1: "make one try", "*": "make {} tries" },
      sees: SEEN,
      setting: ["setup", "skills", "*", "tries"],
    },
  },
  clauses,
  model: (settings, clauses) => ({
    steps: settings.setup.seasons,
    pool: { size: budgetBySeason(settings), unit: KF_UNIT },
    milestones: settings.setup.phases.map(({ from }, index) => ({ t: from - 1, label: `phase ${index + 1}` })),
    tracks: [...settings.setup.skills].map(([name, skill]) => skillTrack(name, skill, settings, clauses)),
  }),
});

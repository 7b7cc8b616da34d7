import type { Dice } from "../../dice/dice.ts";
import type { Clause } from "../../engine/model/clause.ts";
import { defineSystem, type Model, type State, type Turn } from "../../engine/model/system.ts";
import { rolled } from "../amount.ts";
import { nearest, percentileTest } from "../percentile.ts";
import { charge, isOverdrawn, paid } from "../purse.ts";
import { clauses } from "./clauses.ts";
import { check, complete, rules, scoreName, setup, skillName } from "./settings.ts";

type Student = {
  value: number;
  skill: number;
  gained: number;
  heroPoints: number;
  outgrown: boolean;
  purse: number | null;
};

/** The student's skill up to which each price but the last applies. */
const PRICE_BANDS = [50, 70, 100];

const SEEN = {
  value: { label: "Score", phrase: "with a score of {}" },
  skill: { label: "Skill (%)", phrase: "with a skill of {}%" },
  left: { label: "Hero Points", phrase: "with {} Hero Points left" },
  purse: { label: "Purse (silver)", phrase: "with {} silver left" },
};

/** Plays a changed clause, unless an earlier one could not be paid for. */
function play<Values extends State>(clause: Clause, values: Values, state: Student, dice: Dice, turn: Turn): Values {
  if (isOverdrawn(state)) return values;
  const left = clause.play(state, dice, turn, {
    value: state.value,
    skill: state.skill,
    weeks: 0,
    silver: 0,
    ...values,
  });
  state.value = left.value;
  state.skill = left.skill;
  charge(state, turn, "silver", left.silver);
  return left;
}

export const characteristic = defineSystem({
  name: "characteristic",
  summary: "Raising a RuneQuest II characteristic by training the skill that goes with it",
  unit: "attempts",
  setup,
  rules,
  check,
  complete,
  metrics: {
    gained: {
      meaning: "Increases by training; with a goal of one, its mean is the odds of a gain",
      label: (settings) =>
        settings.setup.gains === 1 ? `raising ${scoreName(settings)}` : `${scoreName(settings)} gained`,
      better: "higher",
      role: "headline",
      odds: true,
    },
    attempts: { better: "lower", meaning: "Attempts made" },
    taught: { label: "taught attempts", meaning: "Attempts with the teacher", unit: "attempts", counted: true },
    weeks: { better: "lower", meaning: "Weeks spent", unit: "weeks", counted: true, role: "time" },
    silver: { meaning: "Silver paid to the teacher", unit: "silver", counted: true, role: "cost" },
    heroPoints: { label: "Hero Points spent", meaning: "Hero Points spent" },
    value: { label: scoreName, better: "higher", meaning: "The characteristic at the end" },
    skill: {
      label: skillName,
      better: "higher",
      meaning: "The skill at the end, with training's own points only",
      unit: "%",
    },
    outgrown: { finding: "The teacher is outgrown" },
  },
  decisions: {
    teacher: {
      meaning: "Each attempt that would be taught: true, or false to make it alone",
      options: { true: "hire the teacher", false: "train alone" },
      sees: SEEN,
    },
    heroPoints: {
      meaning: "After a roll that Hero Points could turn into a gain: true, or false to take the consolation",
      options: { true: "spend Hero Points", false: "keep Hero Points" },
      sees: { ...SEEN, lacking: { label: "Short by", phrase: "with the roll {} short" } },
    },
  },
  clauses,
  model(settings, { test, increase, failure, after }): Model<Student> {
    const { setup, rules } = complete(settings);
    const { teacher, unlock, characteristic, using } = setup;
    const prices = rules.prices[using === "Lore" ? "lore" : using === "Meditate" ? "advanced" : "common"];
    const priceAt = (skill: number) => prices[PRICE_BANDS.filter((top) => skill > top).length];
    const leadIsShort = (skill: number) => teacher !== false && teacher.skill - skill < rules.teacherLead;
    const criticalScore = (skill: number) => {
      if (rules.criticalRounding === "nearest") return nearest(skill, rules.criticalDivisor);
      return (rules.criticalRounding === "up" ? Math.ceil : Math.floor)(skill / rules.criticalDivisor);
    };
    const seenIn = ({ value, skill, heroPoints, purse }: Student) => ({
      value,
      skill,
      left: setup.heroPoints - heroPoints,
      ...(purse !== null && { purse }),
    });
    const stops = (skill: number) => leadIsShort(skill) && rules.whenOutgrown === "stop";
    const shortAtStart = `The teacher is not ${rules.teacherLead} points ahead of the student even at the start, so whenOutgrown (${rules.whenOutgrown}) applies at once.`;

    /** Pays for the attempt's weeks, and gives its teacher, if it has one. */
    function begin(state: Student, turn: Turn) {
      const { skill, purse } = state;
      if (leadIsShort(skill) && !state.outgrown) {
        state.outgrown = true;
        turn.say?.("the teacher is outgrown");
      }
      const price = teacher ? rules.weeksPerAttempt * (teacher.fee ?? priceAt(skill) + teacher.teaching) : 0;
      const mayHire =
        !(leadIsShort(skill) && rules.whenOutgrown === "solo") && (purse === null || paid(purse, price) >= 0);
      const taught = teacher && mayHire && turn.choose("teacher", [true, false], seenIn(state)) ? teacher : false;
      turn.count("weeks", rules.weeksPerAttempt);
      if (taught) {
        turn.count("taught", 1);
        turn.count("silver", price);
        if (purse !== null) state.purse = paid(purse, price);
      }
      return taught;
    }

    function passesTest(taught: typeof teacher, state: Student, dice: Dice, turn: Turn): boolean {
      const chance = taught ? state.skill + criticalScore(taught.skill) : state.skill - rules.soloPenalty;
      const passed = test.changed
        ? play(test, { chance, taught: !!taught, success: false }, state, dice, turn).success
        : percentileTest(dice, chance, rules.automatic);
      turn.say?.(`${passed ? "passes" : "fails"} the ${using} test at ${chance}%`);
      return passed && !isOverdrawn(state);
    }

    function beatsScore(taught: typeof teacher, state: Student, dice: Dice, turn: Turn): boolean {
      const bonus = taught ? criticalScore(taught.teaching) : 0;
      const total = increase.changed
        ? play(increase, { bonus, taught: !!taught, total: 0 }, state, dice, turn).total
        : dice.sum(setup.dice) + bonus;
      const lacking = Math.max(0, state.value + 1 - total);
      const spendable = !taught || rules.heroPointsWithTeacher ? setup.heroPoints - state.heroPoints : 0;
      const atMaximum = setup.maximum !== null && state.value >= setup.maximum;
      turn.say?.(
        `${bonus && !increase.changed ? `${total - bonus} + ${bonus} = ` : "a total of "}${total} against ${characteristic} ${state.value}`,
      );
      if (atMaximum || lacking > spendable || isOverdrawn(state)) return false;
      if (lacking === 0) return true;
      if (!turn.choose("heroPoints", [true, false], { ...seenIn(state), lacking })) return false;
      turn.say?.(`spends ${lacking} Hero Point${lacking > 1 ? "s" : ""}`);
      state.heroPoints += lacking;
      return true;
    }

    function raise(state: Student, turn: Turn): void {
      state.value++;
      state.gained++;
      turn.say?.(`${characteristic} rises to ${state.value}`);
      if (state.gained < setup.gains && rules.lockout && unlock) {
        state.value += unlock.change;
        turn.count("weeks", unlock.weeks);
        turn.say?.(`another change, to ${state.value}, reopens training`);
      }
    }

    function takeConsolation(state: Student, dice: Dice, turn: Turn): void {
      state.skill += rolled(rules.consolation, dice);
      turn.say?.(`${using} is now ${state.skill}%`);
    }

    return {
      steps: setup.maxAttempts,
      notes: leadIsShort(setup.skill) ? [shortAtStart] : [],
      start: () => ({
        value: setup.value,
        skill: setup.skill,
        gained: 0,
        heroPoints: 0,
        outgrown: false,
        purse: setup.purse ?? null,
      }),
      step(state, dice, turn) {
        const taught = begin(state, turn);
        const raised = passesTest(taught, state, dice, turn) && beatsScore(taught, state, dice, turn);
        if (raised) raise(state, turn);
        else if (failure.changed) play(failure, { taught: !!taught }, state, dice, turn);
        else if (!isOverdrawn(state)) takeConsolation(state, dice, turn);
        if (after.changed) play(after, { taught: !!taught, raised }, state, dice, turn);
      },
      done: (state) => state.gained === setup.gains && !isOverdrawn(state),
      stuck: (state) => stops(state.skill) || isOverdrawn(state),
      measure: ({ gained, heroPoints, value, skill, outgrown }) => ({
        gained,
        heroPoints,
        value,
        skill,
        outgrown: outgrown || (stops(skill) && gained < setup.gains) ? 1 : 0,
      }),
    };
  },
});

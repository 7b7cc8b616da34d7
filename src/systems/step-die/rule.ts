import type { Dice } from "../../dice/dice.ts";
import type { Clause } from "../../engine/model/clause.ts";
import { defineSystem, type Model, type Turn } from "../../engine/model/system.ts";
import { charge, isOverdrawn, paid } from "../purse.ts";
import { clauses } from "./clauses.ts";
import { abilityOf, check, complete, limitOf, nameOf, rules, type StepDie, setup, successesOf } from "./settings.ts";
import { type Ability, modifierOf, proficiencyBonus } from "./srd.ts";

type Trainee = {
  item: number;
  /** The place on the ladder, from 1. */
  rung: number;
  successes: number;
  equipped: boolean;
  daysOnItem: number;
  learned: number;
  purse: number | null;
};

const SEEN = {
  die: { label: "Die", phrase: "on the d{}" },
  marks: { label: "Successes", phrase: "with {} successes" },
  purse: { label: "Purse (gp)", phrase: "with {} gp left" },
};

/** What a day on one die of the ladder is like, with or without the teacher and the long hours. */
function dayOn(sides: number, taught: boolean, long: boolean, { setup, rules }: StepDie) {
  const teacher = taught && setup.teacher;
  const reroll = long && teacher !== false && rules.teacherOnLongDay === "reroll";
  const range = rules.range + (long ? rules.longDayBonus : 0) + (teacher && !reroll ? rules.teacherBonus : 0);
  return {
    sides,
    range,
    taught,
    reroll,
    hours: long ? 8 : 4,
    gold: rules.costPerDay + (teacher ? teacher.fee : 0),
  };
}

type Day = ReturnType<typeof dayOn>;

/** The Training Check. With a reroll, either die may succeed. */
function succeeds({ sides, range, reroll }: Day, dice: Dice): boolean {
  const first = !dice.chance(sides - range, sides);
  return (reroll && !dice.chance(sides - range, sides)) || first;
}

export const stepDie = defineSystem({
  name: "step-die",
  summary: "Learning a D&D 5e proficiency by rolling down a ladder of dice, one day at a time",
  unit: "days",
  setup,
  rules,
  check,
  complete,
  metrics: {
    days: { better: "lower", meaning: "Days of training" },
    hours: { meaning: "Hours of training", unit: "hours", counted: true },
    gold: { meaning: "Gold spent", unit: "gp", counted: true, role: "cost" },
    learned: { label: "proficiencies learned", better: "higher", meaning: "Proficiencies learned" },
    die: { hidden: true, meaning: "The sides of the die" },
    rung: { hidden: true, meaning: "The place on the ladder, from 1" },
    marks: { hidden: true, meaning: "The Training Successes so far" },
  },
  decisions: {
    teacher: {
      meaning: "Each day on which the teacher would help: true or false",
      options: { true: "hire the teacher", false: "go on alone" },
      sees: SEEN,
    },
    hours: {
      meaning: "Each day on which 8 hours would help: 8 or 4",
      options: { "*": "train for {} hours" },
      sees: SEEN,
    },
  },
  clauses,
  model(settings, { check, after }): Model<Trainee> {
    const { setup, rules } = settings;
    const { teacher, hours } = setup;
    const lastRung = rules.ladder.length;
    const dieOf = ({ rung }: Trainee) => rules.ladder[rung - 1];
    const days = rules.ladder.map((sides) =>
      [false, true].map((taught) => [false, true].map((long) => dayOn(sides, taught, long, settings))),
    );
    const isChanged = check.changed || after.changed;
    const needed = successesOf(settings);
    const room = limitOf(settings) - setup.alreadyLearned;
    const items = setup.learn.map((item) => {
      const modifier = setup.modifier ?? modifierOf(setup.abilities[abilityOf(item, setup) as Ability]);
      const skipped = Math.min(Math.max(modifier, 0), rules.maxSkips);
      const firstRung = Math.min(1 + skipped, lastRung);
      const { equipmentCost, abandonAfter = 0 } = item;
      return { name: nameOf(item), equipmentCost, abandonAfter, modifier, firstRung };
    });

    /** What the day costs even without a teacher. */
    const dues = (state: Trainee) => rules.costPerDay + (state.equipped ? 0 : items[state.item].equipmentCost);
    const affords = ({ purse }: Trainee, gold: number) => purse === null || paid(purse, gold) >= 0;
    const isDone = (state: Trainee) => state.item === items.length || state.learned >= room;

    function pay(state: Trainee, turn: Turn, gold: number): void {
      turn.count("gold", gold);
      if (state.purse !== null) state.purse = paid(state.purse, gold);
    }

    const seenIn = (state: Trainee) => ({
      die: dieOf(state),
      marks: state.successes,
      ...(state.purse !== null && { purse: state.purse }),
    });

    const canBeHelped = ({ rung }: Trainee) => rung < lastRung || rules.bonusesOnLastDie;
    const hires = (state: Trainee, turn: Turn, fee: number) =>
      canBeHelped(state) && affords(state, dues(state) + fee) && turn.choose("teacher", [true, false], seenIn(state));
    const trainsLong = (state: Trainee, turn: Turn) =>
      canBeHelped(state) && turn.choose("hours", [8, 4], seenIn(state)) === 8;

    function equip(state: Trainee, turn: Turn): void {
      const { equipmentCost } = items[state.item];
      pay(state, turn, equipmentCost);
      turn.say?.(`buys equipment for ${equipmentCost} gp`);
      state.equipped = true;
    }

    /** Plays a changed clause, and says whether the day is a success. */
    function play(clause: Clause, day: Day, success: boolean, state: Trainee, dice: Dice, turn: Turn): boolean {
      const left = clause.play(state, dice, turn, {
        die: day.sides,
        faces: day.range,
        rolls: day.reroll ? 2 : 1,
        taught: day.taught,
        modifier: items[state.item].modifier,
        proficiency: proficiencyBonus(setup.level),
        rung: state.rung,
        marks: state.successes,
        success,
        gold: 0,
        hours: 0,
      });
      state.rung = left.rung;
      state.successes = left.marks;
      charge(state, turn, "gold", left.gold);
      return left.success;
    }

    function succeed(state: Trainee, turn: Turn): void {
      if (state.rung < lastRung) {
        state.rung++;
        turn.say?.(`down to the d${dieOf(state)}`);
      } else {
        state.successes++;
        turn.say?.(`success ${state.successes} of ${needed}`);
        if (rules.afterSuccess === "restart") state.rung = items[state.item].firstRung;
      }
    }

    function trainAsChanged(day: Day, state: Trainee, dice: Dice, turn: Turn): void {
      const success = check.changed ? play(check, day, false, state, dice, turn) : succeeds(day, dice);
      if (isOverdrawn(state)) return;
      if (success) succeed(state, turn);
      if (after.changed) play(after, day, success, state, dice, turn);
    }

    function moveOn(state: Trainee, turn: Turn, learned: boolean): void {
      turn.say?.(`${learned ? "has learned" : "gives up on"} ${items[state.item].name}`);
      if (learned) state.learned++;
      state.item++;
      state.rung = state.item < items.length ? items[state.item].firstRung : 1;
      state.successes = state.daysOnItem = 0;
      state.equipped = false;
    }

    return {
      steps: setup.maxDays,
      start: () => ({
        item: 0,
        rung: items[0].firstRung,
        successes: 0,
        equipped: false,
        daysOnItem: 0,
        learned: 0,
        purse: setup.purse ?? null,
      }),
      step(state, dice, turn) {
        const item = items[state.item];
        const taught = teacher !== false && hires(state, turn, teacher.fee);
        const long = hours === 8 && trainsLong(state, turn);
        const day = days[state.rung - 1][taught ? 1 : 0][long ? 1 : 0];
        if (item.equipmentCost > 0 && !state.equipped) equip(state, turn);
        turn.count("hours", day.hours);
        pay(state, turn, day.gold);

        if (isChanged) {
          trainAsChanged(day, state, dice, turn);
          if (isOverdrawn(state)) return;
        } else if (succeeds(day, dice)) succeed(state, turn);

        if (state.successes >= needed) moveOn(state, turn, true);
        else if (item.abandonAfter > 0 && ++state.daysOnItem === item.abandonAfter) moveOn(state, turn, false);
      },
      done: isDone,
      stuck: setup.purse === undefined ? undefined : (state) => !isDone(state) && !affords(state, dues(state)),
      measure: (state) => ({ learned: state.learned, die: dieOf(state), rung: state.rung, marks: state.successes }),
    };
  },
});

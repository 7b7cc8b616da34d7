import * as z from "zod";
import type { Objection, Settings } from "../../engine/model/system.ts";
import { LIMITS } from "../../limits.ts";
import { listed, matching, unknownWord } from "../../words.ts";
import { money, reading, whole } from "../settings.ts";
import { ABILITIES, type Ability, modifierOf, proficiencyBonus, SKILLS } from "./srd.ts";

const score = (name: string) =>
  whole(1, 30)
    .default(10)
    .meta({ label: name, description: `${name} score`, notch: 2 });

const item = z.object({
  language: z.string().optional().describe("A language, learned with Intelligence"),
  skill: z.string().optional().describe("One of the 18 skills, learned with its ability"),
  weapon: z.string().optional().describe("A weapon"),
  tool: z.string().optional().describe("A tool; it needs `ability`"),
  other: z.string().optional().meta({ label: "other proficiency", description: "Anything else; it needs `ability`" }),
  type: z.enum(["melee", "finesse", "ranged"]).optional().meta({
    label: "weapon type",
    description: "A weapon's type: Strength (the default), the better of the two, or Dexterity",
  }),
  ability: z.enum(ABILITIES).optional().describe("The ability to learn it with, in place of the usual one"),
  equipmentCost: money()
    .default(0)
    .meta({ label: "equipment cost", unit: "gp", description: "Gold paid on its first day" }),
  abandonAfter: whole(1, LIMITS.steps)
    .optional()
    .meta({ label: "days before giving up", description: "Days after which it is given up, if not learned" }),
});

export const setup = z.object({
  level: whole(1, 20).default(1).meta({ description: "Character level, which sets the proficiency bonus", notch: 4 }),
  abilities: z
    .object({
      str: score("Strength"),
      dex: score("Dexterity"),
      con: score("Constitution"),
      int: score("Intelligence"),
      wis: score("Wisdom"),
      cha: score("Charisma"),
    })
    .prefault({})
    .meta({ label: "ability scores", description: "Ability scores" }),
  modifier: whole(-20, 20).optional().meta({
    label: "ability modifier",
    signed: true,
    description: "The ability modifier for everything learned, in place of the scores'",
  }),
  learn: z
    .array(item)
    .min(1)
    .max(1000)
    .prefault([{ language: "a language" }])
    .meta({ label: "proficiencies", description: "What is trained, one at a time, in order" }),
  alreadyLearned: whole(0, 1000).default(0).meta({
    label: "proficiencies already trained",
    description: "Proficiencies that already count towards the limit",
  }),
  hours: z.literal([4, 8]).default(4).meta({ label: "hours a day", description: "Hours of training a day" }),
  teacher: z
    .union([
      z.literal(false),
      z.object({
        fee: money()
          .default(2)
          .meta({
            label: "teacher's fee",
            unit: "gp a day",
            description: "Gold for each day on which the teacher helps",
          })
          .meta({ role: "price" }),
      }),
    ])
    .default(false)
    .describe("Whether a teacher helps"),
  reference: z.boolean().default(true).meta({ label: "book", description: "Whether a book is at hand" }),
  purse: money()
    .optional()
    .meta({ description: "Gold at hand; without it, there is always enough", label: "purse", unit: "gp" }),
  maxDays: whole(1, LIMITS.steps)
    .default(3650)
    .meta({ label: "days allowed", description: "The cap on days, over the whole list" }),
});

export const rules = z.object({
  ladder: z
    .array(whole(1, LIMITS.sides).meta({ label: "rung", format: "die", notch: 2 }))
    .min(1)
    .max(1000)
    .default([20, 12, 10, 8, 6, 4])
    .describe("The dice, in order"),
  maxSkips: whole(0, 1000)
    .default(5)
    .meta({ label: "most rungs skipped", description: "The most rungs that a modifier can skip" }),
  range: whole(0, LIMITS.sides)
    .default(1)
    .meta({ label: "faces that succeed", description: "How many top faces succeed" }),
  longDayBonus: whole(0, LIMITS.sides)
    .default(1)
    .meta({ label: "extra faces on a long day", description: "Extra faces for an 8-hour day" }),
  teacherBonus: whole(0, LIMITS.sides)
    .default(1)
    .meta({ label: "extra faces with a teacher", description: "Extra faces for a teacher" }),
  teacherOnLongDay: z
    .enum(["reroll", "stack"])
    .default("reroll")
    .meta({
      label: "teacher on a long day",
      ...reading("With a teacher on a long day, roll twice or add both bonuses"),
    }),
  bonusesOnLastDie: z.boolean().default(false).meta({
    label: "bonuses on the last die",
    description: "Whether teachers and long days also apply on the last die",
  }),
  successes: whole(1, 1000).optional().meta({
    label: "successes needed",
    description: "Successes needed on the last die; by default the proficiency bonus",
  }),
  afterSuccess: z
    .enum(["stay", "restart"])
    .default("stay")
    .meta({
      label: "after a success",
      ...reading("After a success on the last die, stay there or start the ladder again"),
    }),
  costPerDay: money()
    .default(2)
    .meta({ label: "cost of training", unit: "gp a day", description: "Gold a day, whatever the hours" }),
  limitFactor: whole(0, 1000).default(2).meta({
    label: "proficiencies a point of Intelligence",
    description: "Proficiencies that can be trained for each point of Intelligence modifier (at least one in all)",
  }),
});

export type StepDie = Settings<z.output<typeof setup>, z.output<typeof rules>>;
type Item = z.output<typeof item>;

const KINDS = ["language", "skill", "weapon", "tool", "other"] as const;
const kindsOf = (item: Item) => KINDS.filter((kind) => item[kind] !== undefined);
const officialSkill = ({ skill }: Item) => skill && matching(skill, Object.keys(SKILLS));

export const nameOf = (item: Item): string => item[kindsOf(item)[0]] as string;

export function abilityOf(item: Item, { abilities }: StepDie["setup"]): Ability | undefined {
  if (item.ability) return item.ability;
  if (item.language !== undefined) return "int";
  if (item.weapon === undefined) return SKILLS[officialSkill(item) ?? ""];
  return item.type === "ranged" || (item.type === "finesse" && abilities.dex > abilities.str) ? "dex" : "str";
}

export const limitOf = ({ setup, rules }: StepDie): number =>
  Math.max(1, rules.limitFactor * modifierOf(setup.abilities.int));

export const successesOf = ({ setup, rules }: StepDie): number => rules.successes ?? proficiencyBonus(setup.level);

export function check(settings: StepDie): Objection[] {
  const { setup } = settings;
  const objections: Objection[] = [];
  const object = (message: string, ...path: (string | number)[]) =>
    objections.push({ path: ["setup", ...path], message });
  if (!setup.reference && !setup.teacher)
    object("training needs a book or a teacher, and there is neither.", "reference");
  setup.learn.forEach((item, index) => {
    if (kindsOf(item).length !== 1) object(`an item names exactly one of ${listed(KINDS)}.`, "learn", index);
    else if (item.type && item.weapon === undefined) object("only a weapon has a type.", "learn", index, "type");
    else if (abilityOf(item, setup)) return;
    else if (item.skill === undefined)
      object(`${nameOf(item)} needs an \`ability\`: ${listed(ABILITIES)}.`, "learn", index);
    else
      object(
        `${unknownWord("skill", item.skill, Object.keys(SKILLS))} Any other needs an \`ability\`.`,
        "learn",
        index,
        "skill",
      );
  });
  const wanted = setup.alreadyLearned + setup.learn.filter((item) => item.abandonAfter === undefined).length;
  if (wanted > limitOf(settings))
    object(
      `that makes ${wanted} trained proficiencies, but Intelligence ${setup.abilities.int} allows ${limitOf(settings)}. Raise abilities.int or rules.limitFactor, or learn fewer.`,
      setup.learn.length > 1 ? "learn" : "alreadyLearned",
    );
  return objections;
}

export function complete(settings: StepDie): StepDie {
  const learn = settings.setup.learn.map((item): Item => {
    if (item.weapon !== undefined) return { ...item, type: item.type ?? "melee" };
    return item.skill === undefined ? item : { ...item, skill: officialSkill(item) ?? item.skill };
  });
  return { setup: { ...settings.setup, learn }, rules: { ...settings.rules, successes: successesOf(settings) } };
}

import * as z from "zod";
import type { Objection, Settings } from "../../engine/model/system.ts";
import { LIMITS } from "../../limits.ts";
import { listed } from "../../words.ts";
import { amount } from "../amount.ts";
import { automatic, diceNotation, money, percentage, reading, whole } from "../settings.ts";
import { maximumFor } from "./maximum.ts";

const SKILLS = {
  STR: ["Brawn"],
  CON: ["Resilience"],
  INT: ["Lore"],
  DEX: ["Evade"],
  POW: ["Persistence", "Meditate"],
  CHA: ["Influence"],
} as const;

/** "CON" and "Resilience", from settings that `complete` has filled in. */
export const scoreName = ({ setup }: Settings): string => String(setup.characteristic);
export const skillName = ({ setup }: Settings): string => String(setup.using);

const percent = () => percentage(0, 1000);
const weeks = () => z.number().min(0).max(1e4).multipleOf(0.0001).meta({ percent: false });

export const setup = z.object({
  characteristic: z
    .enum(["STR", "CON", "INT", "DEX", "POW", "CHA"])
    .default("CON")
    .meta({ description: "What is trained. SIZ has no skill, so it cannot be", identity: true }),
  using: z.enum(Object.values(SKILLS).flat()).optional().meta({
    label: "training skill",
    description: "The skill that trains it. Only POW has a choice: Persistence (the default) or Meditate",
    identity: true,
  }),
  value: whole(0, 1000).meta({ label: scoreName, description: "The characteristic's score", examples: [8] }),
  skill: percent().meta({ label: skillName, unit: "%", description: "The skill's percentage", examples: [43] }),
  dice: diceNotation()
    .optional()
    .meta({ label: "species' dice", description: "The species' dice; by default 3d6, or 2d6+6 for INT" }),
  maximum: whole(0, 1000).nullable().optional().meta({
    label: "species' maximum",
    description:
      "Training cannot raise a value at or above this; by default the top roll of `dice` plus their number, 21 for 2d6+6, and none for CHA or dice that explode",
  }),
  teacher: z
    .union([
      z.literal(false),
      z.object({
        skill: percent().meta({
          label: (settings: Settings) => `teacher's ${skillName(settings)}`,
          unit: "%",
          description: "The teacher's percentage in the skill",
          examples: [80],
        }),
        teaching: percent()
          .default(0)
          .meta({ label: "teacher's Teaching", unit: "%", description: "The teacher's Teaching skill" }),
        fee: money()
          .optional()
          .meta({
            label: "teacher's fee",
            unit: "silver a week",
            description: "The whole price in silver a week; without it, `prices` applies",
          })
          .meta({ role: "price" }),
      }),
    ])
    .default(false)
    .describe("The teacher, if any"),
  heroPoints: whole(0, 1000)
    .default(0)
    .meta({ label: "Hero Points", description: "Hero Points that may be spent, in all" }),
  gains: whole(1, 1000)
    .default(1)
    .meta({ label: "increases wanted", description: "The goal: this many increases by training" }),
  unlock: z
    .object({
      change: whole(-100, 100).meta({
        label: "change that reopens training",
        signed: true,
        description: "The change to the value: +1 for Improvement Rolls, -1 for ageing",
        examples: [1],
      }),
      weeks: weeks().default(0).meta({ label: "weeks to reopen training", description: "The time that it takes" }),
    })
    .optional()
    .meta({ label: "reopening", description: "The other permanent change that reopens training after an increase" }),
  purse: money().optional().meta({
    description: "Silver at hand for the teacher; without it, there is always enough",
    label: "purse",
    unit: "silver",
  }),
  maxAttempts: whole(1, LIMITS.steps)
    .default(26)
    .meta({ label: "attempts allowed", description: "The cap on attempts" }),
});

const priceList = (prices: number[], label: string, description: string) =>
  z.array(money()).length(4).default(prices).meta({ label, description });

export const rules = z.object({
  weeksPerAttempt: weeks().default(2).meta({ label: "weeks an attempt", description: "Weeks that an attempt takes" }),
  teacherLead: percentage(-1000, 1000)
    .default(20)
    .meta({ label: "teacher's lead", description: "How far the teacher's skill must be above the student's" }),
  soloPenalty: percentage(-1000, 1000)
    .default(20)
    .meta({ label: "penalty for training alone", description: "Taken from the skill when training alone" }),
  consolation: amount(percent()).default(1).describe("Added to the skill by an attempt that raises nothing"),
  automatic: automatic(),
  criticalDivisor: whole(1, 1000)
    .default(10)
    .meta({ label: "critical divisor", ...reading("A critical score is a skill divided by this") }),
  criticalRounding: z
    .enum(["up", "nearest", "down"])
    .default("up")
    .meta({ label: "rounding of criticals", ...reading("How a critical score is rounded") }),
  whenOutgrown: z
    .enum(["solo", "stop", "continue"])
    .default("solo")
    .meta({
      label: "when the teacher is outgrown",
      ...reading("What the student does when the teacher's lead is short"),
    }),
  heroPointsWithTeacher: z
    .boolean()
    .default(false)
    .meta({ label: "Hero Points with a teacher", description: "Whether Hero Points may be spent on taught attempts" }),
  lockout: z
    .boolean()
    .default(true)
    .meta({ label: "lock after an increase", description: "Whether one trained increase locks the characteristic" }),
  prices: z
    .object({
      lore: priceList([400, 500, 700, 900], "Lore prices", "For INT"),
      advanced: priceList([150, 200, 400, 700], "Meditate prices", "For Meditate"),
      common: priceList([0, 50, 100, 300], "common prices", "For the rest"),
    })
    .prefault({})
    .meta({
      label: "price list",
      description: "Silver a week for a student's skill up to 50, 70, 100 and above; Teaching is added",
    }),
});

export type Characteristic = Settings<z.output<typeof setup>, z.output<typeof rules>>;

export function check({ setup, rules }: Characteristic): Objection[] {
  const objections: Objection[] = [];
  const object = (message: string, ...path: string[]) => objections.push({ path: ["setup", ...path], message });
  const fitting: readonly string[] = SKILLS[setup.characteristic];
  if (setup.using && !fitting.includes(setup.using))
    object(`${setup.characteristic} is trained through ${listed(fitting)}, not ${setup.using}.`, "using");
  if (setup.unlock?.change === 0)
    object("only a real change reopens training, so this cannot be 0.", "unlock", "change");
  if (rules.lockout && setup.gains > 1 && !setup.unlock)
    object("one increase locks the characteristic. Give setup.unlock, or set rules.lockout to false.", "gains");
  return objections;
}

export function complete({ setup, rules }: Characteristic) {
  const {
    characteristic,
    using = SKILLS[characteristic][0],
    dice = characteristic === "INT" ? "2d6+6" : "3d6",
    maximum = characteristic === "CHA" ? null : (maximumFor(dice) ?? null),
  } = setup;
  return { setup: { ...setup, using, dice, maximum }, rules };
}

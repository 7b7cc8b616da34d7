import * as z from "zod";
import type { Objection, Settings } from "../../engine/model/system.ts";
import { unknownWord } from "../../words.ts";
import { amount } from "../amount.ts";
import { automatic, named, percentage, reading, whole } from "../settings.ts";

const MOST_SEASONS = 10_000;
const MOST_SKILLS = 1000;

const DIFFICULTIES = {
  trivial: 50,
  "extremely-easy": 40,
  "very-easy": 30,
  easy: 20,
  "marginally-easy": 10,
  normal: 0,
  "marginally-hard": -10,
  hard: -20,
  "very-hard": -30,
  "extremely-hard": -40,
  impossible: -50,
};
type Difficulty = keyof typeof DIFFICULTIES;

export const difficultyOf = (given: number | Difficulty): number =>
  typeof given === "number" ? given : DIFFICULTIES[given];

const kf = () => z.number().min(0).max(100_000).multipleOf(0.25).meta({ percent: false });
const points = () => percentage(0, 10_000);
const modifier = () => percentage(-1000, 1000);

/** The settings of a skill that a phase may change. */
const changeable = {
  plan: z.enum(["neglect", "maintain", "refresh", "advance"]).describe("What is done for the skill each season"),
  tries: z
    .number()
    .min(0)
    .max(1000)
    .multipleOf(0.25)
    .meta({ label: "tries a season", percent: false, description: "Tries to advance a season, in quarters" }),
  refreshes: whole(0, 1000).meta({ label: "refreshes a season", description: "The most refreshes wanted a season" }),
  until: points().nullable().meta({ label: "target rating", unit: "%", description: "The rating at which tries stop" }),
  difficulty: z
    .union([modifier(), z.enum(Object.keys(DIFFICULTIES) as Difficulty[])])
    .meta({ description: "How easy the skill is to learn", notch: 10 }),
  teacher: modifier().meta({
    label: "teacher's bonus",
    signed: true,
    description: "Modifier for a teacher or a text",
    notch: 10,
  }),
  culture: modifier().meta({
    label: "cultural bonus",
    signed: true,
    description: "Modifier for a cultural speciality",
    notch: 10,
  }),
};

const skill = z.object({
  rating: points()
    .default(0)
    .meta({ label: "starting rating", unit: "%", description: "The rating at the start", examples: [40] }),
  plan: changeable.plan.default("advance"),
  tries: changeable.tries.default(1),
  peak: points()
    .optional()
    .meta({ label: "starting peak", unit: "%", description: "The highest rating so far; by default the rating" }),
  floor: points().default(0).meta({ label: "floor", unit: "%", description: "Atrophy stops here" }),
  category: z.string().optional().describe("One of `categories`; without it the bonus is 0"),
  refreshes: changeable.refreshes.default(3),
  until: changeable.until.default(null),
  difficulty: changeable.difficulty.default(0),
  teacher: changeable.teacher.default(0),
  culture: changeable.culture.default(0),
  task: z
    .object({
      modifier: modifier()
        .default(0)
        .meta({ label: "task modifier", signed: true, description: "Added to the rating" }),
      combat: z
        .boolean()
        .default(false)
        .meta({ label: "task in combat", description: "Whether a non-combat skill is used in a fight" }),
    })
    .optional()
    .describe("One test of the skill after the last season"),
});

const life = kf().meta({ label: "KF for living", description: "KF a season spent on living" });
const freeKf = kf().meta({ label: "extra KF", description: "Extra KF a season" });

export const setup = z.object({
  seasons: whole(0, MOST_SEASONS).default(20).describe("The campaign's length, at four seasons a year"),
  pow: whole(0, 100).default(11).meta({ label: "POW", description: "The character's Power, for discipline checks" }),
  life: life.default(0),
  freeKf: freeKf.default(0),
  categories: named(modifier().meta({ label: "bonus", signed: true, description: "The category's bonus" }))
    .prefault(new Map())
    .describe("Skill categories and their bonuses"),
  skills: named(skill).meta({
    description: "The skills, in the order in which they draw on the budget",
    examples: [{ Sword: { rating: 40 } }],
  }),
  phases: z
    .array(
      z.object({
        from: whole(1, MOST_SEASONS).meta({
          label: "first season",
          description: "The first season in which it applies",
        }),
        life: life.optional(),
        freeKf: freeKf.optional(),
        skills: named(z.object(changeable).partial()).optional().describe("Changes to the skills"),
      }),
    )
    .max(MOST_SEASONS)
    .default([])
    .describe("Changes of plan, in rising order of `from`; what a phase does not give stays"),
});

export const rules = z.object({
  kfPerSeason: kf().default(26).meta({ label: "KF a season", description: "KF a season; one point is about 40 hours" }),
  costs: z
    .object({
      maintain: kf()
        .default(0.25)
        .meta({ label: "cost to maintain", unit: "KF", description: "To maintain a skill for a season" }),
      refresh: kf().default(1).meta({ label: "cost of a refresh", unit: "KF", description: "For one refresh" }),
      advance: kf().default(1).meta({ label: "cost of a try", unit: "KF", description: "For one try" }),
    })
    .prefault({})
    .describe("Costs in KF"),
  potentialBase: modifier()
    .default(90)
    .meta({ label: "base Potential", description: "Potential with no category bonus" }),
  potentialFactor: whole(-1000, 1000)
    .default(3)
    .meta({ label: "Potential a point of bonus", description: "Potential for each point of category bonus" }),
  atrophyChance: percentage(0, 100)
    .default(25)
    .meta({ label: "chance of atrophy", unit: "%", description: "Percent chance that an untended skill drops" }),
  atrophyLoss: amount(points()).default(1).meta({ label: "loss to atrophy", description: "How far it drops" }),
  refreshGain: amount(points())
    .default(1)
    .meta({ label: "gain from a refresh", description: "What one refresh restores" }),
  freeRefreshes: whole(0, 1000)
    .default(3)
    .meta({ label: "free refreshes", description: "Refreshes a season that need no discipline check" }),
  freeTries: whole(0, 1000)
    .default(1)
    .meta({ label: "free tries", description: "Tries a season that need no discipline check" }),
  disciplineDifficulty: whole(0, 100)
    .default(11)
    .meta({ label: "difficulty of discipline", description: "What Power is matched against in a discipline check" }),
  combatPenalty: points()
    .default(15)
    .meta({ label: "combat penalty", description: "Taken from a task in combat, unless a discipline check passes" }),
  automatic: automatic(),
  gains: z
    .object({
      success: amount(points()).default(2).meta({ label: "gain on a success", description: "For a success" }),
      critical: amount(points())
        .default(4)
        .meta({ label: "gain on a critical", description: "For a critical success" }),
      atPotential: amount(points())
        .default(1)
        .meta({ label: "gain at Potential", description: "For a success at or above Potential" }),
      criticalAtPotential: amount(points())
        .default(4)
        .meta({ label: "critical gain at Potential", ...reading("For a critical success at or above Potential") }),
      failure: amount(points())
        .default(0)
        .meta({ label: "gain on a failure", ...reading("For a failure that is no fumble") }),
    })
    .prefault({})
    .describe("Points gained by a try"),
  potentialCap: z
    .enum(["soft", "hard"])
    .default("soft")
    .meta({ label: "cap at Potential", ...reading("Whether a rating can pass Potential (soft) or not (hard)") }),
  failedDiscipline: z
    .enum(["free", "wasted"])
    .default("free")
    .meta({ label: "failed discipline", ...reading("Whether a failed discipline check still costs its KF (wasted)") }),
  refreshThenAdvance: z
    .boolean()
    .default(true)
    .meta({
      label: "advance after a refresh",
      ...reading("Whether a skill can be refreshed and advanced in one season"),
    }),
});

export type KungFu = Settings<z.output<typeof setup>, z.output<typeof rules>>;
export type Skill = z.output<typeof skill>;

export function check({ setup }: KungFu): Objection[] {
  const objections: Objection[] = [];
  const object = (message: string, ...path: (string | number)[]) =>
    objections.push({ path: ["setup", ...path], message });
  if (setup.skills.size === 0) object("name at least one skill, such as `Sword: { rating: 40 }`.", "skills");
  if (setup.skills.size > MOST_SKILLS) object(`${setup.skills.size} skills pass the limit of 1,000 skills.`, "skills");
  for (const [name, { rating, peak = rating, category }] of setup.skills) {
    if (peak < rating)
      object(
        `the peak (${peak}) is the highest rating so far, so it cannot be below the rating (${rating}).`,
        "skills",
        name,
        "peak",
      );
    if (category !== undefined && !setup.categories.has(category))
      object(unknownWord("category", category, [...setup.categories.keys()]), "skills", name, "category");
  }
  setup.phases.forEach(({ from, skills }, index) => {
    const before = setup.phases[index - 1]?.from ?? 0;
    if (from <= before) object(`phases go in rising order, but ${from} follows ${before}.`, "phases", index, "from");
    for (const name of skills?.keys() ?? [])
      if (!setup.skills.has(name))
        object(unknownWord("skill", name, [...setup.skills.keys()]), "phases", index, "skills", name);
  });
  return objections;
}

export function complete({ setup, rules }: KungFu): KungFu {
  const skills = new Map(
    [...setup.skills].map(([name, skill]) => [name, { ...skill, peak: skill.peak ?? skill.rating }]),
  );
  return { setup: { ...setup, skills }, rules };
}

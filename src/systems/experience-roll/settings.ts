import * as z from "zod";
import type { Objection, Settings } from "../../engine/model/system.ts";
import { notationOf } from "../../language/notation.ts";
import { LIMITS } from "../../limits.ts";
import { diceNotation, percentage, whole } from "../settings.ts";

const rating = () => percentage(0, 1_000_000);

const ofSkill =
  (word: string) =>
  ({ setup }: Settings) =>
    `${word} ${setup.name}`;

/** A rating that is tested with a d100 is a percentage. */
export const unitOf = ({ setup, rules }: Settings): string | undefined =>
  setup.unit === undefined && loneDie(String(rules.roll)) === 100 ? "%" : ((setup.unit as string | null) ?? undefined);

export const setup = z.object({
  name: z.string().default("Skill").describe("The skill's name"),
  rating: rating()
    .default(0)
    .meta({ label: ofSkill("starting"), unit: unitOf, description: "The rating at the start" }),
  unit: z
    .string()
    .nullable()
    .optional()
    .describe("What the rating is counted in; by default % if the roll is a d100, and otherwise none"),
  floor: rating()
    .optional()
    .meta({ label: ofSkill("lowest"), unit: unitOf, description: "A loss stops here" }),
  maximum: rating()
    .optional()
    .meta({ label: ofSkill("highest"), unit: unitOf, description: "A gain stops here" }),
  bonus: percentage(-10_000, 10_000)
    .default(0)
    .meta({ label: "bonus", signed: true, description: "Added to the roll" }),
  target: rating()
    .optional()
    .meta({
      label: ofSkill("target"),
      unit: unitOf,
      description: "The rating to reach; without it, all the rolls are made",
    }),
  rolls: whole(0, LIMITS.steps)
    .optional()
    .describe("The number of rolls, by default 20; with a target, the cap, by default 1000"),
});

const band = z.object({
  upTo: rating()
    .optional()
    .meta({ label: "top rating", description: "The highest rating to which it applies; the last band has none" }),
  gain: diceNotation().describe("The gain in this band"),
});

export const rules = z.object({
  roll: diceNotation().default("1d100").meta({ label: "experience roll", description: "The experience roll" }),
  needs: z
    .enum(["over", "at-least", "nothing"])
    .default("over")
    .meta({ label: "what the roll needs", description: "How roll + bonus must compare with the number to beat" }),
  ceiling: rating().nullable().default(null).meta({
    label: "highest number to beat",
    description: "The number to beat is the rating, but never more than this",
  }),
  gain: z
    .union([diceNotation(), z.array(band).min(1)])
    .default("1d6")
    .meta({ label: "gain on a success", description: "Gained on a success: dice, or bands by rating" }),
  consolation: diceNotation().default("0").meta({ label: "gain on a failure", description: "Gained on a failure" }),
});

export type ExperienceRoll = Settings<z.output<typeof setup>, z.output<typeof rules>>;

function checkBounds({ rating, floor = rating, maximum = rating }: ExperienceRoll["setup"]): Objection[] {
  if (floor > rating)
    return [{ path: ["setup", "floor"], message: `it cannot be above the rating at the start (${rating}).` }];
  return maximum < rating
    ? [{ path: ["setup", "maximum"], message: `it cannot be below the rating at the start (${rating}).` }]
    : [];
}

export const check = ({ setup, rules }: ExperienceRoll): Objection[] => [...checkBounds(setup), ...checkBands(rules)];

function checkBands({ gain }: ExperienceRoll["rules"]): Objection[] {
  if (typeof gain === "string") return [];
  return gain.flatMap(({ upTo = Infinity }, index) => {
    const path = ["rules", "gain", index];
    if (index > 0 && upTo <= (gain[index - 1].upTo ?? Infinity))
      return [{ path, message: "this band can never apply. Bands go in rising order of `upTo`." }];
    if (index === gain.length - 1 && upTo !== Infinity)
      return [
        {
          path,
          message: `no band covers ratings above ${upTo}. End with one that has no \`upTo\`, such as { gain: 0 }.`,
        },
      ];
    return [];
  });
}

export function complete({ setup, rules }: ExperienceRoll): ExperienceRoll {
  return { setup: { ...setup, rolls: setup.rolls ?? (setup.target === undefined ? 20 : 1000) }, rules };
}

/** The sides of the one plain die that `notation` writes, if that is all it writes. */
export function loneDie(notation: string): number | undefined {
  const [, sides] = /^1d(?!66$)(\d+)$/.exec(notationOf(notation).text) ?? [];
  return sides ? Number(sides) : undefined;
}

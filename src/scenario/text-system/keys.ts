import * as z from "zod";
import { named } from "../../systems/settings.ts";

// The keys of a system that is written as text.

const statements = (meaning: string) => z.string().optional().describe(meaning);
const names = (meaning: string) => named(z.unknown()).optional().describe(meaning);

export const settingKeys = z.object({
  default: z.unknown().describe("A number, true or false, dice, a word, or a list"),
  min: z.number().optional().describe("The lowest number allowed"),
  max: z.number().optional().describe("The highest number allowed"),
  options: z.array(z.string()).min(1).optional().describe("The only values allowed"),
  label: z.string().optional().describe("What a control calls it"),
  meaning: z.string().optional().describe("What it is, in a line"),
});

export const metricKeys = z.object({
  is: z.string().optional().describe("The formula that works it out from the state"),
  meaning: z.string().optional().describe("What it is, in a line"),
  unit: z.string().optional().describe("What it is measured in, as printed after a figure"),
  counted: z.boolean().optional().describe("It is added up with += and -=; so is any metric with no state and no `is`"),
  role: z.enum(["time", "cost", "headline"]).optional().describe("What a designer weighs it as"),
  label: z.string().optional().describe("What reports call it"),
  better: z.enum(["higher", "lower"]).optional().describe("Which way is good for the player"),
  odds: z.boolean().optional().describe("Its mean is a chance"),
  final: z.boolean().optional().describe("It means something only after the last step"),
  hidden: z.boolean().optional().describe("It is in the state only for the rule's bookkeeping, so nothing reports it"),
  finding: z.string().optional().describe("Reports it as this finding, in place of a metric"),
});

export const systemKeys = z.object({
  name: z
    .string()
    .min(1, "it must not be empty.")
    .optional()
    .describe("What reports call the system; by default, rule"),
  unit: z
    .string()
    .min(1, "it must not be empty.")
    .optional()
    .describe("What a step is, in the plural; by default, steps"),
  summary: z.string().optional().describe("The rule in a line"),
  setup: names("Settings for who trains and how: each a default, or { default, min, max, options, label, meaning }"),
  rules: names("Settings for the rule's numbers, declared as in `setup`"),
  each: names("One name for several skills or characters, with each one's settings"),
  state: names("What is remembered between steps, each with its start"),
  shared: names("State that all of `each` have in common"),
  define: names("Named expressions, worked out afresh at each use. One may take values, as in passes(skill)"),
  metrics: named(metricKeys).optional().describe("What is counted or read off the state"),
  before: statements("Statements that run at the start of a step, on the shared state"),
  step: statements("What happens in one step, such as a day. Write `step: |` and indent the statements beneath it"),
  after: statements("Statements that run at the end of a step, on the shared state"),
  done: z
    .union([z.string(), z.boolean()])
    .optional()
    .describe("The goal: the condition that ends the training, such as `ticks >= 6`"),
  stuck: z
    .union([z.string(), z.boolean()])
    .optional()
    .describe("A dead end: the condition that ends the training short of its goal"),
  steps: z.string().optional().describe("How many steps a campaign lasts or, with a goal, the most that it may take"),
});

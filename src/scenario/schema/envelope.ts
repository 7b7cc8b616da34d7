import * as z from "zod";
import { METHODS } from "../../engine/model/outputs.ts";
import { LIMITS } from "../../limits.ts";
import { STAT_NAMES, statNamed } from "../../stats/result.ts";
import { named, whole } from "../../systems/settings.ts";

// The keys of a scenario file, but for the system's own `setup` and `rules`.

const step = () => whole(0, LIMITS.steps);
/** Read as text, since what its percent sign means depends on what it bounds. */
const amount = () => z.string().meta({ format: "amount" });
/** Statements or an expression, in which each `$variable` gives way to its value. */
export const ruleText = () => z.string().meta({ format: "rule text" });

export const ownMetric = z.object({
  chance: ruleText().optional().describe("The chance of a condition over one trial's metrics, such as days <= 30"),
  is: ruleText().optional().describe("An expression over one trial's metrics, such as gold / days"),
  given: ruleText().optional().describe("For `chance` and `is`: counts only the campaigns that end with this true"),
  stepsWhile: ruleText().optional().describe("Counts the steps that begin with a condition true, such as die == 20"),
  firstTime: ruleText()
    .optional()
    .describe("Counts the steps until a condition first holds, or until a metric meets `atLeast` or `atMost`"),
  atLeast: z
    .number()
    .meta({ percent: true })
    .optional()
    .describe("For `firstTime`: the value that the metric must rise to"),
  atMost: z
    .number()
    .meta({ percent: true })
    .optional()
    .describe("For `firstTime`: the value that the metric must fall to"),
  after: step().optional().describe("For `firstTime`: the step from which to count; by default 0"),
  of: z.string().optional().describe("The metric to take from; without `party`, * matches any text"),
  party: whole(1, 1000).optional().describe("So many independent characters"),
  take: z.enum(["mean", "sum", "min", "max", "spread"]).optional().describe("What to take of them"),
});

const statName = z.string().refine((typed) => statNamed(typed), `it must be ${STAT_NAMES}.`);

export const expectation = z.object({
  name: z.string().optional().describe("What reports call it"),
  metric: z.string().describe("A metric, `unfinished`, or with `t` a curve"),
  stat: statName.default("mean").describe(`Which figure of the metric: ${STAT_NAMES}`),
  t: step().optional().describe("A step on the curve"),
  variant: z.string().optional().describe("Only this variant"),
  where: named(z.unknown()).optional().describe("Only cases with these settings"),
  ratioTo: z.string().optional().describe("Divide by this variant's figure"),
  minus: z.string().optional().describe("Subtract this variant's figure"),
  atLeast: amount().optional().describe("The lowest value that passes"),
  atMost: amount().optional().describe("The highest value that passes"),
  between: z.array(amount()).length(2).optional().describe("The lowest and the highest value that pass"),
  along: z.string().optional().describe("The swept setting along which `trend` holds"),
  trend: z.enum(["never-rises", "never-falls"]).optional().describe("How the figure moves as that setting rises"),
});

const question = z.object({
  metric: z.string().optional().describe("The metric to tell; * matches any text"),
  stat: statName.optional().describe(`Which figure of it: ${STAT_NAMES}`),
  t: step().optional().describe("A step on its curve"),
  worth: z.string().optional().describe("The variant to weigh against the first"),
  rank: z.string().optional().describe("The metric by which to rank the variants"),
  odds: z.string().optional().describe("The metric of which to give the chance of each value"),
  ahead: z
    .string()
    .optional()
    .describe("The metric in which to race one character of each variant against one of the first"),
  timeBy: z.string().optional().describe("The name in the state by whose values to split the time"),
});

export const ask = z.union([z.string(), question, z.array(z.union([z.string(), question]))]);

export const envelope = z.object({
  $schema: z.string().optional().describe("Tells other text editors where the list of these keys is"),
  title: z.string().optional().describe("The question that the scenario asks"),
  ask: ask
    .optional()
    .describe(
      "What the answer is about: a metric, a list of them, or a question such as `{ odds: days }` or `{ worth: teacher }`",
    ),
  system: z
    .unknown()
    .optional()
    .describe("A built-in system, a rule of your own as a map, or the path of a rule's file"),
  extends: z.string().optional().describe("A file whose settings this one goes on top of"),
  seed: z.string().optional().describe("Text or a number; the same seed gives the same result"),
  trials: whole(1, LIMITS.trials).optional().describe("Trials for each case; by default 1,000,000"),
  method: z
    .enum(METHODS)
    .optional()
    .describe("How to find the answer: by working out the odds exactly, or by playing many trials"),
  precision: amount().optional().describe("Sample until every mean is this precise, such as 0.1%"),
  vars: z.unknown().optional().describe("Named values, used as $name or in arithmetic, such as $name * 2"),
  setup: z.unknown().optional().describe("Who trains, and how"),
  rules: z.unknown().optional().describe("The rules' numbers and readings"),
  play: z
    .unknown()
    .optional()
    .describe("How decisions are made: `choose` fixes them, and `minimize` or `maximize` asks for best play"),
  change: z.unknown().optional().describe("Clauses of the system, each replaced by rule text"),
  variants: z.unknown().optional().describe("Named alternatives; the others are compared with the first"),
  sweep: z.unknown().optional().describe("Settings, each with a list or a range of values; every combination is run"),
  set: z.unknown().optional().describe("Settings, each with a value that goes on top of every case"),
  metrics: named(ownMetric).optional().describe("Metrics of your own"),
  controls: z.array(z.string()).optional().describe("The settings whose controls a page shows first"),
  labels: z.unknown().optional().describe("What reports call settings, variables and metrics, by path or name"),
  expect: z
    .array(expectation)
    .optional()
    .describe("Design targets, which the figures should meet; the item `inherited` keeps those of `extends`"),
  baseline: z
    .object({ tolerance: amount().default("1%").describe("How far a mean may move") })
    .optional()
    .describe("Has a balance check compare the figures with those stored beside this file"),
});
